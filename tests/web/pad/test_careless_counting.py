"""The careless player of tests/counting.py, through the real routes. Only the photo reader is stood in for.

To run more tables: TABLES=5000 python3 scripts/run.py test tests/web/pad/test_careless_counting.py -s -n0
"""

import html
import math
import os
import random
import re
from collections import Counter
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from cribbage_assist.options import Options
from cribbage_assist.readings.advice import Advice
from cribbage_assist.readings.messages import PhotoReading
from cribbage_assist.readings.reading import Place, Reading
from cribbage_assist.web import create_app
from tests.counting import Careless
from tests.entering.test_photographed_table import FAN, ROW
from tests.rounds import rounds
from tests.web.player import Player, fields

TABLES = int(os.environ.get("TABLES", rounds(150, quick=25)))


class Routes:
    """Sends what a phone's scripts would. Half of the photos are first offered to the live camera."""

    can_doubt = True

    def __init__(self, player, dice):
        self.player, self.dice, self.game = player, dice, None

    def start(self, players):
        self.game = self.player.start(*["Ann", "Bob", "Cy", "Di"][:players])
        return self.game

    def send(self, route, **sent):
        self.player.do(f"{self.game}/{route}", **{name: str(value) for name, value in sent.items()})

    def open(self, path):
        self.page = self.player.get(f"/{path.lstrip('/')}")
        assert self.page.status_code == 200, self.address()

    def html(self):
        return self.page.text

    def address(self):
        return self.page.request.url

    def form(self, *names):
        return fields(
            SimpleNamespace(text=re.search(f'<form id="({"|".join(names)})".*?</form>', self.html(), re.S)[0])
        )

    def submit(self, sent):
        self.open(f"{self.page.request.path}?{urlencode(sent)}")

    def press(self, name, value):
        assert re.search(
            f'value="{value}"[^>]*name="{name}"(?! disabled)|name="{name}" value="{value}"', self.html()
        )
        self.submit([*self.form("pad", "groups").items(), (name, value)])

    def change(self, box, change):
        pad = {name: value for name, value in self.form("pad").items() if name not in ("flush", "nobs")}
        self.submit(pad | {box: change(pad[box])})

    def key(self, card, *, is_starter):
        self.change("starter" if is_starter else "hand", lambda text: f"{text} {card}")

    def remove(self, card, *, is_starter=False):
        self.change(
            "starter" if is_starter else "hand", lambda text: re.sub(rf"\b{card}\b ?", "", text, count=1)
        )

    def photograph(self, photo):
        sent = {name: html.unescape(value) for name, value in self.form("photo-form").items()}
        if 'id="pad"' in self.html():
            sent["next"] = f"{self.page.request.path}?{urlencode(self.form('pad'))}"
        seen, reply = (
            PhotoReading(self.readings(photo), Advice.HIDDEN if photo.doubted else None).to_json().encode(),
            {},
        )
        for _ in range(3 * self.dice.randrange(2)):
            reply = self.player.upload(
                "/photos/frames", "photo", seen, glimpse=reply.get("glimpse", ""), **sent
            ).json
            if "address" in reply:
                return self.open(reply["address"])
        return self.open(self.player.upload("/photos", "photo", seen, **sent).location)

    def readings(self, photo):
        """The groups lie in rows and fans round the last one, each any way about."""
        found, around = [], len(photo.groups) - 1
        for at, group in enumerate(photo.groups):
            bearing, step = math.tau * at / max(around, 1), self.dice.uniform(*self.dice.choice([ROW, FAN]))
            way, out = (
                bearing + math.pi / 2 + self.dice.uniform(-0.3, 0.3),
                (1.4 + 0.55 * around) * (at < around),
            )
            for place, card in enumerate(group):
                along = step * (place - (len(group) - 1) / 2)
                x, y = (
                    out * math.cos(bearing) + along * math.cos(way),
                    out * math.sin(bearing) + along * math.sin(way),
                )
                outline = tuple(
                    (0.5 + (x + dx) / 14, 0.5 + (y + dy) / 14)
                    for dx, dy in ((0, 0), (0.7, 0), (0.7, 1), (0, 1))
                )
                if card:
                    found.append(
                        Reading(card, card not in photo.doubted, (), b"", b"", Place(x, y, 1), outline)
                    )
        return tuple(sorted(found, key=lambda each: each.place))


@pytest.mark.parametrize("counts", [Careless.count_hands, Careless.count_tables])
def test_a_total_that_is_offered_is_the_true_one(tmp_path, monkeypatch, counts):
    monkeypatch.setattr(
        "cribbage_assist.vision.reader.read_photo", lambda sent, **_: PhotoReading.from_json(sent)
    )
    monkeypatch.setattr("cribbage_assist.readings.deck.StoredDeck.confirm", lambda *_: None)
    player = Player(create_app(Options(data_dir=tmp_path, games_per_minute=10**6, photos_per_minute=10**6)))
    tally, failures = Counter(), []
    for seed in range(TABLES):
        dice = random.Random(seed)
        try:
            counts(Careless(Routes(player, dice), dice, tally))
        except AssertionError as error:
            failures.append((seed, str(error)))
    print(dict(tally), *failures, sep="\n")
    assert failures == [] and tally["totals"] >= 2 * TABLES
