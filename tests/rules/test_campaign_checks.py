from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Adder
from rules.campaign import ExtraCharacteristic
from rules.review.approval import fingerprint
from tests.rules.making import STANDARD, build_of, buy, findings, mod, sheet_of, stat, weapon

UNSEEN = {
    "multiplier": ([buy("blast", levels=6, multiplier=Fraction(1, 3))], 20),
    "negative-adder": ([buy("blast", levels=6, adders=(Adder(key="custom", base=Fraction(-12)),))], 12),
    "negative-cost": ([buy("custom-talent", levels=-9)], 9),
    "everyman": ([buy("lockpicking", training="everyman")], 1),
    "native-languages": ([buy("language", subject=name, native=True) for name in ("Atlan", "Elori", "Tsverg")], 2),
    "unknown-characteristic": ([buy("custom-characteristic", label="Mana", levels=5)], 5),
    "below-zero": ([stat("omcv", -5)], 2),
    "equipment": ([weapon("Sword", 2, from_gm=False)], 45),
}


@pytest.mark.parametrize("kind", UNSEEN)
def test_points_unseen_are_a_finding_only_in_a_campaign(kind):
    abilities, by = UNSEEN[kind]
    [finding] = sheet_of(*abilities).findings
    assert (finding.key.split(":")[0], finding.by) == (kind, by)
    assert finding.abilities == tuple(ability.id for ability in abilities)
    assert sheet_of(*abilities, in_campaign=False).findings == ()


@pytest.mark.parametrize(
    ("piece", "active"),
    [
        (buy("custom-power", "equipment", name="Ring of wishes", base=Fraction(90)), 90),
        (buy("multipower", "equipment", amounts={"reserve": 40}), 40),
        (buy("compound-power", "equipment", members=(buy("custom-power", "equipment", base=Fraction(12)),)), 12),
    ],
)
def test_equipment_cannot_hide_points_in_a_custom_power_or_a_framework(piece, active):
    assert [(each.key, each.by) for each in sheet_of(piece).findings] == [(f"equipment:{piece.id}", active)]
    assert fingerprint(build_of(piece), STANDARD) != fingerprint(build_of(), STANDARD)


def test_a_list_does_not_hide_a_slot_from_its_framework():
    bolt = buy("blast", levels=12)
    listed = buy("list", "powers", members=(bolt,))
    pool = buy("variable-power-pool", levels=10, adders=(Adder(key="control-cost", levels=10),), members=(listed,))
    reserve = buy("multipower", amounts={"reserve": 10}, members=(buy("compound-power", members=(listed,)),))
    for framework in (pool, reserve):
        assert [(each.key, each.by) for each in sheet_of(framework).findings] == [(f"slot:{bolt.id}", 50)]


def test_selling_back_inside_a_list_lowers_nothing_and_is_a_finding():
    sold = stat("omcv", -3)
    sheet = sheet_of(buy("list", "characteristics", members=(sold,)))
    assert [(each.key, each.by) for each in sheet.findings] == [(f"negative-cost:{sold.id}", 9)]


@pytest.mark.parametrize(
    "stowaway",
    [
        buy("stealth", "characteristics"),
        buy("list", "characteristics", members=(stat("str", 5),)),
        stat("str", 0, members=(buy("blast", "characteristics", levels=3),)),
        stat("str", 0, base=Fraction(-5)),
    ],
)
def test_whatever_a_file_puts_among_the_characteristics_needs_approval(stowaway):
    assert fingerprint(build_of(stowaway), STANDARD) != fingerprint(build_of(), STANDARD)


def test_a_quantity_of_one_complication_is_a_finding():
    assert findings(sheet_of(buy("hunted")), "padded") == []
    assert [each.by for each in findings(sheet_of(buy("hunted", quantity=16)), "padded")] == [20]


def test_an_allowed_multiplier_is_still_a_finding():
    assert len(findings(sheet_of(*UNSEEN["multiplier"][0], multipliers_allowed=True), "multiplier")) == 1


def test_what_the_rules_allow_is_no_finding():
    sheet = sheet_of(
        buy("danger-sense", adders=(Adder(key="intuitional"),)),
        stat("dex", -2),
        buy("language", native=True),
        buy("climbing", training="everyman"),
        buy("custom-characteristic", label="mana", levels=5),
        buy("list", "equipment", members=(weapon("Sword", 2), buy("custom-power", "equipment", name="Rope"))),
        everyman_skills=("climbing",),
        extra_characteristics=(ExtraCharacteristic(name="Mana"),),
    )
    assert sheet.findings == ()


def test_a_listed_everyman_skill_is_free_once():
    first, second = (buy("professional-skill", training="everyman", subject=name) for name in ("Cook", "Smith"))
    sheet = sheet_of(first, second, everyman_skills=("professional-skill",))
    assert [each.abilities for each in sheet.findings] == [(second.id,)]


def test_the_gms_list_does_not_vouch_for_what_is_put_in_it():
    sword = weapon("Sword", 2, from_gm=False)
    sheet = sheet_of(buy("list", "equipment", from_gm=True, members=(sword,)))
    assert [each.key for each in sheet.findings] == [f"equipment:{sword.id}"]


def test_banned_and_ask_first_cover_abilities_and_modifiers():
    bolt = buy("blast", levels=4, modifiers=(mod("penetrating", levels=1),))
    sheet = sheet_of(buy("list", members=(bolt,)), banned=("penetrating",), ask_first=("blast", "penetrating"))
    assert {each.key for each in sheet.findings} == {f"banned:penetrating:{bolt.id}", f"ask-first:blast:{bolt.id}"}


def test_many_misfits_on_one_ability_are_one_finding():
    for_others = ("hardened", "impenetrable", "resistant", "no-turn-mode", "no-gravity-penalty")
    bolt = buy("blast", modifiers=tuple(map(mod, for_others)))
    [finding] = sheet_of(bolt).findings
    assert (finding.key, finding.by, finding.working.count(" is meant for ")) == (f"fit:{bolt.id}", 5, 5)
    assert len(sheet_of(replace(bolt, modifiers=bolt.modifiers[:2])).findings) == 2


def test_the_breach_grows_with_an_ask_first_power():
    small = buy("blast", levels=4)
    sheets = [sheet_of(each, ask_first=("blast",)) for each in (small, replace(small, levels=5))]
    assert [(each.key, each.by) for sheet in sheets for each in sheet.findings] == [
        (f"ask-first:blast:{small.id}", 20),
        (f"ask-first:blast:{small.id}", 25),
    ]
