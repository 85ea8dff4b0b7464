"""Short ways to put a character together."""

from dataclasses import replace

from rules.build import Ability, Adder, Build, Modifier
from rules.campaign import CampaignRules
from rules.catalogue import adder_entry, adders_of
from rules.catalogue.fresh import new_ability, new_adder, new_modifier, with_every_characteristic
from rules.formats.guessing import with_guesses
from rules.sheet import make_sheet

STANDARD = CampaignRules().ruleset
CAMPAIGN = CampaignRules(in_campaign=True, total_points=1000, matching_complications=0)


def _chosen(choice, entry, option, details, fields):
    assert option is None or option in entry.options_by_key, f"{entry.key} has no option {option}"
    choice = replace(choice, **({"option": option} if option else {}), **fields)
    for kind, key, *rest in details:
        if kind is Adder:
            listed = adder_entry(adders_of(entry, choice), key)
            role, new = "adders", new_adder(listed)
        else:
            listed = STANDARD.modifier_entry(entry, key)
            role, new = "modifiers", new_modifier(listed)
        assert listed.key == key, f"{entry.key} does not offer {key}"
        kept = [each for each in getattr(choice, role) if not (listed.required and each.key == key)]
        choice = replace(choice, **{role: (*kept, _chosen(new, listed, *rest))})
    return choice


def buy(key, *details, section=None, **fields):
    """`details`, in any order, are its section, its members, and adders and modifiers from `tests.rules.choosing`."""
    section = next((each for each in details if isinstance(each, str)), section)
    if members := tuple(each for each in details if isinstance(each, Ability)):
        fields["members"] = members
    parts = [each for each in details if not isinstance(each, str | Ability | None)]
    return _chosen(replace(new_ability(key, STANDARD, section), **fields), STANDARD.abilities[key], None, parts, {})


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


def knows(*weapons):
    """Weapon Familiarity, without which a weapon is at -3 OCV."""
    keys = weapons or ("common-melee-weapons", "common-missile-weapons")
    return buy("weapon-familiarity", adders=tuple(Adder(key=key) for key in keys))


def element(*weapons, **choices):
    return buy("weapon-element", adders=tuple(Adder(key=key) for key in weapons), **choices)


def build_of(*abilities, **fields):
    """As an import would leave it, so that `weapon("Sword", 1)` is in the group of swords."""
    return with_every_characteristic(Build(abilities=with_guesses(abilities, STANDARD), **fields), STANDARD)


def sheet_of(*abilities, experience=0, **rules):
    return make_sheet(build_of(*abilities, experience=experience), replace(CAMPAIGN, **rules))


def measure(sheet, key):
    return next(each for each in sheet.measures if each.key == key)


def findings(sheet, kind):
    return [each for each in sheet.findings if each.key.startswith(kind)]
