"""The Bestiary's creatures: library items that each hold a whole Build."""

from collections.abc import Iterable
from dataclasses import replace
from textwrap import shorten

from rules.build import SECTIONS, Ability, Build, Profile, Purse, edits, walk
from rules.build.profile import MAX_TAGS
from rules.build.tags import LONGEST_TAG, tidy_tags
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.npcs import for_npc
from rules.catalogue.fresh import with_every_characteristic
from rules.core.memo import remembered
from rules.library.items import CREATURE, LONGEST_SUMMARY, Access, Creature, Item, is_touched, slug, unmarked
from rules.sheet import Sheet, make_sheet

# The rest of a profile can hold the GM's secrets.
_PLAYERS_SEE = ("sheet_kind", "description", "height_cm", "weight_kg", "hair", "eyes")


def _creature(item: Item) -> Creature:
    if item.creature is None:
        raise TypeError(f"{item.name} is not a creature")
    return item.creature


def profile_of(item: Item) -> Profile:
    profile = _creature(item).profile
    return replace(profile, name=item.name, emblem=item.picture, description=profile.description or item.summary)


def build_of(item: Item, rules: CampaignRules) -> Build:
    """`rules` are those of the campaign whose library it is in."""
    build = Build(profile=profile_of(item), abilities=item.abilities)
    return with_extra_characteristics(with_every_characteristic(build, rules.ruleset), rules)


@remembered
def creature_sheet(item: Item, rules: CampaignRules) -> Sheet:
    return make_sheet(build_of(item, rules), for_npc(rules))


def _numbered(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """With the ids that a library file gives them, so that two creatures with the same choices are equal."""
    ordered = sorted(abilities, key=lambda each: SECTIONS.index(each.section))
    ids = {each.id: str(number) for number, each in enumerate(walk(ordered), 1)}
    return tuple(edits.repointed(edits.with_ids(each, ids), ids, keep_others=False) for each in ordered)


def with_build(item: Item, build: Build) -> Item:
    """The same creature with these choices. It has no coins, experience or picks."""
    description = build.profile.description
    summary = shorten(description, LONGEST_SUMMARY, placeholder="…")
    profile = replace(
        build.profile,
        name="",
        emblem="",
        description="" if description == summary else description,
        purse=Purse(),
        picks=(),
    )
    named = {key for each in build.abilities for key in edits.referred_to(each)}
    kept = (each for each in build.abilities if is_touched(each) or each.notes or each.id in named)
    return replace(
        item,
        name=build.profile.name.strip() or item.name,
        summary=summary,
        picture=build.profile.emblem,
        creature=replace(_creature(item), profile=profile),
        abilities=_numbered(map(unmarked, kept)),
    )


def creature_from(build: Build) -> Item:
    """Hidden from the players. Its race and archetype, which were picks, become tags."""
    picked = (pick.name[:LONGEST_TAG] for pick in build.profile.picks if pick.kind in ("race", "archetype"))
    profile = replace(build.profile, player="", tags=tidy_tags([*build.profile.tags, *picked])[:MAX_TAGS])
    blank = Item(id="", kind=CREATURE, name="Unnamed creature", creature=Creature())
    item = with_build(blank, replace(build, profile=profile))
    return replace(item, id=slug(f"{CREATURE} {item.name}"))


def with_access(item: Item, access: Access) -> Item:
    return replace(item, creature=replace(_creature(item), access=access))


def hidden(item: Item) -> Item:
    """Any item, without a GM's choice to show it."""
    return with_access(item, "hidden") if item.creature and item.creature.access != "hidden" else item


@remembered
def as_players_see(item: Item) -> Item | None:
    creature = _creature(item)
    if creature.access == "hidden":
        return None
    profile = Profile(**{name: getattr(creature.profile, name) for name in _PLAYERS_SEE})
    return replace(item, creature=replace(creature, profile=profile))
