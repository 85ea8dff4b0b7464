"""The one-tap changes that end a finding."""

from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from builder.forms.editor import MendForm
from builder.forms.fields import cleaned
from builder.models import Companion
from builder.operations.editing import Edit, edit
from builder.queries.access import Request, sheet_to_edit
from builder.storage.rows import Draft
from builder.views.editor import regions
from builder.views.edits import token_of
from rules.build import Build
from rules.build.companions import changed_in, prefix_of
from rules.checks.findings import Mend
from rules.sheet import make_sheet


def _mended(build: Build, mend: Mend) -> Build:
    return changed_in(build, mend.of, lambda each: replace(each, abilities=mend.change(each.abilities)))


@require_POST
def mend(request: Request, pk: int) -> HttpResponse:
    """A companion's finding may be mended on its owner's sheet, so the change is made to the whole."""
    character = sheet_to_edit(request, pk)
    posted = cleaned(MendForm(request.POST))

    def mend_it(whole: Draft) -> Edit:
        """If the finding has gone, as after a first tap, the page is only brought up to date."""
        sheet = make_sheet(whole.build, whole.rules)
        key = (prefix_of(whole.build, character.ref) if isinstance(character, Companion) else "") + posted["finding"]
        for each in sheet.mends.get(key, ()):
            if each.key == posted["mend"]:
                what = next(finding.what for finding in sheet.findings if finding.key == key)
                return Edit(replace(whole, build=_mended(whole.build, each)), f"Mended: {what}")
        return Edit(whole, "")

    draft = edit(character.keeper, request.user, mend_it, token_of(request))
    return regions(request, character, draft if character.keeper is character else None)
