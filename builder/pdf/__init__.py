"""Character sheets as PDF, made with typst from the Sheet alone."""

from collections.abc import Sequence

from builder.pdf.blocks import stat_block
from builder.pdf.cells import Data, shortened
from builder.pdf.companions import with_companions
from builder.pdf.compiling import end_idle_process
from builder.pdf.content import character, reference_tables
from builder.pdf.foes import OnChart, foes
from builder.pdf.joining import joined
from builder.pdf.party import party
from builder.pdf.printed import Edition, Paper, Printed
from builder.pdf.typesetting import typeset
from rules.core.progress import with_progress

__all__ = ["Edition", "OnChart", "Paper", "Printed", "foes_pdf", "party_pdf", "sheet_pdf"]


def sheet_pdf(
    pages: Sequence[Printed], *, paper: Paper = "a4", edition: Edition = "full", spell_cards: bool = False
) -> bytes:
    """One PDF of these characters, each from a new page. `play` leaves out the costs; `gm` adds the working."""
    if not pages:
        raise ValueError("There is no character to print")
    title = shortened(", ".join(page.name for page in pages), 120)
    if len(pages) == 1:
        return _one_character(pages[0], title, paper, edition, spell_cards)
    # typst keeps some 12 MB for each sheet that it has set, so each character has a document and a process of its own.
    pdfs = []
    for page in with_progress(pages, "Printing sheet"):
        pdfs.append(_one_character(page, title, paper, edition, spell_cards))
        end_idle_process()
    return joined(pdfs, title)


def _one_character(keeper: Printed, title: str, paper: Paper, edition: Edition, spell_cards: bool) -> bytes:
    """With its companions."""
    characters: list[Data] = []
    portraits = {}
    for page, small_companions in with_companions(keeper, edition):
        portrait = None
        if page.portrait:
            portrait = f"portrait-{len(characters)}"
            portraits[portrait] = page.portrait
        blocks = [stat_block(each) for each in small_companions]
        own = character(page, edition, spell_cards=spell_cards)
        characters.append(own | {"portrait": portrait, "companions": blocks})
    data = {"title": title, "costs": edition != "play", "reference": reference_tables(), "characters": characters}
    return typeset("sheet.typ", data, paper, portraits)


def party_pdf(pages: Sequence[Printed], *, paper: Paper = "a4") -> bytes:
    """The GM's sheet: these characters side by side, on one page for a party of the usual size."""
    if not pages:
        raise ValueError("There is no character to print")
    return typeset("party.typ", party(pages), paper, {})


def foes_pdf(
    title: str,
    everyone: Sequence[OnChart],
    *,
    byline: Sequence[str] = (),
    notes: Sequence[tuple[str, str]] = (),
    paper: Paper = "a4",
) -> bytes:
    """A Speed Chart, and compact stat blocks. Each note has a heading and its text."""
    return typeset("foes.typ", foes(title, byline, notes, everyone), paper, {})
