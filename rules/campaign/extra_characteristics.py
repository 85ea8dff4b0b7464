"""The Characteristics that a campaign adds. Abilities refer to one by its label, which a rename leaves as it is."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

from rules.build import Ability, Build, walk
from rules.campaign.campaign_rules import CampaignRules, ExtraCharacteristic
from rules.catalogue.fresh import is_blank
from rules.catalogue.sheet_kinds import kind_of

KEY = "custom-characteristic"
MAX_EXTRAS = 50  # in a file
Extras = tuple[ExtraCharacteristic, ...]
Labels = dict[str, str]  # from a label, case-folded, to the one that takes its place


def _labelled(extras: Iterable[ExtraCharacteristic], label: str) -> ExtraCharacteristic | None:
    return next((extra for extra in extras if extra.label.casefold() == label.casefold()), None)


def _named(extras: Iterable[ExtraCharacteristic], name: str) -> ExtraCharacteristic | None:
    return next((extra for extra in extras if extra.name.casefold() == name.casefold()), None)


def _known(rules: CampaignRules) -> Extras:
    return rules.extra_characteristics + rules.dropped_characteristics


def _free_label(name: str, taken: Iterable[str]) -> str:
    folded = {label.casefold() for label in taken}
    labels = (name if number == 1 else f"{name[:80]} {number}" for number in count(1))
    return next(label for label in labels if label.casefold() not in folded)


def with_label(extra: ExtraCharacteristic, label: str) -> ExtraCharacteristic:
    return replace(extra, stored_as="" if label == extra.name else label)


def extra_characteristic(ability: Ability, rules: CampaignRules) -> ExtraCharacteristic | None:
    return _labelled(rules.extra_characteristics, ability.label) if ability.key == KEY else None


def is_unbought(ability: Ability) -> bool:
    """An Extra Characteristic's row with nothing in it."""
    return ability.key == KEY and is_blank(ability)


def characteristic_names(rules: CampaignRules) -> dict[str, str]:
    """By catalogue key or `extra_key`."""
    standard = {key: entry.name for key, entry in rules.ruleset.characteristics.items()}
    return standard | {extra.key: extra.name for extra in rules.extra_characteristics}


def shown_label(ability: Ability, rules: CampaignRules) -> str:
    """Any ability's label. For an Extra Characteristic, the name that it has now."""
    extra = _labelled(_known(rules), ability.label) if ability.key == KEY else None
    return extra.name if extra else ability.label


def label_for(name: str, rules: CampaignRules) -> str:
    """What an ability stores for the Characteristic that a user calls by this name."""
    extra = _named(_known(rules), name)
    return extra.label if extra else _free_label(name, (each.label for each in _known(rules)))


def with_extra_characteristics(build: Build, rules: CampaignRules) -> Build:
    """With a row for each Characteristic that the campaign adds and the character has not yet touched."""
    if not rules.extra_characteristics or not kind_of(build).creature:
        return build
    own = [ability for ability in build.abilities if ability.section == "characteristics"]
    had = {ability.label.casefold() for ability in own}
    for extra in rules.extra_characteristics:
        label = extra.label.casefold()
        if label not in had:
            had.add(label)
            own.append(Ability(id=_row_id(label, own), section="characteristics", key=KEY, label=extra.label))
    others = [ability for ability in build.abilities if ability.section != "characteristics"]
    return replace(build, abilities=(*own, *others))


def _row_id(label: str, rows: Iterable[Ability]) -> str:
    """The same on every load, so that an edit finds the row that the page showed."""
    first = int(hashlib.sha256(label.encode()).hexdigest()[:10], 16)
    # A row from another campaign keeps the id of the label that it had there.
    taken = {row.id for row in rows}
    return next(str(number) for number in count(first) if str(number) not in taken)


def with_extras(rules: CampaignRules, kept: Extras, new: Extras) -> CampaignRules:
    """With just these. Those `kept` have their labels; a new one gets a free label, unless it is a dropped one back."""
    extras = list(kept)
    dropped = [extra for extra in _known(rules) if not _labelled(kept, extra.label)]
    for extra in new:
        if returning := _named(dropped, extra.name):
            dropped.remove(returning)
            label = returning.label
        else:
            label = _free_label(extra.label, (each.label for each in (*extras, *dropped)))
        extras.append(with_label(extra, label))
    # One that was never renamed needs no record: its label is its name.
    renamed = tuple(extra for extra in dropped if extra.stored_as)
    return replace(rules, extra_characteristics=tuple(extras), dropped_characteristics=renamed)


def used_by(abilities: Iterable[Ability], extras: Extras) -> Extras:
    labels = {ability.label.casefold() for ability in walk(abilities) if ability.key == KEY}
    return tuple(extra for extra in extras if extra.label.casefold() in labels)


def lacking(extras: Extras, rules: CampaignRules) -> Extras:
    """Those of another campaign to which nothing in these rules answers."""
    found = counterparts(extras, rules.extra_characteristics)
    return tuple(extra for extra in extras if extra not in found)


def counterparts(
    extras: Sequence[ExtraCharacteristic], candidates: Extras
) -> dict[ExtraCharacteristic, ExtraCharacteristic]:
    """By name. Failing that by label, which finds one that was renamed after a file was written."""
    found: dict[ExtraCharacteristic, ExtraCharacteristic] = {}
    left = list(candidates)
    for extra in extras:
        if match := _named(left, extra.name):
            found[extra] = match
            left.remove(match)
    for extra in extras:
        if extra not in found and (match := _labelled(left, extra.label)):
            found[extra] = match
            left.remove(match)
    return found


def labels_between(source: CampaignRules, target: CampaignRules, abilities: Iterable[Ability]) -> Labels:
    """The labels that must change for abilities made under one set of rules to mean the same under another."""
    if _known(source) == _known(target):
        return {}
    extras = list(_known(source))
    for ability in walk(abilities):
        if ability.key == KEY and not _labelled(extras, ability.label):
            extras.append(ExtraCharacteristic(name=ability.label))
    found, taken = counterparts(extras, _known(target)), [each.label for each in _known(target)]
    labels = {}
    for extra in extras:
        label = found[extra].label if extra in found else _free_label(extra.name, taken)
        taken.append(label)
        if label.casefold() != extra.label.casefold():
            labels[extra.label.casefold()] = label
    return labels


def relabelled(abilities: Collection[Ability], labels: Labels) -> tuple[Ability, ...]:
    def changed(ability: Ability) -> Ability:
        label = labels.get(ability.label.casefold(), ability.label) if ability.key == KEY else ability.label
        return replace(ability, label=label, members=relabelled(ability.members, labels))

    return tuple(map(changed, abilities)) if labels else tuple(abilities)


def with_extras_relabelled(build: Build, source: CampaignRules, target: CampaignRules) -> Build:
    """A character from elsewhere, with its points in the Extra Characteristics that `target` has for them."""
    labels = labels_between(source, target, build.abilities)
    if not labels:
        return build
    raises = {f"={old}": f"={new}"[:100] for old, new in labels.items()}  # as `Entry.raises` writes them
    picks = tuple(
        replace(pick, raised={raises.get(key.casefold(), key): by for key, by in pick.raised.items()})
        for pick in build.profile.picks
    )
    return replace(build, abilities=relabelled(build.abilities, labels), profile=replace(build.profile, picks=picks))


def labelled_by_name(build: Build, rules: CampaignRules) -> tuple[Build, CampaignRules]:
    """For a format that holds only names."""
    extras = tuple(with_label(extra, extra.name) for extra in rules.extra_characteristics)
    by_name = replace(rules, extra_characteristics=extras, dropped_characteristics=())
    keys = {old.key: new.key for old, new in zip(rules.extra_characteristics, extras, strict=True)}
    return with_extras_relabelled(build, rules, by_name), with_extra_keys(by_name, keys)


def with_extra_keys(rules: CampaignRules, keys: dict[str, str]) -> CampaignRules:
    """Its house Skills, Talents and templates name each of these Extra Characteristics by the key given for it."""

    def new(key: str) -> str:
        return keys.get(key, key)

    talents = (
        replace(each, effect=replace(each.effect, characteristic=new(each.effect.characteristic)))
        if each.effect
        else each
        for each in rules.house_talents
    )
    maxima = (
        replace(each, changes={new(key): by for key, by in each.changes.items()}) for each in rules.template_maxima
    )
    return replace(
        rules,
        house_skills=tuple(replace(each, characteristic=new(each.characteristic)) for each in rules.house_skills),
        house_talents=tuple(talents),
        template_maxima=tuple(maxima),
    )
