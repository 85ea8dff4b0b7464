"""python -m tests.benchmark.remembered lists the share of a request's CPU time that each `@remembered` saves."""

import os
from collections import Counter
from functools import wraps
from time import process_time

import django

from rules.core import memo

RUNS = 4
saved = Counter()
probing = False


def probed(function, remembered=memo.remembered):
    """When the answer is recalled, it is also worked out again, and timed."""
    calls = []

    @wraps(function)
    def counted(*given):
        calls.append(True)
        return function(*given)

    recall = remembered(counted)

    @wraps(function)
    def probe(*given):
        global probing
        calls.clear()
        answer = recall(*given)
        if probing and not calls:
            probing, started = False, process_time()
            function(*given)
            saved[f"{function.__module__}.{function.__qualname__}"] += process_time() - started
            probing = True
        return answer

    return probe


def requests():
    # Only now, so that the rules are imported with the probe in place.
    from django.db import connection
    from django.test import Client

    from builder.models import User
    from builder.operations.campaigns import create_campaign
    from builder.operations.characters import create_character
    from rules.campaign.presets import NAROSIA
    from rules.formats.file import CharacterFile
    from tests.benchmark.characters import build_of
    from tests.cast import Editor
    from tests.guided import begin, choose

    connection.creation.create_test_db(verbosity=0)
    user, client = User.objects.create_user("gm"), Client(HTTP_HOST="localhost")
    client.force_login(user)
    campaign = create_campaign(user, "Benchmark", NAROSIA.rules)
    editor = Editor(client, create_character(user, CharacterFile(build=build_of(100)), campaign))
    editor.do("submit")
    guided = begin(client, campaign)
    choose(guided, "loriya", "rogue", "soldier")
    intelligence, power = editor.characteristic("INT").id, editor.sheet.part("powers").rows[0].id
    opened = f"section=powers&open={power}"
    return {
        "INT": lambda run: editor.set(intelligence, f"value.{intelligence}", 11 + run),
        "Power": lambda run: editor.do("change", showing=opened, ability=power, field="levels", value=3 + run),
        "Cards": lambda run: guided.page(step="further"),
        "Gear": lambda run: guided.page(step="equipment"),
        "Library": lambda run: client.get(f"/campaigns/{campaign.pk}/library/"),
        "Campaign": lambda run: create_campaign(user, "Another", NAROSIA.rules),
    }


def shares_saved(request):
    global probing
    request(0)
    saved.clear()
    started, probing = process_time(), True
    for run in range(1, RUNS + 1):
        request(run)
    probing = False
    own = process_time() - started - saved.total()
    return {name: 100 * seconds / own for name, seconds in saved.items()}


if __name__ == "__main__":
    memo.remembered = probed
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    shares = {name: shares_saved(request) for name, request in requests().items()}
    print(" " * 58, *(f"{name:>8}" for name in shares))
    functions = {function for each in shares.values() for function in each}
    for function in sorted(functions, key=lambda function: max(each.get(function, 0) for each in shares.values())):
        print(f"{function:58}", *(f"{each.get(function, 0):7.1f}%" for each in shares.values()))
