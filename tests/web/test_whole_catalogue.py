"""Every entry goes in through the web forms, takes every field they offer, and is printed."""

from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from builder.forms.abilities import ability_form, modifiers_on_offer, with_modifier
from builder.storage.choice_ids import with_new_ids
from builder.storage.formats import BUILD
from builder.storage.rows import Draft
from rules.build import Build
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability
from rules.catalogue.search import sections_for
from rules.catalogue.validation import check_build
from rules.sheet import make_sheet
from tests.rules.making import STANDARD

BUYABLE = [entry for entry in STANDARD.named.values() if sections_for(entry)]
BATCHES = [BUYABLE[start::8] for start in range(8)]


def printed(editor):
    pdf = editor.client.get(reverse("pdf", args=[editor.character.pk])).content
    return "".join("".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages)


@pytest.mark.parametrize("entries", BATCHES, ids=lambda entries: entries[0].key)
def test_every_entry_can_be_added_opened_and_printed(editor, entries):
    for number, entry in enumerate(entries):
        ability = editor.add(entry.key, sections_for(entry)[0])
        editor.set(ability, "notes", f"note{number}.")
    text = printed(editor)
    assert [entry.key for number, entry in enumerate(entries) if f"note{number}." not in text] == []


def test_every_general_modifier_can_be_added_and_printed(editor):
    keys = list(STANDARD.modifiers)
    for start in range(0, len(keys), 10):
        blast = editor.add("blast")
        for key in keys[start : start + 10]:
            editor.modify(blast, key)
            editor.set(blast, f"modifier.{key}.1.comment", f"about{keys.index(key)}.")
    text = printed(editor)
    assert [key for key in keys if f"about{keys.index(key)}." not in text] == []


def answers(control):
    if control.widget in ("select", "add"):
        return [value for value, _ in control.choices if value != control.value][
            : None if control.widget == "add" else 3
        ]
    if control.name == "locations":
        return ["9–13"]
    samples = {
        "whole": str(min(control.most, max(control.least, 3))),
        "number": "2½",
        "check": "" if control.value else "on",
    }
    return [samples.get(control.widget, "words")]


def try_every_field(draft, only=""):
    draft = Draft(with_new_ids(Build(), draft.build), draft.rules)
    for control in ability_form(draft, "1").every_control():
        if not control.name.startswith(only):
            continue
        for typed in answers(control):
            value = control.read(typed)
            changed = control.put(value)
            check_build(changed.build, STANDARD)
            assert BUILD.load(BUILD.dump(changed.build)) == changed.build
            after = {each.name: each for each in ability_form(changed, "1").every_control()}
            if not control.is_action:
                assert after[control.name].value == value, (control.name, typed)
            else:
                assert changed != draft, (control.name, typed)
    return make_sheet(changed.build, changed.rules)


def draft_of(key):
    entry = STANDARD.abilities[key]
    return Draft(Build(abilities=(new_ability(key, STANDARD, sections_for(entry)[0], "1"),)), CampaignRules())


@pytest.mark.parametrize("entries", BATCHES, ids=lambda entries: entries[0].key)
def test_every_field_of_every_entry_keeps_what_is_put_in_it(entries):
    for entry in entries:
        draft = draft_of(entry.key)
        try_every_field(draft)
        for modifier in modifiers_on_offer(entry, STANDARD) if entry.key == "blast" else entry.modifiers:
            modified, _ = with_modifier(draft, draft.build.abilities[0], modifier.key)
            try_every_field(modified, "modifier.")
