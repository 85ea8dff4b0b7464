"""What is read again from unchanged rows is the same object, so nothing is priced again."""

from dataclasses import replace
from operator import is_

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


def add_a_level(draft):
    old = edits.find(draft.build.abilities, "p0")
    return Edit(
        draft.with_changes(abilities=edits.swapped(draft.build.abilities, "p0", replace(old, levels=9))), "Levels"
    )


def test_what_an_edit_wrote_is_not_priced_again(player):
    character = made(player, 1)
    written = edit(character, player, add_a_level).build.abilities[-1]
    assert read(character)[-1] is written


def test_what_another_process_wrote_since_an_edit_is_read(player):
    character = made(player, 1)
    edit(character, player, add_a_level)
    character.abilities.filter(ref="p0").update(levels=3)
    assert read(character)[-1].levels == 3

    edit(character, player, add_a_level)
    beam = character.abilities.get(ref="p0").modifiers.get(key="beam")
    beam.details["id"] = "added-again"
    beam.save()
    assert read(character)[-1].modifiers[0].id == "added-again"
