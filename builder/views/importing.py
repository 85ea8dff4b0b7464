from django.http import HttpResponse
from django.shortcuts import render

from builder.access import Request
from builder.forms.characters import ImportForm
from builder.operations.importing import import_character
from rules.fields import MAX_UPLOAD


def import_files(request: Request) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(request.user, *posted, initial=request.GET.dict())
    reports = []
    if form.is_valid():
        for upload in form.cleaned_data["uploads"]:
            data = upload.read(MAX_UPLOAD + 1)
            reports.append(
                import_character(request.user, upload.name, data, form.cleaned_data["campaign"], form.kind())
            )
    came_in = sum(not report.refusal for report in reports)
    return render(request, "characters/import.html", {"form": form, "reports": reports, "came_in": came_in})
