"""The editor's list of abilities. A change alters few lines, so the page says which it has, and those are not sent."""

from collections.abc import Container, Iterable
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString

from builder.presenters.editor import AbilityLine
from builder.templatetags.keeping import fragment_named, render
from rules.build import Ability
from rules.core.memo import remembered

register = template.Library()


@register.simple_tag
def in_runs(lines: Iterable[AbilityLine], opened: Ability | None) -> list[tuple[bool, list[AbilityLine]]]:
    """Those before the open ability's, its own, and those after it, each with whether it is the open one."""
    open_id = opened.id if opened else None
    return [(is_open, list(run)) for is_open, run in groupby(lines, lambda line: line.row.id == open_id)]


class _Drawn(NamedTuple):
    version: str  # a digest of its HTML
    whole: str
    tag_alone: str


@remembered
def _drawn(line: AbilityLine, fragment: template.Template, section: str) -> _Drawn:
    html = render(fragment, line=line, section=section)
    version = blake2b(html.encode(), digest_size=6).hexdigest()
    tag, _, rest = html.partition(">")
    tag = f'{" ".join(tag.split())} data-version="{version}"'
    return _Drawn(version, f"{tag}>{rest}", f"{tag} data-same></li>")


@register.simple_tag
def closed_lines(lines: Iterable[AbilityLine], section: str, on_page: Container[str]) -> SafeString:
    fragment = fragment_named("editor/line.html")
    drawn = (_drawn(line, fragment, section) for line in lines)
    return SafeString("".join(each.tag_alone if each.version in on_page else each.whole for each in drawn))
