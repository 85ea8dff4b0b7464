"""The few figures by which a GM sizes up an NPC or a creature in a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from builder.models import Character
from builder.queries.drafts import drafts_in_force
from rules.build import Profile
from rules.sheet import Sheet, make_sheet
from rules.sheet.attack_text import attack_text
from rules.sheet.defense_text import defense_text
from rules.sheet.wording import value_text
from rules.wording.points import total_text

_SHOWN = ("spd", "ocv", "dcv", "body", "stun")


@dataclass(frozen=True)
class FoeCard:
    profile: Profile
    points: str
    figures: list[tuple[str, str]]
    defenses: list[tuple[str, str]]
    attack: str  # its strongest


def foe_card(sheet: Sheet) -> FoeCard:
    rows = {row.key: row for row in sheet.characteristics}
    protection = {"pd": sheet.combat.protection.pd, "ed": sheet.combat.protection.ed}
    attacks = (each for each in sheet.attacks if each.damage and each.carried)
    # Of two equals the later is a weapon or a Power, and the earlier a bare blow.
    best = max(reversed(list(attacks)), key=lambda each: each.dc, default=None)
    return FoeCard(
        profile=sheet.profile,
        points=total_text(sheet.points),
        figures=[(rows[key].name, value_text(rows[key])) for key in _SHOWN if key in rows],
        defenses=[(rows[key].name, defense_text(each)) for key, each in protection.items() if key in rows],
        attack=f"{best.name}: {attack_text(best).damage}" if best else "",
    )


def npc_cards(npcs: Sequence[Character]) -> list[tuple[Character, FoeCard]]:
    """Each is priced, so ask for one page at a time."""
    drafts = drafts_in_force(npcs)
    return [(each, foe_card(make_sheet(drafts[each.pk].build, drafts[each.pk].rules))) for each in npcs]
