from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.inclusion_tag("pager.html", takes_context=True)
def pager(
    context: template.Context, page: "Page[Any]", name: str = "page", *, path: str = "", by_date: bool = False
) -> dict[str, Any]:
    """Links to the pages on either side, which keep the rest of the query.

    `name` is the page number's name in the query. Any other than `page` is also the id of the list to scroll to.
    `path` is for a page that also answers a refused form, at the form's address.
    """

    def address(number: int) -> str:
        query = context["request"].GET.copy()
        query[name] = number
        return f"{path}?{query.urlencode()}" + ("" if name == "page" else f"#{name}")

    return {
        "page": page,
        "previous": address(page.number - 1) if page.has_previous() else "",
        "next": address(page.number + 1) if page.has_next() else "",
        "by_date": by_date,
    }
