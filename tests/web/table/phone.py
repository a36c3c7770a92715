"""A phone whose taps wait, and the notice on its board."""

import json
import re
import time
from html import unescape
from itertools import count

from tests.web.player import PARTIAL, Player

_ids = count()


class Phone(Player):
    """Keeps its taps, with what it had seen as it made each, until it is told to deliver them."""

    def __init__(self, app, game):
        super().__init__(app)
        self.game, self.waiting = game, []
        self.get("/")
        self.look()

    def look(self):
        self.hear(self.get(self.game, headers=PARTIAL))

    def hear(self, reply):
        self.board = json.loads(unescape(reply.text.split("data-board='")[1].split("'")[0]))
        return reply

    def tap(self, seconds_ago, route, **fields):
        fields |= {"seen": self.board["version"], "request_id": f"tap{next(_ids)}"}
        self.waiting.append((time.time() - seconds_ago, route, fields))
        return fields["request_id"]

    def key(self, seconds_ago, side, points, **fields):
        return self.tap(seconds_ago, "pegs", side=side, points=points, **fields)

    def send(self, at, route, fields):
        return self.hear(
            self.post(f"{self.game}/{route}", PARTIAL, **fields, waited=f"{time.time() - at:.3f}")
        )

    def deliver(self):
        """Returns the reply to the last tap."""
        taps, self.waiting = self.waiting, []
        return [self.send(*tap) for tap in taps][-1]

    def result(self):
        record = self.record(self.game)
        pegs = [(p["deal"], p["side"], p["points"], p["kind"]) for p in record["pegs"] if not p["void"]]
        return {key: record[key] for key in ("scores", "winner", "deal", "dealer", "dealer_known")}, pegs


def answer(phone, label):
    """Taps that button of the board's notice."""
    page = phone.get(phone.game, headers=PARTIAL).text
    forms = re.findall(r'<form method="post" action="([^"]*)"(.*?)</form>', page, re.DOTALL)
    url, form = next(each for each in forms if f">{label}</button>" in each[1])
    phone.do(url, **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))


def notice(phone):
    found = re.search(r'<div class="notice"[^>]*>\s*<p>(.*?)</p>', phone.get(phone.game).text)
    return found and unescape(found[1])
