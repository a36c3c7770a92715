"""The real server on loopback: what a peg costs as a log and the store grow."""

import re
import sqlite3
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from cribbage_assist.game.events import Entry, Pegged, PegKind
from cribbage_assist.ids import new_id
from cribbage_assist.store import rows
from cribbage_assist.store.database import Database
from tests.server import Server
from tests.vision.scenes import draw_scene
from tests.web.player import PARTIAL


def timed(request, *arguments, **fields):
    start = time.perf_counter()
    response = request(*arguments, **fields)
    assert response.status in (200, 204), response.status
    return (time.perf_counter() - start) * 1000, response


def peg(phone, game, side=0, points=0):
    return timed(phone.post, f"{game}/pegs", PARTIAL, side=side, points=points, request_id=new_id())


def connect(server):
    return server.connect(**{"Accept-Encoding": "gzip"})


def fill_the_store(server, played, games):
    """Copies of these games, until their browser has so many."""
    with closing(sqlite3.connect(server.data_dir / "cribbage.sqlite3")) as db, db:
        (browser,) = db.execute("SELECT browser FROM members").fetchone()
        usual = [rows.fetch(db, rows.key_of(db, game.split("/")[-1])).open() for game in played]
        summaries = [each.summarize() for each in usual]
        for place in range(len(usual), games):
            saved, summary = usual[place % len(usual)].saved, summaries[place % len(usual)]
            own = {"id": new_id(), "match": new_id(), "started": saved.started - 3600 * place}
            entries = tuple(replace(entry, at=entry.at - 3600 * place) for entry in saved.entries)
            key = rows.put(db, replace(saved, entries=entries, **own), replace(summary, **own))
            rows.join(db, browser, key, own["started"])


def game_of(phone, entries):
    game = phone.start_game()
    for entry in range(entries):
        peg(phone, game, entry % 2, int(entry % 5 == 0))
    return game


def one_table(fresh, full):
    """The cases take turns, so that a busy spell on the machine slows them alike."""
    phone, stayer, hoarder = connect(fresh), connect(fresh), connect(full)
    fill_the_store(full, [game_of(hoarder, 90)], 10_000)
    long_game, rounds = game_of(stayer, 900), []
    for _ in range(12):
        new, stored = phone.start_game(), hoarder.start_game()
        for _ in range(10):
            homes = timed(phone.get, "/"), timed(hoarder.get, "/")
            pegs = peg(phone, new, points=2), peg(hoarder, stored, points=2), peg(stayer, long_game)
            rounds.append([took for took, _ in (*homes, *pegs)])
    home, full_home, early, full_early, late = map(median, zip(*rounds, strict=True))
    print(f"Home {home:.1f} ms; a peg {early:.1f} ms ({early / home:.1f} times Home)")
    print(f"A peg with 900 entries in the log: {late:.1f} ms ({late / early:.1f} times an early one)")
    print(f"With 10,000 stored games: Home {full_home:.1f} ms; a peg {full_early:.1f} ms")


def bare_commit(folder):
    """The least that a peg can add to a page: one change, committed as safely as the app commits."""
    database, times = Database(folder), []
    for number in range(120):
        start = time.perf_counter()
        with database.transaction(write=True) as db:
            db.execute(f"PRAGMA application_id = {number + 1}")
        times.append((time.perf_counter() - start) * 1000)
    print(f"A bare commit: {median(times):.1f} ms")


def first_peg(folder):
    """On a game that was stored before the server started, from a phone that already has its board."""
    for is_again in (False, True):
        server = Server(folder)
        try:
            if not is_again:
                game = connect(server).start_game(teams=1, name=["Ann", "Bob", "Cy", "Di"])
            else:
                print(f"The first peg after a start, for teams: {peg(connect(server), game, 0, 2)[0]:.0f} ms")
        finally:
            server.kill()


def long_logs(server):
    """Counts of no points, so that the game never ends: hands in one deal, and whole shows."""
    phone, hand, crib = connect(server), PegKind.HAND, PegKind.CRIB
    shows = [(1, hand), (0, hand), (0, crib), (0, hand), (1, hand), (1, crib)]
    for name, counts in (("hands in one deal", shows[:2]), ("counts in whole shows", shows)):
        games = {size: phone.start_game() for size in (499, 4990)}
        with closing(sqlite3.connect(server.data_dir / "cribbage.sqlite3")) as db, db:
            for size, game in games.items():
                saved = rows.fetch(db, rows.key_of(db, game.split("/")[-1])).open().saved
                log = zip(range(1, size + 1), cycle(counts))
                saved = replace(
                    saved, entries=tuple(Entry(n, Pegged(side, 0, kind)) for n, (side, kind) in log)
                )
                rows.put(db, saved, saved.open().summarize())
        rounds = [[peg(phone, game)[0] for game in games.values()] for _ in range(9)]
        short, long = map(median, zip(*rounds, strict=True))
        print(
            f"A peg after 499 {name}: {short:.0f} ms. After 4,990: {long:.0f} ms ({long / short:.1f} times)"
        )


def while_photos_are_read(server):
    photo, done = draw_scene("4C 5D 6H JS 5S"), threading.Event()
    server.connect().upload(photo)

    def upload():
        phone = server.connect()
        return sum(phone.upload(photo).status == 200 for _ in range(300) if not done.is_set())

    phone = connect(server)
    with ThreadPoolExecutor(4) as cameras:
        uploads = [cameras.submit(upload) for _ in range(4)]
        pegs = [peg(phone, game)[0] for game in [phone.start_game() for _ in range(20)] for _ in range(20)]
        done.set()
    read = sum(each.result() for each in uploads)
    print(f"While four phones send photos ({read} read): a peg {median(pegs):.1f} ms")
    print(f"  95th percentile {p95(pegs):.1f} ms; {memory(server)}")


def p95(times):
    return quantiles(times, n=20)[-1]


def memory(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        return "memory is measured on Linux only"
    peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])
    return f"the server's peak memory is {peak / 1024:.0f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        servers = [Server(Path(folder, name), "--photos-per-minute", "10000") for name in ("fresh", "full")]
        for each in servers:
            running.callback(each.kill)
        one_table(*servers)
        bare_commit(Path(folder, "bare"))
        first_peg(Path(folder, "again"))
        long_logs(servers[0])
        while_photos_are_read(servers[1])
