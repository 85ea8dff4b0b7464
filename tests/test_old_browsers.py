"""Styles, scripts and pages keep to what Safari has on iOS 16.0, as older iPhones stop at iOS 16."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# For each kind of file, the features that came later, each with its pattern.
TOO_NEW = {
    "static/css/*.css": {
        "light-dark()": r"light-dark\(",
        "color-mix()": r"color-mix\(",
        "a range in a media query": r"@media[^{]*[<>]",
        "nesting": r"&",
        "@scope or @starting-style": r"@scope|@starting-style",
        "the lh unit": r"\dr?lh\b",
    },
    "static/js/*.js": {
        "FormData with a submitter": r"new FormData\([^)]*,",
        "lookbehind in a regex": r"\(\?<[=!]",
        "a regex's v flag": r"/[dgimsy]*v[dgimsy]*(\.(test|exec)\(|[,;)])",
        "a static block": r"\bstatic\s*\{",
        "import attributes": r"\bimport\b.*\bwith\s*[{:]",
        "a newer function": r"\.(groupBy|fromAsync|withResolvers|canParse)\(|URL\.parse|Promise\.try|Signal\.any",
        "a newer method of sets": r"\.(union|intersection|difference|symmetricDifference|is\w+(setOf|From))\(",
        "an iterator's helpers": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|reduce|toArray)\(",
        "a newer method of elements": r"checkVisibility|(show|hide|toggle)Popover|HTMLUnsafe|moveBefore|ViewTransition",
        "requestIdleCallback or scrollend": r"requestIdleCallback|scrollend",
    },
    "templates/**/*.html": {
        "an import map": r"importmap",
        "a popover or a command": r"\s(popover|popovertarget|commandfor)[=\s>][^<]*>",
        "the search element": r"<search\b",
    },
}


@pytest.mark.parametrize(("files", "feature"), [(files, feature) for files in TOO_NEW for feature in TOO_NEW[files]])
def test_nothing_needs_a_newer_browser(files, feature):
    paths = sorted(ROOT.glob(files))
    assert paths
    assert [path.name for path in paths if re.search(TOO_NEW[files][feature], path.read_text())] == []
