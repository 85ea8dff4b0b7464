from subprocess import CalledProcessError

import pytest
from django.urls import reverse

from builder.pdf import compiling
from builder.views.heavy import LARGE_POST


@pytest.fixture
def layout(tmp_path):
    path = tmp_path / "page.typ"
    path.write_text("A page")
    return path


def idle_process():
    [typst] = compiling._idle
    return typst.process


def test_one_process_makes_several_pdfs_and_is_ended_after_long_ones(layout, monkeypatch):
    compiling._idle.clear()
    size = len(compiling.compile_pdf(layout))
    first = idle_process()
    compiling.compile_pdf(layout)
    assert idle_process() is first
    monkeypatch.setattr(compiling, "_BYTES_PER_PROCESS", 2 * size)
    compiling.compile_pdf(layout)
    assert (first.returncode, len(compiling._idle)) == (0, 0)


def test_the_idle_process_gives_up_its_memory_to_a_large_paste(layout, editor):
    compiling.compile_pdf(layout)
    process, url = idle_process(), reverse("paste", args=[editor.character.pk])
    editor.client.post(url, {"text": "Stealth" + "\n" * 5000})
    assert process.poll() is None
    editor.client.post(url, {"text": "Stealth" + "\n" * LARGE_POST})
    assert process.poll() == 0
    assert compiling.compile_pdf(layout).startswith(b"%PDF")


def test_a_process_that_has_died_costs_nobody_their_pdf(layout):
    compiling._idle.clear()
    compiling.compile_pdf(layout)
    idle_process().kill()
    idle_process().wait()
    assert compiling.compile_pdf(layout).startswith(b"%PDF")


def test_a_layout_that_fails_does_not_spoil_the_next(layout):
    broken = layout.with_name("broken.typ")
    broken.write_text("#no-such-thing")
    with pytest.raises(CalledProcessError):
        compiling.compile_pdf(broken)
    assert compiling.compile_pdf(layout).startswith(b"%PDF")
