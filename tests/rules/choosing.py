"""Abilities chosen as the editor chooses them, with no stored figures, and small files written out by hand."""

from fractions import Fraction

from rules.build import Adder, Build, Modifier, walk
from rules.campaign import CampaignRules
from rules.catalogue.fresh import with_every_characteristic
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.sheet import make_sheet
from tests.rules.making import STANDARD
from tests.rules.making import buy as buy


def add(key, option=None, **fields):
    """An adder, to be looked up on whatever it is given to."""
    return Adder, key, option, (), fields


def mod(key, option=None, *details, **fields):
    return Modifier, key, option, details, fields


def worth(value, **fields):
    """A custom Advantage or Limitation."""
    return mod("custom", base=Fraction(value), **{"label": f"Worth {value}", **fields})


def character(*abilities, **rules):
    return CharacterFile(
        build=with_every_characteristic(Build(abilities=abilities), STANDARD), rules=CampaignRules(**rules)
    )


def rows_of(file):
    own = {ability.id for ability in walk(file.build.abilities)}
    return {row.id: row for row in make_sheet(file.build, file.rules).rows() if row.id in own}


def figures_of(file):
    return {key: (row.active, row.real, row.cost, row.end, row.roll) for key, row in rows_of(file).items()}


def rows(*abilities, **rules):
    """The sheet's rows by id."""
    return rows_of(character(*abilities, **rules))


def row(ability, *others, **rules):
    return rows(ability, *others, **rules)[ability.id]


def hdc_text(inside="", template='TEMPLATE="builtIn.Heroic6E.hdt"', **sections):
    held = "".join(f"<{tag}>{items}</{tag}>" for tag, items in sections.items())
    return f'<?xml version="1.0" encoding="UTF-16"?>\n<CHARACTER version="6.0" {template}>{inside}{held}</CHARACTER>'


def imported(*inside, **sections):
    return hdc.read(hdc_text(*inside, **sections).encode("utf-16"))
