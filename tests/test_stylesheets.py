"""The styles keep to what Safari has on iOS 16.0, where older iPhones stop."""

import re
from pathlib import Path

import pytest

STYLESHEETS = sorted((Path(__file__).parents[1] / "static" / "css").glob("*.css"))
TOO_NEW = {
    "light-dark()": r"light-dark\(",
    "color-mix()": r"color-mix\(",
    "a range in a media query": r"@media[^{]*[<>]",
    "nesting": r"&",
    "@scope or @starting-style": r"@scope|@starting-style",
    "the lh unit": r"\dr?lh\b",
}


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_stylesheet_needs_a_newer_browser(feature):
    assert STYLESHEETS
    assert [path.name for path in STYLESHEETS if re.search(TOO_NEW[feature], path.read_text())] == []
