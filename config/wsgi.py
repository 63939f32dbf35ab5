import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()

# Load every view now, and hide all that from the garbage collector. A full collection would
# otherwise stop a move for a tenth of a second, and copy the pages that forked workers share.
import_module(settings.ROOT_URLCONF)
gc.freeze()
