"""A select for a list that grows with a campaign."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html_join

from builder.queries.searching import Filed, matching

MOST_LISTED = 40


class Shortlist(forms.Select):
    """It lists the first few choices of each group, by name, and has a search box if that leaves any out.

    The box asks for the page again, whose view passes its query string as `asked`. An unlisted choice is valid too.
    """

    template_name = "forms/shortlist.html"

    def __init__(
        self, searched: str, asked: Mapping[str, Any] | None = None, *, most: int = MOST_LISTED, address: str = ""
    ) -> None:
        """`searched` names the choices. `address` is for a form that is shown inside another page."""
        super().__init__()
        self.searched, self.asked, self.most, self.address = searched, asked or {}, most, address

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        chosen, query = str(value or ""), self.asked.get("find", "")[:200].strip()
        groups, searchable, matched, unlisted = [], False, 0, 0
        for heading, held in self.choices:
            if isinstance(held, str):  # one outside the groups, such as "Choose…"
                groups.append(("", _options({str(heading): held}, chosen)))
                continue
            names = {str(key): str(label) for key, label in held}
            found = [each.thing for each in matching((Filed(*each, "", (), "") for each in names.items()), query)]
            listed = dict.fromkeys([*found[: self.most], *([chosen] if chosen in names else [])])
            if listed:
                groups.append((heading, _options({key: names[key] for key in listed}, chosen)))
            searchable = searchable or len(names) > self.most
            matched += len(found)
            unlisted += sum(key not in listed for key in found)
        return {
            "widget": {"name": name, "attrs": self.build_attrs(self.attrs, attrs)},
            "groups": groups,
            "searched": self.searched if searchable or query else "",
            "address": self.address,
            "query": query,
            "matched": matched,
            "unlisted": unlisted,
        }


def _options(names: Mapping[str, str], chosen: str) -> str:
    """A parcel's form has a thousand, which a template is slow to write."""
    keys = sorted(names, key=lambda key: names[key].casefold())
    options = ((key, " selected" if key == chosen else "", names[key]) for key in keys)
    return format_html_join("", '<option value="{}"{}>{}</option>', options)
