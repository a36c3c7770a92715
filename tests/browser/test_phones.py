"""Several phones, and a bad signal."""

import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser.host import certify

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_two_phones_and_a_tablet_follow_one_game_into_its_rematch(phones):
    ann, bob, tablet = phones(), phones(), phones(size=(1024, 768))
    ann.start(target=61)
    ann.press("Menu", "Add a phone")
    ann.sees("Watch only")
    play, watch = (box.input_value() for box in ann.page.locator(".copy input").all())
    ann.press("Back to the game")
    bob.page.goto(play)
    tablet.page.goto(watch)

    bob.count(1, "hand")
    ann.peg(0, 4)
    for phone in (bob, tablet):
        phone.shows(4, 0)
    bob.answer(8)
    bob.press("Close")
    ann.shows(4, 8)

    ann.peg(0, 2)
    bob.peg(0, 2)
    ann.sees("Two phones pegged 2 for Ann.")
    bob.press("Take one back")
    ann.shows(6, 8)

    ann.peg(0, 55)
    tablet.sees("Ann wins")
    bob.sees("Ann wins")
    ann.press("Rematch")
    for phone in (ann, bob, tablet):
        phone.shows(0, 0)
    assert bob.page.url == ann.page.url != play


def test_each_phone_puts_its_own_side_nearest(phone):
    phone.start("3")
    phone.press("Menu")
    phone.choose("near", 0)
    phone.page.reload()
    tops = [phone.page.locator(f"#side-{side}").bounding_box()["y"] for side in range(3)]
    assert tops[1] < tops[2] < tops[0]


def test_a_tap_shows_before_any_reply(phone):
    phone.start()
    phone.page.route("**/pegs?*", lambda route: None)
    tap_and_look = (
        "document.querySelector('.keys .key').click(), document.querySelector('.score').textContent"
    )
    assert phone.page.evaluate(tap_and_look) == "1"


def test_unsent_pegs_are_marked_kept_across_a_reload_and_sent_in_order(phone):
    phone.start()
    phone.page.route("**/games/*/*", lambda route: route.abort())
    phone.peg(0, 2, 3)
    phone.peg(1, 4, 6)
    phone.press("Undo Bob +6")
    phone.page.reload()
    phone.shows(5, 4, sent=False)
    phone.sees("5 taps are kept on this phone")
    assert phone.page.locator(".side.unsent").count() == 2
    phone.page.unroute("**/games/*/*")
    phone.shows(5, 4)
    assert [peg["points"] for peg in phone.record()["pegs"]] == [2, 3, 4]


def test_a_peg_whose_reply_was_lost_counts_once(phones, server):
    phone = phones(f"http://127.0.0.1:{server.port}", service_workers="block")
    phone.start()
    phone.page.route("**/pegs?*", lambda route: (route.fetch(), route.abort()), times=2)
    phone.peg(0, 6)
    phone.shows(6, 0)
    assert len(phone.record()["pegs"]) == 1


def test_the_order_of_counting_is_watched_with_no_signal(phone):
    phone.start(target=61)
    phone.reach(58, 55)
    phone.page.context.set_offline(True)
    phone.count(0, "hand")
    phone.sees("Bob counts first and needs 6")


def test_pegs_wait_out_a_restart_of_the_server(phones, start_server):
    server = start_server()
    phone = phones(f"http://table.local:{server.port}")
    phone.start()
    server.kill()
    phone.peg(0, 2, 2)
    phone.sees("No signal")
    start_server(port=server.port)
    phone.shows(4, 0)


def test_without_wake_lock_a_silent_video_loops(phone):
    phone.start()
    phone.peg(0, 1)
    assert phone.page.evaluate("navigator.wakeLock") is None
    state = "async (video) => [video.paused, await video.play(), video.loop, video.muted]"
    assert phone.page.locator("video").evaluate(state) == [False, None, True, True]


@pytest.fixture
def club(start_server, tmp_path):
    """nginx with the configuration in the docs, on loopback. Yields its address and the app behind it."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    server = start_server("--host-name", "crib.club.example", "--trusted-proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    certify(tmp_path)
    block = re.search(r"```nginx\n(.*?)```", (DOCS / "hosting.md").read_text(encoding="utf-8"), re.S)[1]
    block = (
        block.replace("443", f"127.0.0.1:{port}")
        .replace(":8121", f":{server.port}")
        .replace("/etc/ssl/crib", str(tmp_path))
    )
    folders = "".join(
        f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    top = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{top} http {{ access_log off; {folders} {block} }}")
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", str(tmp_path / "nginx.conf")]) as nginx:
        for _ in range(100):
            if not (tmp_path / "pid").exists():
                time.sleep(0.05)
        yield f"https://crib.club.example:{port}", server
        nginx.terminate()


def test_behind_an_https_proxy_a_game_reloads_and_pegs_with_no_server(phones, club, start_server):
    origin, server = club
    phone = phones(origin, ignore_https_errors=True)
    game = phone.start()
    assert phone.page.context.cookies()[0]["secure"]
    assert phone.page.context.new_cdp_session(phone.page).send("Page.getAppManifest")["errors"] == []
    phone.press("Menu", "Add a phone")
    assert phone.page.input_value(".copy input") == game
    phone.until_kept(game)
    phone.press("Back to the game")
    phone.peg(0, 6)
    phone.shows(6, 0)

    server.kill()
    phone.page.context.set_offline(True)
    phone.page.reload()
    phone.shows(6, 0)
    phone.peg(1, 3)
    phone.page.reload()
    phone.shows(6, 3, sent=False)

    start_server("--host-name", "crib.club.example", "--trusted-proxy", "127.0.0.1", port=server.port)
    phone.page.context.set_offline(False)
    phone.shows(6, 3)
    assert phone.record()["scores"] == [6, 3]
