"""Write-ups pasted from a book."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.forms.editor import CloseWorkbenchForm, PasteForm, SearchBoxForm
from builder.forms.fields import cleaned
from builder.models import Character, PasteWorkbench
from builder.operations import pastes as operations
from builder.operations.tokens import token_for
from builder.queries.access import Request, character_to_build
from builder.queries.drafts import catalogue_for, drafts_in_force
from builder.queries.previews import MOST_SHOWN, Preview, previews, raises_characteristic, read_for, read_pasted
from builder.queries.workbenches import workbench_in_use
from builder.views.editor import EditorAddress, regions
from builder.views.edits import token_of
from builder.views.heavy import heavy_post
from builder.views.reporting import sentence
from rules.build import Ability, edits
from rules.core.fields import RefusedError
from rules.formats.write_up import Pasted


def _first_added(character: Character, new: Sequence[Ability], into: str = "") -> EditorAddress:
    listed = (each for each in new if not raises_characteristic(each, catalogue_for(character), into))
    return next((EditorAddress(each.section, each.id) for each in listed), EditorAddress())


def _added(request: Request, character: Character, new: Sequence[Ability]) -> HttpResponse:
    messages.success(request, "The write-ups are added.")
    return redirect(EditorAddress(_first_added(character, new).section).url(character))


class Checkbox(NamedTuple):
    """The box beside a write-up."""

    mark: str  # a hash of its text, which stays the same as other lines are edited
    on: bool
    waiting: str  # its id on the workbench, if it is there already


def _checkboxes(posted: dict[str, Any], pasted: list[Pasted], workbench: PasteWorkbench | None) -> Iterator[Checkbox]:
    shown, ticked = set(posted["shown"].split()), set(posted["take"])
    waiting = {}
    if workbench:
        there = set(workbench.abilities.values_list("ref", flat=True))
        waiting = {text: ref for ref, (text, *_remarks) in workbench.as_pasted.items() if ref in there}
    occurrences = Counter[str]()
    for each in pasted:
        occurrences[each.text] += 1
        mark = f"{crc32(each.text.encode(errors='replace')):x}-{occurrences[each.text]}"
        # Another window may have put it on the workbench since this preview was drawn.
        newly_waiting = each.text in waiting and waiting[each.text] not in shown
        if mark in shown and not newly_waiting:
            on = mark in ticked
        elif each.alternative or each.text in waiting:
            on = False
        else:
            on = True
        yield Checkbox(mark, on, waiting.get(each.text, ""))


def _take(
    request: Request, posted: dict[str, Any], character: Character, boxes: list[tuple[Pasted, Checkbox]]
) -> HttpResponse:
    if posted["edit"] is None:
        chosen = [each for each, box in boxes if box.on]
        new = [edits.copied(each.ability) for each in chosen]
        operations.add(character, request.user, new, token_for(token_of(request), *(each.text for each in chosen)))
        return _added(request, character, new)
    opened = ((each.ability.id, box.waiting) for each, box in boxes if box.mark == posted["edit"])
    line, waiting = next(opened, ("", ""))
    chosen = [each for each, box in boxes if box.on or (each.ability.id == line and not waiting)]
    workbench, ids = operations.put_on_workbench(
        character, request.user, chosen, token_for(token_of(request), *(each.text for each in chosen))
    )
    return redirect(EditorAddress(open=ids.get(line, waiting)).url(workbench))


def _to_show(priced: list[tuple[Preview, Checkbox]]) -> list[tuple[Preview, Checkbox]]:
    """The first ones, and the first of the rest that need a look."""
    doubtful = [
        (preview, box)
        for preview, box in priced[MOST_SHOWN:]
        if preview.remarks or not box.on or any(row.unpriced for row in preview.rows)
    ]
    return priced[:MOST_SHOWN] + doubtful[:MOST_SHOWN]


@heavy_post
def paste(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    if not character.features.pasting:
        raise Http404
    posted = cleaned(PasteForm(request.POST))
    text = posted["text"]
    equipment = posted["equipment"] if request.method == "POST" else "equipment" in request.GET
    context = {"character": character, "text": text, "equipment": equipment, "token": secrets.token_hex(12)}
    draft, workbench = drafts_in_force([character])[character.pk], workbench_in_use(character)
    pasted: list[Pasted] = []
    checkboxes: list[Checkbox] = []
    try:
        context["stat_block"] = block = read_for(text, draft, equipment=equipment)
        pasted = list(block.entries)
        checkboxes = list(_checkboxes(posted, pasted, workbench))
        if not request.htmx and (posted["add"] or posted["edit"] is not None):
            return _take(request, posted, character, list(zip(pasted, checkboxes, strict=True)))
    except RefusedError as cause:
        context["refusal"] = str(cause)
    priced = list(zip(previews(pasted, draft), checkboxes, strict=True)) if pasted else []
    context["previews"] = shown = _to_show(priced)
    context["not_shown"] = len(priced) - len(shown)
    if request.htmx:
        return render(request, "paste/text.html#preview", context)
    return render(request, "paste/text.html", context | {"waiting": workbench})


@require_POST
def close(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    keep = not cleaned(CloseWorkbenchForm(request.POST))["discard"]
    try:
        new = operations.close_workbench(character, request.user, keep=keep)
    except RefusedError as cause:
        messages.error(request, sentence(cause))
        return redirect("editor", (workbench_in_use(character) or character).pk)
    return _added(request, character, new) if keep else redirect("editor", character.pk)


@require_POST
@heavy_post
def add_written(request: Request, pk: int) -> HttpResponse:
    """A write-up typed or pasted into the search box."""
    character = character_to_build(request, pk)
    posted = cleaned(SearchBoxForm(request.POST))
    into = posted["into"]
    draft, equipment = drafts_in_force([character])[character.pk], posted["section"] == "equipment"
    holder = edits.find(draft.build.abilities, into) if into else None
    pasted = read_pasted(posted["text"], draft, equipment=equipment, holder=holder)
    new = [edits.copied(each.ability) for each in pasted]
    draft = operations.add(character, request.user, new, token_of(request), into)
    return regions(request, character, draft, _first_added(character, new, into))
