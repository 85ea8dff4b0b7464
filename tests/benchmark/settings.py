"""The real settings, with the floor's address added."""

from narosia_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmark.floor"
