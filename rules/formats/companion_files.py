"""Makes a whole character into a companion of another, and a companion into a character's file of its own."""

from dataclasses import dataclass, replace

from rules.build import Ability, Build, Companion, Purse, edits, walk
from rules.build.companions import every_companion, throughout, with_each
from rules.build.edits import new_id
from rules.build.switching import all_on
from rules.campaign import CampaignRules
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import RefusedError
from rules.costs.budget import count_points
from rules.costs.companions import Purchase, allowance_in, purchases
from rules.costs.pricing import price_build
from rules.formats.carrying import carried_over
from rules.formats.file import CharacterFile, CompanionExtras


@dataclass(frozen=True)
class Attached:
    companion: Companion
    extras: dict[str, CompanionExtras]  # its own, and those of its companions
    notes: tuple[str, ...]  # what is not as it was


def copy_of_owner(owner: Build, purchase: Purchase, rules: CampaignRules) -> Build:
    """To begin a form or a Duplicate: without the Power that makes it, or the gear, gifts, Followers and vehicles."""
    held = (each.item.ability for each in purchases(price_build(all_on(owner), rules)) if each.role.earns_experience)
    abilities = tuple(each for each in owner.abilities if each.section != "equipment")
    for each in (purchase.item.ability, *held, *(each for each in walk(abilities) if each.granted)):
        abilities = edits.swapped(abilities, each.id)
    picks = tuple(pick for pick in owner.profile.picks if pick.kind != "equipment")
    return Build(profile=replace(owner.profile, picks=picks, purse=Purse()), abilities=abilities)


def _paid_for(ability: Ability) -> Ability:
    return replace(ability, granted=False, members=tuple(map(_paid_for, ability.members)))


def _matching(file: CharacterFile, purchase: Purchase) -> int:
    """A file's budget is often left as it was made, so it is believed only if it is what the owner pays for."""
    stated = file.rules.matching_complications
    if file.rules.total_points == purchase.points:
        return stated
    return min(stated, max(0, count_points(price_build(file.build, file.rules), file.rules, 0).complications))


def as_companion(file: CharacterFile, purchase: Purchase, rules: CampaignRules, companion_id: str) -> Attached:
    """`rules` are the owner's."""
    kind = kind_of(file.build)
    if not purchase.can_pay_for(kind):
        raise RefusedError(f"{purchase.item.entry.name} does not pay for this kind of sheet: {kind.name}")
    if share := purchase.item.ability.share_in:
        raise RefusedError(f"This is a share in the party’s {share}, so it has no sheet of its own.")
    moved = carried_over(file.build, file.rules, rules)
    notes = list(moved.notes)
    ids = {each.id: new_id() for each in every_companion(file.build)}

    def adopted(build: Build) -> Build:
        build = replace(build, abilities=tuple(map(_paid_for, build.abilities)))
        build = with_each(build, lambda each: replace(each, id=ids[each.id]))
        return with_every_characteristic(build, rules.ruleset)

    build = throughout(moved.build, adopted)
    if purse := str(build.profile.purse):
        notes.append(f"Its purse of {purse} is left behind, since a companion spends from its owner’s.")
    if build.experience and not purchase.role.earns_experience:
        notes.append(f"Its {build.experience} experience is left behind, since a {purchase.role.noun} earns none.")
        build = replace(build, experience=0)
    companion = Companion(
        id=companion_id,
        ability=purchase.item.ability.id,
        matching_complications=_matching(file, purchase),
        build=replace(build, profile=replace(build.profile, purse=Purse())),
    )
    extras = {ids[old]: each for old, each in file.companion_extras.items() if old in ids}
    extras[companion_id] = CompanionExtras(portrait=file.portrait, hdc=file.hdc)
    return Attached(companion, extras, tuple(notes))


def own_file(file: CharacterFile, companion: Companion) -> CharacterFile:
    """One of the companions in `file`, at any depth, with the budget that its owner pays for."""
    extras = file.companion_extras.get(companion.id, CompanionExtras())
    inside = {each.id for each in every_companion(companion.build)}
    return CharacterFile(
        build=companion.build,
        rules=allowance_in(file.build, file.rules, companion.id).rules,
        portrait=extras.portrait,
        hdc=extras.hdc,
        companion_extras={key: each for key, each in file.companion_extras.items() if key in inside},
    )
