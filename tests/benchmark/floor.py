"""The least that an edit could cost: update one row, read the character's rows, render three lines."""

from functools import cache

from django.http import HttpResponse
from django.template import engines
from django.urls import include, path

from builder.models import Ability, Modifier


@cache
def three_lines():
    return engines["django"].from_string("<p>{{ levels }}</p>\n<p>{{ abilities }}</p>\n<p>{{ modifiers }}</p>")


def floor(request, pk):
    levels = int(request.POST["value"])
    Ability.objects.filter(character=pk, ref=request.POST["ability"]).update(levels=levels)
    abilities = list(Ability.objects.filter(character=pk).values())
    modifiers = list(Modifier.objects.filter(ability__character=pk).values())
    return HttpResponse(
        three_lines().render({"levels": levels, "abilities": len(abilities), "modifiers": len(modifiers)})
    )


urlpatterns = [path("floor/<int:pk>/", floor), path("", include("narosia_site.urls"))]
