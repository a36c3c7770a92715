"""Replaying a log is most of a request's work, so a tap does it once before its write and once after."""

import pytest

from cribbage_assist.game import replay
from tests.web.player import PARTIAL, SEVENTEEN


@pytest.fixture
def replays(monkeypatch):
    """The length of each log that is replayed. Every replay begins by finding what stands in the log."""
    lengths, standing = [], replay.standing
    monkeypatch.setattr(replay, "standing", lambda log: lengths.append(len(log)) or standing(log))
    return lengths


TAPS = {
    "a peg": [("pegs", {"side": 0, "points": 2})],
    "a count": [("pegs", {"side": 0, "points": 8, "kind": "hand"})],
    "a count from cards": [("counts", {"side": 0, "claim": 12} | SEVENTEEN)],
    "a call, conceded": [("calls", {"called": 3}), ("disputes", {"agreed": 3})],
    "a call, and the cards": [("calls", {"called": 3}), ("disputes", SEVENTEEN)],
    "a dispute in one step": [("disputes", {"called": 3} | SEVENTEEN)],
    "a call on nothing": [("calls", {"entry": "missed", "side": 0, "kind": "play", "called": 2})],
}


@pytest.mark.parametrize("headers", [PARTIAL, {}], ids=["script", "form"])
@pytest.mark.parametrize("taps", TAPS.values(), ids=TAPS)
def test_a_tap_replays_its_game_at_most_twice(ann, replays, taps, headers):
    game = ann.start(muggins="tournament")
    ann.peg(game, 0, 2)
    ann.do(f"{game}/disputes", called=1, play="7 7 7")
    ann.do(f"{game}/pegs", side=1, points=14, kind="hand")
    for route, fields in taps:
        version = len(ann.record(game)["log"])
        replays.clear()
        assert ann.post(f"{game}/{route}", headers, seen=version, **fields).status_code in (200, 303)
        before, *after = replays
        assert before == version and len(after) <= (route in ("calls", "disputes"))
        assert all(length > version for length in after)


def test_the_verdicts_page_replays_the_game_as_it_is_and_as_it_was(ann, replays):
    ann.peg(game := ann.start(muggins="home"), 1, 14)
    page = ann.do(f"{game}/disputes", **SEVENTEEN)
    replays.clear()
    assert "Ann takes 3" in ann.reads(page) and replays == [2, 1]
