"""Ways to act as a GM does, shared by the web tests."""

import re
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Campaign, Character
from builder.transfer.importing import import_files
from tests.cast import Editor


class _Form(HTMLParser):
    """What a browser would send for one form, left as the page filled it in."""

    def __init__(self, html, action):
        super().__init__()
        self.action, self.inside, self.area, self.values = action, False, None, {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.inside = given.get("action") == self.action and not self.values
        elif self.inside and tag == "textarea":
            self.area = given["name"]
            self.values[self.area] = ""
        elif self.inside and tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")

    def handle_data(self, data):
        if self.area:
            self.values[self.area] += data

    def handle_endtag(self, tag):
        self.area = None
        self.inside = self.inside and tag != "form"


def form_on(response, action):
    """The first form on the page with this action."""
    values = _Form(response.content.decode(), action).values
    assert values, f"The page has no form for {action}"
    return values


class Desk:
    """Sends what the pages about one character send."""

    def __init__(self, client, character):
        self.client, self.character = client, character

    def url(self, name, *args):
        return reverse(name, args=[self.character.pk, *args])

    def get(self, name, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, *args, **values):
        return self.client.post(self.url(name, *args), values, follow=True)

    def approve(self, number, page=None, **values):
        """From `page`, which may have been opened some time ago."""
        return self.post("approve", number, **form_on(page or self.get("review"), self.url("return", number)) | values)

    def waive(self, why, page=None):
        """The first open finding."""
        return self.post("waive", **form_on(page or self.get("review"), self.url("waive")) | {"why": why})

    def award(self, points, reason="A good session", **values):
        return self.post("award", points=points, reason=reason, **values)

    def grant(self, text, **values):
        """Returns the id of the granted ability."""
        self.post("grant", text=text, reason="A boon", **values)
        return self.character.ledger.latest("pk").ability.id


def rules_of(campaign):
    """As they are stored now."""
    return Campaign.objects.get(pk=campaign.pk).rules


def hidden(response):
    """The fields in which a house rule's form says which rules it began from, and which preview it showed."""
    return dict(re.findall(r'name="(based_on|shown)" value="([^"]*)"', response.content.decode()))


def save_rules(client, campaign, *, confirm=True, **changes):
    """A value of None clears a checkbox. `extra_0_name` stands for the formset's field `extra-0-name`."""
    changes = {re.sub(r"^extra_(\d+)_", r"extra-\1-", name): value for name, value in changes.items()}
    url = reverse("campaign-rules", args=[campaign.pk])
    values = form_on(client.get(url), url) | changes
    response = client.post(url, {name: value for name, value in values.items() if value is not None})
    return client.post(url, form_on(response, url)) if confirm and response.status_code == 200 else response


def import_into(client, campaign, data, name="hero.json", **values):
    client.post(reverse("import"), {"uploads": [SimpleUploadedFile(name, data)], "campaign": campaign.pk, **values})
    return Editor(client, Character.objects.latest("pk"))


def import_character(owner, filename, data, campaign=None):
    (report,) = import_files(owner, [(filename, data)], campaign)
    return report
