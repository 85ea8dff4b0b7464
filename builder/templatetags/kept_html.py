"""Includes whose HTML is kept. Each template sees only the frozen values that it is given, so none can go stale."""

from collections.abc import Hashable, Iterable
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString

from rules.core.memo import remembered

register = template.Library()
_KEPT_CHARACTERS_OF_HTML = 400_000


def fragment_named(name: str) -> template.Template:
    return template.Engine.get_default().get_template(name)


def render(fragment: template.Template, **context: object) -> SafeString:
    return fragment.render(template.Context(context, use_l10n=False))


_rendered = cached(LRUCache(_KEPT_CHARACTERS_OF_HTML, getsizeof=len), lock=Lock())(render)


@register.simple_tag
def kept(name: str, **context: Hashable) -> SafeString:
    """For small values, which are looked up by what they hold."""
    return _rendered(fragment_named(name), **context)


@remembered
def _kept_on(row: object) -> dict[template.Template, tuple[object, SafeString]]:
    """By the template, with the context that it was last given."""
    return {}


@register.simple_tag
def each_kept(name: str, rows: Iterable[Hashable], **context: Hashable) -> SafeString:
    """`kept` for each `row` of a Sheet. One is the same object until it changes, which spares looking it up again."""
    fragment, parts = fragment_named(name), []
    for row in rows:
        known = _kept_on(row)
        if fragment not in known or known[fragment][0] != context:
            known[fragment] = context, _rendered(fragment, row=row, **context)
        parts.append(known[fragment][1])
    return SafeString("".join(parts))
