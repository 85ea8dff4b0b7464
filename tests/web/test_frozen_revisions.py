"""A revision keeps its costs, whatever a later release makes of its choices."""

from dataclasses import replace

from rules.costs import base
from rules.costs.working import flat
from tests.cast import text_of


def test_a_revision_keeps_its_costs_when_the_catalogue_changes(desk, editor, monkeypatch):
    bolt = editor.write("Fire Bolt: Blast 8d6")
    editor.do("submit")
    desk.approve(1)
    usual = base.PRICINGS["standard"]
    monkeypatch.setitem(base.PRICINGS, "standard", lambda *given: replace(usual(*given), terms=[flat(77)]))

    sheet = editor.status.approved.sheet
    [row] = (each for each in sheet.rows() if each.id == bolt)
    assert (sheet.points.spent, sheet.part("powers").points, row.active, row.cost) == (40, 40, 40, 40)
    assert "as it was priced when this revision was submitted" in text_of(desk.get("revision", 1))
