"""What an ability's text says about play: what it adjusts, its kinds of damage, its Side Effect and its Time Limit."""

import re
from dataclasses import replace

from rules.build import Ability, Modifier
from rules.build.abilities import MOST_KINDS, SideEffectKind
from rules.build.guesses import with_values
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import AdjustmentEffect, AttackEffect, FocusEffect, RequiredRollEffect
from rules.catalogue.effects.figures import OnlyAgainstEffect
from rules.catalogue.effects.lasting import AdjustmentTermsEffect, NotAgainstEffect, VulnerabilityEffect
from rules.catalogue.effects.using import SideEffectsEffect, TimeLimitEffect
from rules.core.time_chart import LONGEST, SEASON, UNITS
from rules.costs.chosen_effects import chosen_effect
from rules.effects.powers.adjuster import SIMPLIFIED
from rules.effects.powers.damage_kinds import MAGIC

_KINDS = {
    "acid": "acid(?:ic)?|corrosive",
    "cold": "cold|ice|icy|frost(?:bite|brand)?|freezing|rime",
    "fire": "fire(?:ball|bolt)?s?|fiery|flam(?:es?|ing)|embers?|heat|burning",
    "holy": "holy|divine|sacred|blessed",
    "iron": "iron",
    "light": "sunlight|daylight|radian(?:t|ce)|laser",
    "lightning": "lightning|electric(?:al|ity)?",
    "poison": "poison(?:s|ed|ous)?|venom(?:s|ous)?|toxi(?:ns?|c)",
    "silver": "silver(?:ed)?",
    "sound": r"sound|sonics?|thunder(?:clap)?",
    "unholy": "unholy|infernal|necrotic",
}
# These name a condition, but say nothing of an attack: a Light Crossbow does no light damage.
_CONDITIONS = _KINDS | {
    "light": f"light|{_KINDS['light']}",
    MAGIC: "magic(?:al|s)?|spells?|sorcery|arcane",
    "ranged": "ranged|missiles?",
    "hand-to-hand": "hand.to.hand|hth|melee",
}
# These count only where they are the whole condition, since "physical fire" is narrower than either word.
_BROAD = re.compile(r"\s*(physical|energy|mental|killing|normal)(?:\s+(?:attacks?|damage))?\s*", re.IGNORECASE)
_NEGATED = re.compile(r"\b(?:non|not|except|but|other than|unless)\b|\bnon(?=magic)", re.IGNORECASE)
_LONG_NAMES = {"strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "presence": "pre"}
_LONG_NAMES |= {"speed": "spd", "recovery": "rec", "endurance": "end"}
_SECONDS = {name.lower(): size for name, size in UNITS.items()} | {"segment": 1, "season": SEASON}
_SPAN = re.compile(rf"\b(?:(\d{{1,4}})\s*)?({'|'.join(_SECONDS)})s?\b", re.IGNORECASE)
_SIDE_EFFECTS: dict[SideEffectKind, str] = {
    "drain": r"\bdrain",
    "flash": r"\b(?:flash|blind)",
    "stun": r"\bstun\b(?!.*\bbody\b)",
    "": r"\b(?:damage|body|blast)\b|\dd6",
}


def _kinds_in(text: str, kinds: dict[str, str]) -> tuple[str, ...]:
    text = re.sub(r"cold[ -](?:wrought )?iron", "iron", text.casefold())
    return tuple(kind for kind, pattern in kinds.items() if re.search(rf"\b(?:{pattern})\b", text))


def _condition(text: str) -> tuple[str, ...]:
    """One with an exception in it is left for the GM to judge."""
    if broad := _BROAD.fullmatch(text):
        return (broad[1].lower(),)
    return () if _NEGATED.search(text) else _kinds_in(text, _CONDITIONS)


def _only_words(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+", text.casefold()))


def _characteristics_in(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    said = (_LONG_NAMES.get(word, word) for word in _only_words(text).split())
    return tuple(dict.fromkeys(word for word in said if word in catalogue.characteristics))


def _adjusted(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    plain = _only_words(text)
    if SIMPLIFIED in plain:
        return (SIMPLIFIED,)
    powers = [
        entry.key
        for entry in catalogue.abilities.values()
        if entry.kind == "power" and f" {_only_words(entry.name)} " in f" {plain} "
    ]
    kinds = (kind for kind in _kinds_in(text, _CONDITIONS) if kind in _KINDS or kind == MAGIC)
    return (*_characteristics_in(text, catalogue), *powers, *kinds)[:MOST_KINDS]


def _text(modifier: Modifier) -> str:
    return " ".join(filter(None, (modifier.subject, modifier.option_text, modifier.comment)))


def _side_effect(modifier: Modifier, catalogue: Catalogue) -> Modifier:
    if not (text := f"{modifier.subject} {modifier.comment}".strip()):
        return modifier
    kind = next((kind for kind, pattern in _SIDE_EFFECTS.items() if re.search(pattern, text, re.IGNORECASE)), None)
    if kind is None:
        return replace(modifier, side_effect="narrated")
    return replace(modifier, side_effect=kind, adjusts=_characteristics_in(text, catalogue) if kind == "drain" else ())


def _modifier(modifier: Modifier, owner: Entry, catalogue: Catalogue) -> Modifier:
    entry = catalogue.modifier_entry(owner, modifier.key)
    if modifier.only_against:
        return replace(modifier, damage_kinds=_condition(modifier.only_against))
    if entry.effect(OnlyAgainstEffect) or entry.effect(NotAgainstEffect):
        return replace(modifier, damage_kinds=_condition(_text(modifier)))
    if entry.effect(SideEffectsEffect):
        return _side_effect(modifier, catalogue)
    if entry.effect(TimeLimitEffect) and (span := _SPAN.search(f"{_text(modifier)} {modifier.label}")):
        return replace(modifier, time_limit=min(LONGEST, int(span[1] or 1) * _SECONDS[span[2].lower()]))
    if (roll := chosen_effect(entry, modifier, RequiredRollEffect)) and roll.on == "characteristic":
        named = _characteristics_in(_text(modifier), catalogue)
        return replace(modifier, rolled_on=next((key for key in named if catalogue.characteristics[key].has_roll), ""))
    return modifier


def guess_powers(ability: Ability, holder: Ability | None, catalogue: Catalogue) -> Ability:
    """It reads the `only_against` that `guess_defenses` has guessed."""
    entry = catalogue.abilities[ability.key]
    modifiers = [(each, catalogue.modifier_entry(entry, each.key)) for each in ability.modifiers]
    ability = with_values(ability, modifiers=tuple(_modifier(each, entry, catalogue) for each in ability.modifiers))
    if entry.effect(VulnerabilityEffect):
        return replace(ability, damage_kinds=_condition(ability.subject or ability.name))
    if entry.effect(AdjustmentEffect):
        wider = (_text(each) for each, kind in modifiers if kind.effect(AdjustmentTermsEffect) or kind.subject)
        texts = (ability.subject, " ".join(wider), ability.label if SIMPLIFIED in ability.label.casefold() else "")
        ability = replace(
            ability, adjusts=next(filter(None, (_adjusted(text, catalogue) for text in texts if text)), ())
        )
    if entry.kind == "power" and (attack := entry.effect(AttackEffect)) and attack.damage:
        whole = holder.name if holder and catalogue.abilities[holder.key].holds == "parts" else ""
        foci = (each.comment for each, kind in modifiers if kind.effect(FocusEffect))
        ability = replace(
            ability, damage_kinds=_kinds_in(" ".join((ability.name or whole, ability.label, *foci)), _KINDS)
        )
    return ability
