"""The real server at the usual size and at ten times it: lists, files, a full room and stalled uploads.

It reads the server's CPU time and memory from /proc, so it runs on Linux. Name parts to run only those.
"""

import gzip
import json
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.server import connect, fill_the_store, memory, p95, peg, timed
from cribbage_assist import count_hand
from cribbage_assist.cards import DECK, notation
from cribbage_assist.ids import new_id
from tests.server import Server
from tests.web.player import PARTIAL

USUAL_GAMES, USUAL_TABLES, USUAL_STALLS = 500, 20, 60
SECONDS = 60
SECONDS_TO_ARRIVE = 10
SECONDS_BETWEEN_PEGS = 10


@contextmanager
def running(folder):
    server = Server(folder, "--games-per-minute", "10000")
    try:
        time.sleep(2)  # It loads the photo reader as it starts.
        yield server
    finally:
        server.kill()


def cpu_seconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def play_deals(phone, dice, deals):
    """A game of small pegs and counts, a third of them with their cards, until it ends or the deals do."""
    game = phone.start_game()
    for deal in range(deals):
        *cards, starter = dice.sample(DECK, 13)
        for _ in range(5):
            phone.post(
                f"{game}/pegs", side=dice.randrange(2), points=dice.choice([1, 1, 2]), request_id=new_id()
            )
        for turn in range(3):
            side, hand, crib = (deal + (turn == 0)) % 2, cards[4 * turn : 4 * turn + 4], turn == 2
            route, said = "counts", {"hand": notation(hand), "starter": starter, "crib": int(crib)}
            if dice.random() < 2 / 3:
                points = count_hand(hand, starter, crib=crib).total
                route, said = "pegs", {"points": points, "kind": "crib" if crib else "hand"}
            phone.post(f"{game}/{route}", side=side, request_id=new_id(), **said)
    return game


def beside_a_table(server, what, request):
    """Times a request, and the pegs that another table makes ten times a second meanwhile."""
    phone, pegs = connect(server), []
    with ThreadPoolExecutor(1) as other:
        work = other.submit(lambda: (time.perf_counter(), request(), time.perf_counter()))
        while not work.done():
            if len(pegs) % 50 == 0:
                game = phone.start_game()
            pegs.append(peg(phone, game)[0])  # This asserts that it was not refused.
            time.sleep(0.1)
    began, reply, ended = work.result()
    print(f"  {what}: {reply.status} in {ended - began:.1f} s; {memory(server)}")
    print(
        f"    {len(pegs)} pegs meanwhile, none refused: median {median(pegs):.0f} ms, most {max(pegs):.0f} ms"
    )
    return reply


def stored(folder, times):
    games, dice = USUAL_GAMES * times, random.Random(1)
    with running(folder / "first") as server:
        phone = server.connect()
        played = [play_deals(phone, dice, 14) for _ in range(20)]
        entries = median(phone.record(game)["version"] for game in played)
        fill_the_store(server, played, games)
        cookie = phone.headers["Cookie"]
    print(f"{games:,} games of about {entries:.0f} entries")
    with closing(sqlite3.connect(folder / "first" / "cribbage.sqlite3")) as db, db:
        db.execute("DELETE FROM summaries")
    began = time.perf_counter()
    Server(folder / "first").kill()
    print(f"  A start with no summaries, as after an upgrade: {time.perf_counter() - began:.0f} s")
    with running(folder / "first") as server:
        phone = server.connect(Cookie=cookie)
        for page in ("/records", "/records", "/", "/", "/history"):
            before = cpu_seconds(server)
            took, _ = timed(phone.get, page)
            print(f"  {page} after a start: {took:.0f} ms, {cpu_seconds(server) - before:.2f} s of CPU")
        download = beside_a_table(server, "Download", lambda: phone.get("/data/games.json")).body
        beside_a_table(server, "The log as CSV", lambda: phone.get("/data/log.csv"))
    with running(folder / "second") as server:
        phone = server.connect()
        for again, loaded in (("", games), (" again", 0)):
            reply = beside_a_table(
                server, f"Loading its {len(download) / 1e6:.0f} MB{again}", lambda: phone.load(download)
            )
            assert f"Loaded {loaded:,} games".encode() in reply.body
        assert phone.get("/data/games.json").body == download


def tallies(folder, times):
    listed = [{"names": [f"A{n}", "Bob"], "wins": [n + 1, 1], "written": n} for n in range(800 * times)]
    file = json.dumps({"format": "cribbage-assist", "version": 3, "notebooks": listed}).encode()
    with running(folder) as server:
        took, reply = timed(server.connect().load, file)
        assert f"{len(listed):,} notebooks".encode() in reply.body
        print(f"Loading {len(listed):,} tallies: {took / 1000:.2f} s")


def junk(folder, times):
    head, many = b'{"format": "cribbage-assist", "version": 2, "games": ', 1_633_000 * times
    print(f"Files of {many * 3 / 1e6:.0f} MB that are no download")
    with running(folder) as server:
        for what, file in (
            ("[{},{},…]", b"[" + b"{}," * many + b"{}]"),
            ("The same, as its games", head + b"[" + b"{}," * many + b"{}]}"),
            ("The same, as one game's entries", head + b'[{"entries": [' + b"{}," * many + b"{}]}]}"),
            ("Lists within lists", head + b'[{"entries": [' + b"[[[[[[[[]]]]]]]]," * (many // 6) + b"{}]}]}"),
        ):
            beside_a_table(server, what, lambda file=file: server.connect().load(file))


def play(server, game, side, begins):
    """One phone, polling each second and pegging now and then. It is timed once all have arrived."""
    phone, dice = connect(server), random.Random(f"{game}{side}")
    seen, polls, pegs = "", [], []
    due = begins - dice.uniform(1, SECONDS_TO_ARRIVE)
    while due < begins + SECONDS:
        time.sleep(max(0, due - time.monotonic()))
        is_peg = due > begins and dice.random() < 1 / (2 * SECONDS_BETWEEN_PEGS)
        took, reply = peg(phone, game, side, 1) if is_peg else timed(phone.get, f"{game}?{seen}", PARTIAL)
        if due > begins:
            (pegs if is_peg else polls).append(took)
        if reply.status == 200:
            found = re.search(
                r'data-version="(\d+)" data-stamp="([^"]+)"', gzip.decompress(reply.body).decode()
            )
            seen = f"version={found[1]}&stamp={found[2]}"
        due += 1
    return polls, pegs


def room(folder, times):
    with running(folder) as server:
        organiser, dice = server.connect(), random.Random(2)
        games = [play_deals(organiser, dice, dice.randrange(7)) for _ in range(USUAL_TABLES * times)]
        games = [
            game if max(organiser.record(game)["scores"]) < 105 else organiser.start_game() for game in games
        ]

        def points():
            phone = server.connect()
            return sum(sum(phone.record(game)["scores"]) for game in games)

        seats, before = [(game, side) for game in games for side in (0, 1)], points()
        begins = time.monotonic() + SECONDS_TO_ARRIVE
        with ThreadPoolExecutor(len(seats)) as phones:
            playing = phones.map(lambda seat: play(server, *seat, begins), seats)
            time.sleep(begins - time.monotonic())
            cpu = cpu_seconds(server)
            played = list(playing)
        busy = (cpu_seconds(server) - cpu) / SECONDS
        polls, pegs = ([took for phone in played for took in phone[kind]] for kind in (0, 1))
        lost = len(pegs) - (points() - before)
        print(f"{len(games)} tables for {SECONDS} s: {len(polls):,} polls, {len(pegs):,} pegs, {lost} lost")
        print(f"  95th percentile: polls {p95(polls):.0f} ms, pegs {p95(pegs):.0f} ms; {busy:.0%} of a core")
        print(f"  {memory(server)}")


def stalls(folder, times):
    with running(folder) as server, ExitStack() as stalled:
        game, began = server.connect().start_game(), time.monotonic()
        uploads = [stalled.enter_context(server.stall(sent=500_000)) for _ in range(USUAL_STALLS * times)]
        took, _ = peg(connect(server), game)
        uploads[-1].settimeout(120)
        uploads[-1].recv(1)
        print(f"{len(uploads)} stalled uploads: a peg in {took:.0f} ms; {memory(server)}")
        print(f"  The last was dropped after {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    for part in (stored, tallies, junk, room, stalls):
        sizes = (1, 20) if part is room else (1, 10)
        for times in sizes if part.__name__ in sys.argv[1:] or not sys.argv[1:] else ():
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder), times)
