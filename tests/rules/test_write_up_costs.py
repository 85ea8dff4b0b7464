"""What one write-up costs. Each figure is worked from the rules."""

import pytest

from rules.build import walk
from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from rules.formats.write_up import read_write_ups

COSTS = {
    "RKA 2d6, AoE (8m Radius Explosion; +¼), +1 Increased STUN Multiplier (+¼); OAF (-1), 4 Charges (-1)": 15,
    "Claws: HKA 1d6+1 (2d6 with STR), Reduced Endurance (0 END; +½)": 30,
    "HA +4d6": 16,
    "Blast 6d6, NND (defense is not needing to breathe; +1)": 60,
    "Blast 6d6, Autofire (5 shots), Reduced Endurance (0 END)": 75,
    "blast 8d6, armor piercing, oaf, gestures, 1/2 end": 27,
    "8d6 Blast; OAF -1, Gestures -1/4": 18,
    "Sight and Hearing Group Flash 8d6": 45,
    "Darkness to Sight Group 6m radius": 30,
    "Entangle 2d6, 6 PD/6 ED": 40,
    "Barrier 10 PD/10 ED, 10 BODY (up to 8m long, 4m tall, and ½m thick)": 53,
    "Mental Damage Reduction, 50%": 30,
    "Physical Damage Reduction, Resistant, 50%, Hardened (+¼)": 37,
    "Physical and Energy Damage Reduction, 25%": 20,
    "Damage Negation (-4 DCs Physical and Energy)": 40,
    "Life Support: Total": 35,
    "Tunneling 6m through 6 PD material, Fill In": 28,
    "Teleportation 20m, x4 Increased Mass, MegaScale (1m = 10 km)": 67,
    "Drain STR 3d6, Delayed Return Rate (points return at the rate of 5 per Minute)": 60,
    "Mind Control 10d6 (Human and Animal classes of minds)": 55,
    "Summon four 100-point Wolves": 30,
    "Duplication (creates 2 250-point Duplicates), Easy Recombination (Zero-Phase Action)": 65,
    "Density Increase (800 kg mass, +15 STR, +3 PD/ED, -6m KB)": 12,
    "Endurance Reserve (100 END, 10 REC)": 33,
    "Leaping +20m (24m forward, 12m upward)": 10,
    "+6 versus Range Modifier for Sight Group": 9,
    "Tracking for Normal Smell": 5,
    "Armor Piercing (+¼) for up to 60 Active Points of Blast; OIF (-½)": 10,
    "Resistant (+½) for 10 PD/10 ED": 10,
    "Blast 8d6; OAF (-1) (Real Cost: 20) plus Sight Group Flash 4d6; Linked (-½) (Real Cost: 13)": 33,
    "Variable Power Pool, 40 base + 60 control cost, No Skill Roll Required (+1); all slots OIF (-½)": 80,
    "Stealth 13-": 7,
    "Climbing 8-": 1,
    "0 Acting 8-": 0,
    "PS: Acting 12-": 3,
    "Navigation (Land, Marine) 12-": 5,
    "Language: French (fluent conversation; literate)": 3,
    "WF: Common Melee Weapons, Axes, Maces, Hammers, and Picks, Lances": 3,
    "+2 with All Combat": 20,
    "6 +2 with Swords": 6,
    "Penalty Skill Levels: +2 vs. Range Modifier with All Attacks": 6,
    "Martial Dodge: 1/2 Phase, -- OCV, +5 DCV, Dodge, Affects All Attacks, Abort": 4,
    "Kick –2 +1 10d6 Strike": 5,
    "Contact: the Ferrymen 12-, Organization Contact (x3)": 9,
    "3 Fringe Benefit: Guild Master": 3,
    "Combat Luck (6 PD/6 ED)": 12,
    "Danger Sense (self only, out of combat) 13-": 22,
    "Hunted:  The Guild Frequently (Mo Pow; Harshly Punish)": 20,
    "Watched: the Crown (Frequently, Mo Pow)": 10,
    "Enraged: Berserk in combat (Common), go 11-, recover 14-": 25,
    "Vulnerability: 2 x STUN from Fire (Common)": 20,
    "Hunted: the Watch (Frequently, As Pow, Capture)": 15,
    "Psych: Greedy (Common; Strong)": 15,
    "Phys: One Eye (Frequently; Slightly Impairing)": 15,
    "Bell:  Danger Sense (any area, out of combat, Function as a Sense) (40 Active Points); IAF (-1/2) 14-": 27,
    "Mental Defense (10 points total)": 10,
    "Extra Limb (tail)": 5,
    "Entangle 5 BODY, 5 PD/5 ED": 50,
    "Language: Common (native)": 0,
    "Baton:  HA +3d6; OAF (-1), Hand-To-Hand Attack (-1/2) (Real Cost: 6) plus Medium (1m) Reach (Real Cost: 1)": 7,
    "Cell:  Endurance Reserve  (100 END, 21 REC) Reserve:  (39 Active Points); REC:  Limited Recovery (-1)": 32,
    "Blast 8d6; OAF (-1). Total cost: 20 points (final cost to character: 7 points).": 20,
    "Skills\n6 +3 Battle Axe": 6,
    "PD 7/15": 5,
    "STR 20 13-": 10,
    "10 STR 20": 10,
    "20 STR 10 13- Lift 400 kg; 4d6 [2]": 10,
    "8/14 PD 6 Total: 8/14 PD (0/6 rPD)": 6,
    "10 Leaping 20m": 10,
    "Characteristics\n-2 PRE": -2,
    # Levels, by what they apply to.
    "+2 with Flight": 4,
    "+2 with DEX Rolls": 4,
    "+2 with Climbing, Stealth, and Concealment": 6,
    "+2 with Mind Control": 2,
    "+2 with Martial Strike": 4,
    "+2 OCV with Bite": 4,
    "+2 OCV with Bite and Claws": 6,
    "+2 OCV with Bite/Claws": 6,
    "+2 Hand-To-Hand": 16,
    "+1 with any three maneuvers or a tight group of attacks": 3,
    "+2 with a broad group of attacks": 10,
    "+2 vs. Hit Location modifiers with a tight group of attacks": 4,
    # Several things in one breath.
    "Discriminatory and Analyze for Normal Smell": 10,
    "+2 PER with Sight and Hearing Groups": 8,
    "Sight and Hearing Group Flash Defense (5 points each)": 10,
    "Physical, Energy, and Mental Damage Reduction, 25%": 35,
    "50% Resistant Physical & Energy Damage Reduction": 60,
    "Blast 8d6 (physical/energy), Linked (Damage Reduction; -½)": 27,
    "+5 CON and +5 BODY; OAF (-1)": 4,
    "+1 OCV/DCV": 10,
    "Blast 6d6 + Sight Group Flash 3d6": 45,
    "Life Support (Immunity: all terrestrial diseases and poisons)": 10,
    "Life Support (Safe in Intense Heat and Cold; Expanded Breathing (Water))": 9,
    "Life Support: Total (including Longevity: Immortality)": 40,
    "WF: Staff, Sling": 2,
    # How many beings, on how many points.
    "Followers (4 guards built on 50 points each)": 20,
    "Followers: eight 50-point guards": 25,
    "Summon 100-point wolves (x4)": 30,
    "Summon 4 wolves (100 points each)": 30,
    "Multiform (four 150-point forms)": 40,
    "Duplication (two 100-point duplicates)": 25,
    "Favors (x3)": 3,
    # A figure that the text states, wherever it stands.
    "10 Flash 2d6": 10,
    "5 Detect Magic": 5,
    "30 Blast 4d6 plus Flash 2d6": 30,
    "6 +2 PER": 6,
    "5 Stealth": 5,
    "Language: Elvish (2 points)": 2,
    "Psychological Complication: Greedy (15 points)": 15,
    "0 Language: Common (idiomatic; literate) (5 Active Points)": 0,
    "5 Odd Kick +0 +2 8d6 Strike": 5,
    "Blast 8d6, Reduced END (0 END, +1/2), 60 AP; OAF (-1); 30 RP": 30,
    "Blast 8d6, AP (+1/4) [50 Active Points]; OAF (-1) (25 Real Points)": 25,
    "Blast 8d6; OAF (-1) = 20 points": 20,
    "Blast 8d6; OAF (-1), 4 END": 20,
    "RKA 1d6 + 1": 20,
    "Stealth 13": 7,
    # A name that starts like a Power.
    "Drain Life: RKA 2d6": 30,
    # Modifiers without their comma, or with a PDF's fractions.
    "Blast 8d6 OAF (-1)": 20,
    "RKA 2d6 Armor Piercing": 37,
    "Blast 4d6 Explosion": 25,
    "Blast 4d6, AoE (32m Radius), Explosion": 30,
    "+10 PRE (defensive only; -1)": 5,
    "blast 8d6; gestures (-1/4) and incantations (-1/4)": 27,
    "Blast 8d6; Extra Time (1 Minute; -11/2)": 16,
    "Blast 8d6; 4 Charges/day": 20,
    # Naked Advantages for a Power that is written out.
    "Reduced Endurance (0 END; +½) on Running 12m": 6,
    "Affects Desolidified (+½) for HKA 2d6": 15,
    "Autofire (3 shots; +¼) for any firearm built on up to 60 Active Points; OIF (-½)": 10,
    "+10 STR, Reduced Endurance (0 END; +½) (Modifiers affect Base Characteristic)": 20,
    # Other turns of phrase.
    "Sneaky: Stealth, +2 to Stealth rolls": 7,
    "2 Hardy +2 CON": 2,
    "30 Blast 4d6, Area Of Effect (32m Cone; +3/4), Thin Cone (-1/4)": 30,
    "0 Weapon Element: Axes": 0,
    "Teleportation 10m, MegaScale (1m = 1,000 km; +1 3/4*)": 27,
    "Barrier 6 PD/6 ED, 4 BODY (4m long, 2m high)": 29,
    "Barrier 6 PD/6 ED, 4 BODY (4m x 2m x ½m)": 29,
    "Entangle 3d6, 6 PD, 6 ED": 45,
    "+3 rPD/+3 rED": 9,
    "Luck 1d6 plus Detect Magic +2 (A Class Of Things)": 12,
    "Summon 1-point creature, x2 Number Of Beings": 6,
    "Climb 12-": 5,
    "Multipower 60": 60,
    "Multipower 60; OAF (-1)": 30,
    "Gliding 20m": 10,
    "Flight 1,000m": 1000,
    "Flash 4d6 vs. Sight Group": 20,
    "Regeneration (1 BODY/Turn)": 16,
    "Precognitive Clairsentience (Sight Group); Precognition Only (-1)": 20,
    "Change Environment (create fog), -3 to Sight Group PER Rolls": 9,
    "Combat Luck x2": 12,
    "Analyze Magic 11-": 3,
    "Escape +0 +0 35 STR versus Grabs": 4,
    "Basic Shot: 1/2 Phase, +0 OCV, +0 DCV, Range +2, Strike, +2 DC": 4,
    "Dependence: must bathe every Hour or take 1d6 damage (Very Common)": 5,
    "Dependence: Lotus Weakness: -3 To Characteristics per time increment (Easy To Obtain; 1 Hour)": 5,
    "Enraged: when insulted (Common), go 11-, rec 11-": 20,
    "Enraged Berserk in combat (Common), go 11-, recover 14-": 25,
    "Vulnerability: x2 STUN from Fire (Common)": 20,
    "Physical Complication: Large (4m; +2 OCV for others to hit) (Infrequently, Slightly Impairing)": 10,
}


def one(text, **options):
    (pasted,) = read_write_ups(text, **options)
    return pasted


def paid(text, **options):
    pasted = read_write_ups(text, **options)
    assert [ability.unpriced for each in pasted for ability in walk([each.ability]) if ability.unpriced] == []
    return [price_alone(each.ability, CampaignRules()).paid for each in pasted]


@pytest.mark.parametrize(("text", "cost"), COSTS.items())
def test_a_write_up_costs_what_the_rules_say(text, cost):
    assert paid(text) == [cost]


@pytest.mark.parametrize(
    ("text", "key", "advice", "cost"),
    [
        ("+2 with Swords", "combat-skill-levels", "with a small group of attacks", 6),
        ("Flash 2d6", "flash", "Hearing Group", 6),
        ("Detect Magic", "detect", "A Class Of Things", 5),
        ("Mind Link (with familiar)", "mind-link", "One Specific Mind", 5),
        ("Hunted: The Guild", "hunted", "More Powerful", 15),
        ("Positive Reputation: hero 11-, +2/+2d6", "positive-reputation", "A large group", 4),
        ("DNPC: wife (Frequently, Normal, useful)", "dependent-npc", "Useful Noncombat Position or Skills", 10),
        ("Blast 8d6; Gestures (throughout the spell)", "blast", "throughout", 27),
    ],
)
def test_an_open_choice_is_flagged_on_the_right_entry_and_the_words_advised_settle_it(text, key, advice, cost):
    ability = one(text).ability
    assert ability.key == key
    assert f"“{advice}”" in ability.unpriced
    assert paid(f"{text} ({advice})") == [cost]


@pytest.mark.parametrize(
    "text",
    [
        "+2 to PER Rolls",
        "+2 with Stretching",
        "+5 PD (Resistant)",
        "Absorption 10 BODY (physical and energy)",
        "Vulnerability: 2x STUN and BODY from Fire (Common)",
        "Psychological Complication: Greedy (Common, Strng)",
        "Hunted: Orcs, who watch him (Frequently, Mo Pow)",
        "Life Support (Immunity: spider venom)",
        "Flight 20m (80m Noncombat)",
        "FTL (2 Light Years/day)",
        "Possession (Mind Control Effect Roll 50)",
        "Blast 8d6; OAF (immobile altar)",
        "Blast 8d6; Time Limit (1 Minute)",
        "Blast 4d6, Explosion, Area Of Effect (32m Radius)",
        'Blast 8d6, Area Of Effect (4" Radius)',
    ],
)
def test_words_that_may_move_the_cost_are_never_let_pass_as_a_description(text):
    assert one(text).ability.unpriced


def test_a_cost_that_fits_several_choices_is_remarked_on():
    assert one("6 Flash 2d6").remarks == ("Its cost fits more than one choice, so check the one taken",)
    assert one("10 Flash 2d6").remarks == ()


def test_a_description_in_brackets_is_a_note_and_not_the_defense():
    described, against = one("Blast 8d6 (green fire)").ability, one("Blast 8d6 (ED)").ability
    assert (described.subject, described.notes, against.subject) == ("", "green fire", "ED")
