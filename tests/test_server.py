"""Faults, with the real server and its real database file."""

import http.client
import itertools
import json
import os
import random
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest

from cribbage_assist.store.database import Database
from tests.server import APP


def failure(data_dir, *flags):
    run = subprocess.run(
        [*APP, "--data-dir", str(data_dir), "--port", "0", *flags], capture_output=True, text=True, timeout=30
    )
    assert run.returncode == 1 and "Traceback" not in run.stderr
    return run.stderr


def test_an_acknowledged_peg_survives_a_kill_at_any_moment(start_server):
    dice, acknowledged, game = random.Random(5), set(), None
    for life in range(6):
        server = start_server()
        phone = server.connect()
        game = game or phone.start_game()
        kept = [entry["request_id"] for entry in phone.record(game)["log"]]
        assert acknowledged <= set(kept) and len(kept) == len(set(kept))
        killer = threading.Timer(dice.uniform(0.05, 0.25), server.process.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            for tap in range(500):
                if phone.post(f"{game}/pegs", side=0, points=0, request_id=f"{life}.{tap}").status == 303:
                    acknowledged.add(f"{life}.{tap}")
        killer.join()
    assert len(acknowledged) > 10


def test_pegs_sent_at_once_all_count_exactly_once(start_server):
    server = start_server()
    game = server.connect().start_game()

    def peg(tap):
        return server.connect().post(f"{game}/pegs", side=tap % 2, points=1, request_id=tap % 40).status

    with ThreadPoolExecutor(8) as phones:
        assert set(phones.map(peg, range(80))) == {303}
    assert server.connect().record(game)["scores"] == [20, 20]


def limited(what, soft, hard=None):
    resource = pytest.importorskip("resource", reason="needs limits on a process")
    return lambda: resource.setrlimit(getattr(resource, what), (soft, hard or soft))


def test_a_commit_waits_for_the_disk(tmp_path):
    with Database(tmp_path).transaction(write=True) as db:
        settings = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
    assert settings == [3, 1]  # SQLite's documentation numbers EXTRA as 3.


@pytest.mark.parametrize("most_files", [256, 1500])
def test_stalled_uploads_past_every_limit_hold_up_no_peg(start_server, most_files):
    server = start_server(preexec_fn=limited("RLIMIT_NOFILE", 256, most_files))
    game = server.connect().start_game()
    with ExitStack() as stalled:
        for _ in range(600):
            stalled.enter_context(server.stall(sent=70_000))
        assert server.connect().post(f"{game}/pegs", side=0, points=2).status == 303
        assert server.connect().record(game)["scores"] == [2, 0]


def test_no_room_for_an_upload_or_a_download_gets_a_sentence(start_server):
    server = start_server(preexec_fn=limited("RLIMIT_FSIZE", 1024 * 1024))
    phone = server.connect()
    game = phone.start_game()
    for reply in (phone.upload(bytes(5_000_000)), phone.load(bytes(5_000_000))):
        assert (reply.status, b"no room for temporary files" in reply.body) == (503, True)
    assert phone.post(f"{game}/pegs", side=0, points=2).status == 303
    server.kill()

    roomy = start_server().connect(Cookie=phone.headers["Cookie"])
    download = json.loads(roomy.get("/data/games.json").body)
    (saved,) = download["games"]
    pegs = [saved["entries"][0] | {"number": number, "phone": "x" * 200} for number in range(1, 3000)]
    roomy.load(json.dumps(download | {"games": [saved | {"id": "a" * 22, "entries": pegs}]}).encode())
    cramped = start_server(preexec_fn=limited("RLIMIT_FSIZE", 1024 * 1024))
    reply = cramped.connect(Cookie=phone.headers["Cookie"]).get("/data/games.json")
    assert (reply.status, b"no room for temporary files" in reply.body) == (503, True)


def test_a_full_disk_gets_a_sentence_and_loses_nothing(start_server):
    server = start_server(preexec_fn=limited("RLIMIT_FSIZE", 100 * 1024))
    phone = server.connect()
    game = phone.start_game()
    replies = (phone.post(f"{game}/pegs", side=0, points=0, request_id=f"{tap:064}") for tap in range(1000))
    saved = len(list(itertools.takewhile(lambda reply: reply.status == 303, replies)))
    refused = phone.post(f"{game}/pegs", side=0, points=0, request_id="x" * 64)
    assert (refused.status, b"disk is full" in refused.body) == (503, True)
    assert phone.get(game).status == 200
    server.kill()
    assert len(start_server().connect().record(game)["log"]) == saved


def test_a_locked_database_gets_a_sentence_and_then_works_again(start_server):
    server = start_server()
    phone = server.connect()
    game = phone.start_game()
    with closing(sqlite3.connect(server.data_dir / "cribbage.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        refused = phone.post(f"{game}/pegs", side=0, points=2, request_id="a")
    assert (refused.status, b"locked" in refused.body) == (503, True)
    assert phone.post(f"{game}/pegs", side=0, points=2, request_id="a").status == 303
    assert phone.record(game)["scores"] == [2, 0]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "names"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (
            lambda path: path.write_bytes(
                path.read_bytes()[:4096] + b"\xff" * 8192 + path.read_bytes()[12288:]
            ),
            "damaged",
        ),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "another program"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(start_server, spoil, names):
    server = start_server()
    server.connect().start_game()
    server.kill()
    spoil(path := server.data_dir / "cribbage.sqlite3")
    before = path.read_bytes()
    said = failure(server.data_dir)
    assert names in said and str(path) in said
    assert path.read_bytes() == before


def test_a_port_in_use_and_a_data_folder_that_is_a_file(start_server, tmp_path):
    server = start_server()
    assert f"Port {server.port} is already in use" in failure(tmp_path, "--port", str(server.port))
    assert "folder cannot be made" in failure(server.data_dir / "cribbage.sqlite3")


def test_lan_prints_an_address_and_a_code_and_shares_that_address(start_server):
    server = start_server("--lan")
    if "No network was found" in server.said:
        pytest.skip("this machine has no network interface but loopback")
    address = server.said.split("scan this or open ")[1].split()[0]
    assert "127.0.0.1" not in address and "█" in server.said
    phone = server.connect()
    game = phone.start_game()
    assert f"{address.removesuffix('/')}{game}".encode() in phone.get(f"{game}/share").body


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_cannot_draw_the_code_gets_the_address_alone(start_server, encoding):
    said = start_server("--lan", env=os.environ | {"PYTHONIOENCODING": encoding}).said
    if "No network was found" in said:
        pytest.skip("this machine has no network interface but loopback")
    assert "Wi-Fi, open http://" in said and "?" not in said


@pytest.mark.parametrize(
    ("flags", "statuses"), [((), [303, 429]), (("--trusted-proxy", "127.0.0.1"), [303, 303])]
)
def test_a_forwarded_address_is_believed_only_from_the_trusted_proxy(start_server, flags, statuses):
    phone = start_server("--games-per-minute", "1", *flags).connect()
    forwarded = [{"X-Forwarded-For": f"192.0.2.1, 192.0.2.{client}"} for client in (7, 8)]
    assert [phone.post("/games", each, name=["a", "b"]).status for each in forwarded] == statuses
