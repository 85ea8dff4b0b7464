"""A magic system in words."""

from collections.abc import Iterable, Iterator

from rules.campaign import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.campaign.magic_needs import Named, named_by, needs_of
from rules.catalogue import Entry
from rules.core.text import listed
from rules.costs.spells import divisor_of


def skill_name(skill: Entry, system: MagicSystem) -> str:
    return f"{skill.name}: {system.subject}" if system.subject else skill.name


def any_of_text(entries: Iterable[Named]) -> str:
    return " or ".join(each.name for each in entries)


def _listed(names: list[str]) -> str:
    if any(" or " in name for name in names):
        return "; ".join(names)
    return listed(names)


def system_sentences(system: MagicSystem, rules: CampaignRules) -> Iterator[str]:
    needs, divisor = needs_of(system, rules), divisor_of(system, rules)
    yield f"A spell’s cost is divided by {divisor}." if divisor > 1 else "Spells cost their full price."
    if needs.skill:
        former = f" (once {', '.join(system.former_subjects)}, which still counts)" if system.former_subjects else ""
        roll = ", and roll it to cast each spell" if needs.roll else ""
        yield f"Casters need the Skill {skill_name(needs.skill, system)}{former}{roll}."
    if needs.talent:
        yield f"Casters need the {needs.talent.kind.title()} {needs.talent.name}."
    if needs.modifiers:
        yield f"Every spell takes {_listed([any_of_text(each) for each in needs.modifiers])}."
    if forbidden := named_by(system.forbidden, rules.ruleset):
        yield f"No spell may take {any_of_text(forbidden)}."
    if system.ceiling and not system.ceiling_follows_skill:
        yield f"A spell has at most {system.ceiling} Active Points."
    elif system.ceiling and needs.skill:
        example = f"{system.ceiling * 12} at 12-"
        yield f"A spell has at most {system.ceiling} Active Points for each point of the Skill’s roll: {example}."
