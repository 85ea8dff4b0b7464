"""Includes whose HTML is kept. Each template sees only the frozen values that it is given, so none can go stale."""

from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString

register = template.Library()
_KEPT_CHARACTERS_OF_HTML = 300_000


def fragment_named(name: str) -> template.Template:
    return template.Engine.get_default().get_template(name)


def render(fragment: template.Template, **context: object) -> SafeString:
    return fragment.render(template.Context(context, use_l10n=False))


_rendered = cached(LRUCache(_KEPT_CHARACTERS_OF_HTML, getsizeof=len), lock=Lock())(render)


@register.simple_tag
def kept(name: str, **context: Hashable) -> SafeString:
    """For small values, which are looked up by what they hold."""
    return _rendered(fragment_named(name), **context)
