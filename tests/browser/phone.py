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


def launch(playwright):
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES), *_PLACES]
    path = next((each for each in found if each and Path(each).exists()), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no Chromium or Chrome found: set CHROMIUM to one"
        )
    # localhost counts as secure, so only another name shows what phones on a home network lack.
    flags = [
        "--host-resolver-rules=MAP *.local 127.0.0.1, MAP *.example 127.0.0.1",
        "--ignore-certificate-errors",
    ]
    return playwright.chromium.launch(executable_path=path, args=[*flags, "--no-proxy-server"])


class Phone:
    def __init__(self, chromium, origin, size=(390, 844), **options):
        viewport = {"width": size[0], "height": size[1]}
        self.page = chromium.new_context(
            base_url=origin, viewport=viewport, has_touch=True, **options
        ).new_page()
        self.page.set_default_timeout(15_000)
        self.taps = 0
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("dialog", self.faults.append)
        self.page.on(
            "console", lambda said: "Content Security" in said.text and self.faults.append(said.text)
        )

    def touch(self, selector):
        self._tap(self.page.locator(selector).first)

    def _tap(self, control):
        # The control may be on a page that is still to come, whose scripts must then load.
        control.wait_for()
        self.page.wait_for_load_state()
        control.click()
        self.taps += 1

    def press(self, *names):
        for name in names:
            named = self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name))
            self._tap(named.filter(visible=True).first)

    def choose(self, name, value):
        self.touch(f'input[name={name}][value="{value}"]')

    def start(self, players="2", names=("Ann", "Bob", "Cy", "Di"), **rules):
        self.page.goto("/")
        for box, name in zip(self.page.locator("[name=name]").all(), names, strict=False):
            box.fill(name)
        self.touch("summary")
        for name, value in rules.items():
            self.choose(name, value)
        self.touch(f'[name=players][value="{players}"]')
        self.page.wait_for_url("**/games/*")
        return self.page.url

    def peg(self, side, *all_points):
        for points in all_points:
            if points in (1, 2, 3, 4, 6):
                self.touch(f'#side-{side} .key[value="{points}"]')
            else:
                self.touch(f"#side-{side} .more")
                self.touch(f'#more .key[value="{points}"]')

    def cards(self, cards):
        for card in cards.split():
            self.touch(f'.deck [value="{card}"]')

    def photograph(self, cards):
        photo = cards if isinstance(cards, bytes) else draw_scene(cards)
        self.page.wait_for_selector(".library")
        self.page.wait_for_load_state()
        self.page.set_input_files(
            ".library input", {"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": photo}
        )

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
        return self.page.evaluate("fetch(location.pathname + '.json').then((reply) => reply.json())")
