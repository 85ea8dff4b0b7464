"""Formatting a template cannot change a page."""

from pathlib import Path

from django.template.loader import render_to_string


def test_no_style_shows_the_line_breaks_of_a_template():
    styles = list((Path(__file__).parents[1] / "static/css").glob("*.css"))
    assert styles
    assert [each.name for each in styles if "pre-line" in each.read_text(encoding="utf-8")] == []


def test_a_typed_line_break_shows_and_typed_markup_stays_text():
    page = render_to_string("review/difference.html", {"difference": {"name": "Notes", "after": "One\n<b>two"}})
    assert "One<br>&lt;b&gt;two" in page
