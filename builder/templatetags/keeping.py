"""Includes whose HTML is kept. Each template sees only the frozen values that it is given, so none can go stale."""

from collections.abc import Hashable, Iterable
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString

from rules.core.memo import remembered

register = template.Library()
_KEPT_CHARACTERS_OF_HTML = 1_000_000


def _fragment(name: str) -> template.Template:
    return template.Engine.get_default().get_template(name)


def _render(fragment: template.Template, context: dict[str, object]) -> SafeString:
    return fragment.render(template.Context(context, use_l10n=False))


@cached(LRUCache(_KEPT_CHARACTERS_OF_HTML, getsizeof=len), lock=Lock())
def _rendered(fragment: template.Template, **context: Hashable) -> SafeString:
    return _render(fragment, dict(context))


@register.simple_tag
def kept(name: str, **context: Hashable) -> SafeString:
    """For small values, which are looked up by what they hold."""
    return _rendered(_fragment(name), **context)


@remembered
def _html_of(row: object) -> dict[template.Template, tuple[object, SafeString]]:
    """By the template, with the context that it was last given."""
    return {}


@register.simple_tag
def each_kept(name: str, called: str, rows: Iterable[object], **context: Hashable) -> SafeString:
    """Once for each of a Sheet's rows. The HTML is kept on the row, which is the same object until it changes."""
    fragment, parts = _fragment(name), []
    for row in rows:
        known = _html_of(row)
        last = known.get(fragment)
        if last is None or last[0] != context:
            last = known[fragment] = context, _render(fragment, {**context, called: row})
        parts.append(last[1])
    return SafeString("".join(parts))
