"""Ways to use Quick Start and the library as their pages do, shared by the web tests."""

from django.urls import reverse

from builder.models import Character, ItemWorkbench
from builder.queries.libraries import item_in
from tests.cast import Editor
from tests.desk import form_on


def begin(client, campaign=None, **values):
    response = client.post(reverse("quick-start"), {"campaign": campaign.pk if campaign else "", **values})
    assert response.status_code == 302
    return Editor(client, Character.objects.latest("pk"))


def choose(editor, *items):
    for item in items:
        response = editor.do("choose", showing="step=finish", item=item)
    return response


def pick_of(editor, item):
    return next(pick for pick in editor.sheet.profile.picks if pick.item == item)


def row_named(editor, name):
    return next(row for row in editor.sheet.rows() if row.title == name)


class Librarian:
    """Sends what the library's pages send."""

    def __init__(self, client, campaign):
        self.client, self.campaign = client, campaign

    def url(self, name, ref=""):
        return reverse(name, args=[self.campaign.pk, *([self.campaign.library.get(ref=ref).pk] if ref else [])])

    def page(self, **query):
        return self.client.get(self.url("library"), query)

    def post(self, name, ref="", /, **values):
        return self.client.post(self.url(name, ref), values, follow=True)

    def change(self, ref, **values):
        filled = form_on(self.client.get(self.url("library-item", ref)), self.url("library-item", ref))
        chosen = {"kind": self.items[ref].kind, "picture": self.items[ref].picture}
        return self.post("library-item", ref, **filled | chosen | values)

    def open(self, ref):
        self.change(ref, build="")
        return Editor(self.client, ItemWorkbench.objects.get(item__ref=ref, item__campaign=self.campaign))

    @property
    def items(self):
        """But for the Bestiary's."""
        rows = self.campaign.library.filter(removed=False)
        return {row.ref: item for row in rows if not (item := item_in(row)).creature}
