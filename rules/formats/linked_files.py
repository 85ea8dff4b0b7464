"""HERO Designer keeps each companion in a file of its own, which its owner's ability names in FILE_ASSOCIATION."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from rules.build import Ability, Original, edits, walk
from rules.build.edits import new_id
from rules.build.switching import all_on
from rules.campaign import CampaignRules
from rules.core.fields import MAX_COMPANION_DEPTH, MAX_COMPANIONS, RefusedError
from rules.costs.companions import Purchase, purchases
from rules.costs.pricing import price_build
from rules.formats.carrying import only_used
from rules.formats.companion_files import as_companion, own_file
from rules.formats.file import CharacterFile, Reading, check_file
from rules.wording import title

_LINK = "FILE_ASSOCIATION"
_NOT_IN_A_NAME = re.compile(r"[^\w()'’-]+")

# An ability names one file. By that file's name, these are the others that it pays for, as a Multiform does.
Further = Mapping[str, Sequence[str]]
Files = Mapping[int, tuple[str, Reading]]  # each with its name, by its place among those that came


def _match_key(path: str) -> str:
    """The same for a link and for the file that it means, whatever the folder, the letter case or the extension."""
    name = re.split(r"[\\/]", path)[-1].strip()
    return re.sub(r"\.(hdc|json)$", "", unicodedata.normalize("NFC", name).casefold())


def _link_of(ability: Ability) -> str:
    return ability.hdc.attributes.get(_LINK, "").strip() if ability.hdc else ""


@dataclass
class _Linker:
    files: Files
    further: Further
    rules: CampaignRules | None
    attached: set[int] = field(default_factory=set)
    tried: int = 0  # for the present character, since files that name each other could ask for millions of copies

    def links(self, at: int) -> Iterator[tuple[Purchase, str]]:
        file = self.files[at][1].file
        if not any(map(_link_of, walk(file.build.abilities))):
            return
        built = {each.ability for each in file.build.companions}
        for purchase in purchases(price_build(all_on(file.build), file.rules)):
            ability = purchase.item.ability
            if (link := _link_of(ability)) and ability.id not in built:
                yield from ((purchase, name) for name in (link, *self.further.get(link, ())))

    def called(self, link: str) -> list[int]:
        return [at for at, (name, _) in self.files.items() if _match_key(name) == _match_key(link)]

    def whole(self, at: int, owners: tuple[int, ...] = ()) -> Reading:
        """With its companions. A form's file may link back to its true form, which is one of its `owners`."""
        reading = self.files[at][1]
        for purchase, link in self.links(at):
            found = self.called(link)
            if len(found) == 1 and found[0] in (at, *owners):
                continue
            before = set(self.attached)
            try:
                reading = self._with_companion(reading, purchase, found, (*owners, at))
            except RefusedError as cause:
                self.attached = before
                note = f"{title(purchase.item)} names the file {link[-100:]}, which was not attached: {cause}."
                reading = replace(reading, notes=(*reading.notes, note))
        return reading

    def _with_companion(self, owner: Reading, purchase: Purchase, found: list[int], owners: tuple[int, ...]) -> Reading:
        if not found:
            raise RefusedError("it did not come with this one. “Build its sheet” can attach it")
        if len(found) > 1:
            raise RefusedError("several files have that name")
        self.tried += 1
        if self.tried > MAX_COMPANIONS:
            raise RefusedError(f"a character has at most {MAX_COMPANIONS} companions with sheets")
        if len(owners) > MAX_COMPANION_DEPTH:
            raise RefusedError(f"companions own one another at most {MAX_COMPANION_DEPTH} deep")
        name, _ = self.files[found[0]]
        file, rules = owner.file, self.rules or owner.file.rules
        theirs = self.whole(found[0], owners)
        made = as_companion(theirs.file, purchase, rules, new_id())
        build = replace(file.build, companions=(*file.build.companions, made.companion))
        file = replace(
            file,
            build=build,
            rules=only_used(rules, build) if self.rules else rules,
            companion_extras=file.companion_extras | made.extras,
        )
        check_file(file, rules.ruleset)
        self.attached.add(found[0])
        said = f"{made.companion}, from {name}, is the {purchase.role.noun} that {title(purchase.item)} pays for."
        notes = (f"{made.companion}: {note}" for note in (*theirs.notes, *made.notes))
        return replace(owner, file=file, notes=(*owner.notes, said, *notes))


def linked(files: Files, further: Further, rules: CampaignRules | None) -> dict[int, Reading]:
    """Those that are nobody's companion, each with its own. `rules` are those of the campaign that they come into."""
    linker = _Linker(files, further, rules)
    named = {each for at in files for _, link in linker.links(at) for each in linker.called(link) if each != at}
    wholes = {}
    # Those that nobody names come first. Of files that name each other, the first owns the rest.
    for at in sorted(files, key=lambda at: at in named):
        if at not in linker.attached:
            linker.tried = 0
            wholes[at] = linker.whole(at)
    return wholes


def _with_link(ability: Ability, name: str) -> Ability:
    original = ability.hdc or Original()
    return replace(ability, hdc=replace(original, attributes=original.attributes | {_LINK: name}))


def unlinked(file: CharacterFile) -> tuple[dict[str, CharacterFile], Further]:
    """The reverse of `linked`: a file for each sheet, by name, the character's first."""
    files: dict[str, CharacterFile] = {}
    further: dict[str, list[str]] = {}

    def add(one: CharacterFile) -> str:
        stem = _NOT_IN_A_NAME.sub(" ", one.build.profile.name)[:60].strip() or "Unnamed"
        taken = set(map(_match_key, files))
        names = (f"{stem} {number}.hdc" if number > 1 else f"{stem}.hdc" for number in count(1))
        name = next(each for each in names if _match_key(each) not in taken)
        files[name] = one  # for now, to take the name and come before its companions
        abilities = one.build.abilities
        firsts: dict[str, str] = {}  # the file that each ability names, by its id
        for companion in one.build.companions:
            its = add(own_file(one, companion))
            if companion.ability in firsts:
                further.setdefault(firsts[companion.ability], []).append(its)
            else:
                firsts[companion.ability] = its
                paying = edits.find(abilities, companion.ability)
                abilities = edits.swapped(abilities, paying.id, _with_link(paying, its))
        files[name] = replace(one, build=replace(one.build, abilities=abilities, companions=()), companion_extras={})
        return name

    add(file)
    return files, further
