"""The findings of a campaign's magic systems, each with its one-tap mends."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.build import Ability, edits, walk
from rules.build.edits import Abilities
from rules.campaign import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.campaign.magic_needs import Named, named_by, needs_of
from rules.catalogue import Catalogue, nesting
from rules.catalogue.fresh import new_ability
from rules.checks.findings import Fault, Finding, Mend
from rules.checks.magic import spells
from rules.checks.magic.shrinking import can_shrink, within_ceiling
from rules.costs.pricing import Priced, every
from rules.effects.combat.casting import CastingRolls
from rules.effects.placed import Placed
from rules.wording import title
from rules.wording.magic import any_of_text, skill_name

LACKS_SKILL = "magic-skill"


def magic_faults(everything: Sequence[Placed], casting: CastingRolls, rules: CampaignRules) -> Iterator[Fault]:
    if not rules.in_campaign or not rules.magic_systems:
        return
    by_system: dict[MagicSystem, list[Priced]] = defaultdict(list)
    for place in filter(_is_checked, everything):
        if system := place.item.magic:
            by_system[system].append(place.item)
            yield from _lacking(place.item, system, rules)
            yield from _forbidden(place, system)
            yield from _over_ceiling(place, system, casting, rules)
        else:
            yield _without_system(place.item, rules)
    owned = {place.item.entry.key for place in everything}
    for system, own in by_system.items():
        yield from _unfit_caster(system, own, casting, owned, rules)


def _is_checked(place: Placed) -> bool:
    """A framework is checked through its slots, a compound Power as a whole, and the GM's gift not at all."""
    item = place.item
    if not item.is_spell or item.entry.is_list:
        return False
    if item.entry.holds == "members" and item.members and all(each.is_spell for each in item.members):
        return False
    return not place.whole and not any(each.ability.granted for each in (item, *place.above))


def _changing(item: Priced, key: str, label: str, change: Callable[[Ability], Ability]) -> Mend:
    def mended(abilities: Abilities) -> Abilities:
        # The priced ability lacks its switched-off members, so the change is made to the stored one.
        stored = edits.find(abilities, item.ability.id)
        return edits.swapped(abilities, stored.id, spells.kept_to_itself(change(stored), item.entry, stored))

    return Mend(key, label, mended)


def _about(spell: Priced, rule: str, what: str, working: str, mend: str, by: int = 1, limit: int = 0) -> Finding:
    return Finding(
        key=f"{rule}:{spell.ability.id}",
        what=f"{title(spell)} {what}",
        by=by,
        limit=limit,
        working=working,
        mend=mend,
        abilities=(spell.ability.id,),
    )


def _without_system(spell: Priced, rules: CampaignRules) -> Fault:
    mends = []
    for system in rules.magic_systems:
        change = partial(spells.as_spell, priced=spell, system=system, rules=rules)
        mends.append(_changing(spell, system.key, f"Make it a spell of {system.name}", change))
    what = "is a spell of no magic system"
    return _about(spell, "magic-system", what, "", "Pick its system, or agree it with the GM."), tuple(mends)


def _lacking(spell: Priced, system: MagicSystem, rules: CampaignRules) -> Iterator[Fault]:
    skill = needs_of(system, rules).skill
    if skill and spells.lacks_roll(spell, system, rules):
        name = skill_name(skill, system)
        working = f"Every spell of {system.name} takes Requires A Roll, on that Skill"
        mend = _changing(spell, "roll", f"Make it roll {name}", partial(spells.with_roll, system=system, rules=rules))
        yield _about(spell, "magic-roll", f"does not roll {name}", working, ""), (mend,)
    for any_of in spells.missing_modifiers(spell, system, rules):
        mends = tuple(
            _changing(spell, each.key, f"Add {each.name}", partial(spells.with_modifier, named=each))
            for each in any_of
            if not each.retired
        )
        working = f"Every spell of {system.name} takes {'one of them' if len(any_of) > 1 else 'it'}"
        rule = f"magic-needs:{min(each.key for each in any_of)}"
        yield _about(spell, rule, f"lacks {any_of_text(any_of)}", working, ""), mends


def _forbidden(place: Placed, system: MagicSystem) -> Iterator[Fault]:
    spell = place.item
    for named in named_by(system.forbidden, spell.catalogue):
        if not any(spells.has(item, named) for item in every([spell])):
            continue
        holders = [
            each
            for each in place.above
            if any(named.is_met_by(modifier) and not modifier.private for modifier in each.ability.modifiers)
        ]
        label = f"Remove {named.name}" + (f" from {title(holders[0])}" if holders else "")
        ids = [each.ability.id for each in (*holders, *every([spell]))]
        mend = Mend("remove", label, partial(_without_modifier, ids=ids, named=named))
        working = f"No spell of {system.name} may take it"
        yield _about(spell, f"magic-forbids:{named.key}", f"has {named.name}", working, ""), (mend,)


def _without_modifier(abilities: Abilities, ids: list[str], named: Named) -> Abilities:
    for each in ids:
        abilities = edits.swapped(abilities, each, spells.without_modifier(edits.find(abilities, each), named))
    return abilities


def _over_ceiling(place: Placed, system: MagicSystem, casting: CastingRolls, rules: CampaignRules) -> Iterator[Fault]:
    spell = place.item
    if not system.ceiling or spell.entry.holds == "members":
        return
    ceiling, working, mend = system.ceiling, str(system.ceiling), "Make it smaller"
    if system.ceiling_follows_skill:
        if not (skill := casting.skill_of(system)):
            return  # the lack of the Skill is a finding of its own
        ceiling *= max(0, skill.target)
        working, mend = f"{system.ceiling} × {skill.target} ({skill.working}) = {ceiling}", f"{mend}, raise the Skill"
    if (over := spell.active - ceiling) > 0:
        what = f"is {over} over the ceiling of {system.name}"
        working, mend = f"{spell.active} Active Points against {working}", f"{mend}, or agree it with the GM."
        shrink = _changing(
            spell, "shrink", "Make it fit", partial(within_ceiling, place=place, most=ceiling, rules=rules)
        )
        mends = (shrink,) if can_shrink(place, ceiling, rules) else ()
        yield _about(spell, "magic-ceiling", what, working, mend, by=over, limit=ceiling), mends


def _unfit_caster(
    system: MagicSystem, own: list[Priced], casting: CastingRolls, owned: set[str], rules: CampaignRules
) -> Iterator[Fault]:
    needs, catalogue = needs_of(system, rules), rules.ruleset

    def lacks(rule: str, kind: str, name: str, new: Ability, is_it: Callable[[Ability], bool]) -> Fault:
        finding = Finding(
            key=f"{rule}:{system.key}",
            what=f"Spells of {system.name} need the {kind} {name}",
            by=len(own),
            abilities=tuple(each.ability.id for each in own),
        )
        return finding, (Mend("buy", f"Buy {name}", partial(_bought, new=new, is_it=is_it, catalogue=catalogue)),)

    if needs.skill and not casting.skill_of(system):
        name, skill = skill_name(needs.skill, system), spells.casting_skill(needs.skill, system, catalogue)
        yield lacks(LACKS_SKILL, "Skill", name, skill, lambda each: system.is_casting_skill(each.key, each.subject))
    if (talent := needs.talent) and talent.key not in owned:
        new = new_ability(talent.key, catalogue)
        yield lacks("magic-talent", talent.kind.title(), talent.name, new, lambda each: each.key == system.talent)


def _bought(abilities: Abilities, new: Ability, is_it: Callable[[Ability], bool], catalogue: Catalogue) -> Abilities:
    """One that is only switched off is switched on, rather than bought twice."""
    if off := next((each for each in walk(abilities) if each.off and is_it(each)), None):
        return edits.swapped(abilities, off.id, replace(off, off=False))
    return nesting.added(abilities, new, catalogue, "")
