"""What an export's own elements do not say of a character, as JSON that an import reads back.

It is laid out as a native file. Every ability is in its place, but with only the fields that would be read otherwise.
One that the elements lack, as they do whatever is switched off, is there whole.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from pydantic import TypeAdapter, ValidationError

from rules.build import Ability, Build, Modifier, Pick, Profile, edits, walk
from rules.build.sizes import check_list_items
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.catalogue.validation import refusal
from rules.core.fields import Key
from rules.core.stored import VERSION
from rules.formats.documents import document_of, validated
from rules.formats.file import FILE, CharacterFile, checked
from rules.formats.guessing import with_marks_checked
from rules.formats.hdc.differences import Digests, differences, digest_of, field_names, restored
from rules.formats.hdc.ids import renumbered
from rules.formats.vetting import vetted_file

Abilities = tuple[Ability, ...]

_FORMAT = "narosia-record"
# The rules that an export changes in order to state the character's costs. Caps, bans and the like stay behind.
_RULES = ("maxima", "template_maxima", "extra_characteristics", "multipliers_allowed")


@dataclass
class _Index:
    """How the record's character goes with the one that is read."""

    numbers: dict[Key, Key] = field(default_factory=dict)  # by the id that each was written for
    whole: list[str] = field(default_factory=list)  # the ids of the abilities that only the record has
    added: dict[str, str] = field(default_factory=dict)  # a digest, by id, of each that only the elements have
    abilities: dict[str, Digests] = field(default_factory=dict)  # by id; a modifier by its name from `_named`
    profile: Digests = field(default_factory=dict)
    rules: Digests = field(default_factory=dict)

    def with_own_ids(self, read: Build) -> Build:
        return renumbered(read, {number: key for key, number in self.numbers.items()})


_INDEX = TypeAdapter(_Index)


def _named(ability: Ability) -> Iterator[tuple[str, Modifier]]:
    """Each modifier by its ability, its key and its number among those with that key: `17 custom 2`."""
    seen: Counter[str] = Counter()
    for each in ability.modifiers:
        seen[each.key] += 1
        yield f"{ability.id} {each.key} {seen[each.key]}", each


def _recorded(own: Ability, as_read: Mapping[str, Ability], index: _Index) -> Ability:
    if own.off or own.id not in as_read:
        index.whole.append(own.id)
        return own
    read = replace(as_read[own.id], members=())
    in_step = [each.key for each in own.modifiers] == [each.key for each in read.modifiers]
    recorded_apart = ("members", "modifiers") if in_step else ("members",)
    values, digests = differences(own, read, field_names(Ability, but=recorded_apart))
    found, modifiers = {own.id: digests}, []
    if in_step:
        for (name, modifier), other in zip(_named(own), read.modifiers, strict=True):
            differing, found[name] = differences(modifier, other, field_names(Modifier, but=("id",)))
            modifiers.append(replace(Modifier(key=modifier.key), **differing))
    if any(digests for name, digests in found.items() if name != own.id):
        values["modifiers"] = tuple(modifiers)
    index.abilities |= {name: digests for name, digests in found.items() if digests}
    members = tuple(_recorded(each, as_read, index) for each in own.members)
    return replace(Ability(id=own.id, section=own.section, key=own.key, members=members), **values)


def record_of(own: CharacterFile, as_read: CharacterFile, numbers: Mapping[str, str]) -> str:
    """Empty if the file is read as it should be. `numbers` are those that ids were written as."""
    index = _Index(numbers=dict(numbers))
    read = index.with_own_ids(as_read.build)
    by_id = {each.id: each for each in walk(read.abilities)}
    on = walk(switched_on(own.build).abilities)
    index.added = {key: digest_of(by_id[key]) for key in sorted(by_id.keys() - {each.id for each in on})}
    abilities = tuple(_recorded(each, by_id, index) for each in own.build.abilities)
    profile, index.profile = differences(own.build.profile, read.profile, field_names(Profile))
    rules, index.rules = differences(own.rules, as_read.rules, _RULES)
    if index == _Index() and [each.id for each in abilities] == [each.id for each in read.abilities]:
        return ""
    file = CharacterFile(build=Build(profile=Profile(**profile), abilities=abilities), rules=CampaignRules(**rules))
    stated = {"format": _FORMAT, "version": VERSION, "index": _INDEX.dump_python(index, exclude_defaults=True)}
    return json.dumps(stated | FILE.unstamped(file), ensure_ascii=False, separators=(",", ":"))


def _by_section(abilities: Iterable[Ability]) -> list[str]:
    return [each.id for each in sorted(abilities, key=lambda each: each.section)]


class _Restoring:
    def __init__(self, recorded: Abilities, index: _Index) -> None:
        self._index, self._recorded = index, {each.id: each for each in walk(recorded)}
        self.unplaced = {key: self._recorded[key] for key in index.whole if key in self._recorded}
        self._whole = set(self.unplaced)

    def _ability(self, read: Ability) -> Ability:
        recorded, digests = self._recorded.get(read.id), self._index.abilities
        if recorded is None or read.id in self._whole:
            return replace(read, members=self.among(read.members, ()))
        ability = restored(replace(read, members=()), recorded, digests.get(read.id, {}))
        own = dict(_named(recorded))
        modifiers = (restored(each, own.get(name, each), digests.get(name, {})) for name, each in _named(ability))
        members = (edits.in_section(each, ability.section) for each in self.among(read.members, recorded.members))
        return replace(ability, modifiers=tuple(modifiers), members=tuple(members))

    def _was_added(self, read: Ability) -> bool:
        return read.id in self._index.added and self._index.added[read.id] == digest_of(read)

    def among(self, read: Abilities, recorded: Abilities) -> Abilities:
        """Those of one container, or of none. Each that only the record has goes after the one that it followed."""
        present = [self._ability(each) for each in read if not self._was_added(each)]
        ids = {each.id for each in present}
        last: dict[str, str] = {}  # by section
        after: dict[str | None, list[Ability]] = defaultdict(list)
        for each in recorded:
            if each.id in self.unplaced:
                after[last.get(each.section)].append(self.unplaced.pop(each.id))
            elif each.id in ids:
                last[each.section] = each.id
        found = after.pop(None, [])
        for each in present:
            found += [each, *after.pop(each.id, [])]
        # A file keeps an order only within each section.
        places = {each.id: place for place, each in enumerate(recorded)}
        as_recorded = sorted(found, key=lambda each: places.get(each.id, len(places)))
        return tuple(as_recorded if _by_section(as_recorded) == _by_section(found) else found)


def _picks(listed: tuple[Pick, ...], recorded: tuple[Pick, ...]) -> tuple[Pick, ...]:
    """For a note whose lines of templates were edited: those that it now lists, as recorded where they are."""
    names = {(each.kind, each.name) for each in listed}
    kept = [each for each in recorded if not each.template or (each.kind, each.name) in names]
    names -= {(each.kind, each.name) for each in kept}
    used = {each.id for each in kept}
    ids = (str(number) for number in count() if str(number) not in used)
    return (*kept, *(replace(each, id=next(ids)) for each in listed if (each.kind, each.name) in names))


def _profile(read: Profile, recorded: Profile, digests: Digests) -> Profile:
    profile = restored(read, recorded, digests)
    if "picks" in digests and profile.picks != recorded.picks:
        return replace(profile, picks=_picks(read.picks, recorded.picks))
    return profile


def with_record(file: CharacterFile, record: bytes, into: CampaignRules | None) -> CharacterFile:
    """`file` is as it was read without it. The result is vetted as any native file is."""
    version, document = document_of(record, _FORMAT, "record")
    check_list_items(document)
    try:
        index = _INDEX.validate_python(document.pop("index", {}))
    except ValidationError as error:
        raise refusal(error) from None
    recorded = validated(FILE, document, version)
    build = index.with_own_ids(file.build)
    restoring = _Restoring(recorded.build.abilities, index)
    abilities = restoring.among(build.abilities, recorded.build.abilities)
    build = replace(
        build,
        profile=_profile(build.profile, recorded.build.profile, index.profile),
        abilities=(*abilities, *restoring.unplaced.values()),  # those whose container has been removed
    )
    rules = restored(file.rules, recorded.rules, index.rules)
    file = vetted_file(replace(file, build=build, rules=rules), into)
    abilities = with_marks_checked(file.build.abilities, file.rules.ruleset)
    return checked(replace(file, build=replace(file.build, abilities=abilities)), file.rules.ruleset)
