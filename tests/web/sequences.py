"""What the state machines share: a player with two windows, a GM, and how long to search.

The searches are short and seeded. For a long random one, set NAROSIA_SEQUENCES to the number of sequences to try.
"""

import os
import re

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from tests.cast import Editor, text_of
from tests.desk import Desk

WINDOWS = st.sampled_from([0, 1])
ANY = st.integers(0, 59)


def one_of(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


class Window(Editor):
    """An editor that knows only what its page last showed."""

    def reload(self):
        self.show(self.page())

    def show(self, response):
        self.build = self.status.draft.build
        self.buttons = dict(re.findall(r'id="(undo|redo)"[^>]* data-entry="([^"]*)"', response.content.decode()))

    def offered(self, action):
        return self.buttons[action]

    def send(self, action, **values):
        """Whether it was accepted. After a refusal the player reloads."""
        response = self.post(action, **values)
        assert response.status_code in (200, 409, 422), text_of(response)
        accepted = response.status_code == 200
        self.show(response if accepted else self.page())
        return accepted


class Session(RuleBasedStateMachine):
    def __init__(self, editor, gm_client):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.editor, self.campaign = editor, editor.character.campaign
        self.desk = Desk(gm_client, editor.character)
        self.windows = [Window(editor.client, editor.character) for _ in range(2)]
        for window in self.windows:
            window.reload()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def build(self):
        return self.editor.status.draft.build


def search(machine, *, sequences, steps):
    asked = int(os.environ.get("NAROSIA_SEQUENCES", 0))
    chosen = settings(
        max_examples=asked or sequences,
        stateful_step_count=steps,
        derandomize=not asked,
        database=None,
        deadline=None,
        # Shrinking replays whole sequences of requests, which takes minutes.
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=chosen)
