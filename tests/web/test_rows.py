"""What is read again from unchanged rows is the same object, so nothing is priced again."""

from dataclasses import replace
from operator import is_

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.storage import ability_rows, rows
from rules.build import Ability, Build, Modifier, edits
from rules.core.fields import MAX_PROSE
from rules.formats.file import CharacterFile

FLAWS = (Modifier(key="beam"), Modifier(key="gestures"))


def made(player, count):
    blast = Ability(id="", key="blast", section="powers", notes="n" * MAX_PROSE, modifiers=FLAWS)
    abilities = tuple(replace(blast, id=f"p{number}") for number in range(count))
    return create_character(player, CharacterFile(build=Build(abilities=abilities)))


def read(character):
    return rows.load_drafts([character])[character.pk].build.abilities


def huge(player):
    return made(player, ability_rows.CACHE_SIZE // MAX_PROSE + 1)


def test_a_huge_character_is_kept_and_pushes_out_no_ordinary_one(player):
    small, large = made(player, 1), huge(player)
    before = read(small) + read(large)
    assert all(map(is_, before, read(small) + read(large)))
    assert (len(before[-1].notes), before[-1].modifiers) == (MAX_PROSE, FLAWS)


def test_only_one_huge_character_is_kept(player):
    first, second = huge(player), huge(player)
    before = read(first)
    read(second)
    assert not any(map(is_, before, read(first)))


def test_making_room_forgets_all_but_the_last_characters_read(player):
    older, newer = made(player, 1), made(player, 1)
    blasts = read(older)[-1], read(newer)[-1]
    ability_rows.forget_older()
    assert (read(older)[-1] is blasts[0], read(newer)[-1] is blasts[1]) == (False, True)


def test_an_edit_renews_only_what_it_changed(player):
    character = made(player, 2)
    before = read(character)
    changed = replace(before[-1], modifiers=FLAWS[:1])
    edit(
        character,
        player,
        lambda draft: Edit(draft.with_changes(abilities=edits.swapped(before, changed.id, changed)), "Edit"),
    )
    assert [new for old, new in zip(before, read(character), strict=True) if old is not new] == [changed]


def raised(character, user, ability_id):
    """The levels of each Blast after one more in this one."""

    def change(draft):
        old = edits.find(draft.build.abilities, ability_id)
        abilities = edits.swapped(draft.build.abilities, ability_id, replace(old, levels=old.levels + 1))
        return Edit(draft.with_changes(abilities=abilities), "Levels")

    return [each.levels for each in edit(character, user, change).build.abilities if each.key == "blast"]


def test_one_keystroke_after_another_reads_no_ability(player):
    character = made(player, 2)
    reads = []
    for levels in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            assert raised(character, player, "p0") == [levels, 0]
        reads.append(any(each["sql"].startswith('SELECT "builder_ability"') for each in queries))
    assert reads == [True, False]
    assert [each.levels for each in read(character)[-2:]] == [2, 0]


def test_an_edit_starts_from_what_another_process_wrote_since_the_last(player, monkeypatch):
    character = made(player, 2)
    raised(character, player, "p0")
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(ability_rows, "_cache", {})
        raised(character, player, "p1")
    assert raised(character, player, "p0") == [2, 1]


def test_an_edit_that_was_rolled_back_is_forgotten(player, monkeypatch):
    character = made(player, 2)
    with transaction.atomic():
        raised(character, player, "p0")
        transaction.set_rollback(True)
    with monkeypatch.context() as elsewhere:  # which brings it to the same version
        elsewhere.setattr(ability_rows, "_cache", {})
        raised(character, player, "p1")
    assert raised(character, player, "p1") == [0, 2]
