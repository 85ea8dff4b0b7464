"""Each attack as bought, before the character's STR, levels and Talents are brought to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rules.build import bought
from rules.catalogue.entry import Maneuver
from rules.core.memo import remembered
from rules.core.rounding import Exact, round_cost
from rules.costs.modifiers import Valued, advantages_of
from rules.costs.pricing import Priced
from rules.costs.terms import figures
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, DamageKind, Defense, points_of, raised
from rules.effects.attacks.weapons import Family, family_of, str_minimum
from rules.effects.scope import words
from rules.wording import title

Source = Literal["str", "weapon", "power", "maneuver"]

_ADDS_STR = ("hand-to-hand-attack", "killing-attack-hth")
_NO_DICE = ("change-environment", "darkness", "images", "mind-link", "possession", "reflection")
_RANGES = {"standard": "Ranged", "sight": "Line of sight", "special": "Special"}
_RANGE_MODIFIERS = {
    "no-range": "",
    "range-based-on-strength": "Thrown",
    "limited-range": "Limited range",
    "line-of-sight": "Line of sight",
    "normal-range": "Ranged",
    "ranged": "Ranged",
}
# By the option of Alternate Combat Value: whether it uses OMCV, and whether it meets DMCV.
_COMBAT_VALUES = {
    "mentalocv": (False, True),
    "mentaldcv": (True, False),
    "uses-ocv-against-dcv": (False, False),
    "nonmentalomcv": (True, False),
    "nonmentaldmcv": (False, True),
    "uses-omcv-against-dmcv": (True, True),
}
_MANEUVER_DICE: dict[str, tuple[Damage, int, str]] = {
    "normal": (Damage(), 5, "Normal"),
    "killing": (Damage(kind="killing"), 15, "Killing"),
    "nnd": (Damage(defense="special", does_body=False, all_or_nothing=True), 10, "NND"),
    "flash": (Damage(kind="effect", defense="flash", does_body=False), 5, "Flash"),
}


@dataclass(frozen=True, kw_only=True)
class Strike:
    id: str
    name: str
    source: Source
    words: frozenset[str]  # what levels may call it
    damage: Damage | None = None
    effect: str = ""  # the word after the dice
    per_die: Exact = POINTS_PER_DC
    advantages: Exact = 0  # those that affect damage
    dc: int = 0
    harms: bool = False  # its Damage Classes are held against the cap
    adds_str: bool = False
    str_minimum: int | None = None
    fixed_damage: bool = False  # its STR Minimum neither adds nor takes damage
    uses_omcv: bool = False
    against_dmcv: bool = False
    range: str = ""  # empty for hand-to-hand
    end: int = 0
    maneuver: Maneuver | None = None
    custom: bool = False
    family: Family | None = None
    whole: str = ""  # the id of the compound Power that it is part of
    lands_with: str = ""  # strikes that share this are one blow
    carried: bool = True
    thrown: bool = False  # the second use of a hand-to-hand attack that has range, which other levels cover

    @property
    def hth(self) -> bool:
        return "hth" in self.words

    @property
    def blow(self) -> tuple[str, bool]:
        """The same for strikes that land together."""
        return self.lands_with or self.id, self.hth


@dataclass(frozen=True)
class Placed:
    """An ability with what holds it, outermost first."""

    item: Priced
    above: tuple[Priced, ...] = field(compare=False)  # or a list would be compared whole for each of its members

    @property
    def whole(self) -> Priced | None:
        return next((each for each in self.above if each.entry.holds == "parts"), None)

    @property
    def framework(self) -> Priced | None:
        return next((each for each in self.above if each.entry.kind == "framework" and each.entry.key != "list"), None)

    @property
    def name(self) -> str:
        """A part of a compound Power, or of a piece of equipment, goes by the name of the whole."""
        item, holder = self.item, self.above[-1] if self.above else None
        if not holder or not holder.ability.name or holder.entry.key == "list":
            return title(item)
        if holder.entry.holds == "parts" and not item.ability.name:
            return holder.ability.name
        one_thing = holder.entry.holds == "parts" or item.ability.section == "equipment"
        return f"{holder.ability.name}: {title(item)}" if one_thing else title(item)

    @property
    def carried(self) -> bool:
        return self.item.ability.carried and all(each.ability.carried for each in self.above)


def placed(items: Iterable[Priced]) -> Iterator[Placed]:
    return (place for item in items for place in _places(item, ()))


@remembered
def _places(item: Priced, above: tuple[Priced, ...]) -> list[Placed]:
    return [Placed(item, above), *(place for member in item.members for place in _places(member, (*above, item)))]


def strikes_of(everything: Iterable[Placed], strength_id: str) -> list[Strike]:
    found = [
        Strike(
            id=strength_id,
            name="Strike",
            source="str",
            words=words("Strike STR punch kick fist unarmed barehanded brawling HTH melee normal"),
            damage=Damage(),
            effect="Normal",
            harms=True,
            adds_str=True,
        )
    ]
    for place in everything:
        entry = place.item.entry
        attacks = "attack" in entry.types or entry.target == "dmcv"
        if entry.maneuver:
            found.append(_maneuver(place, entry.maneuver))
        elif entry.kind == "power" and attacks and entry.key not in _NO_DICE:
            found.append(strike := _power(place))
            if strike.hth and strike.range:
                known_by = strike.words - words("HTH melee") | words("ranged missile thrown")
                found.append(replace(strike, name=f"{strike.name}, thrown", words=known_by, thrown=True))
    return found


def _names(place: Placed) -> str:
    return " ".join(f"{each.ability.name} {each.ability.label}" for each in (*place.above, place.item))


def _maneuver(place: Placed, maneuver: Maneuver) -> Strike:
    item = place.item
    if item.entry.custom:
        maneuver = maneuver.model_copy(update={key: item.ability.amounts.get(key, 0) for key in ("ocv", "dcv", "dc")})
    damage, per_die, effect = _MANEUVER_DICE.get(maneuver.damage, (None, POINTS_PER_DC, ""))
    reach = "ranged" if maneuver.ranged else "HTH melee unarmed"
    return Strike(
        id=item.ability.id,
        name=title(item),
        source="maneuver",
        words=words(f"{_names(place)} {item.entry.name} martial arts maneuver {reach} {effect}"),
        damage=damage and raised(damage, POINTS_PER_DC * maneuver.dc, per_die),
        effect=effect,
        per_die=per_die,
        dc=maneuver.dc if damage else 0,
        harms=damage is not None,
        adds_str=maneuver.adds_str and bool(maneuver.damage) and not maneuver.ranged,
        range="Ranged" if maneuver.ranged else "",
        maneuver=maneuver,
        custom=item.entry.custom,
        carried=place.carried,
    )


def _levels(has: dict[str, Valued], key: str) -> int:
    return max(1, has[key].modifier.levels) if key in has else 0


def _defense(item: Priced, has: dict[str, Valued]) -> Defense:
    if "attack-versus-alternate-defense" in has:
        return "special"
    if "pd-applies" in has or "ed-applies" in has:
        return "pd" if "pd-applies" in has else "ed"
    if item.entry.defense != "normal":
        return item.entry.defense or "none"
    said = words(item.ability.subject)
    energy = said & words("ED energy") or (item.entry.key == "blast" and not said & words("PD physical"))
    return "ed" if energy else "pd"


def _damage(item: Priced, has: dict[str, Valued]) -> Damage:
    entry = item.entry
    adders = {adder.key for adder in bought(item.ability.adders)}
    wounds = entry.defense == "normal" or entry.key == "mental-blast"
    kind: DamageKind = "killing" if entry.killing else "normal" if wounds else "effect"
    alternate = has.get("attack-versus-alternate-defense")
    short = "die-minus-one" in adders
    return Damage(
        dice=max(0, item.ability.levels) + short,
        half_die="half-die" in adders,
        pips=("plus-one-pip" in adders) - short,
        kind=kind,
        defense=_defense(item, has),
        does_body="does-body" in has or (entry.does_body and not alternate and "stun-only" not in has),
        all_or_nothing=bool(alternate and any(adder.key == "all-or-nothing" for adder in alternate.modifier.adders)),
        armor_piercing=_levels(has, "armor-piercing"),
        penetrating=_levels(has, "penetrating"),
        stun_multiplier=_levels(has, "increased-stun-multiplier") - _levels(has, "decreased-stun-multiplier"),
    )


def _range(item: Priced, has: dict[str, Valued]) -> str:
    if "ranged" in has and has["ranged"].modifier.option == "range-based-on-str":
        return "Thrown"
    return next((text for key, text in _RANGE_MODIFIERS.items() if key in has), _RANGES.get(item.entry.range, ""))


def damage_advantages(modifiers: Iterable[Valued]) -> Fraction:
    return advantages_of(each for each in modifiers if each.entry.affects_dc)


@remembered
def _power(place: Placed) -> Strike:
    item = place.item
    entry, ability, has = item.entry, item.ability, item.has
    damage = _damage(item, has)
    # The catalogue's rate, since a cost set by hand does not change the dice.
    per_die: Exact = figures(entry, ability).per_level or POINTS_PER_DC
    if entry.key == "telekinesis":
        per_die = POINTS_PER_DC
        damage = raised(replace(damage, dice=0), ability.levels, per_die)
    advantages = damage_advantages(item.modifiers)
    minimum = str_minimum(item)
    fixed = "str-minimum" in has and bool(has["str-minimum"].modifier.adders)
    mental = entry.target == "dmcv"
    option = has["alternate-combat-value"].modifier.option if "alternate-combat-value" in has else ""
    uses_omcv, against_dmcv = _COMBAT_VALUES.get(option, (mental, mental))
    weapon = "real-weapon" in has or minimum is not None or (ability.section == "equipment" and entry.does_body)
    name, reach = place.name, _range(item, has)
    family = family_of(name)
    effect = damage.kind.title() if entry.defense == "normal" else entry.name
    nature = [
        "HTH melee" if entry.range == "none" or not reach else "ranged missile",
        "weapon" if weapon or family or "focus" in has else "",
        "" if weapon else "power spell magic orison",
        family.group_words if family else "",
    ]
    whole = place.whole
    bare_handed = entry.key == "hand-to-hand-attack" and not (weapon or "focus" in has or place.framework)
    return Strike(
        id=ability.id,
        name=name,
        source="weapon" if weapon else "power",
        words=words(_names(place))
        | words(" ".join([entry.name, *entry.also, effect])) - words("HTH ranged")
        | words(" ".join(nature)),
        damage=damage,
        effect="NND" if damage.all_or_nothing and damage.kind == "normal" else effect,
        per_die=per_die,
        advantages=advantages,
        dc=round_cost(Fraction(points_of(damage, per_die) * (1 + advantages))) // POINTS_PER_DC,
        harms=entry.does_damage or entry.key == "drain",
        adds_str=entry.key in _ADDS_STR and "no-str-bonus" not in has and not fixed,
        str_minimum=minimum,
        fixed_damage=fixed,
        uses_omcv=uses_omcv,
        against_dmcv=against_dmcv,
        range=reach,
        end=item.end,
        family=family,
        whole=whole.ability.id if whole else "",
        lands_with=whole.ability.id if whole else "bare hands" if bare_handed else "",
        carried=place.carried,
    )
