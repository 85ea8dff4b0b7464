import json

import pytest
from pypdf import PdfReader

from tests.commands.running import narosia
from tests.needs import corpus

WRITE_UPS = "Fire Bolt: Blast 8d6, Armor Piercing (+1/4) (50 Active Points); OAF (-1), Gestures (-1/4)\n\nStealth 13-\n"


def priced(folder, *files):
    run = narosia(folder, "price", "--json", *files)
    return run, [json.loads(line) for line in run.stdout.splitlines()]


def test_price_prints_one_line_for_each_file_and_keeps_nothing(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    run, [result] = priced(tmp_path, "spells.txt")
    assert result["items"] == {
        "1": {"active": 50, "real": 22, "cost": 22, "end": 5, "roll": None},
        "3": {"active": 7, "real": 7, "cost": 7, "end": 0, "roll": 13},
    }
    assert (run.returncode, result["points"]["total"], result["unpriced"]) == (0, 29, [])
    assert not (tmp_path / "data").exists()


def test_a_refused_file_gets_one_line_and_does_not_stop_the_others(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    (tmp_path / "picture.hdc").write_bytes(b"\x89PNG\r\n")
    run, results = priced(tmp_path, "missing.hdc", "picture.hdc", ".", "spells.txt")
    assert (run.returncode, [result["file"] for result in results]) == (1, ["spells.txt"])
    assert [line.split(": ")[0] for line in run.stderr.splitlines()] == ["missing.hdc", "picture.hdc", "."]


def test_darci_keeps_every_figure_through_json_and_back_and_prints(tmp_path):
    darci = corpus("characters/darci-v2-4.hdc")
    for source, target in ((darci, "a.json"), ("a.json", "b.HDC"), ("b.HDC", "c.pdf")):
        assert narosia(tmp_path, "convert", source, target).returncode == 0
    _, [first, last] = priced(tmp_path, darci, "b.HDC")
    assert first["items"] == last["items"]
    assert first["items"]["1631744160873"]["roll"] == 13  # INT 18
    assert "Pneuma" in PdfReader(tmp_path / "c.pdf").pages[0].extract_text()


def test_convert_names_what_is_wrong_with_its_target(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    for target, cause in (("sheet.docx", "must end in"), ("nowhere/sheet.json", "No such file")):
        run = narosia(tmp_path, "convert", "spells.txt", target)
        assert (run.returncode, run.stderr.count("\n")) == (1, 1)
        assert run.stderr.startswith(target)
        assert cause in run.stderr


def test_convert_says_where_the_text_and_the_rules_differ(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS.replace("50 Active", "45 Active"))
    assert "The text says 45 Active Points" in narosia(tmp_path, "convert", "spells.txt", "a.json").stdout


def test_price_prints_its_fractions_in_any_locale(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    assert "Gestures (-¼)" in narosia(tmp_path, "price", "spells.txt", PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("name", "line"), [("a.txt", " 22  Fire Bolt: Blast 8d6"), ("a.MD", "- 22 **Fire Bolt:** Blast 8d6")]
)
def test_convert_writes_text_that_reads_back_at_the_same_cost(tmp_path, name, line):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    run = narosia(tmp_path, "convert", "spells.txt", name)
    assert (run.returncode, run.stderr) == (0, "")
    assert f"\n{line}, Armor Piercing (+¼)" in (tmp_path / name).read_text(encoding="utf-8")
    assert priced(tmp_path, name)[1][0]["points"]["total"] == 29


def test_convert_writes_a_companions_block_after_its_owners(tmp_path):
    wolf = {"id": "2", "ability": "1", "build": {"profile": {"name": "Wolf"}}}
    follower = {"id": "1", "section": "perks", "key": "follower", "amounts": {"points": 50}}
    build = {"profile": {"name": "Ilsa"}, "abilities": [follower], "companions": [wolf]}
    (tmp_path / "a.json").write_text(json.dumps({"format": "narosia-character", "version": 2, "build": build}))
    assert narosia(tmp_path, "convert", "a.json", "a.md").returncode == 0
    lines = (tmp_path / "a.md").read_text(encoding="utf-8").splitlines()
    assert [line.split()[1] for line in lines if line.startswith("## ")] == ["Ilsa", "Wolf"]


def test_convert_does_not_write_over_the_text_that_it_reads(tmp_path):
    (tmp_path / "spells.txt").write_text(WRITE_UPS)
    run = narosia(tmp_path, "convert", "spells.txt", "./spells.txt")
    assert (run.returncode, "another name" in run.stderr, (tmp_path / "spells.txt").read_text()) == (1, True, WRITE_UPS)
