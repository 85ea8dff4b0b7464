"""What some tests need from the machine. Without it they skip, except in CI, where they fail."""

import os
import shutil
from pathlib import Path

import pytest

CORPUS = Path(os.environ.get("NAROSIA_CORPUS") or Path(__file__).resolve().parents[2] / "shared" / "corpus")


def _missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def corpus(name=""):
    """A path in the corpus of real HERO Designer files, which is kept outside the project."""
    if not CORPUS.is_dir():
        _missing("The corpus is absent: set NAROSIA_CORPUS to its folder")
    return CORPUS / name


def corpus_names(pattern):
    """Names to parametrize over. Without the corpus there is one, so that the test still says why it did not run."""
    return sorted(path.relative_to(CORPUS).as_posix() for path in CORPUS.glob(pattern)) or [pattern]


def chromium():
    names = (os.environ.get("NAROSIA_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    found = next((path for name in names if name and (path := shutil.which(name))), None)
    return found or _missing("Chromium is absent: install it, or set NAROSIA_CHROMIUM")
