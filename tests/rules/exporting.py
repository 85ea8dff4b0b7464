"""An `.hdc` export, as other programs read it and as it comes back."""

import re
from xml.etree.ElementTree import tostring

from rules.core import safe_xml
from rules.core.uploads import text_of
from rules.formats import hdc
from rules.formats.hdc.packing import packed, unpacked


def exported(file):
    return safe_xml.parse(text_of(hdc.write(file)))


def imported(root):
    """After the tree has been edited, as it might be in HERO Designer."""
    return hdc.read(tostring(root, encoding="utf-8"))


def back(file):
    return hdc.read(hdc.write(file)).file


def without_record(data):
    return re.sub("(?s)Narosia record, .*?(?=</NOTES5>)", "", text_of(data)).encode()


def record_in(root):
    return unpacked(root.findtext("CHARACTER_INFO/NOTES5").splitlines()[-1]).decode()


def change_record(root, old, new):
    note, record = root.find("CHARACTER_INFO/NOTES5"), record_in(root)
    assert old in record
    note.text = note.text.replace(packed(record), packed(record.replace(old, new)))


def from_the_elements(file):
    """The record would bring back what the elements have wrong, and so hide it from a test."""
    return hdc.read(without_record(hdc.write(file))).file


def as_others_read(file):
    """To any other program, our notes are only notes."""
    return hdc.read(text_of(without_record(hdc.write(file))).replace("Narosia", "Elsewhere").encode()).file
