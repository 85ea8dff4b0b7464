"""A newcomer's words for what a card offers, in place of its write-up."""

from collections.abc import Iterator
from dataclasses import replace

from rules.build import Build, bought, edits, walk
from rules.campaign import CampaignRules
from rules.catalogue import adder_entry, adders_of
from rules.costs.pricing import Priced
from rules.costs.terms import adder_name
from rules.library.items import REQUIRED, Item
from rules.sentences import explanations
from rules.sheet import Sheet, make_sheet
from rules.wording import title


def _complication_name(priced: Priced) -> str:
    """Some have no subject, and hold the player's words in an adder: `Rivalry: A fellow pupil`."""
    ability = priced.ability
    if ability.name or ability.subject:
        return ability.name or ability.subject
    described = {each.key for each in priced.entry.adders if each.describe_option}
    words = next((each.option_text for each in bought(ability.adders) if each.key in described), "")
    name = ability.label or priced.entry.name
    return f"{name}: {words}" if words else name


def plain_name(priced: Priced) -> str:
    """A Skill is spelt out, with what it covers and nothing else: `Area Knowledge (Home city)`, not `AK`."""
    ability, entry = priced.ability, priced.entry
    if ability.section == "complications":
        return _complication_name(priced)
    if entry.kind != "skill" or entry.custom or ability.name or ability.label or (entry.options and not entry.subject):
        return title(priced)
    if ability.subject:
        return f"{entry.name} ({ability.subject})"
    kinds = adders_of(entry, ability)
    covered = [adder_name(adder_entry(kinds, each.key), each) for each in bought(ability.adders)]
    return f"{entry.name} ({', '.join(covered)})" if covered else entry.name


def plain_lines(item: Item, build: Build, rules: CampaignRules, sheet: Sheet) -> Iterator[str]:
    """What the item's Powers would do in this character's hands. `sheet` is the Build's."""
    powers = [each.ability for each in item.within(REQUIRED, rules.ruleset) if each.ability.section == "powers"]
    if not powers:
        return
    copies = [each for each in walk(build.abilities) if each.origin and each.origin.item == item.id]
    if not copies:
        copies = [edits.copied(each) for each in powers]
        sheet = make_sheet(replace(build, abilities=(*build.abilities, *copies)), rules)
    told = explanations(replace(sheet, rolls_high=rules.roll_high), {each.id for each in walk(copies)})
    titles = {row.id: row.title for row in sheet.part("powers").rows}
    for key, each in told.items():
        yield each.text if titles[key] == item.name else f"{titles[key]}: {each.text}"
