"""Writes an ability out: what it is, its adders, Advantages, Active Points and Limitations."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.build import Ability, Modifier
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import AutofireEffect, ChargesEffect
from rules.catalogue.tables import tables
from rules.core.memo import remembered
from rules.core.numbers import plain, signed
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.wording.charges import charges_text
from rules.wording.maneuvers import maneuver_text
from rules.wording.phrases import FIGURES, JOINING, NAMING, NAMING_A_PART, SPLITTING, Phrase, bracketed, typed
from rules.wording.templates import only_names, template

COVERS_BASE = "Advantages cover the base value too"
_RESERVE_WITH_REC = "{{name}} ({{n}} END, {rec} REC)"
_TRAINING = {"everyman": "Everyman", "proficiency": "Proficiency", "familiarity": "Familiarity"}


def _as_shown(priced: Priced) -> Ability:
    ability = priced.ability
    return ability if ability.label == priced.label else replace(ability, label=priced.label)


@remembered
def title(priced: Priced) -> str:
    """A short name to refer to the ability by."""
    ability, entry = _as_shown(priced), priced.entry
    if ability.name:
        return ability.name
    if entry.is_compound and priced.members and not ability.label:
        return " plus ".join(map(title, priced.members))
    form = template(entry)
    opening = form.partition("<")[0]
    name = ability.label or (opening if form[0].isalpha() and "{" not in opening else entry.name)
    if form.startswith("{+n} {option}") or form in ("{option}", "{name} {option}< {roll}>"):
        return ability.label or Phrase(entry, ability, priced.catalogue).fill(form)
    if ability.subject and ("<: {subject}>" in form or entry.kind == "complication"):
        return f"{name}: {ability.subject}"
    return f"{name} {ability.subject}".strip() if form.startswith("{name}< {subject}>") else name


def modifier_text(valued: Valued) -> str:
    entry, modifier = valued.entry, valued.as_priced
    form = template(entry)
    # A modifier of a Power's own is not marked as one, so its single level is left unsaid here.
    form = "{name}< (x{n})>" if form == "{name} ({n})" else form
    label = typed(modifier.label, SPLITTING)
    phrase = Phrase(entry, modifier, valued.setting.catalogue, name=label)
    if entry.effect(ChargesEffect):
        text = charges_text(phrase, modifier)
    elif entry.effect(AutofireEffect):
        text = _autofire(phrase, modifier)
    else:
        text = phrase.fill(form) or phrase.fill("{name}")
    if label and "name" not in phrase.placed and label.casefold() not in text.casefold():
        text = bracketed(label, [] if only_names(entry, label) and not entry.options else [text])
    value = f"x{plain(1 + valued.value)}" if entry.multiplies else signed(valued.value)
    if not valued.value and not entry.multiplies and entry.kind != "advantage":
        value = "-0"
    details = [*phrase.details(), *phrase.adder_texts(), *phrase.multipliers(), typed(modifier.comment, JOINING)]
    return bracketed(text, [*details, value])


def _autofire(phrase: Phrase, modifier: Modifier) -> str:
    more = phrase.take("more-shots")
    if more and phrase.option and (effect := chosen_effect(phrase.entry, modifier, AutofireEffect)):
        phrase.slots["option"] = f"{effect.shots * 2 ** max(0, more.levels)} Shots"
    return phrase.fill("{name} ({option})")


def write_up(
    priced: Priced,
    roll: int | None = None,
    *,
    roll_text: str | None = None,
    opening: str = "",
    with_active: bool = True,
) -> str:
    """Everything after the ability's own name.

    `roll_text` stands in place of the roll as it is usually printed, and `opening` in place of `+5 STR`.
    """
    entry, ability = priced.entry, _as_shown(priced)
    own = [each for each in priced.modifiers if not each.inherited and not each.entry.multiplies]
    parts = list(priced.members) if entry.holds != "members" else []
    if entry.is_compound and parts:
        naming = NAMING_A_PART if ability.name else NAMING
        text = " plus ".join(_named(each, with_active, naming) for each in parts) + "".join(_scoped("; ", own, priced))
        text = f"{ability.label}: {text}" if ability.label else text
    elif entry.pricing == "naked-advantage":
        bare = ", ".join(modifier_text(each) for each in own if not each.modifier.private)
        covered = f"{bare or entry.name} for up to {ability.levels} Active Points"
        head = f"{covered} of {typed(ability.subject, FIGURES)}" if ability.subject else covered
        if ability.label:
            head = f"{ability.label}: {head}"
        head = ", ".join([head, *Phrase(entry, ability, priced.catalogue).adder_texts()])
        text = _modified(head, [each for each in own if each.modifier.private], priced, with_active)
    else:
        recovery = parts.pop(0) if parts and _is_plain_recovery(parts[0], entry) else None
        form = _RESERVE_WITH_REC.format(rec=recovery.ability.levels) if recovery else template(entry)
        head = _head(priced, form, roll, roll_text, opening)
        text = _modified(head, own, priced, with_active)
        if recovery and (on_recovery := [each for each in recovery.modifiers if not each.inherited]):
            text += "; REC: " + ", ".join(map(modifier_text, on_recovery))
        text = " plus ".join([text, *(_named(each, with_active, NAMING) for each in parts)])
    if ability.quantity > 1:
        text += f" (x{ability.quantity} items)"
    if priced.multiplied:
        text += f" (cost x{plain(ability.multiplier)})"
    if ability.granted:
        text += " (granted by the GM)"
    return text


def _is_plain_recovery(part: Priced, reserve: Entry) -> bool:
    own = part.ability
    return own.key == reserve.comes_with and own.quantity == 1 and not (own.name or own.label or own.adders)


def _named(priced: Priced, with_active: bool, naming: re.Pattern[str]) -> str:
    """The write-up after the ability's own name, if it has one."""
    name, text = typed(priced.ability.name, naming), write_up(priced, with_active=with_active)
    if name and (not text or text[0] in ",;"):
        return name + text
    return f"{name}: {text}" if name else text


def _is_advantage(valued: Valued) -> bool:
    return valued.value > 0 or (not valued.value and valued.entry.kind == "advantage")


def _modified(head: str, own: list[Valued], priced: Priced, with_active: bool) -> str:
    advantages = list(filter(_is_advantage, own))
    limitations = sorted((each for each in own if not _is_advantage(each)), key=lambda each: each.value)
    text = head + "".join(_scoped(", ", advantages, priced))
    if (
        with_active
        and priced.entry.pricing != "heading"
        and any(not each.entry.multiplies for each in priced.modifiers)
    ):
        text += " (1 Active Point)" if priced.active == 1 else f" ({priced.active} Active Points)"
    return (text + "".join(_scoped("; ", limitations, priced))).lstrip(",; ")


def _scoped(separator: str, modifiers: list[Valued], priced: Priced) -> Iterable[str]:
    """On a container, modifiers are grouped by whether its members have them too."""
    groups: dict[str, list[str]] = {"": []}
    for each in modifiers:
        groups.setdefault(_scope(each, priced.entry), []).append(modifier_text(each))
    return (f"{separator}{scope}{', '.join(texts)}" for scope, texts in groups.items() if texts)


def _scope(valued: Valued, container: Entry) -> str:
    of_pool = "vpp" in valued.entry.types
    if (container.holds != "members" and container.pricing != "heading") or (of_pool and container.pricing == "pool"):
        return ""
    if valued.modifier.private or of_pool:
        return "not on slots: "
    return "all slots " if container.holds == "members" else "all parts "


def _head(priced: Priced, form: str, roll: int | None, roll_text: str | None, opening: str) -> str:
    """What the ability is, with its size and adders. `form` is its template."""
    entry, ability, catalogue = priced.entry, _as_shown(priced), priced.catalogue
    if entry.is_list:
        return ability.label or ("" if ability.name else entry.name)
    name = prefix = ""
    if entry.custom:
        name = typed(ability.label, SPLITTING)
    elif ability.label and only_names(entry, ability.label):
        name = ability.label
    elif ability.label and "<: {subject}>" in form and entry.subject and not ability.subject:
        ability = replace(ability, subject=ability.label)
    elif ability.label:
        prefix = f"{typed(ability.label, NAMING)}: "
    if ability.training == "levels-only" and entry.rolls:
        form = "{+n} with " + form.replace("< {roll}>", "")

    phrase = Phrase(entry, ability, catalogue, name, _roll(entry, ability, roll) if roll_text is None else roll_text)
    if roll_text is not None and entry.roll == "reputation" and phrase.take("how-well-known"):
        phrase.slots["how-well-known"] = roll_text
    text = _entangle(phrase) if entry.pricing == "entangle" else phrase.fill(form) or phrase.fill("{name}")
    details = [maneuver_text(entry.maneuver, ability)] if entry.maneuver else []
    details += [*phrase.details(), *_marks(entry, ability, roll, catalogue), *phrase.figures_set()]
    adders = [*phrase.adder_texts(), *phrase.multipliers()]
    if opening:
        return ", ".join([bracketed(opening, details, apart=True), *adders])
    apart = any(own and text.endswith(own) for own in (name, ability.subject, ability.option_text))
    if entry.kind in ("power", "characteristic", "framework"):
        return ", ".join([prefix + bracketed(text, details, apart=apart), *adders])
    return prefix + bracketed(text, [*adders, *details] if entry.rolls else [*details, *adders], ", ", apart=apart)


def _roll(entry: Entry, ability: Ability, roll: int | None) -> str:
    if entry.roll == "contact":
        roll = 8 if ability.levels < 2 else 9 + ability.levels
    elif entry.roll == "stated":
        roll = ability.amounts.get("roll") or None
    if roll is not None:
        return f"{roll}-"
    return signed(ability.levels) if ability.levels and entry.roll and not entry.custom else ""


def _marks(entry: Entry, ability: Ability, roll: int | None, catalogue: Catalogue) -> list[str]:
    """What was chosen through the ability's own switches."""
    group = ability.sense_group or entry.sense_group
    marks = [
        "" if ability.training == "familiarity" and roll else _TRAINING.get(ability.training, ""),
        "native" if ability.native else "",
        next((row.name for row in tables().sense_groups if row.key == group), "") if group else "",
        COVERS_BASE if ability.covers_base else "",
        "costs END" if entry.custom and ability.uses_end else "",
    ]
    if entry.rolls and not entry.house and ability.characteristic not in ("", next(iter(entry.rolls))):
        known = ability.characteristic in catalogue.characteristics
        marks.append(f"{ability.characteristic.upper()}-based" if known else "no Characteristic")
    return [mark for mark in marks if mark]


def _entangle(phrase: Phrase) -> str:
    """The books give an Entangle's whole BODY and defenses, not what was added to them."""
    dice = phrase.choice.levels
    body, pd, ed = (adder.levels if (adder := phrase.take(f"additional-{key}")) else 0 for key in ("body", "pd", "ed"))
    phrase.choice = replace(phrase.choice, levels=dice + body)
    return phrase.fill(f"{{name}} {{dice}}, {dice + pd} PD/{dice + ed} ED")
