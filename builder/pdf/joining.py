"""Several PDFs as one. Their bookmarks are kept, and their tags for screen readers are not."""

from collections.abc import Iterable
from io import BytesIO


def joined(pdfs: Iterable[bytes], title: str) -> bytes:
    from pypdf import PdfWriter  # it takes 7 MB, and most days nobody prints the party

    writer, whole = PdfWriter(), BytesIO()
    for pdf in pdfs:
        writer.append(BytesIO(pdf))
    writer.add_metadata({"/Title": title})
    writer.write(whole)
    return whole.getvalue()
