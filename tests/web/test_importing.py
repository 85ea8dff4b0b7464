import json
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from builder.forms.abilities import ability_form
from builder.models import Character, Portrait
from builder.operations.characters import as_file, set_portrait
from builder.transfer.portraits import as_portrait
from rules.build import walk
from rules.formats import hdc, native
from tests.cast import Editor, text_of
from tests.needs import corpus, corpus_names
from tests.rules.choosing import buy, character


def upload(client, *files, **fields):
    uploads = [
        SimpleUploadedFile(*file) if isinstance(file, tuple) else SimpleUploadedFile(file.name, file.read_bytes())
        for file in files
    ]
    return client.post(reverse("import"), {"uploads": uploads, **fields}, follow=True)


def test_darci_comes_in_editable_with_every_figure_as_hero_designer_has_it(signed_in, stranger):
    client = signed_in(stranger)
    upload(client, corpus("characters/darci-v2-4.hdc"))
    editor = Editor(client, Character.objects.get())
    expected = json.loads(corpus("characters/darci-v2-4.expected.json").read_text())["items"]
    rows = {row.id: row for row in editor.sheet.rows()}
    for key, figures in expected.items():
        label = figures.pop("label")
        assert {name: getattr(rows[key], name) for name in figures} == figures, label

    pneuma = next(row.id for row in rows.values() if row.name == "Pneuma")
    editor.set(pneuma, "levels", 3)
    assert editor.row(pneuma).active == 56  # 45 × 1¼


@pytest.mark.parametrize("name", corpus_names("characters/*.hdc"))
def test_a_real_character_is_stored_whole_and_every_ability_has_a_form(signed_in, stranger, name):
    client = signed_in(stranger)
    upload(client, corpus(name))
    editor = Editor(client, Character.objects.get())
    stored = {ability.id: ability for ability in walk(as_file(editor.character).build.abilities)}
    read = hdc.read(corpus(name).read_bytes()).file
    assert [ability.id for ability in walk(read.build.abilities) if stored[ability.id] != ability] == []
    draft = editor.status.draft
    for ability_id in stored:
        names = [control.name for control in ability_form(draft, ability_id).every_control()]
        assert len(names) == len(set(names))
    for page in ("sheet", "stat-block", "export-hdc"):
        assert client.get(reverse(page, args=[editor.character.pk])).status_code == 200


def test_several_files_at_once_and_a_refused_one_leaves_nothing(signed_in, stranger):
    names = ("characters/darci-v2-0.hdc", "refused/cut-short.hdc", "refused/5e-heroic-real-weapons.hdc")
    report = text_of(upload(signed_in(stranger), *map(corpus, names), ("empty.hdc", b"")))
    assert all(cause in report for cause in ("cut short", "5th Edition", "it is empty", "Its portrait came with it"))
    assert "1 sheet came in, and 3 did not." in report
    assert (Character.objects.count(), Portrait.objects.count()) == (1, 1)


def test_a_file_past_the_limit_is_refused(signed_in, stranger):
    assert "larger than 10 MB" in text_of(upload(signed_in(stranger), ("big.hdc", b" " * (10 * 2**20 + 1))))


@pytest.mark.parametrize("name", ["wren.txt", "wren.json", "wren.hdc", "wren"])
@pytest.mark.parametrize("write", [native.write, hdc.write])
def test_a_renamed_file_is_read_as_what_it_is(signed_in, stranger, write, name):
    upload(signed_in(stranger), (name, write(character(buy("blast", levels=8)))))
    assert Editor(None, Character.objects.get()).sheet.points.spent == 40


def test_a_character_grows_only_while_its_file_can_come_back(signed_in, stranger):
    noise = BytesIO()
    Image.frombytes("RGB", (900, 900), bytes(Random(1).choices([0, 255], k=900 * 900 * 3))).save(noise, "PNG")
    full = character(*(buy("blast", notes="🐉" * 100_000) for _ in range(20)), house_rules="🐉" * 100_000)
    client = signed_in(stranger)
    upload(client, ("full.json", native.write(full)))
    editor = Editor(client, Character.objects.get())
    set_portrait(editor.character, as_portrait(noise.getvalue()))
    editor.set("", "quote", "🐉" * 90_000)
    assert "at most 8 MB" in text_of(editor.post("change", ability="", field="tactics", value="🐉" * 10_000))

    upload(client, ("again.json", client.get(reverse("export-json", args=[editor.character.pk])).content))
    first, second = map(as_file, Character.objects.all())
    assert (first.build, bool(second.portrait), len(second.build.profile.quote)) == (second.build, True, 90_000)


def test_the_report_lists_what_could_not_be_priced_and_it_stays_editable(signed_in, stranger):
    xml = b"""<CHARACTER TEMPLATE="builtIn.Heroic6E.hdt"><POWERS>
        <POWER XMLID="TIDECALL" ID="7" BASECOST="5.0" LEVELS="3" ALIAS="Tide Call"/></POWERS></CHARACTER>"""
    client = signed_in(stranger)
    assert "Tide Call could not be priced" in text_of(upload(client, ("tide.hdc", xml)))
    editor = Editor(client, Character.objects.get(name="tide"))
    editor.set("7", "base", 20)
    editor.set("7", "checked", "")
    assert (editor.row("7").cost, editor.row("7").unpriced) == (20, "")


@pytest.mark.parametrize(
    ("export", "read"), [("export-json", native.read), ("export-hdc", lambda data: hdc.read(data).file)]
)
def test_a_character_built_here_comes_back_from_its_export_at_the_same_cost(editor, export, read):
    editor.set_values(DEX=15)
    editor.write("Fire Bolt: Blast 8d6, Armor Piercing (+1/4); OAF (-1), Gestures (-1/4)")
    response = editor.client.get(reverse(export, args=[editor.character.pk]))
    assert read(response.content).build.profile.name == "Wren"
    upload(editor.client, (f"wren.{export.removeprefix('export-')}", response.content))
    assert Editor(None, Character.objects.latest("pk")).sheet.points.spent == 10 + 22
