"""A campaign's own entries and costs count wherever the standard ones do, and for that campaign alone."""

import gc
import weakref
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Ability, Build
from rules.campaign import CampaignRules, ChangedCost, Ruleset, standard_ruleset
from rules.campaign.presets import NAROSIA
from rules.catalogue.fresh import new_ability, with_every_characteristic
from rules.catalogue.search import matches
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.costs.pricing import list_price, price_alone
from rules.formats import hdc, native, write_up
from rules.formats.file import CharacterFile
from rules.formats.write_up.entry.vocabulary import ability_names, known_words
from rules.library import Item, read_library, write_library
from rules.sheet import make_sheet
from rules.wording import write_up as written_up
from tests.rules.house import SEA, SEA_LORE
from tests.rules.making import buy, mod, stat

PLAIN = CampaignRules()
LORE = replace(new_ability("sea-lore", SEA.ruleset), levels=1)  # 4 + 2
FLIGHT = buy("flight", levels=12)
TIDAL_FLIGHT = buy("flight", levels=12, modifiers=(mod("tide-bound"),))  # 12 × 2 ÷ 1½
SAILOR = with_every_characteristic(Build(abilities=(stat("int", 8), LORE, TIDAL_FLIGHT)), SEA.ruleset)
POINTS = 8 + 6 + 16


def spent(build, rules):
    return make_sheet(build, rules).points.spent


def test_rules_with_the_same_entries_share_one_ruleset():
    assert PLAIN.ruleset is NAROSIA.rules.ruleset is standard_ruleset()
    assert replace(SEA).ruleset is replace(SEA, total_points=75).ruleset is not PLAIN.ruleset
    assert SEA.ruleset.abilities["blast"] is PLAIN.ruleset.abilities["blast"]


def test_search_finds_own_entries():
    def found(query, entries):
        return [entry.key for _, entry, _ in matches(query, entries.values())]

    assert "sea-lore" in found("sea lore", SEA.ruleset.abilities)
    assert found("tide-bound", SEA.ruleset.modifiers) == ["tide-bound"]
    assert "sea-lore" not in found("sea lore", PLAIN.ruleset.abilities)
    assert found("tide-bound", PLAIN.ruleset.modifiers) == []


def test_the_sheet_prices_and_rolls_them():
    rows = {row.id: row for row in make_sheet(SAILOR, SEA).rows()}
    assert (rows[LORE.id].cost, rows[TIDAL_FLIGHT.id].active, rows[TIDAL_FLIGHT.id].cost) == (6, 24, 16)
    assert "Sea Lore 14-" in rows[LORE.id].text  # 9 + 18 ÷ 5, and 1 more


def test_one_ability_has_each_campaigns_price_whichever_priced_it_last():
    assert [price_alone(FLIGHT, rules).cost for rules in (PLAIN, SEA, PLAIN, SEA)] == [12, 24, 12, 24]


def test_a_build_that_passed_in_one_campaign_is_refused_in_another():
    check_build(SAILOR, SEA.ruleset)
    with pytest.raises(RefusedError, match="no ability “sea-lore”"):
        check_build(SAILOR, PLAIN.ruleset)
    with pytest.raises(RefusedError, match="no modifier “tide-bound”"):
        check_build(Build(abilities=(TIDAL_FLIGHT,)), PLAIN.ruleset)


def test_a_write_up_is_pasted_back_as_the_same_entries():
    text = written_up(price_alone(TIDAL_FLIGHT, SEA))
    assert text == "Flight 12m (24 Active Points); Tide-Bound (-½)"
    flight, lore = write_up.read_write_ups(f"{text}\nSea Lore 14-", SEA, {"int": 18})
    assert (flight.ability.modifiers, flight.remarks) == (TIDAL_FLIGHT.modifiers, ())
    assert (lore.ability.key, lore.ability.levels, lore.ability.unpriced) == ("sea-lore", 1, "")
    flight, lore = write_up.read_write_ups(f"{text}\nSea Lore 14-", PLAIN, {"int": 18})
    assert (flight.ability.modifiers[0].key, lore.ability.key == "sea-lore") == ("custom", False)


def test_a_text_file_is_read_under_the_rules_that_it_is_imported_into():
    assert write_up.read(b"Sea Lore 11-", SEA)[0].file.build.abilities[0].key == "sea-lore"
    assert write_up.read(b"Sea Lore 11-")[0].file.build.abilities[0].key != "sea-lore"


def test_a_library_item_holds_them_and_goes_through_a_library_file():
    item = Item(id="sailor", kind="background", name="Sailor", abilities=(LORE, TIDAL_FLIGHT))
    data = write_library([item], SEA)
    [again] = read_library("sea.json", data, into=SEA).items
    assert (again.points(SEA), again.version(SEA.ruleset)) == (6 + 16, item.version(SEA.ruleset))
    assert read_library("sea.json", data, into=PLAIN).rules.house_entries == SEA.house_entries


def test_an_item_that_two_campaigns_share_has_the_entries_of_each():
    item = Item(id="lore", kind="skill", name="Lore", abilities=(Ability(id="1", section="powers", key="sea-lore"),))
    as_a_talent = Ruleset([SEA_LORE.entry().but(kind="talent")])
    sections = [item.entries(each)[0].ability.section for each in (SEA.ruleset, as_a_talent, SEA.ruleset)]
    assert sections == ["skills", "talents", "skills"]


def test_a_native_file_that_only_names_them_is_refused_where_they_are_unknown():
    data = native.write(CharacterFile(build=SAILOR))
    assert native.read(data, SEA).build == SAILOR
    with pytest.raises(RefusedError, match="no ability “sea-lore”"):
        native.read(data, PLAIN)


@pytest.mark.parametrize("divisor", [1, 3])
def test_an_hdc_file_comes_back_into_the_campaign_and_brings_them_along_elsewhere(divisor):
    data = hdc.write(CharacterFile(build=SAILOR, rules=replace(SEA, spell_divisor=divisor)))
    home = hdc.read(data, SEA)
    lore, flight = home.file.build.abilities[-2:]
    assert (lore.key, flight.modifiers[0].key, home.notes) == ("sea-lore", "tide-bound", ())
    assert spent(home.file.build, SEA) == POINTS
    alone = hdc.read(data).file
    assert (alone.rules.house_entries, spent(alone.build, alone.rules)) == (SEA.house_entries, POINTS)


@pytest.mark.parametrize(
    ("cost", "ability", "points"),
    [
        (ChangedCost("climbing", base=Fraction(2), per_level=Fraction(1)), buy("climbing", levels=2), 2 + 2),
        (ChangedCost("dex", per_level=Fraction(3)), stat("dex", 4), 12),
        (ChangedCost("flight", base=Fraction(5)), FLIGHT, 5 + 12),
        (
            ChangedCost("no-knockback", base=Fraction(-1), is_modifier=True),
            buy("blast", levels=8, modifiers=(mod("no-knockback"),)),
            40 // 2,
        ),
    ],
    ids=["skill", "characteristic", "power", "modifier"],
)
def test_a_cost_of_any_kind_can_be_changed(cost, ability, points):
    assert list_price(ability, Ruleset(changed_costs=[cost])).cost == points


def test_an_own_entry_needs_a_free_key_and_a_changed_cost_a_known_one():
    with pytest.raises(RefusedError, match="has “climbing” already"):
        Ruleset([SEA_LORE.entry().but(key="climbing")])
    with pytest.raises(RefusedError, match="no “sea-lore”"):
        Ruleset(changed_costs=[ChangedCost("sea-lore", base=Fraction(1))])


def test_what_is_built_from_a_catalogue_is_built_once_and_goes_with_it():
    ruleset = Ruleset([SEA_LORE.entry()])
    item = Item(id="lore", kind="skill", name="Lore", abilities=(LORE,))
    assert ability_names(ruleset) is ability_names(ruleset)
    assert item.entries(ruleset) is item.entries(ruleset)
    assert "lore" in known_words(ruleset)
    reference = weakref.ref(ruleset)
    del ruleset
    gc.collect()
    assert reference() is None
