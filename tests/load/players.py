"""Someone at a browser, who remembers what the server said that it had saved."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from tests.load.checking import expect

CSRF = "c" * 32


class Answer(NamedTuple):
    status: int  # 0 when none came
    body: str
    headers: dict
    seconds: float

    @property
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.body)).split())


def ask(port, path, body=None, headers=None, connection=None):
    connection = connection or HTTPConnection("127.0.0.1", port, timeout=40)
    started = perf_counter()
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        text = response.read().decode(errors="replace")
        return Answer(response.status, text, response.headers, perf_counter() - started)
    except (OSError, HTTPException) as error:
        return Answer(0, str(error), {}, perf_counter() - started)
    finally:
        connection.close()


def all_at_once(action, people):
    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(action, people))


class Player:
    def __init__(self, ports, session, campaign, character=0, ego=""):
        self.ports, self.campaign, self.ego, self.page = cycle(ports), campaign, ego, f"/characters/{character}/"
        self.character = character
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.saved = 0

    def get(self, path):
        return ask(next(self.ports), path, None, self.headers)

    def post(self, path, form, headers=None):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return ask(next(self.ports), path, urlencode(form, doseq=True), self.headers | kind | (headers or {}))

    def upload(self, path, field, name, data):
        opening = f'--edge\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return ask(next(self.ports), path, opening.encode() + data + b"\r\n--edge--\r\n", self.headers | kind)

    def edit(self, action, **form):
        return self.post(f"{self.page}edit/{action}/", form, {"HX-Request": "true"})

    def set_ego(self, value):
        return self.edit("change", ability=self.ego, field=f"value.{self.ego}", value=value)

    def next_edit(self):
        """By turns adds a numbered Skill and raises EGO. As in the editor, one that failed is sent again."""
        number, raising = divmod(self.saved, 2)
        if raising:
            answer = self.set_ego(11 + number)
        else:
            answer = self.edit("add-written", text=f"KS: Tide {number} Lore", token=f"edit-{self.saved}")
        self.saved += answer.status == 200
        return answer

    def expect_every_edit(self, *, or_one_more=False):
        """One more may have been saved by a server that then had no time to say so."""
        answer = self.get(f"{self.page}export.json")
        expect(answer.status == 200, f"an export answered {answer.status}")
        skills = sorted(int(number) for number in re.findall(r"Tide (\d+) Lore", answer.body))
        ego = next(
            each.get("levels", 0) for each in json.loads(answer.body)["build"]["abilities"] if each["id"] == self.ego
        )
        allowed = [(list(range((edits + 1) // 2)), edits // 2) for edits in (self.saved, self.saved + or_one_more)]
        expect((skills, ego) in allowed, f"after {self.saved} edits {self.page} has Skills {skills} and +{ego} EGO")
