"""The site's settings, with one more route: the floor."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.inside.floor"
