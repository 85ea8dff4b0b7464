"""The house rules that a character or a library uses, which are all that it takes with it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rules.build import Ability, Build, Choice, Modifier, walk
from rules.build.companions import every_build
from rules.build.switching import all_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import used_by
from rules.campaign.house_changes import with_entries
from rules.campaign.house_entries import HouseEntry
from rules.campaign.magic import MagicSystem
from rules.campaign.template_maxima import taken_by
from rules.costs.pricing import every, price_build


def held_in(build: Build) -> tuple[Ability, ...]:
    """Its abilities, and those that its picks hold back."""
    held_back = (each.ability for pick in build.profile.picks for each in pick.overlaps if each.ability)
    return (*build.abilities, *held_back)


def _held_throughout(build: Build) -> list[Ability]:
    return [ability for each in every_build(build) for ability in held_in(each)]


def _keys_in(choice: Choice) -> Iterator[str]:
    yield choice.key
    if isinstance(choice, Ability | Modifier):
        yield from choice.applies_to.entries
    for each in (*choice.adders, *choice.modifiers):
        yield from _keys_in(each)


def keys_in(abilities: Iterable[Ability]) -> set[str]:
    """Of every entry that they are, hold or apply to."""
    return {key for ability in walk(abilities) for key in _keys_in(ability)}


def entries_with(keys: Collection[str], rules: CampaignRules) -> tuple[HouseEntry, ...]:
    """With the Skills that those among them give a bonus to."""
    helped = {key for each in rules.house_talents if each.key in keys and each.effect for key in each.effect.skills}
    return tuple(each for each in rules.house_entries if each.key in keys or each.key in helped)


def with_entries_of(rules: CampaignRules, campaign: CampaignRules | None) -> CampaignRules:
    """For reading a file, which may name an entry of the campaign that imports it without defining it."""
    if campaign is None or not campaign.house_entries:
        return rules
    keys, ids = {each.key for each in rules.house_entries}, {each.hdc for each in rules.own_entries()}
    lent = (each for each in campaign.house_entries if each.key not in keys and each.entry().hdc not in ids)
    return with_entries(rules, (*rules.house_entries, *lent))


def with_entries_for(build: Build, approved: CampaignRules, today: CampaignRules) -> CampaignRules:
    """The rules of a revision, with today's house entries for the equipment, which may have come since."""
    if approved.house_entries == today.house_entries:
        return approved
    needed = entries_with(keys_in(each for each in build.abilities if each.section == "equipment"), today)
    return with_entries(approved, tuple({each.key: each for each in (*approved.house_entries, *needed)}.values()))


def without_unused(rules: CampaignRules, build: Build, own: CampaignRules) -> CampaignRules:
    """After `with_entries_of(own, ...)`: without those of the campaign's entries that the file does not name."""
    keys = keys_in(_held_throughout(build)) | {each.key for each in own.house_entries}
    return with_entries(rules, entries_with(keys, rules))


def _asked_for(system: MagicSystem) -> set[str]:
    return {system.skill, system.talent, *(key.partition("/")[0] for each in system.required for key in each.any_of)}


def only_used(rules: CampaignRules, build: Build) -> CampaignRules:
    """A campaign's rules as one character takes them away: every cost, but only its own entries and templates."""
    keys = keys_in(_held_throughout(build))
    if rules.house_entries and rules.magic_systems:
        priced = (item for each in every_build(all_on(build)) for item in every(price_build(each, rules)))
        for system in {item.magic for item in priced if item.magic}:
            keys |= _asked_for(system)
    entries = entries_with(keys, rules)
    gone = {each.key for each in rules.house_entries} - {each.key for each in entries}

    def kept(listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in listed if each.partition("/")[0] not in gone)

    return replace(
        with_entries(rules, entries),
        everyman_skills=kept(rules.everyman_skills),
        banned=kept(rules.banned),
        ask_first=kept(rules.ask_first),
        template_maxima=taken_by(build.profile, rules.template_maxima),
        dropped_characteristics=used_by(_held_throughout(build), rules.dropped_characteristics),
    )
