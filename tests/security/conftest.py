import logging

import pytest

from tests.security.world import build


@pytest.fixture
def world(db):
    # Thousands of refusals are expected, and each would be logged with its traceback.
    logging.disable(logging.WARNING)
    yield build()
    logging.disable(logging.NOTSET)
