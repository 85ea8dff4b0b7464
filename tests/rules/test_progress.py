"""Long work counts its items, and stops between them."""

import pytest

from rules.core.progress import Progress, SupersededError, reporting_to, with_progress
from rules.formats.write_up import read_paste


def test_the_outermost_count_of_several_is_shown():
    progress = Progress()
    with reporting_to(progress):
        shown = [
            progress.text
            for _ in with_progress(["one archive"], "Opening archive")
            for _ in with_progress("ab", "Reading file")
            for _ in with_progress("xy", "Reading line")
        ]
    assert shown == ["Reading file 1 of 2"] * 2 + ["Reading file 2 of 2"] * 2
    assert progress.text == ""


def test_superseded_work_stops_before_its_next_item():
    progress, done = Progress(), []

    def work():
        for item in with_progress("abc", "Reading line"):
            done.append(item)
            progress.superseded = True

    with reporting_to(progress), pytest.raises(SupersededError):
        work()
    assert done == ["a"]


def test_the_reader_can_be_stopped_and_only_where_that_was_asked():
    with reporting_to(Progress(superseded=True)), pytest.raises(SupersededError):
        read_paste("Stealth\nRiding")
    assert len(read_paste("Stealth\nRiding").entries) == 2
