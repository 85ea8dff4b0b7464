import pytest

from rules.build import Ability, Adder, Build, Modifier
from rules.campaign import CampaignRules
from rules.effects.combat import Defense
from rules.formats import hdc
from rules.formats.guessing import with_guesses
from rules.sheet import make_sheet
from rules.sheet.wording import line, lines
from tests.needs import corpus
from tests.rules.making import STANDARD

RESISTANT = (Modifier(key="resistant"),)


def stat(key, levels, **more):
    return Ability(id=key, key=key, section="characteristics", levels=levels, **more)


def power(key, levels=0, section="powers", **more):
    return Ability(id=f"{key}-{levels}-{more.get('name')}", key=key, section=section, levels=levels, **more)


def armour(name, defense, section="equipment", **more):
    return power("resistant-protection", section=section, name=name, amounts={"pd": defense, "ed": defense}, **more)


def combat(*abilities, **rules):
    return make_sheet(Build(abilities=with_guesses(abilities, STANDARD)), CampaignRules(**rules)).combat


def shown(figures):
    return {figure.name: figure.value for figure in lines(figures)}


def moves(*abilities):
    return {move.name: (move.value, move.noncombat) for move in lines(combat(*abilities).movement)}


def resistant_by_roll(fight):
    return {roll: each.pd.resistant for each in fight.locations for roll in range(each.low, each.high + 1)}


def test_a_starting_character():
    fight = combat(stat("str", 0))
    assert fight.phases == (6, 12)
    assert fight.full == {"stun": 20, "end": 20, "body": 10}
    assert shown(fight.values) == {"OCV": "3", "DCV": "3", "OMCV": "3", "DMCV": "3"}
    assert shown(fight.defenses) == {"PD": "2", "Resistant PD": "0", "ED": "2", "Resistant ED": "0"}
    assert shown((fight.perception, *fight.feats)) == {
        "Perception": "11-",
        "Initiative": "10",
        "STR damage": "2d6",
        "Lift": "100 kg",
        "END for STR": "2",
        "Presence Attack": "2d6",
    }
    assert len(fight.locations) == 10


def test_a_power_adds_a_second_figure_with_its_working():
    fight = combat(stat("dcv", 2), power("dcv", 2, name="Blur"), power("spd", 1))
    assert (line(fight.values[1]).value, fight.values[1].working) == ("5/7", "5 of one's own, +2 from Blur = 7")
    assert (fight.phases, fight.phases_with_powers) == ((6, 12), (4, 8, 12))


@pytest.mark.parametrize(
    ("strength", "damage", "lift"),
    [
        (-5, "0d6", "0 kg"),
        (3, "½d6", "25 kg"),
        (13, "2½d6", "150 kg"),
        (14, "2½d6", "175 kg"),
        (20, "4d6", "400 kg"),
        (45, "9d6", "12.5 t"),
        (100_000, "20000d6", "over 25000 t"),
    ],
)
def test_strength(strength, damage, lift):
    other = shown(combat(stat("str", strength - 10)).feats)
    assert (other["STR damage"], other["Lift"]) == (damage, lift)


@pytest.mark.parametrize(("str_per_end", "end"), [(5, "4"), (10, "2")])
def test_end_for_str_follows_the_campaign(str_per_end, end):
    assert shown(combat(stat("str", 10), str_per_end=str_per_end).feats)["END for STR"] == end


@pytest.mark.parametrize(
    ("abilities", "defense"),
    [
        ([stat("pd", 6, modifiers=RESISTANT)], Defense(8, 6)),
        ([stat("pd", 6, modifiers=RESISTANT, covers_base=True)], Defense(8, 8)),
        ([stat("pd", 6), power("pd", 0, modifiers=RESISTANT, covers_base=True)], Defense(8, 8)),
        ([stat("pd", 6), power("pd", 3, modifiers=RESISTANT)], Defense(11, 3)),
        ([power("list", modifiers=RESISTANT, members=(power("pd", 3),))], Defense(5, 3)),
        ([power("combat-luck", 1, "talents"), armour("Mail", 6), armour("Coat", 2)], Defense(11, 9)),
        ([armour("Mail", 6, carried=False)], Defense(2, 0)),
    ],
)
def test_the_resistant_part(abilities, defense):
    fight = combat(*abilities)
    assert fight.protection.pd == defense
    assert {each.pd for each in fight.locations} == {defense}


def test_the_rarer_defenses():
    fight = combat(
        power("mental-defense", 5),
        power("power-defense", 4),
        power("flash-defense", 3, option="sight-group"),
        power("flash-defense", 2, option="hearing-group"),
        armour("Ward", 0, "powers", adders=(Adder(key="flash-defense", option="sight-group", levels=4),)),
        power("damage-negation", adders=(Adder(key="physical-dcs", levels=2), Adder(key="energy-dcs"))),
        power("damage-reduction", option="damage-reduction-resistant-50", subject="ENERGY"),
        power("knockback-resistance", 6),
        power("density-increase", 1),
    )
    assert dict(list(shown(fight.defenses).items())[4:]) == {
        "Mental Defense": "5",
        "Power Defense": "4",
        "Flash Defense (Sight)": "7",
        "Flash Defense (Hearing)": "2",
        "Physical Damage Negation": "-2 DC",
        "Energy Damage Reduction, Resistant": "50%",
        "Knockback Resistance": "-8m",
    }
    assert (fight.protection.flash, fight.protection.negation) == ({"sight": 7, "hearing": 2}, {"physical": 2})


@pytest.mark.parametrize(
    ("words", "rolls"),
    [
        ("(Locations 16-18, 6-7)", {6, 7, 16, 17, 18}),
        ("locations   3,5 ,9- 10,12, 14 -15, and 17 - 18", {3, 5, 9, 10, 12, 14, 15, 17, 18}),
        ("HIT LOCATION: 5", {5}),
        ("Loc. 9–11 & 13", {9, 10, 11, 13}),
        ("Locations 9 to 11, 5 kg", {9, 10, 11}),
        ("Locations 9-11. 12 years old", {9, 10, 11}),
        ("Locations: head and feet", {3, 4, 5, 17, 18}),
        ("Locations 19-34", set()),
        ("Bought at a secret location. 10 were made", set()),
        ("Worth 7-14 coins", set()),
    ],
)
def test_locations_as_people_write_them(words, rolls):
    in_comment = armour("Mail", 1, modifiers=(Modifier(key="real-armor", comment=words),))
    for piece in (armour(words, 1), armour("Mail", 1, notes=words), in_comment):
        assert set(with_guesses((piece,), STANDARD)[0].locations) == rolls


def test_armour_does_not_stack_but_a_power_adds_to_it():
    plates = power("compound-power", notes="Locations 9-10", members=(armour("Plates", 1, "powers"),))
    by_roll = resistant_by_roll(combat(armour("Coat", 2), armour("Vest", 5, notes="Locations 10-13"), plates))
    assert [by_roll[roll] for roll in (8, 9, 10, 11, 14)] == [2, 3, 6, 5, 2]


def test_real_armour_by_location():
    file = hdc.read(corpus("characters/darci-v2-4.hdc").read_bytes()).file
    sheet = make_sheet(file.build, file.rules)
    # A cap (6) on 5, maille (5) on 7-14, and boots and gloves (2) on 6-7 and 16-18.
    assert list(resistant_by_roll(sheet.combat).values()) == [0, 0, 6, 2, 5, 5, 5, 5, 5, 5, 5, 5, 0, 2, 2, 2]


def test_movement_in_and_out_of_combat():
    assert moves(
        stat("leaping", 1),
        power("leaping", 10, modifiers=(Modifier(key="forward-movement-only"),)),
        power("running", 6, modifiers=(Modifier(key="no-noncombat-movement"),)),
        power("flight", 20, name="Wings", adders=(Adder(key="noncombat-multiple", levels=2),)),
        power("teleportation", 10, modifiers=(Modifier(key="megascale", levels=1),)),
        power("flight", 5, modifiers=(Modifier(key="usable-on-others", option="usable-as-attack"),)),
    ) == {
        "Running": ("12m/18m", "24m/30m"),
        "Swimming": ("4m", "8m"),
        "Leaping": ("5m/15m", "10m/30m"),
        "Leaping upward": ("2½m", "5m"),
        "Flight (Wings)": ("20m", "160m"),
        "Teleportation": ("—", "100 km"),
    }


def test_senses_add_the_bonuses_that_reach_them():
    fight = combat(
        stat("int", 3),
        power("enhanced-perception", 1, option="all-sense-groups"),
        power("enhanced-perception", 2, option="sight-group"),
        power("nightvision"),
        power("active-sonar"),
    )
    assert shown((fight.perception, *fight.feats))["Perception"] == "13-"
    assert shown(fight.senses) == {"Sight Group": "15-", "Nightvision": "15-", "Active Sonar": "13-"}


def test_lightning_reflexes():
    fight = combat(
        stat("dex", 5),
        power("lightning-reflexes", 2, "talents", option="all-actions"),
        power("lightning-reflexes", 5, "talents", option="a-single-action", option_text="Bows"),
    )
    assert fight.initiative == 17
    assert shown((fight.perception, *fight.feats))["Initiative with Bows"] == "22"
