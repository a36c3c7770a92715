"""A real browser at phone size, used as a player would."""

import os
import shutil
from pathlib import Path

import pytest

from tests.vision.scenes import draw_scene

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
# These spare Chromium work that changes nothing a page can see. Benchmarks must do without them.
LEAN = (
    # Optimising all of Pyodide in the background costs more than most tests, so only its hottest code is.
    "--js-flags=--wasm-tiering-budget=2000000000 --no-wasm-inlining",
    # Pages are laid out and animated as usual, but with no memory for tiles their pixels are never filled in.
    "--force-gpu-mem-available-mb=1",
    # Each page in a tab reuses the last one's frame.
    "--disable-features=RenderDocument,PaintHolding",
)


def lacking(what):
    """Where CI is set, a missing program fails the test that would otherwise be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def lean_options(film=None):
    """The headless shell is the same engine with no browser around it, and takes far less CPU."""
    return launch_options("chromium-headless-shell", film=film, flags=LEAN)


def launch_options(*preferred, film=None, flags=()):
    """With a `film`, the browser's camera plays that file, which is read each time the camera is opened."""
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, (*preferred, *_NAMES)), *_PLACES]
    path = next((each for each in found if each and Path(each).exists()), None)
    if path is None:
        lacking("no Chromium or Chrome found: set CHROMIUM to one")
    # localhost counts as secure, so only another name shows what phones on a home network lack.
    flags = [
        "--host-resolver-rules=MAP *.local 127.0.0.1, MAP *.example 127.0.0.1",
        "--ignore-certificate-errors",
        *flags,
    ]
    if film:
        flags += ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
        flags.append(f"--use-file-for-fake-video-capture={film}")
    return {"executable_path": path, "args": [*flags, "--no-proxy-server"]}


class Phone:
    def __init__(self, chromium, origin, size=(390, 844), text=1, **options):
        viewport = {"width": size[0], "height": size[1]}
        self.faults, self.taps = [], 0
        self.look_at(
            chromium.new_context(base_url=origin, viewport=viewport, has_touch=True, **options).new_page()
        )
        if text != 1:
            enlarge = f"document.documentElement.style.fontSize = '{text:.0%}'"
            self.page.add_init_script(f"addEventListener('DOMContentLoaded', () => {{ {enlarge} }})")

    def look_at(self, page):
        self.page = page
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", self.faults.append)
        self.page.on("dialog", self.faults.append)
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.faults.append(said.text)
        )

    def touch(self, selector):
        self._tap(self.page.locator(selector).first)

    def _tap(self, control):
        self.settle()
        control.click()
        self.taps += 1

    def settle(self):
        """Waits for a page that is on its way, as a player would before the next tap."""
        self.page.wait_for_load_state()
        self.page.wait_for_selector(".htmx-request", state="detached")

    def press(self, *names):
        for name in names:
            named = self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name))
            self._tap(named.filter(visible=True).first)

    def switch(self, *labels):
        for label in labels:
            self._tap(self.page.get_by_role("switch", name=label))

    def choose(self, name, value):
        self.touch(f'[type=radio][name={name}][value="{value}"]')

    def start(self, players="2", names=("Ann", "Bob", "Cy", "Di"), dealer=0, **rules):
        """With no `dealer`, the question of who deals first is left unanswered."""
        self.page.goto("./")
        if not self.page.is_visible("#new-game"):
            self.touch("#another summary")
        if not self.page.is_checked(f'[name=players][value="{players}"]'):
            self.choose("players", players)
        for box, name in zip(self.page.locator(".names input:visible").all(), names, strict=False):
            box.fill(name)
        if rules:
            self.touch(".folded summary")
        for name, value in rules.items():
            self.choose(name, value)
        self.touch("#new-game .start")
        self.page.wait_for_url("**/games/*")
        self.page.wait_for_selector(".keyed")
        self.game = self.page.url
        if dealer is not None:
            self.touch(f'#ask-dealer [value="{dealer}"]')
            self.page.wait_for_selector("#ask-dealer", state="detached")
        return self.game

    def peg(self, side, *all_points):
        """On the keys, in as many taps as it takes."""
        for points in all_points:
            for tap in [6] * (points // 6) + [points % 6] * bool(points % 6):
                self.touch(f'#side-{side} .key[value="{tap}"]')

    def count(self, side, kind, *all_points):
        """Opens the sheet with the side's Count button, and answers as many of its counts as are given."""
        self.touch(f"#side-{side} .own")
        self.turn_to(side, kind)
        self.answer(*all_points)

    def turn_to(self, side, kind):
        """If the sheet has opened on the side's other count, moves it on to this one."""
        for _ in range(4):
            if self.page.is_visible("#order"):  # It asks which partner has the crib.
                if kind == "crib":
                    return
                self.touch("#order button")
            if self.offer() == (str(side), kind):
                return
            self.touch("#count-other:visible, #count-skip:visible")

    def offer(self):
        return tuple(self.page.input_value(f"#count-form [name={name}]") for name in ("side", "kind"))

    def answer(self, *all_points):
        for points in all_points:
            self.touch(f'#count .key[value="{points}"]')

    def crib(self):
        """Whose crib the board says it is, if it says."""
        self.page.wait_for_selector(".live:not(.is-behind)")
        return self.token()

    def token(self):
        beside = "(tokens) => tokens[0]?.previousElementSibling.textContent ?? null"
        return self.page.locator(".token:visible").evaluate_all(beside)

    def asks_for(self, title):
        self.page.wait_for_selector(f'#count[open] #count-title:text-is("{title}")')

    def send(self, route, **fields):
        """Sets the scene from another phone, without the taps."""
        post = "([url, body]) => fetch(url, {method: 'POST', body: new URLSearchParams(body)})"
        status = f"async (request) => (await ({post})(request)).status"
        assert self.page.evaluate(status, [f"{self.game}/{route}", fields]) == 200

    def until(self, script, argument=None):
        """Unlike `wait_for_function`, this awaits what the script returns."""
        for _ in range(300):
            if self.page.evaluate(script, argument):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(script)

    def until_kept(self, *urls):
        """A server's service worker takes a moment to install, and to keep the pages that are open."""
        for url in urls:
            self.until("async (url) => Boolean(await caches.match(url, { ignoreVary: true }))", url)

    def cut_off(self):
        """Every request of this page fails from now on, even one that a service worker would answer."""
        self.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")

    def reach(self, *more, dealer=0):
        """Pegs so many more points for each side, and begins a new deal."""
        for side, score in enumerate(more):
            for points in [29] * (score // 29) + [score % 29]:
                self.send("pegs", side=side, points=points)
        self.send("deals", dealer=dealer)
        self.page.reload()

    def cards(self, cards):
        """Cards with suits need the 52 keys, so this switches to those if the ranks are showing."""
        self.settle()
        self.page.wait_for_selector(".deck")
        if not self.page.is_visible(f'.deck [value="{cards.split()[0]}"]'):
            self.touch("[data-choice=suits]")
        for card in cards.split():
            self.touch(f'.deck [value="{card}"]')

    def lay(self, ranks):
        for rank in ranks.split():
            self.touch(f'#cards .card[value="{rank}"]')

    def type(self, text, box="hand"):
        self.settle()
        if self.page.is_visible("[data-types]"):
            self.touch("[data-types]")
        self.page.press(f"#pad [name={box}], #run [name={box}]", "End")
        self.page.keyboard.type(text)

    def holds(self, cards):
        """Waits for exactly these cards to be in the slots."""
        held = "[...document.querySelectorAll('.slots .card')].map((card) => card.dataset.card).join(' ')"
        self.page.wait_for_function(f"(cards) => {held} === cards", arg=cards)

    def counts(self, total):
        self.page.wait_for_selector(f'.count .total:text-is("{total}")')

    def pick(self, photo):
        self.page.wait_for_selector(".camera")
        self.settle()
        self.page.set_input_files(
            ".library input", {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": photo}
        )

    def photograph(self, cards):
        """Picks a photo, and waits until the page has done with it."""
        self.pick(cards if isinstance(cards, bytes) else draw_scene(cards))
        self.page.wait_for_function("() => !document.querySelector('.library input')?.value")

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()

    def shows(self, *scores, sent=True):
        """Waits for these scores, and for the server to have answered every tap."""
        for side, score in enumerate(scores):
            self.page.wait_for_selector(f'#side-{side}{":not(.unsent)" * sent} .score:text-is("{score}")')
        self.page.wait_for_load_state()

    def weigh(self, url):
        """Loads the page, and returns the bytes that took, the font's included."""
        self.page.goto(url, wait_until="load")
        self.page.evaluate("document.fonts.ready.then(() => true)")
        return sum(self.page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)"))

    def record(self):
        return self.page.evaluate("(game) => fetch(game + '.json').then((reply) => reply.json())", self.game)
