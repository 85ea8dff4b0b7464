"""Companions in files, the PDF and the data download."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from builder.models import Character
from builder.queries.portraits import portrait_of
from builder.transfer.importing import import_files
from tests.cast import Editor, text_of
from tests.companions import build_sheet, follower, try_sheet
from tests.desk import import_character


def hdc(name, inside="", template="Heroic6E", strength=0):
    return f"""<?xml version="1.0" encoding="UTF-16"?>
    <CHARACTER version="6.0" TEMPLATE="builtIn.{template}.hdt">
      <BASIC_CONFIGURATION BASE_POINTS="175" DISAD_POINTS="50" EXPERIENCE="0"/>
      <CHARACTER_INFO CHARACTER_NAME="{name}"/>
      <CHARACTERISTICS><STR XMLID="STR" ID="1" LEVELS="{strength}"/></CHARACTERISTICS>{inside}
    </CHARACTER>""".encode("utf-16")


def naming(*links, xmlid="FOLLOWER"):
    perks = (
        f'<PERK XMLID="{xmlid}" ID="{10 + at}" BASECOST="0" BASEPOINTS="50" NUMBER="1" FILE_ASSOCIATION="{link}"/>'
        for at, link in enumerate(links)
    )
    return f"<PERKS>{''.join(perks)}</PERKS>"


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w", 8) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return packed.getvalue()


def outline(sheet):
    return [(each.name, each.sheet.points.spent, each.sheet.points.available) for _, each in sheet.every_companion()]


@pytest.mark.parametrize("link", ["owl.hdc", "OWL.HDC", r"C:\Users\Me\Heroes\Owl.hdc", "/home/me/owl.hdc", " owl "])
def test_files_that_come_together_are_attached_where_they_are_named(player, campaign, link):
    files = [("Owl.hdc", hdc("Owl", strength=3)), ("wren.hdc", hdc("Wren", naming(link))), ("ash.hdc", hdc("Ash"))]
    wren, ash = import_files(player, files, campaign)
    assert (outline(wren.sheet), ash.character.name) == ([("Owl", 3, 50)], "Ash")
    assert "Owl, from Owl.hdc, is the Follower that Follower pays for." in wren.notes


def test_a_file_that_did_not_come_is_named_and_can_be_attached_by_hand(player, signed_in):
    report = import_character(player, "wren.hdc", hdc("Wren", naming("owl.hdc")))
    assert any("names the file owl.hdc, which was not attached" in note for note in report.notes)
    editor = Editor(signed_in(player), report.character)
    build_sheet(editor, "10", start="file", file=SimpleUploadedFile("bird.hdc", hdc("Owl", strength=4)))
    assert outline(editor.sheet) == [("Owl", 4, 50)]
    assert "bad.hdc cannot be used" in text_of(
        try_sheet(editor, "10", "file", file=SimpleUploadedFile("bad.hdc", b"<"))
    )


def test_files_that_name_each_other_or_themselves_own_nothing_twice(player):
    files = [("a.hdc", hdc("A", naming("a.hdc", "b.hdc"))), ("b.hdc", hdc("B", naming("a.hdc")))]
    (report,) = import_files(player, files)
    assert (report.character.name, [each[0] for each in outline(report.sheet)]) == ("A", ["B"])


def test_files_that_name_each_other_many_times_stop_at_the_limit(player):
    files = [(f"{at}.hdc", hdc(f"N{at}", naming(*[f"{at + 1}.hdc"] * 50))) for at in range(4)]
    reports = import_files(player, [*files, ("4.hdc", hdc("Last"))])
    assert all(len(outline(each.sheet)) <= 40 for each in reports)
    assert any("at most 40 companions" in note for note in reports[0].notes)


def test_a_sheet_of_the_wrong_kind_or_of_an_ambiguous_name_stands_alone(player):
    cart = ("cart.hdc", hdc("Cart", template="Vehicle6E"))
    owls = [("owl.hdc", hdc("Owl")), ("OWL.hdc", hdc("Other owl"))]
    wren, *others = import_files(player, [("wren.hdc", hdc("Wren", naming("cart.hdc", "owl.hdc"))), cart, *owls])
    assert (outline(wren.sheet), [each.character.name for each in others]) == ([], ["Cart", "Owl", "Other owl"])
    assert sum("was not attached" in note for note in wren.notes) == 2


def picture():
    file = io.BytesIO()
    Image.new("RGB", (1000, 500), "teal").save(file, "PNG")
    return SimpleUploadedFile("owl.png", file.getvalue())


@pytest.fixture
def druid(editor):
    """With three forms, one of which has a Follower with a portrait, and a boat."""
    multiform = editor.add("multiform")
    forms = [build_sheet(editor, multiform, name) for name in ("Bear", "Wolf", "Bear")]
    for strength, form in enumerate(forms, 11):
        form.set_values(STR=strength)
    _, flea = follower(forms[0], "../Flea: the <First>", 10)
    flea.client.post(reverse("set-portrait", args=[flea.character.pk]), {"portrait": picture()})
    build_sheet(editor, editor.add("vehicles-and-bases", "perks"), "Gull", start="vehicle").set_values(Size=2)
    return editor


DRUID = [("Bear", 3, 50), ("../Flea: the <First>", 0, 10), ("Wolf", 2, 50), ("Bear", 3, 50), ("Gull", 10, 25)]


@pytest.mark.parametrize("route", ["export-json", "export-hdc"])
def test_an_export_comes_back_whole(druid, own, stranger, route):
    report = import_character(stranger, "druid", own.get(route).content)
    assert sorted(outline(report.sheet)) == sorted(DRUID)
    flea = report.character.companions.get(name__contains="Flea")
    assert Image.open(io.BytesIO(portrait_of(flea))).size == (360, 180)
    assert report.character.companions.get(name="Gull").profile["sheet_kind"] == "vehicle"


def test_the_zip_holds_linked_files_that_also_import_unpacked(druid, own, stranger):
    response = own.get("export-hdc")
    assert response["Content-Disposition"].endswith('wren.zip"')
    archive = ZipFile(io.BytesIO(response.content))
    sheets = ["Wren.hdc", "Bear.hdc", "Flea the First.hdc", "Wolf.hdc", "Bear 2.hdc", "Gull.hdc"]
    assert sorted(archive.namelist()) == sorted([*sheets, "more companions.json"])
    links = re.findall('FILE_ASSOCIATION="([^"]*)"', archive.read("Wren.hdc").decode("utf-16"))
    assert sorted(links) == ["Bear.hdc", "Gull.hdc"]
    (report,) = import_files(stranger, [(name, archive.read(name)) for name in archive.namelist()])
    assert sorted(outline(report.sheet)) == sorted(DRUID)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped([("a.hdc", b" " * 21 * 2**20)]), "20 MB in all"),
        (zipped([(f"{at}.hdc", b"") for at in range(42)]), "may hold 41"),
        (zipped([("notes.txt", b"Stealth")]), "no .hdc file in it"),
        (zipped([("a.hdc", hdc("A"))])[:-40], "damaged"),
    ],
    ids=["large", "many", "none", "damaged"],
)
def test_a_zip_that_cannot_be_used_says_why(player, data, cause):
    assert cause in import_character(player, "party.zip", data).refusal
    assert not Character.objects.exists()


def test_a_zip_made_on_a_mac_reads_the_same(player):
    files = [("Party/wren.hdc", hdc("Wren", naming("owl.hdc"))), ("Party/owl.hdc", hdc("Owl"))]
    report = import_character(player, "p.zip", zipped([*files, ("__MACOSX/Party/._owl.hdc", b"\0\5")]))
    assert outline(report.sheet) == [("Owl", 0, 50)]


def test_the_commands_know_of_companions(druid, own, tmp_path, capsys):
    (tmp_path / "a.json").write_bytes(own.get("export-json").content)
    call_command("convert", tmp_path / "a.json", tmp_path / "b.zip")
    call_command("price", "--json", tmp_path / "b.zip")
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert sorted(each["kind"] for each in lines) == ["character"] * 5 + ["vehicle"]
    with pytest.raises(SystemExit):
        call_command("convert", tmp_path / "a.json", tmp_path / "c.hdc")
    assert "end the name in .zip" in capsys.readouterr().err


def test_a_zip_of_several_characters_is_priced_whole_but_converts_to_no_one_file(tmp_path, capsys):
    files = [("wren.hdc", hdc("Wren", naming("owl.hdc"))), ("owl.hdc", hdc("Owl")), ("tam.hdc", hdc("Tam"))]
    (tmp_path / "party.zip").write_bytes(zipped(files))
    call_command("price", "--json", tmp_path / "party.zip")
    assert [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()] == ["Wren", "Owl", "Tam"]
    with pytest.raises(SystemExit):
        call_command("convert", tmp_path / "party.zip", tmp_path / "one.json")
    assert "it holds 2 characters, and only one is wanted here" in capsys.readouterr().err


def test_the_import_command_tells_apart_files_of_one_name(player, tmp_path, capsys):
    damaged, whole = tmp_path / "old" / "wren.hdc", tmp_path / "new" / "wren.hdc"
    for path, data in ((damaged, hdc("Wren")[:-40]), (whole, hdc("Wren"))):
        path.parent.mkdir()
        path.write_bytes(data)
    with pytest.raises(SystemExit):
        call_command("import", damaged, whole, user=player.username)
    said = capsys.readouterr()
    assert said.err.startswith(f"{damaged}: ")
    assert said.out.startswith(f"{whole}: Wren, 0 points")


def test_the_data_download_has_them_inside_their_owner(druid, stranger):
    archive = ZipFile(io.BytesIO(druid.client.get(reverse("download-data")).getvalue()))
    (name,) = (each for each in archive.namelist() if each.startswith("characters/"))
    assert sorted(outline(import_character(stranger, name, archive.read(name)).sheet)) == sorted(DRUID)
    assert len(archive.read("records/companion.jsonl").splitlines()) == len(DRUID)


def test_the_pdf_has_a_small_one_as_a_block_and_a_form_as_a_sheet(editor, own):
    build_sheet(editor, editor.add("multiform"), "Bear")
    follower(editor, "Owl")[1].add("nightvision")
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(own.get("pdf").content)).pages]
    (block,) = (page for page in pages if "Nightvision" in page)
    assert ("Companions" in block, "Wren" in block) == (True, True)
    assert "Form of Wren" in pages[pages.index(block) + 1]


def test_a_companion_printed_alone_names_its_owner(editor):
    _, owl = follower(editor, "Owl")
    _, mouse = follower(owl, "Mouse", 10)
    for each, byline in ((owl, "Follower of Wren"), (mouse, "Follower of Owl")):
        pdf = editor.client.get(reverse("pdf", args=[each.character.pk])).content
        assert byline in " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())


def test_a_zip_with_backslashes_in_its_folders_reads_the_same(player):
    files = {"Ilsa.hdc": hdc("Ilsa", naming("a.hdc")), "a.hdc": hdc("Owl"), "b.hdc": hdc("Cat")}
    files["more companions.json"] = json.dumps({"a.hdc": ["b.hdc"]})
    report = import_character(player, "ilsa.zip", zipped((f"Ilsa\\{name}", data) for name, data in files.items()))
    assert [each.name for each in report.sheet.companions] == ["Owl", "Cat"]
