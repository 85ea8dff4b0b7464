"""Short ways to put a character together."""

from dataclasses import replace

from rules.build import Adder, Build, Modifier
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability, with_every_characteristic
from rules.formats.guessing import with_guesses
from rules.sheet import make_sheet

CAMPAIGN = CampaignRules(in_campaign=True, total_points=1000, matching_complications=0)


def buy(key, section=None, **choices):
    return replace(new_ability(key, section), **choices)


def stat(key, levels, **choices):
    return buy(key, levels=levels, **choices)


def mod(key, **choices):
    return Modifier(key=key, **choices)


def weapon(name, dice, minimum=None, *, key="killing-attack-hth", extra="", modifiers=(), **choices):
    needs = (mod("str-minimum", levels=minimum),) if minimum else ()
    return buy(
        key,
        "equipment",
        name=name,
        levels=dice,
        adders=(Adder(key=extra),) if extra else (),
        modifiers=(mod("reduced-endurance", option="0-end"), *needs, *modifiers),
        **{"from_gm": True} | choices,
    )


def armour(name, defense, **choices):
    amounts = {"pd": defense, "ed": defense}
    return buy("resistant-protection", "equipment", name=name, amounts=amounts, from_gm=True, **choices)


def levels(count, text="", option="with-a-small-group-of-attacks", section=None):
    return buy("combat-skill-levels", section, levels=count, option=option, option_text=text)


def build_of(*abilities, **fields):
    """As an import would leave it, so that `weapon("Sword", 1)` is in the group of swords."""
    return with_every_characteristic(Build(abilities=with_guesses(abilities), **fields))


def sheet_of(*abilities, experience=0, **rules):
    return make_sheet(build_of(*abilities, experience=experience), replace(CAMPAIGN, **rules))


def measure(sheet, key):
    return next(each for each in sheet.measures if each.key == key)


def findings(sheet, kind):
    return [each for each in sheet.findings if each.key.startswith(kind)]
