"""Abilities chosen as the editor chooses them, with no stored figures, and small files written out by hand."""

from dataclasses import replace
from fractions import Fraction

from rules import catalogue
from rules.build import Ability, Adder, Build, Modifier, walk
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability, new_adder, new_modifier, with_every_characteristic
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.sheet import make_sheet


def add(key, option=None, **fields):
    """An adder, to be looked up on whatever it is given to."""
    return Adder, key, option, (), fields


def mod(key, option=None, *details, **fields):
    return Modifier, key, option, details, fields


def worth(value, **fields):
    """A custom Advantage or Limitation."""
    return mod("custom", base=Fraction(value), **{"label": f"Worth {value}", **fields})


def _chosen(choice, entry, option, details, fields):
    assert option is None or option in entry.options_by_key, f"{entry.key} has no option {option}"
    choice = replace(choice, **({"option": option} if option else {}), **fields)
    for kind, key, *rest in details:
        if kind is Adder:
            listed = catalogue.adder_entry(catalogue.adders_of(entry, choice), key)
            role, new = "adders", new_adder(listed)
        else:
            listed = catalogue.modifier_entry(entry, key)
            role, new = "modifiers", new_modifier(listed)
        assert listed.key == key, f"{entry.key} does not offer {key}"
        kept = [each for each in getattr(choice, role) if not (listed.required and each.key == key)]
        choice = replace(choice, **{role: (*kept, _chosen(new, listed, *rest))})
    return choice


def buy(key, *details, option=None, section=None, **fields):
    """`details` are its adders, modifiers and members, in any order."""
    ability = new_ability(key, section)
    if members := tuple(each for each in details if isinstance(each, Ability)):
        fields["members"] = members
    if "amounts" in fields:
        fields["amounts"] = ability.amounts | fields["amounts"]
    details = [each for each in details if not isinstance(each, Ability)]
    return _chosen(ability, catalogue.abilities()[key], option, details, fields)


def character(*abilities, **rules):
    return CharacterFile(build=with_every_characteristic(Build(abilities=abilities)), rules=CampaignRules(**rules))


def rows_of(file):
    own = {ability.id for ability in walk(file.build.abilities)}
    return {row.id: row for row in make_sheet(file.build, file.rules).rows() if row.id in own}


def figures_of(file):
    return {key: (row.active, row.real, row.cost, row.end, row.roll) for key, row in rows_of(file).items()}


def rows(*abilities, **rules):
    """The sheet's rows by id, having checked that the character costs the same when imported from HERO Designer."""
    file = character(*abilities, **rules)
    assert figures_of(hdc.read(hdc.write(file)).file) == figures_of(file)
    return rows_of(file)


def row(ability, *others, **rules):
    return rows(ability, *others, **rules)[ability.id]


def hdc_text(inside="", template='TEMPLATE="builtIn.Heroic6E.hdt"', **sections):
    held = "".join(f"<{tag}>{items}</{tag}>" for tag, items in sections.items())
    return f'<?xml version="1.0" encoding="UTF-16"?>\n<CHARACTER version="6.0" {template}>{inside}{held}</CHARACTER>'


def imported(*inside, **sections):
    return hdc.read(hdc_text(*inside, **sections).encode("utf-16"))
