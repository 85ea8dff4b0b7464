"""The attributes that HERO Designer writes for an ability, an adder or a modifier."""

from fractions import Fraction
from math import ceil

from rules.build import Ability, Adder, Choice, Modifier, Section
from rules.catalogue import Catalogue, Entry, option_of
from rules.catalogue.tables import tables
from rules.costs.base import protection_levels, skill_characteristic
from rules.costs.modifiers import charge_shifts
from rules.costs.terms import flat_figure, own_terms, rate
from rules.costs.working import total
from rules.effects.bonuses import adds_by_level
from rules.formats.hdc.maneuvers import maneuver_attributes
from rules.formats.hdc.source import POUNDS_PER_KG, number_text, yes_no
from rules.formats.hdc.wording import standard_alias

SECTION_TAGS: dict[Section, str] = {
    "characteristics": "CHARACTERISTICS",
    "skills": "SKILLS",
    "perks": "PERKS",
    "talents": "TALENTS",
    "martial_arts": "MARTIALARTS",
    "powers": "POWERS",
    "complications": "DISADVANTAGES",
    "equipment": "EQUIPMENT",
}
_CUSTOM_POWER = {
    "DOESBODY": "No",
    "DOESDAMAGE": "No",
    "DOESKNOCKBACK": "No",
    "KILLING": "No",
    "DEFENSE": "NONE",
    "VISIBLE": "Yes",
    "RANGE": "SELF",
    "DURATION": "INSTANT",
    "TARGET": "SELFONLY",
    "ENDCOLUMNOUTPUT": "",
    "USECUSTOMENDCOLUMN": "No",
}
# Adders that HERO Designer works into the wording of the Power, and so does not list after it.
_IN_THE_POWERS_TEXT = {
    *("PLUSONEPIP", "PLUSONEHALFDIE", "MINUSONEPIP", "ADDITIONALBODY", "ADDITIONALED", "ADDITIONALPD", "CONTROLCOST"),
    *("DOUBLEHEIGHT", "DOUBLEWIDTH", "EXPLOSION", "MOBILE", "EFFECTSOTHER", "EFFECTSTARGET", "HEALEDBY", "SHAPES"),
    *("PHYSICAL", "ENERGY", "MENTAL", "HOWWELL", "HOWWIDE", "MINDCONTROLEFFECT", "TELEPATHYEFFECT", "MULTIPLECLASSES"),
    *("AREA", "SENSITIVITY", "PERROLL"),
}
# What an attack is against here unless it says otherwise. Other programs need to be told.
USUAL_DEFENSE = {"ENERGYBLAST": "ED", "HKA": "PD", "RKA": "PD"}
# What HERO Designer always writes for an id, and nothing here depends on.
_ALWAYS = {
    "ABSORPTION": {"USESTANDARDEFFECT": "No"},
    "DETECT": {"ACTIVE": "Yes"},
    "FOLLOWER": {"DISADPOINTS": "0"},
    "RESOURCE_POOL": {"FREE_POINTS": "0"},
    "VEHICLE_BASE": {"DISADPOINTS": "0"},
}
# What it never writes for an id, though it does for others of the kind. Other programs would act on it.
NEVER = {
    "CUSTOMTALENT": ("DC",),
    "DEFENSE_MANEUVER": ("CHARACTERISTIC",),
    "LANGUAGES": ("CHARACTERISTIC",),
    "LUCK": ("USESTANDARDEFFECT",),
}
# Other programs expect an INPUT on these, so a blank one is written too.
_ALWAYS_INPUT = {
    *("ABSORPTION", "AID", "DISPEL", "DRAIN", "HEALING", "TRANSFORM", "DAMAGEREDUCTION", "DIFFERINGMODIFIER"),
    *("ANALYZE", "ENVIRONMENTAL_MOVEMENT", "AVAD", "DAMAGEOVERTIME", "GENERIC_OBJECT", *USUAL_DEFENSE),
}
# Modifiers that have levels here, and there only the value that those come to.
LEVELS_IN_BASECOST = {"VARIABLEADVANTAGE", "VARIABLELIMITATIONS"}


def tag_of(entry: Entry) -> str:
    return entry.hdc_tag or ("DISAD" if entry.kind == "complication" else entry.kind.upper())


def _is_unknown(choice: Choice) -> bool:
    """Whether it came from a file under an id that the catalogue lacks."""
    return bool(choice.hdc and "XMLID" in choice.hdc.attributes)


def _option(entry: Entry, choice: Choice) -> dict[str, str]:
    option = option_of(entry, choice)
    if entry.banded:  # the levels give the option, unless a file stated another
        option_id = choice.option or (option.hdc if option else "")
        usual = str(choice.levels)
    elif option:
        option_id, usual = option.hdc, standard_alias(option)
    else:
        option_id = usual = choice.option
    if not option_id:
        return {}
    return {"OPTION": option_id, "OPTIONID": option_id, "OPTION_ALIAS": choice.option_text or usual}


def _common(entry: Entry, choice: Choice) -> dict[str, str]:
    attributes = {
        "XMLID": entry.hdc,
        "ID": "",
        "BASECOST": number_text(flat_figure(entry, choice)),
        "LEVELS": "0" if entry.banded else str(choice.levels),
        "ALIAS": choice.label or standard_alias(entry, choice.levels),
        "POSITION": "-1",
        "MULTIPLIER": "1.0",
        "GRAPHIC": "Burst",
        "COLOR": "255 255 255",
        "SFX": "Default",
        "SHOW_ACTIVE_COST": "Yes",
    }
    attributes |= _option(entry, choice) | {"INCLUDE_NOTES_IN_PRINTOUT": "Yes", "NAME": ""}
    if choice.subject or (entry.subject and entry.hdc in _ALWAYS_INPUT):
        attributes["INPUT"] = choice.subject or USUAL_DEFENSE.get(entry.hdc, "")
    if choice.per_level or (choice.per_level is not None and not _is_unknown(choice)):
        attributes |= _rate(entry, choice)
    return attributes


def _rate(entry: Entry, choice: Choice) -> dict[str, str]:
    per_level, size = rate(entry, choice)
    return {"LVLCOST": number_text(per_level), "LVLVAL": number_text(size)}


def adder_attributes(entry: Entry, adder: Adder, catalogue: Catalogue) -> dict[str, str]:
    # Discriminatory can be bought for any sense or Sense Group, so its options list them all.
    sense = any(option.hdc == entry.hdc for option in catalogue.abilities["discriminatory"].options)
    attributes = _common(entry, adder) | {
        "SHOWALIAS": "Yes",
        "PRIVATE": "No",
        "REQUIRED": yes_no(entry.required),
        "INCLUDEINBASE": yes_no(entry.in_base or entry.required or sense),
        "DISPLAYINSTRING": yes_no(not sense and entry.hdc not in _IN_THE_POWERS_TEXT),
        "GROUP": "No",
    }
    if rate(entry, adder)[0]:
        attributes |= _rate(entry, adder)
    elif sense:
        attributes |= {"LVLCOST": "-1.0", "LVLVAL": "-1.0"}
    if entry.pricing == "doublings":
        # The flat figure is whatever makes the plain per-level formula come out right.
        attributes["BASECOST"] = number_text(total(own_terms(entry, adder)) - adder.levels * entry.per_level)
    return attributes | {"SELECTED": "NO" if adder.folder else "YES"}


def modifier_attributes(entry: Entry, modifier: Modifier) -> dict[str, str]:
    attributes = _common(entry, modifier) | {
        "COMMENTS": modifier.comment,
        "PRIVATE": yes_no(modifier.private),
        "FORCEALLOW": "No",
    }
    # A custom modifier has no options, so the one that a house modifier had goes among its comments.
    if entry.custom and modifier.option_text and not modifier.option:
        attributes["COMMENTS"] = "; ".join(filter(None, (modifier.option_text, modifier.comment)))
    if entry.hdc in LEVELS_IN_BASECOST:
        attributes |= {"BASECOST": number_text(total(own_terms(entry, modifier))), "LEVELS": "0"}
    if entry.key == "megascale":
        attributes["SCALE"] = f"1m = {entry.size(modifier.levels):,} km"
    if entry.pricing == "charges":
        for adder, shift in charge_shifts(entry, modifier):
            if adder.key == "clips":
                attributes["CLIPS_COST"] = number_text(shift)
    return attributes


def listed_skill_cost(entry: Entry, ability: Ability) -> Fraction:
    """The BASECOST of a rolled Skill."""
    if entry.pricing != "skill" or ability.training in ("everyman", "levels-only"):
        return Fraction(0)
    if ability.training != "full":
        return Fraction(1 if ability.training == "familiarity" else 2)
    return (entry.rolls.get(skill_characteristic(entry, ability)) or next(iter(entry.rolls.values()))).base


def _skill(entry: Entry, ability: Ability) -> dict[str, str]:
    attributes = {
        "CHARACTERISTIC": skill_characteristic(entry, ability).upper(),
        "FAMILIARITY": yes_no(ability.training in ("familiarity", "everyman")),
        "PROFICIENCY": yes_no(ability.training == "proficiency"),
    }
    if entry.rolls:
        attributes["LEVELSONLY"] = yes_no(ability.training == "levels-only")
        if ability.base is None or ability.training != "full":
            attributes["BASECOST"] = number_text(listed_skill_cost(entry, ability))
    if ability.training == "everyman":
        attributes["EVERYMAN"] = "Yes"
    if entry.pricing == "language":
        attributes["NATIVE_TONGUE"] = yes_no(ability.native)
    return attributes


def _power(entry: Entry, ability: Ability) -> dict[str, str]:
    attributes = {}
    if entry.levels_name == "Dice":
        attributes["USESTANDARDEFFECT"] = "No"
    if entry.pricing == "protection":
        attributes["LEVELS"] = str(protection_levels(entry, ability))
    if entry.sense_group:
        group = ability.sense_group or entry.sense_group
        attributes["GROUP"] = next((row.hdc for row in tables().sense_groups if row.key == group), group)
    if entry.custom:
        attributes |= _CUSTOM_POWER | {"END": yes_no(ability.uses_end)}
    if entry.custom and not ability.per_level and not _is_unknown(ability):
        # HERO Designer keeps a Custom Power's cost in both.
        attributes["LEVELS"] = str(ceil(flat_figure(entry, ability)))
    return attributes


def ability_attributes(entry: Entry, ability: Ability, container: Entry | None) -> dict[str, str]:
    attributes = _common(entry, ability) | {"NAME": ability.name, "MULTIPLIER": number_text(ability.multiplier)}
    if ability.section == "equipment" and (not container or container.holds == "members" or ability.price):
        attributes |= {
            "PRICE": number_text(ability.price),
            "WEIGHT": number_text(ability.weight_kg * POUNDS_PER_KG),
            "CARRIED": yes_no(ability.carried),
        }
    if container and container.key == "multipower":
        attributes["ULTRA_SLOT"] = yes_no(ability.fixed_slot)
    if ability.quantity > 1 or (entry.kind in ("power", "framework") and entry.key != "list"):
        attributes["QUANTITY"] = str(ability.quantity)
    if entry.kind in ("power", "characteristic") or adds_by_level(entry):
        counts = "always" if ability.section == "characteristics" else ability.counts
        attributes |= {"AFFECTS_PRIMARY": yes_no(counts == "always"), "AFFECTS_TOTAL": yes_no(counts != "never")}
    if entry.kind == "characteristic" and (ability.section != "characteristics" or ability.covers_base):
        attributes["ADD_MODIFIERS_TO_BASE"] = yes_no(ability.covers_base)
    if entry.rolls_on:
        attributes["CHARACTERISTIC"] = entry.rolls_on.upper()
    for amount in entry.amounts:
        number = ability.amounts.get(amount.key, 0) * amount.hdc_unit
        whole = amount.hdc_unit == 1 and amount.hdc != "BASECOST"
        attributes[amount.hdc] = str(number) if whole else number_text(number)
    if entry.kind == "skill":
        attributes |= _skill(entry, ability)
    if entry.kind == "power":
        attributes |= _power(entry, ability)
    if entry.maneuver:
        attributes |= maneuver_attributes(entry.maneuver, ability)
    return attributes | _ALWAYS.get(entry.hdc, {}) | entry.hdc_attributes | entry.hdc_match
