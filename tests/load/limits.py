"""Input past each limit is sent to a server whose memory is capped. It must say why, quickly, and store nothing."""

import json
import re
import struct
import zlib
from pathlib import Path

from tests.load.checking import expect
from tests.load.players import ask
from tests.load.servers import Site, spare_port

MEMORY_CAP, TIME_CAP, MEGABYTE = 512 * 2**20, 3, 2**20


def hdc(powers, before=""):
    return f"{before}<CHARACTER><POWERS>{powers}</POWERS></CHARACTER>".encode()


def blast(inside="", levels=8):
    return f'<POWER XMLID="ENERGYBLAST" ID="1" LEVELS="{levels}">{inside}</POWER>'


def lists(*pairs):
    return "".join(f'<LIST XMLID="GENERIC_OBJECT" ID="{own}" PARENTID="{parent}"/>' for own, parent in pairs)


def native(abilities):
    return b'{"format": "narosia-character", "version": 1, "build": {"abilities": %s}}' % abilities.encode()


def entity_bomb():
    entities = "".join(f'<!ENTITY e{depth + 1} "{f"&e{depth};" * 10}">' for depth in range(9))
    return hdc("&e9;", f'<!DOCTYPE CHARACTER [<!ENTITY e0 "boom">{entities}]>')


def image_bomb(side):
    """A true PNG of one colour, a few kilobytes long."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = zlib.compress(bytes(side // 8 + 1) * side)
    heading = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", heading) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def _files():
    one = {"id": "1", "section": "powers", "key": "blast"}
    yield "11 MB", "a.hdc", bytes(11 * MEGABYTE), "larger than 10 MB"
    yield "2,021 abilities", "a.hdc", hdc(blast() * 2021), "2,000"
    yield "9 MB of abilities", "a.hdc", hdc(blast() * 170_000), "2,000|elements"
    yield "9 MB of abilities in JSON", "a.json", native(json.dumps([one] * 170_000)), "2,000"
    yield "9 deep", "a.hdc", hdc(lists(*((n + 1, n) for n in range(9)))), "8 deep"
    yield "XML a million deep", "a.hdc", hdc("<a>" * 10**6), "nests"
    yield "JSON a million deep", "a.json", native("[" * 10**6), "nests"
    yield "51 modifiers", "a.hdc", hdc(blast('<MODIFIER XMLID="BEAM"/>' * 51)), "50 modifiers"
    yield "100,001 levels", "a.hdc", hdc(blast(levels=100_001)), "100,000"
    yield "65 doublings", "a.hdc", hdc(blast('<MODIFIER XMLID="MEGASCALE" LEVELS="65"/>')), "64"
    yield "entity bomb", "a.hdc", entity_bomb(), "entities"
    yield "cycle of PARENTIDs", "a.hdc", hdc(lists((1, 2), (2, 1))), "cycle"


def _trials(player, port):
    """What was sent, its answer, and what that must say."""
    for what, name, data, says in _files():
        answer = player.upload("/characters/import/", "uploads", name, data)
        expect(answer.status == 302, f"{what} was answered {answer.status}")
        report = player.get(answer.headers["Location"])
        yield what, report._replace(seconds=answer.seconds), f"was not imported: [^.]*({says})"
    for side in (9_000, 30_000):
        answer = player.upload(f"{player.page}edit/portrait/", "portrait", "a.png", image_bomb(side))
        shown = player.headers | {"Cookie": f"{player.headers['Cookie']}; {answer.headers.get('Set-Cookie')}"}
        page = ask(port, f"{player.page}edit/", None, shown)
        yield f"image bomb, {side:,} square", page._replace(seconds=answer.seconds), "million pixels"
    yield "EGO of 100,011", player.set_ego(100_011), "whole number from"
    yield "201 KB pasted", player.edit("add-written", text="Stealth\n" * 25_728), "200 KB"
    yield "2,021 abilities pasted", player.edit("add-written", text="Stealth\n" * 2021), "2,000"
    yield "201 dice", player.post(f"{player.page}play/do/", {"do": "dice", "dice": "201d6"}), "at most 200 dice"
    yield "odds of 41 dice", player.get(f"{player.page}odds/"), "at most 40|up to 40|40 dice"
    yield "1 MB, signed out", ask(port, "/accounts/login/", bytes(MEGABYTE)), "not signed in"
    yield "a stated 1 GB", ask(port, "/characters/import/", b"", {"Content-Length": str(2**30)}), "Too Large"


def refusals(folder):
    site, port, times = Site(folder), spare_port(), {}
    _, player = site.seat(1, [port])
    with site.waitress(port, before=["prlimit", f"--data={MEMORY_CAP}"]) as server:
        player.edit("add-written", text="Blast 41d6")
        before = player.get(f"{player.page}export.json").body
        for what, answer, says in _trials(player, port):
            expect(re.search(says, answer.text), f"{what} was answered {answer.status}: {answer.text[:400]}")
            expect(answer.seconds < TIME_CAP, f"{what} took {answer.seconds:.1f} s")
            times[what] = answer.seconds
        expect(player.get(f"{player.page}export.json").body == before, "the character has changed")
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) // 1024
    expect(site.python("from builder.models import Character; print(Character.objects.count())") == 1, "one came in")
    site.expect_a_quiet_log()
    slowest = max(times, key=times.get)
    return f"{len(times)} refused; the slowest was {slowest}, in {times[slowest]:.2f} s; peak memory {peak} MB"
