"""What an owner pays, and the budget that it gives. The figures are worked from the 6E rules for each sort."""

from dataclasses import replace

import pytest

from rules.build import Adder, Build, Companion, Profile
from rules.build.companions import changed_in
from rules.build.switching import switched_on
from rules.campaign.campaign_rules import Cap, ExtraCharacteristic
from rules.campaign.fresh_builds import fresh_build
from rules.catalogue.validation import check_build
from rules.checks.caps import CAPS
from rules.core.fields import RefusedError
from rules.review.approval import fingerprint
from rules.review.diff import compare
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, STANDARD, build_of, buy, measure, mod, stat

HEROIC = replace(CAMPAIGN, total_points=175)


def paying(key, points, number=1, **choices):
    return buy(key, id="pays", amounts={"points": points, "number": number}, **choices)


def spending(points, *more, name="Owl", **fields):
    """PRE costs 1 a point."""
    return build_of(stat("pre", points, id="pre"), *more, profile=Profile(name=name), **fields)


def owner_of(ability, *builds, own=(), matching=0, **fields):
    companions = tuple(
        Companion(id=f"c{number}", ability=ability.id, build=build, matching_complications=matching)
        for number, build in enumerate(builds)
    )
    return replace(build_of(ability, *own, **fields), companions=companions)


def complication(points):
    return buy("custom-complication", base=points, levels=0)


def keys(sheet):
    return [each.key for each in sheet.findings]


def mended(build, key, rules=HEROIC):
    (mend,) = make_sheet(build, rules).mends[key]
    return mend.label, changed_in(build, mend.of, lambda each: replace(each, abilities=mend.change(each.abilities)))


def test_a_followers_shortfall_shrinks_what_it_spends_and_not_what_it_costs():
    sheet = make_sheet(owner_of(paying("follower", 100), spending(90, complication(15)), matching=25), HEROIC)
    assert (sheet.points.spent, sheet.companions[0].sheet.points.available, keys(sheet)) == (20, 90, [])


def test_followers_of_a_group_may_differ_and_the_dearest_is_priced():
    sheet = make_sheet(owner_of(paying("follower", 100, 3), spending(100), spending(80), spending(60)), HEROIC)
    assert (sheet.points.spent, keys(sheet)) == (30, [])


def test_a_followers_experience_costs_its_owner_nothing():
    sheet = make_sheet(owner_of(paying("follower", 100), spending(105, experience=5)), HEROIC)
    assert (sheet.points.spent, keys(sheet)) == (20, [])


def test_a_summoned_creature_earns_no_experience():
    sheet = make_sheet(owner_of(buy("summon", id="pays", levels=100), spending(105, experience=5)), HEROIC)
    assert [each.what for each in sheet.findings] == ["Owl: Overspent by 5"]


@pytest.mark.parametrize(("points", "experience", "over"), [(174, 0, []), (175, 0, [1]), (175, 1, [])])
def test_a_follower_has_fewer_points_than_its_owner(points, experience, over):
    sheet = make_sheet(owner_of(paying("follower", points), experience=experience), HEROIC)
    assert [each.by for each in sheet.findings] == over


def test_three_forms_cost_the_dearest_and_two_doublings():
    multiform = buy("multiform", id="pays", levels=175, adders=(Adder(key="number-of-forms", levels=2),))
    sheet = make_sheet(owner_of(multiform, spending(175), spending(150), spending(120)), HEROIC)
    assert (sheet.points.spent, sheet.points.left, keys(sheet)) == (45, 130, [])
    assert [each.sheet.points.left for each in sheet.companions] == [0, 25, 55]


def test_a_form_too_many_is_paid_for_in_one_tap():
    build = owner_of(buy("multiform", id="pays", levels=100), spending(1), spending(2), spending(3))
    label, build = mended(build, "companion-number:pays")
    sheet = make_sheet(build, HEROIC)
    assert (label, sheet.points.spent, keys(sheet)) == ("Pay for 3 forms, for 10 more points", 30, [])


def test_a_summon_has_several_sheets_only_with_an_expanded_class():
    four = Adder(key="number-of-beings", levels=2)
    summon = buy("summon", id="pays", levels=100, adders=(four,))
    assert keys(make_sheet(owner_of(summon, spending(1), spending(2)), HEROIC)) == ["companion-number:pays"]
    wider = replace(summon, modifiers=(mod("expanded-class-of-beings", option="very-limited-group"),))
    assert keys(make_sheet(owner_of(wider, spending(1), spending(2)), HEROIC)) == []


def test_duplicates_bear_the_cost_of_the_power():
    build = owner_of(paying("duplication", 250, 2), spending(195), own=[stat("pre", 195)])
    sheet = make_sheet(build, replace(CAMPAIGN, total_points=250))
    assert (sheet.points.left, sheet.companions[0].sheet.points.available, keys(sheet)) == (0, 195, [])
    assert sheet.companions[0].working == "250 points - 55 for the Duplication that it shares = 195"


def test_a_cheaper_duplicate_bears_nothing():
    sheet = make_sheet(owner_of(paying("duplication", 100), spending(100), own=[stat("pre", 155)]), HEROIC)
    assert (sheet.companions[0].sheet.points.available, keys(sheet)) == (100, [])


def test_a_duplicate_has_its_owners_matching_complications():
    sheet = make_sheet(owner_of(paying("duplication", 100), spending(0)), replace(HEROIC, matching_complications=50))
    assert sheet.companions[0].sheet.points.available == 50


@pytest.mark.parametrize(("option", "over"), [(None, [30]), ("1-4-duplicates-points-spent-differently", [5])])
def test_a_duplicate_differs_from_its_owner_only_as_far_as_is_paid_for(option, over):
    altered = (mod("altered-duplicates", option=option),) if option else ()
    build = owner_of(
        paying("duplication", 100, modifiers=altered), spending(70, stat("str", 30)), own=[stat("pre", 99)]
    )
    assert [each.by for each in make_sheet(build, HEROIC).findings] == over


def test_a_bases_staff_is_divided_by_five_once():
    """A Base of 150 with a staff of 100 costs 30 + 20."""
    base = fresh_build("base", HEROIC, "Keep")
    bought = (buy("custom-power", base=150, levels=0), buy("follower", amounts={"points": 100, "number": 1}))
    build = owner_of(paying("vehicles-and-bases", 150), replace(base, abilities=(*base.abilities, *bought)))
    _, build = mended(build, "c0/budget")
    sheet = make_sheet(build, HEROIC)
    assert (sheet.points.spent, keys(sheet)) == (50, [])


@pytest.mark.parametrize(
    ("ability", "spent", "label"),
    [
        (paying("follower", 50), 52, "Raise Follower to 52 points, at no cost"),
        (paying("follower", 50), 53, "Raise Follower to 55 points, for 1 more point"),
        (buy("summon", id="pays", levels=50), 51, "Raise Summon to 55 points, for 1 more point"),
        (
            buy("summon", id="pays", levels=50, modifiers=(mod("amicable", option="loyal"),)),
            100,
            "Raise Summon to 100 points, for 15 more points",
        ),
    ],
)
def test_one_tap_raises_the_purchase_and_says_what_that_costs(ability, spent, label):
    said, build = mended(owner_of(ability, spending(spent)), "c0/budget")
    assert (said, keys(make_sheet(build, HEROIC))) == (label, [])


@pytest.mark.parametrize(("spent", "cost"), [(140, 28), (160, 40)])
def test_raising_duplication_allows_for_what_the_duplicate_then_bears(spent, cost):
    """140 is under 175 - 28, and bears nothing. 160 is not under 175 - 32, and needs 200 - 40."""
    build = owner_of(paying("duplication", 25), spending(spent), own=[stat("pre", spent)])
    sheet = make_sheet(mended(build, "c0/budget")[1], HEROIC)
    assert (sheet.points.spent - spent, sheet.companions[0].sheet.points.left) == (cost, 0)


def test_a_gift_is_not_the_players_to_raise():
    build = owner_of(paying("follower", 10, granted=True), spending(20))
    assert make_sheet(build, HEROIC).mends["c0/budget"] == ()


def test_bans_and_the_owners_caps_hold_but_maxima_do_not():
    rules = replace(HEROIC, banned=("flight",), cap_primary=Cap(20, rise=5, every=10), maxima={"pre": 20})
    build = owner_of(paying("follower", 100), spending(16, buy("flight", id="wings")), experience=10)
    sheet = make_sheet(build, rules)
    assert [(each.key, each.abilities) for each in sheet.findings] == [
        ("c0/cap:pre", ("c0/pre",)),
        ("c0/banned:flight:wings", ("c0/wings",)),
    ]
    assert (sheet.findings[0].by, sheet.companions[0].sheet.points.by_section["characteristics"]) == (1, 16)


@pytest.mark.parametrize("row", [row for row in CAPS if row.key in STANDARD.characteristics], ids=lambda row: row.key)
def test_the_cap_on_a_single_characteristic_has_risen_for_a_companion_as_for_its_owner(row):
    rules = replace(HEROIC, characteristic_caps={row.key: 30}, **{row.field: Cap(20, rise=2, every=10)})
    sheet = make_sheet(owner_of(paying("follower", 100), spending(0, experience=50), experience=20), rules)
    assert (measure(sheet, row.key).cap, measure(sheet.companions[0].sheet, row.key).cap) == (34, 34)


@pytest.mark.parametrize(("paid_by", "cost"), [(paying("follower", 100), 10), (paying("duplication", 100), 15)])
def test_only_a_duplicate_pays_double_above_the_maximum_of_an_extra_characteristic(paid_by, cost):
    rules = replace(HEROIC, extra_characteristics=(ExtraCharacteristic(name="Grit", start=10, maximum=15),))
    sheet = make_sheet(owner_of(paid_by, spending(0, buy("custom-characteristic", label="Grit", levels=10))), rules)
    assert sheet.companions[0].sheet.points.spent == cost


def test_the_owner_of_an_owner_sees_its_findings_and_mends_them_in_the_right_place():
    squire = owner_of(paying("follower", 10), spending(20), profile=Profile(name="Squire"))
    squire = replace(squire, companions=(replace(squire.companions[0], id="dog"),))
    build = owner_of(paying("follower", 100), squire)
    assert [each.what for each in make_sheet(build, HEROIC).findings] == ["Squire: Owl: Overspent by 10"]
    sheet = make_sheet(mended(build, "c0/dog/budget")[1], HEROIC)
    assert (sheet.points.spent, sheet.companions[0].sheet.points.spent, keys(sheet)) == (20, 4, [])


def test_a_companion_is_switched_off_with_its_ability():
    build = owner_of(paying("follower", 10, off=True), spending(20))
    assert (switched_on(build).companions, make_sheet(build, HEROIC).findings) == ((), ())
    assert fingerprint(build, STANDARD) == fingerprint(build_of(), STANDARD)


def test_only_a_points_box_is_said_to_be_unchecked():
    follower = paying("follower", 10)
    said = [[each.what for each in make_sheet(owner_of(follower, *it), HEROIC).review] for it in ((), (spending(1),))]
    assert said == [["It has no sheet, so the Follower is not checked"], []]


def test_all_that_a_companion_sells_back_is_one_remark():
    owl = spending(1, stat("str", -8), stat("int", -1))
    (remark,) = make_sheet(owner_of(paying("follower", 10), owl), HEROIC).review
    assert remark.title == "Owl: Characteristics"
    assert remark.what == "STR: 8 sold back for 8 points. INT: 1 sold back for 1 point"


def test_a_change_to_a_companion_is_a_change_to_its_owner():
    follower = paying("follower", 50)
    old, new = owner_of(follower, spending(5), spending(1, name="Cat")), owner_of(follower, spending(8))
    assert fingerprint(old, STANDARD) != fingerprint(new, STANDARD)
    owl, cat = compare(old, make_sheet(old, HEROIC), new, make_sheet(new, HEROIC)).companions
    assert [(each.before, each.after) for each in owl.diff.changes] == [("PRE 15", "PRE 18")]
    assert (cat.kind, cat.companion.name) == ("removed", "Cat")


def nested(depth):
    if not depth:
        return Build()
    companion = Companion(id=f"deep{depth}", ability="pays", build=nested(depth - 1))
    return Build(abilities=(paying("follower", 5),), companions=(companion,))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (nested(4), "at most 3 deep"),
        (owner_of(paying("follower", 5), *[Build()] * 41), "at most 40 companions"),
        (owner_of(buy("flight", id="pays"), Build()), "no Follower, Summon or the like pays"),
        (replace(nested(1), companions=nested(1).companions * 2), "an id of its own"),
        (
            owner_of(paying("follower", 5), *[Build(abilities=tuple(buy("stealth") for _ in range(1020)))] * 2),
            "at most 2,000 abilities",
        ),
    ],
)
def test_the_limits_count_a_character_with_its_companions(build, cause):
    check_build(nested(3), STANDARD)
    with pytest.raises(RefusedError, match=cause):
        check_build(build, STANDARD)
