"""What each kind of ability costs."""

from fractions import Fraction

import pytest

from rules.campaign import ExtraCharacteristic
from tests.rules.choosing import add, buy, mod, row, rows, worth
from tests.rules.making import STANDARD

MAXIMA = {key: entry.maximum for key, entry in STANDARD.characteristics.items()}
EXAMPLES = []  # test_hdc_round_trip.py exports each


def cases(*examples):
    EXAMPLES.extend(ability for ability, _ in examples)
    return pytest.mark.parametrize(("ability", "cost"), examples, ids=[ability.key for ability, _ in examples])


@pytest.mark.parametrize(
    ("keys", "start", "ten_cost", "maximum"),
    [
        ("str con int ego pre body", 10, 10, 20),
        ("dex", 10, 20, 20),
        ("ocv dcv", 3, 50, 8),
        ("omcv dmcv", 3, 30, 8),
        ("spd", 2, 100, 4),
        ("pd ed", 2, 10, 8),
        ("rec", 4, 10, 10),
        ("end", 20, 2, 50),
        ("stun", 20, 5, 50),
        ("running", 12, 10, 20),
        ("swimming leaping", 4, 5, 10),
    ],
)
def test_the_characteristics_table(keys, start, ten_cost, maximum):
    for key in keys.split():
        entry = STANDARD.characteristics[key]
        assert (entry.start, row(buy(key, levels=10)).cost, entry.maximum) == (start, ten_cost, maximum)


@cases(
    (buy("str"), 0),
    (buy("end", levels=1), 1),
    (buy("end", levels=5), 1),
    (buy("end", levels=6), 2),
    (buy("stun", levels=3), 2),
    (buy("dex", levels=-2), -4),
    (buy("end", levels=-4), 0),
    (buy("end", levels=-9), -1),
    (buy("dex", worth(2), levels=-2), -4),
    (buy("dex", mod("focus", "oaf"), section="powers", levels=5), 5),
    (buy("pd", mod("hardened"), levels=6, covers_base=True), 7),
    (buy("pd", mod("resistant"), levels=6, covers_base=True), 10),
)
def test_characteristics(ability, cost):
    assert row(ability).cost == cost


def test_points_above_a_maximum_cost_double_but_not_as_a_power():
    assert row(buy("str", levels=13), maxima=MAXIMA).cost == 16
    assert row(buy("str", levels=10), maxima=MAXIMA).cost == 10
    assert row(buy("end", levels=40), maxima=MAXIMA).cost == 10
    assert row(buy("str", levels=13), maxima={"dex": 20}).cost == 13
    assert row(buy("str", section="powers", levels=13), maxima=MAXIMA).cost == 13


def test_advantages_can_cover_the_points_already_owned():
    hardened = buy("pd", mod("hardened"), section="powers", levels=0, covers_base=True)
    assert row(hardened, buy("pd", levels=6)).cost == 2
    limited = buy("pd", mod("resistant"), worth(-1), section="powers", levels=0, covers_base=True)
    assert row(limited, buy("pd", levels=6)).cost == 2


def test_a_characteristic_that_the_campaign_adds():
    piety = ExtraCharacteristic(name="Piety", start=10, cost=Fraction(2))
    assert row(buy("custom-characteristic", label="piety", levels=3), extra_characteristics=(piety,)).cost == 6


@pytest.mark.parametrize(
    ("ability", "cost", "roll"),
    [
        (buy("stealth"), 3, 13),
        (buy("stealth", levels=2), 7, 15),
        (buy("deduction"), 3, 12),
        (buy("persuasion"), 3, 11),
        (buy("knowledge-skill", levels=2), 4, 13),
        (buy("area-knowledge"), 2, 11),
        (buy("science-skill", characteristic="int", levels=1), 4, 13),
        (buy("stealth", training="proficiency"), 2, 10),
        (buy("stealth", training="familiarity"), 1, 8),
        (buy("stealth", training="everyman"), 0, 8),
        (buy("professional-skill", training="everyman"), 0, 11),
        (buy("contact", levels=1), 1, 8),
        (buy("contact", levels=2), 2, 11),
        (buy("contact", add("good-relationship-with-contact"), mod("organization-contact"), levels=3), 12, 12),
        (buy("positive-reputation", add("how-well-known", "8"), levels=2), 2, 8),
        (buy("positive-reputation", add("how-widely-known", "a-large-group"), add("how-well-known", "14")), 3, 14),
        (buy("combat-sense", levels=2), 17, 14),
        (buy("danger-sense", levels=1), 16, 13),
        (buy("simulate-death", levels=1), 4, 12),
        (buy("universal-translator", levels=1), 21, 13),
        (buy("detect", option="a-class-of-things", levels=2), 7, 14),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_costs_and_rolls_at_dex_20_int_13_and_pre_12(ability, cost, roll):
    priced = row(ability, buy("dex", levels=10), buy("int", levels=3), buy("pre", levels=2))
    assert (priced.cost, priced.roll) == (cost, roll)


def test_enhanced_perception_raises_a_detect():
    assert row(buy("detect"), buy("enhanced-perception", option="all-sense-groups", levels=2)).roll == 13


@cases(
    (buy("survival", training="levels-only", levels=2), 4),
    (buy("lockpicking", training="levels-only", levels=2), 4),
    (buy("language", option="basic-conversation"), 1),
    (buy("language", add("literate"), option="completely-fluent"), 4),
    (buy("language", add("literate"), option="idiomatic", native=True), 0),
    (buy("language", option="imitate-dialects", native=True), 1),
    (buy("animal-handler", add("birds"), add("canines"), add("equines"), levels=1), 6),
    (buy("navigation", add("land"), add("marine")), 3),
    (buy("weaponsmith"), 3),
    (buy("survival", add("desert"), add("mountain"), add("tropical-plains")), 5),
    (buy("survival", add("desert"), add("mountain"), training="familiarity"), 2),
    (buy("gambling", add("poker"), add("faro"), add("bridge")), 2),
    (buy("weapon-familiarity", add("common-melee-weapons"), add("flails")), 3),
    (buy("weapon-familiarity", add("common-melee-weapons"), add("blades")), 2),
    (buy("weapon-familiarity", add("clubs")), 0),
    (buy("weapon-familiarity", add("flails"), add("lances"), add("nets")), 3),
    (buy("transport-familiarity", add("camels"), add("dogs"), add("equines")), 2),
    (buy("transport-familiarity", add("equines"), training="everyman"), 0),
)
def test_skills(ability, cost):
    assert row(ability).cost == cost


def test_literacy_follows_the_campaign():
    foreign, native = (buy("language", add("literate"), option="idiomatic", native=mine) for mine in (False, True))
    assert row(foreign, literacy_free=True).cost == 4
    assert row(native, native_literacy_free=False).cost == 1
    assert rows(buy("linguist", native), native_literacy_free=False)[native.id].cost == 0


@pytest.mark.parametrize(
    ("items", "cost"), [("equines", 0), ("equines camels", 1), ("riding-animals", 2), ("chariots", 1)]
)
def test_riding_makes_one_matching_familiarity_free(items, cost):
    assert row(buy("transport-familiarity", *map(add, items.split())), buy("riding")).cost == cost


@pytest.mark.parametrize(
    ("enhancer", "member", "cost"),
    [
        ("scholar", buy("knowledge-skill", levels=1), 2),
        ("scholar", buy("knowledge-skill", training="familiarity"), 1),
        ("scholar", buy("knowledge-skill", training="familiarity", native=True), 1),
        ("scholar", buy("knowledge-skill", worth("-1/4"), characteristic="int"), 1),
        ("jack-of-all-trades", buy("professional-skill", training="everyman"), 0),
        ("scientist", buy("science-skill"), 1),
        ("traveler", buy("city-knowledge"), 1),
        ("linguist", buy("language", option="idiomatic"), 3),
        ("well-connected", buy("contact", levels=3), 2),
    ],
)
def test_an_enhancer_costs_3_and_takes_1_off_after_limitations(enhancer, member, cost):
    holder = buy(enhancer, member)
    priced = rows(holder)
    assert (priced[holder.id].cost, priced[member.id].cost) == (3, cost)


@pytest.mark.parametrize(
    ("key", "rates"),
    [
        ("skill-levels", "CHARACTERISTIC 2 RELATED 3 GROUP 4 AGILITY 6 NONCOMBAT 10 OVERALL 12"),
        ("skill-levels", "SINGLEMOVEMENT 2 ALLMOVEMENT 3"),
        ("combat-skill-levels", "SINGLE 2 TIGHT 3 BROAD 5 HTH 8 RANGED 8 ALL 10"),
        ("mental-combat-skill-levels", "SINGLE 1 TIGHT 3 BROAD 6"),
        ("penalty-skill-levels", "SINGLE 1 THREE 2 ALL 3 SINGLEDCV 2 GROUPDCV 3"),
    ],
)
def test_levels(key, rates):
    options = {option.hdc: option.key for option in STANDARD.abilities[key].options}
    for option, rate in zip(rates.split()[::2], rates.split()[1::2], strict=True):
        assert row(buy(key, option=options[option], levels=3)).cost == 3 * int(rate)


@cases(
    (buy("martial-strike"), 4),
    (buy("extra-hth-damage-classes", levels=2), 8),
    (buy("weapon-element", add("default-element")), 0),
    (buy("weapon-element", add("default-element"), add("blades"), add("clubs"), add("empty-hand")), 3),
    (buy("follower", amounts={"points": 92, "number": 3}), 28),
    (buy("vehicles-and-bases", amounts={"points": 92, "number": 2}), 24),
    (buy("money", option="wealthy"), 10),
    (buy("favor", base=Fraction(4)), 4),
    (buy("fringe-benefit", add("passport"), add("concealed-weapon-permit-where-appropriate")), 3),
    (buy("combat-luck", levels=2), 12),
    (buy("speed-reading", levels=2), 6),
    (buy("deadly-blow", option="limited-circumstances", levels=2), 32),
    (buy("weapon-master", option="limited-group"), 20),
    (buy("lightning-reflexes", option="a-single-action", levels=6), 2),
    (buy("striking-appearance", option="vs-a-specific-group-of-characters", levels=2), 4),
)
def test_martial_arts_perks_and_talents(ability, cost):
    assert row(ability).cost == cost


@cases(
    (buy("dispel", add("plus-one-pip"), levels=2), 7),
    (buy("dispel", add("half-die"), worth(1), levels=2), 15),
    (buy("transform", add("half-die"), option="cosmetic", levels=2), 8),
    (buy("blast", add("plus-one-pip"), levels=2), 12),
    (buy("aid", add("half-die"), levels=2), 15),
    (buy("drain", add("plus-one-pip"), levels=2), 23),
    (buy("drain", add("half-die"), levels=2), 25),
    (buy("killing-attack-ranged", add("plus-one-pip"), levels=2), 35),
    (buy("killing-attack-hth", add("die-minus-one"), levels=2), 40),
    (buy("flash", add("half-die"), option="hearing-group", levels=11), 34),
    (buy("flash", add("hearing-group"), add("normal-smell"), option="sight-group", levels=4), 28),
    (buy("darkness", add("normal-sight"), option="hearing-group", levels=4), 17),
    (buy("images", add("hearing-group"), add("per-roll-modifier", levels=2), option="sight-group"), 21),
    (buy("invisibility", add("sight-group"), option="hearing-group"), 20),
    (buy("clairsentience", add("hearing-group"), add("normal-smell"), option="sight-group"), 35),
    (buy("shape-shift", add("hearing-group"), add("touch-group"), add("smell-taste-group"), option="sight-group"), 20),
    (buy("detect", add("sense"), add("ranged-sense"), add("discriminatory")), 15),
    (buy("detect", add("sense"), add("ranged-sense"), add("discriminatory"), sense_group="sight"), 8),
    (buy("discriminatory", option="normal-smell"), 5),
    (buy("discriminatory", option="hearing-group"), 10),
    (buy("enhanced-perception", option="sight-group", levels=3), 6),
    (buy("telescopic", option="sight-group", levels=3), 6),
    (buy("barrier", amounts={"pd": 0, "ed": 0}), 3),
    (buy("barrier", amounts={"pd": 5, "ed": 5, "length": 7, "height": 2, "body": 4, "thickness": 3}), 34),
    (buy("resistant-protection", amounts={"pd": 9, "ed": 9, "mental": 2, "power": 1}), 33),
    (buy("entangle", add("additional-body"), add("additional-pd"), add("additional-ed"), levels=2), 30),
    (buy("damage-negation", add("physical-dcs", levels=2), add("mental-dcs", levels=1)), 15),
    (buy("endurance-reserve", worth("-7/4"), buy("reserve-recovery", levels=14), levels=24), 12),
    (buy("duplication", amounts={"points": 151, "number": 4}), 41),
    (buy("multiform", add("number-of-forms", levels=2), levels=151), 41),
    (buy("summon", add("number-of-beings"), levels=100), 25),
    (buy("telekinesis", levels=11), 16),
    (buy("tunneling", add("extra-pd-of-material", levels=5), levels=6), 18),
    (buy("hand-to-hand-attack", levels=4), 16),
    (buy("custom-power", base=Fraction(12), levels=12), 12),
    (buy("differing-modifiers", levels=7), 7),
    (buy("naked-advantage", worth("1/2"), levels=53), 26),
    (buy("naked-advantage", worth("1/2"), worth("-3/2", private=True), levels=53), 10),
)
def test_powers(ability, cost):
    assert row(ability).cost == cost


def test_a_character_who_takes_no_stun_pays_triple_for_defenses():
    automaton = buy("automaton", option="takes-no-stun")
    assert row(buy("resistant-protection", amounts={"pd": 2, "ed": 2}), automaton).cost == 18
    assert row(buy("pd", levels=2), automaton).cost == 6
    assert row(buy("blast", levels=2), automaton).cost == 10


@cases(
    (buy("blast", worth(-9)), 1),
    (buy("blast", levels=0), 1),
    (buy("blast", levels=-5), 1),
    (buy("stealth", add("custom", base=Fraction(-3))), 0),
    (buy("stealth", add("custom", base=Fraction(-5))), -2),
    (buy("custom-power", base=Fraction(0)), 0),
    (buy("list"), 0),
)
def test_only_free_things_cost_less_than_1(ability, cost):
    assert row(ability).cost == cost


@cases(
    (buy("psychological-complication", add("situation-is", "common"), add("intensity-is", "strong")), 15),
    (buy("hunted", add("motivation", "watching"), add("limited-geographical-area")), 0),
    (buy("unluck", levels=3), 15),
    (buy("vulnerability", add("the-attack-is", "common")), 10),
    (buy("vulnerability", add("the-attack-is", "common"), mod("vulnerability-multiplier", "2x-stun")), 20),
)
def test_complications(ability, cost):
    assert row(ability).cost == cost
