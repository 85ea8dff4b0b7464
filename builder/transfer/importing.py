"""A file becomes a character whole, or not at all."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from builder.models import Campaign, Character, User
from builder.operations.characters import create_character
from builder.queries.access import is_gm
from builder.queries.approval import approval_status
from builder.queries.libraries import campaign_library
from builder.transfer.files import Brought, NamedFile, read_together, with_safe_portraits
from rules.build import walk
from rules.campaign import check_budget
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import RefusedError, printable
from rules.core.progress import with_progress
from rules.formats.carrying import carried_over, only_used
from rules.formats.file import CharacterFile, Reading, check_file
from rules.library import Item
from rules.library.held_back import with_entries_as_taken
from rules.sheet import Sheet


@dataclass(frozen=True)
class ImportReport:
    """The result of importing one file: a character, or the reason for refusing it."""

    filename: str
    refusal: str = ""
    character: Character | None = None
    notes: tuple[str, ...] = ()

    @property
    def sheet(self) -> Sheet | None:
        """It is not kept, since each of a hundred would take a megabyte."""
        return approval_status(self.character).sheet if self.character else None


def _carried_into(reading: Reading, campaign: Campaign) -> Reading:
    moved = carried_over(reading.file.build, reading.file.rules, campaign.rules)
    file = replace(reading.file, build=moved.build, rules=only_used(campaign.rules, moved.build))
    return Reading(file, (*reading.notes, *moved.notes))


def _completed(file: CharacterFile, name: str, campaign: Campaign | None) -> CharacterFile:
    """With a name, every Characteristic and the entries that an older file left out, which must fit the limits too."""
    catalogue = (campaign.rules if campaign else file.rules).ruleset

    def items_with_id(item_id: str) -> list[Item]:
        libraries = (campaign_library(None), campaign_library(campaign))
        return [library[item_id] for library in libraries if item_id in library]

    picks = tuple(with_entries_as_taken(pick, items_with_id, catalogue) for pick in file.build.profile.picks)
    profile = replace(file.build.profile, name=file.build.profile.name or name, picks=picks)
    file = replace(file, build=with_every_characteristic(replace(file.build, profile=profile), catalogue))
    check_file(file, catalogue)
    return file


def import_files(
    owner: User, files: Sequence[NamedFile], campaign: Campaign | None = None, kind: str = Character.Kind.PLAYER
) -> list[ImportReport]:
    """A file that another names as its companion comes in as part of that one."""

    def prepared(filename: str, reading: Reading) -> Reading:
        reading = _carried_into(reading, campaign) if campaign else reading
        return replace(reading, file=_completed(reading.file, PurePath(filename).stem, campaign))

    rules = campaign.rules if campaign else None
    named = [(printable(name), data) for name, data in files]
    unsaved = deque(read_together(named, rules, prepared))  # each is let go once it is saved
    saving = with_progress(range(len(unsaved)), "Saving sheet")
    return [_imported(owner, unsaved.popleft(), campaign, kind) for _ in saving]


def _imported(owner: User, brought: Brought, campaign: Campaign | None, kind: str) -> ImportReport:
    filename = brought.filename
    if brought.reading is None:
        return ImportReport(filename, refusal=brought.refusal)
    reading = with_safe_portraits(brought.reading)
    file, notes = reading.file, reading.notes
    if kind == Character.Kind.PLAYER and not kind_of(file.build).creature and is_gm(owner, campaign):
        kind, notes = Character.Kind.NPC, (*notes, f"As {kind_of(file.build).a_noun}, it goes among the NPCs.")
    how = f"Imported from {PurePath(filename).name}"  # the command gives a whole path
    try:
        character = create_character(owner, file, campaign, kind=kind, how=how, brought=True)
    except RefusedError as cause:
        return ImportReport(filename, refusal=str(cause).rstrip("."))
    if campaign:
        notes += (f"It is priced by the rules of {campaign}, not by the file's own budget and switches.",)
    elif file.rules.npc:
        notes += ("It is an NPC, with no budget. You can give it one under Name and story.",)
    else:
        try:
            check_budget(file.rules.total_points, file.rules.matching_complications)
        except RefusedError as cause:
            notes += (f"{cause} The file's budget is kept: correct it under Name and story.",)
    if character.answers_to_a_gm and file.build.experience > 0:
        notes += (f"Its {file.build.experience} experience will count once the GM accepts it.",)
    if campaign and any(ability.granted for ability in walk(file.build.abilities)):
        notes += ("What the file marks as granted is paid for here, unless this campaign's GM grants it.",)
    if file.portrait:
        notes += ("Its portrait came with it.",)
    return ImportReport(filename, character=character, notes=notes)
