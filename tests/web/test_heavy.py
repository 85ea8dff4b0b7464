"""Heavy work takes turns. Jobs are held by events, so nothing here depends on how long it takes."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections
from django.test import Client
from django.urls import reverse

from builder.models import Character
from builder.operations.locks import locked_for_heavy_work
from builder.queries.previews import previews, read_pasted
from builder.views.heavy import Job, QueueFullError, queue
from narosia_site.starting import THREADS
from rules.build import Ability
from tests.busy import full_queue, holding, until
from tests.cast import text_of

HTMX = {"HX-Request": "true"}
LONG = "Stealth" + "\n" * 5000


@pytest.fixture
def hold():
    with holding() as hold:
        yield hold


@pytest.fixture
def window(editor, transactional_db):
    """Posts from another window of the player's browser, and returns once that request is in the queue."""

    def send(url, form, **options):
        client = Client()
        client.cookies = deepcopy(editor.client.cookies)
        try:
            return client.post(url, form, **options)
        finally:
            connection.close()

    def post(url, form, **options):
        def jobs():
            return set(queue.find(editor.character.owner_id, form["ticket"]))

        before, answer = jobs(), threads.submit(send, url, form, **options)
        until(lambda: jobs() - before)
        return answer

    with ThreadPoolExecutor(4) as threads:
        yield post


def has_room_for(account):
    """The job is superseded from the start, so it leaves at once."""
    job = Job(account)
    job.progress.superseded = True
    with pytest.raises(Exception) as raised, queue.turn(job):  # noqa: PT011
        pass
    return raised.type is not QueueFullError


def upload(name):
    return SimpleUploadedFile(f"{name}.txt", b"Stealth")


def test_an_accounts_jobs_run_in_order_and_hold_up_no_other_account(hold):
    first, second, third, other = hold(1), hold(1), hold(1), hold(2)
    assert first.begins()
    assert other.begins()
    assert not second.job.started
    first.end()
    assert second.begins()
    assert not third.job.started


def test_a_third_account_goes_before_anothers_second_job(hold):
    first, again, _, third = hold(1), hold(1), hold(2), hold(3)
    assert first.begins()
    assert not third.job.started
    first.end()
    assert third.begins()
    assert not again.job.started


def test_one_large_job_runs_at_a_time_and_a_small_one_passes_those_that_wait(hold):
    first, second, small = hold(1, is_large=True), hold(2, is_large=True), hold(3)
    assert small.begins()
    assert small.end() == "done"
    assert not second.job.started
    first.end()
    assert second.begins()


def test_waiting_leaves_threads_free_and_one_account_cannot_fill_the_queue(hold):
    jobs = {}
    for account in range(1, THREADS + 1):
        while has_room_for(account):
            hold(account)
            jobs[account] = jobs.get(account, 0) + 1
    assert jobs == {1: 4, 2: 1, 3: 1}
    assert sum(jobs.values()) < THREADS


def test_only_the_same_pages_previews_are_superseded(hold):
    running, waiting = hold(1, "7", is_preview=True), hold(1, "7", is_preview=True)
    kept = [hold(1, "7"), hold(1, "8", is_preview=True), hold(2, "7", is_preview=True)]
    assert running.begins()
    queue.supersede(1, "7")
    until(lambda: waiting.outcome)
    assert (running.end(), waiting.outcome) == ("stopped", "never begun")
    assert [each.end() for each in kept] == ["done"] * 3


def test_a_job_that_fails_leaves_nothing_behind(hold):
    interval = sys.getswitchinterval()
    with pytest.raises(ZeroDivisionError), queue.turn(Job(1, "7")):
        1 / 0  # noqa: B018
    assert sys.getswitchinterval() == interval
    assert hold(1).begins()


def test_progress_is_told_to_its_own_account_alone(hold, signed_in, player, stranger):
    assert hold(player.pk, "7").begins()
    hold(player.pk, "8")

    def told(user, ticket):
        return signed_in(user).get(reverse("progress"), {"ticket": ticket}).content.decode()

    assert [told(player, "7"), told(player, "8")] == ["Reading file 1 of 2", "Waiting its turn"]
    assert [told(player, "9"), told(stranger, "7")] == ["", ""]


def test_a_newer_preview_replaces_its_pages_older_one_but_no_add_and_no_other_window(window, hold, editor, player):
    url, busy = reverse("paste", args=[editor.character.pk]), hold(player.pk)
    older = window(url, {"text": LONG, "ticket": "7"}, headers=HTMX)
    added = window(url, {"text": f"Riding\n{LONG}", "ticket": "7", "add": "1"})
    assert older.result().status_code == 429
    other = window(url, {"text": f"Tracking\n{LONG}", "ticket": "8"}, headers=HTMX)
    newer = window(url, {"text": f"Climbing\n{LONG}", "ticket": "7"}, headers=HTMX)
    busy.end()
    assert added.result().status_code == 302
    assert "Tracking" in text_of(other.result())
    assert "Climbing" in text_of(newer.result())
    assert editor.sheet.points.spent == 6


def test_two_windows_imports_both_keep_their_reports_and_one_sent_twice_comes_in_once(window, hold, editor, player):
    busy = hold(player.pk)
    answers = [
        window(reverse("import"), {"uploads": upload(name), "token": token, "ticket": ticket})
        for name, token, ticket in (("Ash", "a", "7"), ("Birch", "b", "8"), ("Ash", "a", "7"))
    ]
    busy.end()
    for name, answer in zip(("Ash", "Birch", "Ash"), [each.result() for each in answers], strict=True):
        assert f"{name}.txt came in" in text_of(editor.client.get(answer["Location"]))
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Ash", "Birch", "Wren"]


def test_a_short_paste_and_an_edit_wait_for_nothing(editor):
    with full_queue():
        editor.write("Stealth")
        editor.set_values(STR=11)
    assert editor.sheet.points.spent == 4


def test_deleting_a_campaign_waits_its_turn(signed_in, gm, campaign):
    with full_queue():
        assert signed_in(gm).post(reverse("delete-campaign", args=[campaign.pk])).status_code == 429


def test_with_no_room_nothing_is_done_and_the_browser_is_told_to_send_it_again(editor):
    url, form = reverse("paste", args=[editor.character.pk]), {"text": LONG, "add": "1"}
    with full_queue():
        watched = editor.client.post(url, form | {"ticket": "7"})
        assert (watched.status_code, watched.cookies["heavy-7"].value) == (204, "again")
        plain = editor.client.post(url, form)
        assert plain.status_code == 429
        assert "data-posted" not in plain.content.decode()  # which would make the browser forget the form
        assert editor.client.get(reverse("download-data"))["Refresh"] == "2"
    assert editor.sheet.points.spent == 0


def test_a_long_preview_shows_the_first_and_the_doubtful_and_all_are_added(editor):
    url = reverse("paste", args=[editor.character.pk])
    text = "".join(f"KS: Book {number} of Herbs\n" for number in range(203)) + "Late: Blast 8d6 (45 Active Points)"
    preview = editor.client.post(url, {"text": text}, headers=HTMX)
    assert "3 more are not shown" in text_of(preview)
    assert "The text says 45 Active Points" in text_of(preview)
    marks = [box.mark for _, box in preview.context["previews"]]
    editor.client.post(url, {"text": text, "add": "1", "shown": " ".join(marks), "take": marks[1:]})
    assert len(editor.sheet.part("skills").rows) == 202


def test_a_long_preview_is_not_kept_in_memory(editor):
    text = "".join(f"Unkept {number}: Blast 2d6\n" for number in range(30))
    draft = editor.status.draft
    assert len(previews(read_pasted(text, draft), draft)) == 30
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Ability and each.name.startswith("Unkept")]


def test_the_partys_sheets_wait_for_a_large_paste(hold, signed_in, gm, character, transactional_db):
    def printed():
        try:
            return client.get(reverse("party-pdf", args=[character.campaign_id]), {"ticket": "7"})
        finally:
            connection.close()

    client, paste = signed_in(gm), hold(-1, is_large=True)
    assert paste.begins()
    with ThreadPoolExecutor(1) as threads:
        answer = threads.submit(printed)
        until(lambda: answer.done() or queue.find(gm.pk, "7"))
        waiting = [job.is_large and not job.started for job in queue.find(gm.pk, "7")]
        paste.end()
    assert waiting == [True]
    assert answer.result().content.startswith(b"%PDF")


@pytest.fixture
def other_server(transactional_db):
    """Runs a query on a connection of its own, and gives the one value of its answer."""
    if connection.vendor != "postgresql":
        pytest.skip("Several servers need PostgreSQL")
    other = connections.create_connection("default")
    yield lambda sql, *values: other.cursor().execute(sql, values).fetchone()[0]
    other.close()


def test_a_job_on_another_server_turns_away_only_its_own_accounts(other_server, signed_in, editor, player, gm):
    url, form = reverse("paste", args=[editor.character.pk]), {"text": LONG, "add": "1"}
    assert other_server("SELECT pg_try_advisory_lock(%s)", player.pk)
    assert editor.client.post(url, form).status_code == 429
    assert editor.sheet.points.spent == 0
    assert signed_in(gm).get(reverse("download-data")).status_code == 200
    assert other_server("SELECT pg_advisory_unlock(%s)", player.pk)
    assert editor.client.post(url, form).status_code == 302
    assert other_server("SELECT pg_try_advisory_lock(%s)", player.pk)


def test_a_job_that_fails_or_loses_its_connection_frees_its_account(other_server):
    with pytest.raises(ZeroDivisionError), locked_for_heavy_work(1):
        1 / other_server("SELECT pg_try_advisory_lock(1)")
    assert other_server("SELECT pg_try_advisory_lock(1)")
    with locked_for_heavy_work(2):
        other_server("SELECT pg_terminate_backend(%s, 30000)", connection.connection.info.backend_pid)
    with locked_for_heavy_work(2):
        assert not other_server("SELECT pg_try_advisory_lock(2)")
