"""Pictures and emblems. Each stands beside a name, so screen readers pass over it."""

from weakref import WeakKeyDictionary

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from builder.models import Character
from builder.presenters.pictures import STATE_PICTURES
from builder.queries.portraits import portrayed_around
from builder.storage.formats import PROFILE
from rules.library import Item
from rules.library.pictures.choosing import emblem_of, picture_of_ability, picture_of_item
from rules.sheet import Row

register = template.Library()
register.filter("emblem_key", emblem_of)
_PORTRAYED: WeakKeyDictionary[HttpRequest, set[int]] = WeakKeyDictionary()


@register.simple_tag
def sprite() -> str:
    return static("vendor/game-icons.svg")


@register.simple_tag
def picture(key: str, look: str = "picture") -> SafeString:
    """`look` is its class: a `picture` is the size of the text, and an `emblem` is set in a roundel."""
    if not key:
        return SafeString()
    return format_html('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', look, sprite(), key)


@register.simple_tag
def item_picture(item: Item) -> SafeString:
    return picture(picture_of_item(item), "emblem")


@register.simple_tag
def row_picture(row: Row) -> SafeString:
    """Only Powers and equipment have one."""
    ability = row.priced.ability
    if ability.section not in ("powers", "equipment") or row.is_list:
        return SafeString()
    return picture(picture_of_ability(ability, row.priced.catalogue))


@register.simple_tag
def state_picture(state: str) -> SafeString:
    return picture(STATE_PICTURES.get(state, ""))


@register.simple_tag(takes_context=True)
def emblem(context: template.RequestContext, character: Character) -> SafeString:
    """Its portrait, if it has one. Only for a character whose sheet the reader may open."""
    if character.pk in _portrayed(context.request):
        address = reverse("portrait", args=[character.pk], query={"small": 1})
        return format_html('<img class="emblem" src="{}" alt="" loading="lazy">', address)
    return picture(emblem_of(PROFILE.load(character.profile)), "emblem")


def _portrayed(request: HttpRequest) -> set[int]:
    """Asked for once, however many emblems a page has."""
    if request not in _PORTRAYED:
        _PORTRAYED[request] = portrayed_around(request.user) if request.user.is_authenticated else set()
    return _PORTRAYED[request]
