"""All that the site holds of one person, as a ZIP archive."""

import json
import time
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.db.models import Case, Q, QuerySet, When
from django.utils.text import slugify

from builder.models import Campaign, Character, User
from builder.models.play import LogEntry
from builder.operations.characters import as_file, as_files
from builder.queries.access import campaigns_of, campaigns_run_by, party_property
from builder.queries.libraries import library_file
from builder.queries.treasure import concerning
from builder.transfer.backups.file import as_text
from rules.core.progress import with_progress
from rules.formats import native
from rules.formats.file import CharacterFile

# Left out, since anyone who obtained the archive could use them to get in.
_SECRETS = {"password", "token", "share_token"}
_IN_MEMORY = 20 * 2**20
_READ_TOGETHER = 25  # characters, with their portraits


def row_filters(user: User) -> dict[str, Q | None]:
    """For every table, the filter for this person's rows, or None if the table holds no personal data."""
    own_character = Q(character__owner=user)
    run = campaigns_run_by(user)
    return {
        "user": Q(pk=user.pk),
        "membership": Q(user=user),
        "notice": Q(user=user),
        "invite": Q(made_by=user),
        "campaign": Q(pk__in=run),
        "libraryitem": Q(campaign__in=run),
        "encounter": Q(campaign__in=run),
        "encounternpc": Q(encounter__campaign__in=run),
        "encounterrun": Q(encounter__campaign__in=run),
        "issuedequipment": None,
        "resetrequest": None,
        "snapshot": None,
        "character": Q(owner=user),
        "companion": Q(owner=user),
        "partyproperty": Q(sheet__owner=user) | Q(sheet__in=party_property(user)),
        "itemworkbench": Q(owner=user),
        "pasteworkbench": Q(owner=user),
        "ability": own_character,
        "modifier": Q(ability__character__owner=user),
        "portrait": own_character,
        "journalentry": own_character | Q(user=user, character__in=party_property(user)),
        "revision": own_character,
        "playstate": own_character,
        "table": own_character,
        "logentry": Q(user=user),
        "comment": own_character | Q(author=user),
        "waiver": own_character | Q(made_by=user, campaign__in=run),
        "stash": Q(campaign__in=campaigns_of(user)),
        "move": concerning(user) | Q(campaign__in=run) | Q(campaign__in=campaigns_of(user), of_stash=True),
        "ledgerentry": own_character | Q(made_by=user, campaign__in=run),
    }


def _records(user: User, name: str, wanted: Q) -> Iterator[bytes]:
    model = apps.get_model("builder", name)
    rows: QuerySet[Any, Any] = model._base_manager.filter(wanted).order_by("pk")
    if model is LogEntry:
        # Even a player's own roll can record what only the GM may know, such as the DCV that it missed.
        in_charge = Q(table__campaign__in=campaigns_run_by(user)) | Q(table__character__owner=user)
        rows = rows.values("id", "table_id", "at", text=Case(When(in_charge, then="lines"), default="public_lines"))
    else:
        rows = rows.values(*(field.attname for field in model._meta.local_fields if field.name not in _SECRETS))
    for row in rows.iterator(100):
        yield json.dumps(row, default=as_text, ensure_ascii=False).encode() + b"\n"


def _filename(named: Character | Campaign) -> str:
    return f"{slugify(named.name, allow_unicode=True)[:60] or 'unnamed'}-{named.pk}.json"


def _dated(name: str) -> ZipInfo:
    """A streamed member is otherwise dated 1980."""
    info = ZipInfo(name, time.localtime()[:6])
    info.compress_type = ZIP_DEFLATED
    return info


def _files(characters: list[Character]) -> Iterator[CharacterFile]:
    for start in range(0, len(characters), _READ_TOGETHER):
        yield from as_files(characters[start : start + _READ_TOGETHER])


def archive(user: User) -> IO[bytes]:
    """Each character and library as a file that can be imported, and every record as a line of JSON."""
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - the response closes it
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        characters = list(Character.objects.standing_alone().filter(owner=user).select_related("campaign"))
        for character, its_file in zip(with_progress(characters, "Packing character"), _files(characters), strict=True):
            folder = "deleted characters" if character.deleted_at else "characters"
            packed.writestr(f"{folder}/{_filename(character)}", native.write(its_file))
        for sheet in party_property(user).exclude(owner=user):
            packed.writestr(f"the party's/{_filename(sheet)}", native.write(as_file(sheet)))
        for campaign in campaigns_run_by(user):
            packed.writestr(f"libraries/{_filename(campaign)}", library_file(campaign))
        for name, wanted in with_progress(list(row_filters(user).items()), "Packing table"):
            if wanted:
                with packed.open(_dated(f"records/{name}.jsonl"), "w", force_zip64=True) as records:
                    records.writelines(_records(user, name, wanted))
    file.seek(0)
    return file
