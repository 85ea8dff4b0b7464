"""A file becomes a character whole, or not at all."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from builder.files import read_file, with_safe_portrait
from builder.models import Campaign, Character, User
from builder.operations.characters import create_character
from builder.queries import standing
from rules.build import walk
from rules.fields import RefusedError, printable
from rules.sheet import Sheet


@dataclass(frozen=True)
class Report:
    """What came of one file: a character, or the reason why not."""

    filename: str
    refusal: str = ""
    character: Character | None = None
    sheet: Sheet | None = None
    notes: tuple[str, ...] = ()


def import_character(
    owner: User, filename: str, data: bytes, campaign: Campaign | None = None, kind: str = Character.Kind.PLAYER
) -> Report:
    filename = printable(filename)
    try:
        reading = with_safe_portrait(read_file(filename, data))
    except RefusedError as cause:
        return Report(filename, refusal=str(cause))
    file, notes = reading.file, reading.notes
    if not file.build.profile.name:
        profile = replace(file.build.profile, name=PurePath(filename).stem)
        file = replace(file, build=replace(file.build, profile=profile))
    if campaign:
        notes += (f"It is priced by the rules of {campaign}, not by the file's own budget and switches.",)
    try:
        character = create_character(owner, file, campaign, kind=kind, how=f"Imported from {filename}")
    except RefusedError as cause:
        return Report(filename, refusal=str(cause).rstrip("."))
    if character.answers_to_a_gm and file.build.experience > 0:
        notes += (f"Its {file.build.experience} experience will count once the GM accepts it.",)
    if campaign and any(ability.granted for ability in walk(file.build.abilities)):
        notes += ("What the file marks as granted is paid for here, unless this campaign's GM grants it.",)
    if file.portrait:
        notes += ("Its portrait came with it.",)
    return Report(filename, character=character, sheet=standing(character).sheet, notes=notes)
