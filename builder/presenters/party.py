"""A character as the party's page and its PDFs show it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from builder.models import Character, Revision
from builder.pdf import Printed
from builder.queries.approval import ApprovalStatus, approval_date, as_shown
from builder.queries.waivers import reasons_on
from rules.sheet import Sheet


@dataclass(frozen=True)
class PartyMember:
    """A character as it is now or, given a revision, with the choices that were approved. Today's rules price both."""

    status: ApprovalStatus
    sheet: Sheet
    revision: Revision | None = None

    @property
    def character(self) -> Character:
        return self.status.character

    @property
    def url(self) -> str:
        return (self.revision or self.character).get_absolute_url()

    @property
    def state(self) -> str:
        return (self.revision or self.status).state

    @property
    def label(self) -> str:
        return str(self.revision or self.status.label)

    @property
    def approved_on(self) -> date | None:
        return approval_date(self.revision) if self.revision else self.status.approved_on

    @cached_property
    def printed(self) -> Printed:
        waived = self.status.waivers_for(self.revision).reasons(self.sheet.findings)
        shown = as_shown(self.sheet, self.status.draft.rules)
        return Printed(shown, self.approved_on, campaign=str(self.character.campaign), waived=waived)

    def whole(self, portrait: bytes) -> Printed:
        """The full sheet with its portrait. For a revision it is the frozen sheet."""
        if self.revision is None:
            return replace(self.printed, portrait=portrait)
        frozen = as_shown(self.revision.sheet, self.status.draft.rules)
        waived = reasons_on(self.revision, self.status.waivers)
        return replace(self.printed, sheet=frozen, portrait=portrait, waived=waived)
