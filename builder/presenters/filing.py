"""A long list of characters or creatures, narrowed by words, a group and a tag, and cut into pages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.paginator import Page, Paginator

from builder.queries.searching import Filed, matching
from rules.build.tags import tidy_tags

T = TypeVar("T")

ON_A_PAGE = 24


@dataclass(frozen=True)
class Facet:
    """A group or a tag, with how many would be listed if it were picked."""

    name: str
    count: int
    picked: bool


@dataclass(frozen=True)
class Listing(Generic[T]):
    query: str
    group: str
    tag: str
    groups: list[Facet]
    tags: list[Facet]
    page: "Page[Filed[T]]"

    @property
    def narrowed(self) -> bool:
        return bool(self.query or self.group or self.tag)


def _facets(names: Iterable[str], picked: str) -> list[Facet]:
    """Two that differ only in case are one."""
    names = [name for name in names if name]
    counts = Counter(name.casefold() for name in names)
    spelt = {name.casefold(): name for name in reversed([*names, picked]) if name}
    return [Facet(name, counts[key], key == picked.casefold()) for key, name in sorted(spelt.items())]


def listing(everything: Iterable[Filed[T]], asked: Mapping[str, object]) -> Listing[T]:
    """`asked` is the query string."""
    query, group, tag = (str(asked.get(name, ""))[:200].strip() for name in ("q", "group", "tag"))
    found = matching(everything, query)
    tagged = [each for each in found if not tag or tag.lower() in tidy_tags(each.tags)]
    shown = [each for each in tagged if not group or each.group.casefold() == group.casefold()]
    return Listing(
        query=query,
        group=group,
        tag=tag,
        groups=_facets((each.group for each in tagged), group),
        tags=_facets((name for each in shown for name in tidy_tags(each.tags)), tag),
        page=Paginator(shown, ON_A_PAGE).get_page(str(asked.get("page", ""))),
    )
