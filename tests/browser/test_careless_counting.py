"""The careless player of tests/counting.py in a real browser, with drawn photos and the real reader."""

import os
import random
from collections import Counter

import pytest

from cribbage_assist.cards import notation
from tests.browser.phone import Phone, lean_options
from tests.counting import Careless
from tests.vision.films import write_film
from tests.vision.scenes import draw_scene, draw_show

TABLES = int(os.environ.get("TABLES", 2))
# The live camera has closed, or has had this many frames in which to settle.
SETTLED_OR_STUCK = "() => !document.querySelector('#photo[open]') || window.hints >= 6"
SHUTTER = """() => {
  const shutter = document.querySelector("#photo[open] .primary");
  window.hints = 0;
  shutter?.click();
  return Boolean(shutter);
}"""
COUNT_HINTS = """window.hints = 0;
new MutationObserver((changes) => changes.forEach(({ addedNodes }) => {
  window.hints += [...addedNodes].some((node) => node.matches?.(".viewfinder .picture > svg"));
})).observe(document, { childList: true, subtree: true })"""


class Browser:
    can_doubt = False

    def __init__(self, phone, dice, film, tally):
        self.phone, self.page, self.dice, self.film, self.tally = phone, phone.page, dice, film, tally
        self.send = lambda route, card: phone.send(route, card=str(card))

    def start(self, players):
        return self.phone.start(str(players))

    def open(self, path):
        self.page.goto(path)

    def html(self):
        self.phone.settle()
        return self.page.inner_html("main")

    def address(self):
        return self.page.url

    def press(self, name, value):
        if name == "cut":
            return self.phone.cards(str(value))
        return self.phone.touch(f'button[name={name}][value="{value}"]:visible')

    def key(self, card, *, is_starter):
        self.phone.touch(".slot.starter" if is_starter else ".slot.held:empty")
        self.phone.cards(str(card))

    def remove(self, card, *, is_starter=False):
        self.phone.touch(f'.slot.{"starter" if is_starter else "held"}:has([data-card="{card}"])')

    def photograph(self, photo):
        groups = [notation(filter(None, group)) for group in photo.groups]
        picture = draw_show(*groups) if len(groups) > 2 else draw_scene(" ".join(groups))
        if self.dice.random() < 0.6:
            return self.phone.photograph(picture)
        write_film(self.film, picture)
        self.page.evaluate("window.hints = 0")
        self.phone.touch(".camera")
        self.page.wait_for_selector(".viewfinder")
        # The film begins again with the cards out of view. A photo taken then finds none, and is retaken.
        for _ in range(4):
            self.page.wait_for_function(SETTLED_OR_STUCK)
            if not self.page.evaluate(SHUTTER):
                return None
            self.tally["shutter"] += 1
        raise AssertionError("the camera never closed")


def play(phone, film, counts):
    phone.page.add_init_script(COUNT_HINTS)
    phone.page.set_default_timeout(90_000)
    tally = Counter()
    for seed in range(TABLES):
        dice = random.Random(seed)
        counts(Careless(Browser(phone, dice, film, tally), dice, tally))
    print(dict(tally))
    assert tally["totals"] >= 2 * TABLES and phone.faults == []


@pytest.mark.parametrize("counts", [Careless.count_hands, Careless.count_tables])
def test_on_a_server(playwright, server, tmp_path, counts):
    film = tmp_path / "film.mjpeg"
    with playwright.chromium.launch(**lean_options(film)) as browser:
        play(Phone(browser, f"http://localhost:{server.port}"), film, counts)


@pytest.mark.parametrize("counts", [Careless.count_hands, Careless.count_tables])
def test_in_the_pocket_edition(handsets, tmp_path, counts):
    phone = handsets(film=(film := tmp_path / "film.mjpeg"))
    phone.open()
    play(phone, film, counts)
