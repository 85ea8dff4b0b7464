"""Ways to act as a user does, shared by the web tests."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from django.urls import reverse

from builder.models import Character
from builder.models.workbenches import as_subclass
from builder.queries.approval import approval_status
from rules.build.edits import find

PASSWORD = "salt-road-lantern"


def text_of(response):
    """What a reader of the page sees."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())


class Editor:
    """Sends what the editor's page sends."""

    def __init__(self, client, character):
        self.client, self.character = client, character

    def post(self, action, showing="", **values):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver/?{showing}"}
        if action in ("undo", "redo") and "entry" not in values:
            values["entry"] = self.offered(action)
        return self.client.post(reverse(action, args=[self.character.pk]), values, headers=headers)

    def offered(self, action):
        """The entry that a fresh page's Undo or Redo button names."""
        page = self.page().content.decode()
        found = re.search(rf'id="{action}"[^>]* data-entry="([^"]*)"', page)
        return found[1] if found else ""

    def field(self, ability, name):
        """The page's name for a field such as `modifier.custom.2.value`, which is of the second custom modifier."""
        counted = re.fullmatch(r"((?:modifier|adder)\.[^.]+\.)(\d{1,2})(\..+)", name)
        if not counted:
            return name
        owner = find(self.status.draft.build.abilities, ability)
        kind, key, _ = counted[1].split(".")
        alike = [each for each in getattr(owner, f"{kind}s") if each.key == key]
        return counted[1] + alike[int(counted[2]) - 1].id + counted[3]

    def do(self, action, **values):
        response = self.post(action, **values)
        assert response.status_code == 200, text_of(response)
        return response

    def add(self, key, section="powers", **values):
        address = self.do("add", key=key, section=section, **values)["Editor-Address"]
        return parse_qs(urlsplit(address).query)["open"][0]

    def write(self, text, section=""):
        address = self.do("add-written", text=text, section=section)["Editor-Address"]
        return parse_qs(urlsplit(address).query).get("open", [""])[0]

    def set(self, ability, field, value):
        return self.do("change", ability=ability, field=self.field(ability, field), value=value)

    def modify(self, ability, key, option=""):
        return self.do("add-modifier", ability=ability, key=key, option=option)

    def arrange(self, ability, how):
        return self.do("arrange", ability=ability, how=how)

    def characteristic(self, name):
        return next(row for row in self.sheet.characteristics if row.name == name)

    def try_value(self, name, value, **values):
        ability = self.characteristic(name).id
        return self.post("change", ability=ability, field=f"value.{ability}", value=value, **values)

    def set_values(self, **values):
        for name, value in values.items():
            assert self.try_value(name, value).status_code == 200

    def page(self, **query):
        return self.client.get(reverse("editor", args=[self.character.pk]), query)

    @property
    def status(self):
        return approval_status(as_subclass(Character.objects.get(pk=self.character.pk)))

    @property
    def sheet(self):
        return self.status.sheet

    def row(self, ability):
        return next(row for row in self.sheet.rows() if row.id == ability)
