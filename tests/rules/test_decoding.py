"""Every kind of file is read in the same encodings."""

import pytest

from rules.build import Build, Profile
from rules.formats import hdc, native
from rules.formats.file import CharacterFile


def named(name):
    return CharacterFile(build=Build(profile=Profile(name=name)))


@pytest.mark.parametrize("name", ["Zoë", "Ay\u200bla", "dр", "γ法", "龍の剣 🐉", "±’×±d"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_odd_letters_in_a_name_do_not_change_how_a_file_is_read(name, encoding):
    as_json, as_xml = native.write(named(name)).decode(), hdc.write(named(name)).decode("utf-16")
    assert native.read(as_json.encode(encoding)).build.profile.name == name
    assert hdc.read(as_xml.encode(encoding)).file.build.profile.name == name


def test_files_saved_again_in_windows_western_encoding_keep_their_accents():
    file = named("Fée’s Zoë")
    assert native.read(native.write(file).decode().encode("cp1252")).build.profile.name == "Fée’s Zoë"
    assert hdc.read(hdc.write(file).decode("utf-16").encode("cp1252")).file.build.profile.name == "Fée’s Zoë"
