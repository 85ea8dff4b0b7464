"""The box for whole stat blocks, which makes a sheet of each."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from builder.forms.editor import PasteForm
from builder.forms.fields import cleaned
from builder.models import Campaign, Character
from builder.operations.stat_blocks import make_creatures
from builder.operations.tokens import token_for
from builder.queries.access import Request, campaign_to_run
from builder.queries.previews import MOST_SHOWN
from builder.queries.stat_blocks import creatures_in, rules_of_creatures
from builder.views.edits import token_of
from builder.views.heavy import heavy_post
from rules.build import Build
from rules.core.fields import RefusedError
from rules.core.progress import with_progress
from rules.core.text import listed
from rules.formats.write_up import StatBlock
from rules.sheet import Row, Sheet, make_sheet

_STORY = {
    "description": "Description",
    "background": "Background",
    "personality": "Personality",
    "quote": "Quote",
    "tactics": "Tactics",
    "campaign_use": "Place in the campaign",
}
_MOST_NAMED = 10
_MOST_CREATURES = 50  # in one preview


@dataclass(frozen=True)
class StatBlockPreview:
    sheet: Sheet
    stat_block: StatBlock
    unpriced: list[Row]
    remarks: list[str]
    from_library: str
    story: list[tuple[str, str]]


def _preview(build: Build, block: StatBlock, campaign: Campaign | None) -> StatBlockPreview:
    sheet, profile = make_sheet(build, rules_of_creatures(campaign)), build.profile
    story = [(label, text) for field, label in _STORY.items() if (text := getattr(profile, field))]
    return StatBlockPreview(
        sheet,
        block,
        unpriced=[row for row in sheet.rows() if row.unpriced],
        remarks=[f"Line {each.line}: {remark}." for each in block.entries for remark in each.remarks],
        from_library=listed([pick.name for pick in profile.picks]),
        story=[*story, *(("Notes", note) for note in profile.notes)],
    )


def _to_what_was_made(request: Request, made: list[Character], campaign: Campaign | None) -> HttpResponse:
    names = listed(list(map(str, made))) if len(made) <= _MOST_NAMED else f"{len(made)} sheets"
    messages.success(request, f"{names} {'is' if len(made) == 1 else 'are'} made.")
    if len(made) == 1:
        return redirect("editor", made[0].pk)
    return redirect("npcs", campaign.pk) if campaign else redirect("home")


@heavy_post
def stat_blocks(request: Request, pk: int | None = None) -> HttpResponse:
    """With a campaign's `pk`, for its NPCs."""
    campaign = None if pk is None else campaign_to_run(request, pk)
    posted = cleaned(PasteForm(request.POST))
    text = posted["text"]
    context: dict[str, Any] = {"campaign": campaign, "gm": bool(campaign), "text": text, "token": secrets.token_hex(12)}
    try:
        if posted["add"] and not request.htmx:
            made = make_creatures(request.user, text, campaign, token_for(token_of(request), text))
            return _to_what_was_made(request, made, campaign)
        if text.strip():
            read = creatures_in(text, campaign)
            shown = [_preview(*each, campaign) for each in with_progress(read[:_MOST_CREATURES], "Pricing stat block")]
            context |= {"creatures": shown, "count": len(read), "not_shown": len(read) - len(shown)}
            context["most_rows"] = MOST_SHOWN
    except RefusedError as cause:
        context["refusal"] = str(cause).rstrip(".")
    return render(request, "paste/stat_blocks.html" + ("#preview" if request.htmx else ""), context)
