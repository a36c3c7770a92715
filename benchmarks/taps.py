"""In Chromium: the taps that a deal takes, how soon a tap shows, and what a first load weighs."""

import random
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.habits import Taps
from tests.browser.phone import Phone, launch_options
from tests.dealing import Habit
from tests.server import Server

TAPS = 20
GAMES = 25
COUNT_CLICKS = "window.clicks = 0; addEventListener('click', (event) => (clicks += event.isTrusted), true)"
# From the click to the frame after the one that shows the new score.
TAP_TO_FRAME = """async () => {
  const [start, score] = [performance.now(), document.querySelector(".score")];
  const before = score.textContent;
  document.querySelector(".keys .key").click();
  do await new Promise(requestAnimationFrame); while (score.textContent === before);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def taps_a_deal(chromium, origin):
    """Two players peg real deals, naming their counts. The page counts the clicks of each whole deal."""
    phone, taps, deals = Phone(chromium, origin, reduced_motion="reduce"), 0, 0
    phone.page.add_init_script(COUNT_CLICKS)
    for seed in range(GAMES):
        phone.start(dealer=None)
        at_cuts = []
        table = Habit("named", random.Random(seed), Taps(phone), seats=2)
        table.play_game(at_cut=lambda seen=at_cuts: seen.append(phone.page.evaluate("clicks")))
        phone.shows(*table.scores)
        taps, deals = taps + at_cuts[-1] - at_cuts[0], deals + len(at_cuts) - 1
    print(f"A table that names its counts: {taps / deals:.2f} taps a deal, over {deals} deals")


def measure(chromium, origin):
    ann, bob = Phone(chromium, origin), Phone(chromium, origin)
    sizes = {}
    for players in ("3", "4", "teams", "2"):
        weight = Phone(chromium, origin).weigh(ann.start(players))
        sizes[players] = len(ann.page.evaluate("fetch(location.href).then((reply) => reply.text())"))
        print(f"First load of a game for {players}, with headers: {weight / 1000:.1f} kB")
    print(f"A teams board's page is {sizes['teams'] / sizes['2']:.2f} times two players'")
    bob.page.goto(ann.game)

    waits = []
    for score in range(1, TAPS + 1):
        start = time.perf_counter()
        ann.page.evaluate(TAP_TO_FRAME)
        while bob.page.inner_text(".score") != str(score) and time.perf_counter() < start + 10:
            time.sleep(0.01)
        waits.append(time.perf_counter() - start)
    print(f"A peg shows on another phone within {max(waits):.2f} s (the slowest of {TAPS})")

    tools = ann.page.context.new_cdp_session(ann.page)
    slow = {"offline": False, "latency": 1000, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", slow)
    slowest = max(ann.page.evaluate(TAP_TO_FRAME) for _ in range(TAPS))
    print(f"When replies take a second, a tap shows within {slowest:.0f} ms (the slowest of {TAPS})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            chromium = playwright.chromium.launch(**launch_options("chromium-headless-shell"))
            origin = f"http://table.local:{server.port}"
            measure(chromium, origin)
            taps_a_deal(chromium, origin)
        finally:
            server.kill()
