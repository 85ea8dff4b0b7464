"""Every figure that a GM is offered moves the price, and says that it is a house rule."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Adder, Build
from rules.campaign import CampaignRules, ChangedCost
from rules.catalogue import adder_entry, adders_of
from rules.catalogue.fresh import new_ability, new_adder, new_modifier
from rules.catalogue.tables import tables
from rules.costs.changeable import changeable, changed_figures, with_figures
from rules.costs.pricing import price_alone
from rules.effects.equipment.money import starting_silver
from rules.sheet import make_sheet
from rules.wording.house_rules import changed_costs_text, figure_name
from tests.rules.making import STANDARD, buy, mod, stat

PLAIN = CampaignRules()
ENTRIES = [*STANDARD.abilities.values(), *STANDARD.modifiers.values()]


def using(choice, entry, path):
    """The choice, with several levels of the part at the end of the path."""
    if not entry.banded:
        choice = replace(choice, levels=8)
    if not path:
        return choice
    (kind, key), rest = path[0], path[1:]
    if kind == "option":
        choice = (
            replace(choice, levels=entry.options_by_key[key].up_to) if entry.banded else replace(choice, option=key)
        )
        return using(choice, entry, rest)
    if kind == "roll":
        return replace(choice, characteristic="general" if key == "general" else "int")
    if kind == "adder":
        part = adder_entry(adders_of(entry, choice), key)
        others = (each for each in choice.adders if each.key != key)
        return replace(choice, adders=(*others, using(new_adder(part), part, rest)))
    if kind == "modifier":
        part = STANDARD.modifier_entry(entry, key)
        return replace(choice, modifiers=(using(new_modifier(part), part, rest),))
    return choice


def bought_with(entry, figure):
    if entry.is_modifier:
        return buy("blast", levels=8, modifiers=(using(new_modifier(entry), entry, figure.part),))
    ability = replace(new_ability(entry.key, STANDARD), amounts={each.key: 10 for each in entry.amounts})
    return using(ability, entry, figure.part)


def price(ability, rules):
    priced = price_alone(ability, rules)
    workings = [*(step.text for step in priced.working), *(each.working for each in priced.modifiers)]
    figures = priced.base, priced.active, priced.entry.start, [each.value for each in priced.modifiers]
    return figures, any("house rule" in each for each in workings)


def test_every_figure_on_offer_is_honoured_and_is_called_a_house_rule():
    ignored, tried = [], 0
    for entry in ENTRIES:
        for figure in changeable(entry):
            ability = bought_with(entry, figure)
            usual, said_usually = price(ability, PLAIN)
            # Both ways, since a Complication or a modifier may already be at the least that it can be worth.
            moved = (price(ability, with_figures(PLAIN, entry, {figure: figure.standard + by})) for by in (50, -50))
            tried += 1
            if said_usually or not any(changed != usual and said for changed, said in moved):
                ignored.append(f"{entry.name}, {figure_name(figure)}")
    assert tried > 1000
    assert not ignored, "\n".join(ignored)


def test_all_that_has_a_cost_of_its_own_offers_a_figure():
    closed = [each for each in ENTRIES if not changeable(each) and not (each.custom or each.adjustable)]
    assert {each.key for each in closed if each.base or each.per_level or each.options} == {"naked-advantage"}


def changed(key, **figures):
    return CampaignRules(changed_costs=(ChangedCost(key, **figures),))


@pytest.mark.parametrize(
    ("rules", "ability", "points"),
    [
        (
            changed("healing", base=5, part=(("adder", "resurrection"),)),
            buy("healing", levels=2, adders=(Adder(key="resurrection"),)),
            25,
        ),
        (changed("follower", per_level=2, part=(("amount", "points"),)), buy("follower", amounts={"points": 50}), 20),
        (changed("knowledge-skill", base=1, part=(("roll", "general"),)), buy("knowledge-skill"), 1),
        (
            changed("knowledge-skill", base=1, part=(("roll", "general"),)),
            buy("knowledge-skill", characteristic="int"),
            3,
        ),
        (
            changed("area-of-effect", per_level=Fraction(1, 2), is_modifier=True),
            buy("blast", levels=4, modifiers=(mod("area-of-effect", option="radius", levels=8),)),
            40,
        ),
    ],
)
def test_the_parts_of_an_entry(rules, ability, points):
    assert price_alone(ability, rules).cost == points


def test_a_native_tongue_stays_free_where_languages_are_dearer():
    idiomatic = next(each.key for each in STANDARD.abilities["language"].options if each.base == 4)
    rules = changed("language", base=8, part=(("option", idiomatic),))
    costs = [price_alone(buy("language", option=idiomatic, native=native), rules).cost for native in (True, False)]
    assert costs == [0, 8]


def test_a_dearer_attack_does_the_same_damage():
    build = Build(abilities=(stat("str", 5), buy("killing-attack-hth", levels=2, name="Claws")))
    usual, dearer = (make_sheet(build, rules) for rules in (PLAIN, changed("killing-attack-hth", per_level=20)))
    assert dearer.points.spent == 5 + 40
    assert [each.value for each in (*usual.measures, *dearer.measures) if each.key == "dc"] == [9, 9]


def test_a_figure_that_only_a_template_can_set_is_shown_and_can_be_cleared():
    rules, flight = changed("flight", base=Fraction(5)), STANDARD.abilities["flight"]
    assert [text for _, text in changed_costs_text(rules)] == ["Cost is 5, not 0."]
    assert with_figures(rules, flight, changed_figures(flight, rules.changed_costs)) == rules
    assert with_figures(rules, flight, {}) == PLAIN


def test_a_dearer_rank_pays_no_more_silver():
    rank = buy("fringe-benefit", adders=(Adder(key="passport"),), silver_source=tables().starting_silver[0].key)
    build, dearer = Build(abilities=(rank,)), changed("fringe-benefit", base=3, part=(("adder", "passport"),))
    assert starting_silver(build, dearer)[0] == starting_silver(build, PLAIN)[0] != starting_silver(Build(), PLAIN)[0]
