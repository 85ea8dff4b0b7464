"""Each companion is printed after its owner: a small one as a compact block, and any other as a sheet."""

from collections.abc import Iterator
from dataclasses import replace

from builder.pdf.printed import Edition, Printed
from rules.build.companions import key_within
from rules.sheet.shapes import CompanionSheet, Sheet
from rules.wording.companions import belonging_text

# A stat block has no costs and cuts long lists short, so it is only for a companion this small.
_SMALL_POINTS = 100
_SMALL_ROWS = 20


def _is_small(companion: CompanionSheet, edition: Edition) -> bool:
    """The GM's edition shows the working of everything. A form or a Duplicate is played as the hero is."""
    sheet = companion.sheet
    if edition == "gm" or companion.role.is_the_owner or sheet.companions:
        return False
    rows = sum(len(part.rows) for part in sheet.parts if part.section != "characteristics")
    return sheet.points.spent <= _SMALL_POINTS and rows <= _SMALL_ROWS


def _page_of(companion: CompanionSheet, owner: Printed) -> Printed:
    prefix = key_within(companion.id)
    return replace(
        owner,
        sheet=companion.sheet,
        portrait=owner.companion_portraits.get(companion.id, b""),
        waived={key.removeprefix(prefix): why for key, why in owner.waived.items() if key.startswith(prefix)},
        belongs=belonging_text(companion.role, owner.name),
        fixed_status=owner.status,
    )


def with_companions(page: Printed, edition: Edition) -> Iterator[tuple[Printed, list[Sheet]]]:
    """Each sheet in order, with the small companions that follow it as blocks."""
    small = [each for each in page.sheet.companions if _is_small(each, edition)]
    yield page, [each.sheet for each in small]
    for each in page.sheet.companions:
        if not _is_small(each, edition):
            yield from with_companions(_page_of(each, page), edition)
