import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.fields import RefusedError
from rules.core.uploads import decoded

PIECES = ["½", "•", "é", "“", "—", "×", "\u200b", "\u00a0", "Ægir", "Жар", "火", "Blast 8d6", " ", "\n"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
def test_other_encodings_give_the_same_text(encoding):
    text = "Wrén’s “Épée”: HKA 1½d6"
    assert decoded(text.encode(encoding)) == text


def test_big_endian_utf_16_is_read_by_its_byte_order_mark():
    assert decoded("\ufeffWrén".encode("utf-16-be")) == "Wrén"


def test_half_a_character_of_utf_16_is_refused():
    with pytest.raises(RefusedError, match="truncated"):
        decoded("Stealth".encode("utf-16")[:-1])
