"""The pocket edition in Chromium: its size, its start beside a bare Pyodide's, and a peg beside the server's.

It first measures the photo reader, on any folders of photos that are given.

It reads the browser's memory from /proc, so it runs on Linux.
"""

import argparse
import gzip
import random
import re
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import pocket_reader
from benchmarks.scale import play_deals
from benchmarks.server import fill_the_store
from cribbage_assist.pocket import runtime
from tests.browser.handset import Handset
from tests.browser.host import Host, build_site
from tests.server import Server

STARTS, GAMES = 7, 1000
# Notes when things first happen, from the start of a navigation that may pass through the waiting page.
WATCH = """const began = Number((sessionStorage.began ??= performance.timeOrigin));
const note = (name, time) => (sessionStorage[name] ??= performance.timeOrigin + time - began);
new PerformanceObserver((seen) => {
  for (const { name, startTime, responseEnd } of seen.getEntries()) {
    if (name === "first-contentful-paint") note("paint", startTime);
    if (name === "first-contentful-paint" && document.getElementById("main")) note("page", startTime);
    if (name.includes("version=")) note("answer", responseEnd);
  }
}).observe({ entryTypes: ["paint", "resource"] });
addEventListener("load", () => document.getElementById("main") && note("loaded", performance.now()))"""
NOTED = "(({ paint, page, loaded, answer }) => ({ paint, page, loaded, answer }))(sessionStorage)"
BARE = """async (folder) => {
  const began = performance.now();
  await (await import(`${folder}pyodide.mjs`)).loadPyodide();
  return performance.now() - began;
}"""
# From the tap to the board's having the reply in it.
PEG = """(side) => new Promise((resolve) => {
  const [live, began] = [document.getElementById("live"), performance.now()];
  const { version } = live.dataset;
  const look = () => live.dataset.version !== version && resolve(performance.now() - began);
  new MutationObserver(look).observe(live, { attributes: true });
  document.querySelector(`#side-${side} .key[value="1"]`).click();
})"""


def size(host):
    fetched = {path.split("?")[0].removeprefix(host.path) or "index.html" for path in host.asked}
    fetched = {name for name in fetched if not name.startswith("pocket/reader/")}
    files = [(host.site / name).read_bytes() for name in fetched if (host.site / name).is_file()]
    plain, gzipped = sum(map(len, files)), sum(min(len(file), len(gzip.compress(file, 6))) for file in files)
    print(f"To download: {gzipped / 1e6:.1f} MB gzipped, {plain / 1e6:.1f} MB if the host compresses nothing")


def cold(pocket, url):
    pocket.page.evaluate("sessionStorage.clear()")
    pocket.page.goto("about:blank")
    pocket.stop_worker()
    time.sleep(1)
    pocket.page.goto(url, wait_until="commit")
    time.sleep(4)  # Looking at the page meanwhile would slow it.
    times = {name: float(value) for name, value in pocket.page.evaluate(NOTED).items() if value}
    # A page is ready once it is painted and its scripts take taps.
    return times | {"ready": max(times["page"], times["loaded"])}


def bare_load(phone, bare):
    phone.page.goto(bare.url + "package.json")
    taken = phone.page.evaluate(BARE, bare.url)
    phone.page.goto("about:blank")
    return taken


def starts(pocket, other, bare):
    rounds = []
    time.sleep(2)  # The worker keeps the board at its next poll.
    for _ in range(STARTS):
        alone = bare_load(other, bare)
        board, home = cold(pocket, pocket.game), cold(pocket, pocket.root)
        rounds.append([alone, board["ready"], board["answer"], home["paint"], home["ready"]])
    alone, *times = map(median, zip(*rounds, strict=True))
    print(f"  A bare loadPyodide(): {alone:.0f} ms. From a stopped worker:")
    names = ("the board, taking taps", "the app's first answer to it", "the waiting page", "Home, after that")
    for name, taken in zip(names, times, strict=True):
        print(f"    {name}: {taken:.0f} ms, or {taken / alone:.2f} of it")


def pegs(pocket, served):
    rounds = []
    for phone in (pocket, served):
        phone.open(phone.game)
    for turn in range(70):
        rounds.append([phone.page.evaluate(PEG, turn % 2) for phone in (pocket, served)])
        time.sleep(0.2)
    here, there = map(median, zip(*rounds[10:], strict=True))
    print(f"  A warm peg: {here:.1f} ms, and {there:.1f} ms on the server ({here / there:.2f} times)")
    print(f"  The page's process: {memory(pocket):.0f} MB, and {memory(served):.0f} MB with the server")


def memory(phone):
    return pocket_reader.private_memory(pocket_reader.renderer(phone))


def fill(server, pocket):
    player, dice = server.connect(), random.Random(1)
    player.get("/")
    fill_the_store(server, [play_deals(player, dice, 14) for _ in range(10)], GAMES)
    games, began = player.get("/data/games.json").body, time.perf_counter()
    pocket.load(games)
    pocket.page.get_by_text(re.compile("Loaded 1,?000 games")).wait_for(timeout=600_000)
    print(f"Loading {GAMES} games ({len(games) / 1e6:.0f} MB): {time.perf_counter() - began:.0f} s")
    for page in ("./", "history", "records"):
        began = time.perf_counter()
        pocket.open(page)
        print(f"  {page} opens in {time.perf_counter() - began:.2f} s")


def main(folder, running, arguments):
    host = Host(build_site(folder / "site"))
    (folder / "bare").mkdir()
    runtime.prepare(folder / "bare")
    bare = Host(folder / "bare" / "node_modules" / "pyodide")
    playwright = running.enter_context(sync_playwright())
    pocket = Handset(playwright, folder / "pocket", host.url)
    pocket.open()
    size(host)
    pocket_reader.fetch(pocket, host)
    host.go_away()
    other = Handset(playwright, folder / "other", bare.url)
    pocket_reader.measure(pocket, lambda: bare_load(other, bare), arguments.photos)
    other.context.close()
    if not arguments.reader_only:
        play(playwright, pocket, bare, folder, running)


def play(playwright, pocket, bare, folder, running):
    pocket.page.add_init_script(WATCH)
    for games in (1, GAMES):
        server = Server(folder / f"data-{games}")
        running.callback(server.kill)
        if games > 1:
            fill(server, pocket)
        served = Handset(playwright, folder / f"served-{games}", f"http://localhost:{server.port}/")
        pocket.start()
        served.start()
        print(f"With {games} game{'s' * (games > 1)}")
        pegs(pocket, served)
        starts(pocket, served, bare)
        served.context.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path, help="folders that each have a labels.csv")
    parser.add_argument("--reader-only", action="store_true", help="measure only the photo reader")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        main(Path(scratch), stack, parser.parse_args())
