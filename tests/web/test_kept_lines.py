"""The answer to a change leaves out the lines that the page says it has, unless they have changed."""

import re

from tests.cast import text_of


def digests_in(response):
    return " ".join(re.findall(r'data-digest="(\w+)"', response.content.decode()))


def test_only_the_lines_that_differ_from_the_pages_are_sent(editor):
    bolt, gleam, wings = (editor.add(key, words=key.upper()) for key in ("blast", "flash", "flight"))
    on_page = digests_in(editor.page(section="powers", open=bolt))
    editor.set(wings, "levels", 37)  # in another window

    change = {"showing": f"section=powers&open={bolt}", "ability": bolt, "field": "levels"}
    answer = editor.do("change", value=7, digests=on_page, **change)
    listed = answer.content.decode().partition('id="live"')[0]
    assert "Blast 7d6" in listed
    assert "Flight 37m" in listed
    assert re.search(rf'<li id="row-{gleam}"[^>]* data-same></li>', listed)
    assert "Sight Group Flash" not in listed
    assert "Sight Group Flash" in text_of(editor.do("change", value=8, **change))
