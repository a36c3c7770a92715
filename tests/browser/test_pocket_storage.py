"""In the pocket edition, a peg that was acknowledged is never lost."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cribbage_assist.readings.advice import Advice
from cribbage_assist.store.schema import MIGRATIONS
from tests.browser.host import build_site
from tests.browser.phone import lacking
from tests.browser.reading import Reader
from tests.vision.scenes import bare_table, encode
from tests.web.history.test_releases import pegs

ROOT = Path(__file__).resolve().parents[2]
POCKET_RELEASES = {"release 2": "aa53ac3", "release 3": "6c39816"}
STORED = """async (key) => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const db = await result(indexedDB.open("cribbage-assist /club/crib/"));
  return result(db.transaction("file").objectStore("file").get(key)).finally(() => db.close());
}"""
# SQLite keeps a file's version in the four bytes from its sixtieth.
STORED_VERSION = f"async () => new DataView((await ({STORED})(0)).buffer).getUint32(60)"
KEPT_IS_CURRENT = f"""async () => {{
  const [board, head] = await Promise.all(["board", "head"].map({STORED}));
  return board?.label.includes(` ${{head.saves}} `);
}}"""
UPDATE_WAITS = "async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting)"


def test_pegs_survive_a_stopped_worker_and_a_killed_browser(handset):
    games = [handset.start()]
    handset.peg(0, 2)
    handset.shows(2, 0)
    handset.stop_worker()
    handset.peg(1, 3, 1)
    handset.shows(2, 4)
    for score in (7, 12):
        # Sent past the page's own outbox, so that only the worker's store can have kept it.
        handset.send("pegs", side=0, points=5)
        handset.kill_browser()
        handset.open_browser()
        handset.open(games[0])
        handset.shows(score, 4)
    for _ in range(2):
        handset.stop_worker()
        handset.open(selector="#opening")
        handset.sees("Shuffling")
        handset.page.wait_for_selector("#main")
        games.append(handset.start())
    assert len(set(games)) == 3, "each start from the snapshot must make ids of its own"


def test_taps_that_were_called_kept_survive_a_killed_browser_and_count_once(handset):
    game = handset.start()
    for score in (3, 6):
        handset.cut_off()
        handset.peg(0, 2, 1)
        handset.sees("2 taps are kept on this phone")
        handset.kill_browser()
        handset.open_browser()
        handset.open(game)
        handset.shows(score, 0)
    assert len(handset.record()["pegs"]) == 4


def test_the_last_board_opens_before_the_app_has_started_unless_it_is_out_of_date(handset):
    game = handset.start()
    handset.peg(0, 2)
    handset.shows(2, 0)
    handset.until(KEPT_IS_CURRENT)
    handset.stop_worker()
    assert "Shuffling" not in handset.page.goto(game).text()
    handset.peg(1, 3)
    handset.shows(2, 3)

    handset.until(KEPT_IS_CURRENT)
    handset.open()
    # With the redirect not followed, the worker has no cause to draw the board again.
    peg = "{ method: 'POST', body: new URLSearchParams('side=0&points=5'), redirect: 'manual' }"
    handset.page.evaluate(f"fetch('{game}/pegs', {peg}).then(() => true)")
    handset.stop_worker()
    handset.open(game, "#opening")
    handset.shows(7, 3)


def test_two_tabs_peg_at_once_and_each_sees_the_other(handset):
    game, other = handset.start(), handset.another_tab()
    other.open(game)
    for side, tab in enumerate((handset, other)):
        tap = f"document.querySelector(`#side-{side} .key[value='2']`).click()"
        tab.page.evaluate(f"() => {{ for (let n = 0; n < 20; n++) setTimeout(() => {tap}, 30 * n) }}")
    other.shows(40, 40)
    handset.stop_worker()
    other.peg(1, 1)
    handset.page.bring_to_front()
    handset.shows(40, 41)
    assert len(handset.record()["pegs"]) == 41


def test_a_full_quota_gives_a_sentence_and_loses_nothing(handset):
    game = handset.start()
    handset.peg(0, 2)
    handset.shows(2, 0)
    # Chromium remembers for half a minute how much room it had, unless it is started again.
    handset.context.close()
    handset.open_browser()
    handset.limit_storage(quotaSize=1)
    handset.open(game)
    handset.peg(1, 3)
    handset.sees("This phone has no room")
    assert handset.record()["scores"] == [2, 0]
    handset.press("Menu", "Home")
    handset.touch("#another summary")
    handset.press("Start")
    handset.sees("This phone has no room")
    assert len(handset.ask("data/games.json")["games"]) == 1
    handset.limit_storage()
    handset.open(game)
    handset.shows(2, 3)
    handset.kill_browser()
    handset.open_browser()
    handset.open(game)
    handset.shows(2, 3)


def test_an_update_waits_for_home_and_then_migrates_the_games(handset, host, tmp_path):
    later = tmp_path / "later"
    for folder in ("cribbage_assist", "templates", "static"):
        shutil.copytree(ROOT / folder, later / folder)
    shutil.copy(ROOT / "app.py", later)
    for name, more in (
        ("cribbage_assist/store/schema.py", 'MIGRATIONS += (("CREATE TABLE later (x)",),)\n'),
        ("cribbage_assist/vision/advice.py", "advise = lambda *_, **__: Advice.DARK\n"),
        ("static/js/page.js", "window.isLater = true;\n"),
    ):
        with (later / name).open("a", encoding="utf-8") as file:
            file.write(more)
    host.come_back()
    Reader(handset.page).page.evaluate("reader.fetchReader()")
    host.go_away()
    shutil.copytree(host.site, later / "site")
    host.site, host.asked = build_site(later / "site", [sys.executable, str(later / "app.py")]), []

    game = handset.start()
    handset.peg(0, 2)
    host.come_back()
    handset.look_for_update()
    handset.until(UPDATE_WAITS)
    host.go_away()
    assert not any("wasm" in path for path in host.asked), "only what has changed is fetched"
    assert [path.split("/")[-1].split(".")[0] for path in host.asked if "pocket/reader/" in path] == [
        "vision"
    ]
    handset.peg(1, 3)
    handset.shows(2, 3)
    handset.stop_worker()
    handset.open(game)
    handset.peg(1, 1)
    handset.shows(2, 4)
    assert handset.page.evaluate(UPDATE_WAITS) and handset.page.evaluate(STORED_VERSION) == len(MIGRATIONS)

    handset.press("Menu", "Home")
    handset.until(f"async () => !(await ({UPDATE_WAITS})())")
    handset.press("Resume")
    handset.page.wait_for_function("() => window.isLater", timeout=60_000)
    handset.peg(0, 1)
    handset.shows(3, 4)
    assert handset.page.evaluate(STORED_VERSION) == len(MIGRATIONS) + 1
    assert Reader(handset.page).read(encode(bare_table())).advice is Advice.DARK


@pytest.mark.parametrize("commit", POCKET_RELEASES.values(), ids=POCKET_RELEASES)
def test_a_releases_store_and_its_waiting_taps_open_in_todays_site(handsets, host, tmp_path, commit):
    """The release's own site is built from the repository's history, played on, and then published over."""
    archive = ["git", "-c", "safe.directory=*", "archive", "--output", tmp_path / "old.tar", commit]
    if not shutil.which("git") or subprocess.run(archive, cwd=ROOT, check=False).returncode:
        lacking("building a release needs git and the repository's history")
    shutil.unpack_archive(tmp_path / "old.tar", tmp_path / "old")
    today, old_app = host.site, [sys.executable, str(tmp_path / "old" / "app.py")]
    host.site = build_site(tmp_path / "site", old_app)

    phone = handsets()
    phone.open()
    phone.press("Start")
    phone.page.wait_for_selector(".keyed")
    phone.game = phone.page.url
    is_release_2 = commit == POCKET_RELEASES["release 2"]
    if not is_release_2:  # Release 2 did not ask who deals.
        phone.touch('#ask-dealer [value="0"]')
        phone.page.wait_for_selector("#ask-dealer", state="detached")
    phone.peg(1, 2)
    phone.touch("#side-1 .counts .hand")
    phone.answer(6, 4, 3)
    phone.shows(7, 8)
    if is_release_2:  # Only release 2 had to be told that the show had begun.
        phone.send("show")
    phone.send("pegs", side=0, points=5, kind="hand")
    phone.shows(12, 8)
    stored = pegs(phone.record())
    # With the page's requests failing, these taps wait where the release kept them.
    phone.cut_off()
    phone.touch("#side-1 .counts .hand")
    phone.answer(9, 2)
    phone.peg(0, 1)
    phone.sees("3 taps are kept on this phone")

    host.site = today
    phone.look_for_update()
    phone.until(UPDATE_WAITS)
    host.go_away()
    phone.context.close()
    phone.open_browser()
    phone.open(phone.game)
    phone.shows(13, 19)
    assert not phone.page.evaluate(UPDATE_WAITS) and phone.page.evaluate(STORED_VERSION) == len(MIGRATIONS)
    phone.page.reload()
    phone.shows(13, 19)
    now = pegs(phone.record())
    assert now[: len(stored)] == stored
    assert [peg[1:4] for peg in now[len(stored) :]] == [[1, 9, "hand"], [1, 2, "crib"], [0, 1, "unknown"]]
