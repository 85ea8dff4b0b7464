"""A change alters little of the editor. The page sends the digest of each part that it has, and gets back a bare tag.

Each template here is one element with an id.
"""

from collections.abc import Container, Hashable, Iterable
from hashlib import blake2b
from itertools import groupby
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString

from builder.presenters.editor import AbilityLine
from builder.templatetags.kept_html import fragment_named, render
from rules.build import Ability
from rules.core.memo import remembered

register = template.Library()
_KEPT_CHARACTERS_OF_HTML = 300_000


@register.simple_tag
def in_runs(lines: Iterable[AbilityLine], opened: Ability | None) -> list[tuple[bool, list[AbilityLine]]]:
    """Those before the open ability's, its own, and those after it, each with whether it is the open one."""
    open_id = opened.id if opened else None
    return [(is_open, list(run)) for is_open, run in groupby(lines, lambda line: line.row.id == open_id)]


class _Drawn(NamedTuple):
    digest: str
    whole: str
    bare: str

    def for_page(self, digests: Container[str]) -> SafeString:
        return SafeString(self.bare if self.digest in digests else self.whole)


def _drawn(fragment: template.Template, **context: Hashable) -> _Drawn:
    html = render(fragment, **context)
    digest = blake2b(html.encode(), digest_size=6).hexdigest()
    opening, _, rest = html.lstrip().removeprefix("<").partition(">")
    name, attributes = opening.split(maxsplit=1)
    tag = f'<{name} {attributes.strip()} data-digest="{digest}"'
    return _Drawn(digest, f"{tag}>{rest}", f"{tag} data-same></{name}>")


_kept = cached(LRUCache(_KEPT_CHARACTERS_OF_HTML, getsizeof=lambda drawn: len(drawn.whole)), lock=Lock())(_drawn)


@register.simple_tag
def unless_on_page(name: str, digests: Container[str], **context: Hashable) -> SafeString:
    """Otherwise like `kept`."""
    return _kept(fragment_named(name), **context).for_page(digests)


@remembered
def _kept_on(row: object) -> dict[template.Template, tuple[object, _Drawn]]:
    """By the template, with the context that it was last given."""
    return {}


@register.simple_tag
def each_unless_on_page(name: str, rows: Iterable[Hashable], digests: Container[str], **context: Hashable) -> str:
    """For each `row` of a Sheet. One is the same object until it changes, which spares looking it up again."""
    fragment, parts = fragment_named(name), []
    for row in rows:
        known = _kept_on(row)
        if fragment not in known or known[fragment][0] != context:
            known[fragment] = context, _kept(fragment, row=row, **context)
        parts.append(known[fragment][1].for_page(digests))
    return SafeString("".join(parts))


@remembered
def _line(line: AbilityLine, fragment: template.Template, section: str) -> _Drawn:
    return _drawn(fragment, line=line, section=section)


@register.simple_tag
def closed_lines(lines: Iterable[AbilityLine], section: str, digests: Container[str]) -> SafeString:
    fragment = fragment_named("editor/line.html")
    return SafeString("".join(_line(line, fragment, section).for_page(digests) for line in lines))
