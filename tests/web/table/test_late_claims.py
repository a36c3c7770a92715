"""Claims that were pegged slowly, or that a late tap adds to after they were called."""

import re

import pytest

from tests.web.player import fields, refusal, words
from tests.web.table.phone import answer, notice


@pytest.mark.parametrize(
    ("label", "scores"), [("Take back the verdict", [0, 8]), ("Take back the 2", [2, 6])]
)
@pytest.mark.parametrize("is_open", [True, False])
def test_a_late_tap_that_adds_to_a_called_claim_is_told_and_can_be_put_right(table, is_open, label, scores):
    a, b = table(muggins="home")
    a.key(20, 1, 6)
    a.deliver()
    a.key(19, 1, 2)
    b.do(f"{a.game}/calls", caller=0, called=2)
    if is_open:
        assert "Another 2 for them arrived after the call." in words(a.deliver())
    b.do(f"{a.game}/disputes", agreed=2)
    if not is_open:
        a.deliver()
    assert notice(a) == notice(b) == "Bob’s +2 arrived after the claim of 6 was called."
    answer(b, label)
    assert a.scores(a.game) == scores and "arrived" not in a.reads(a.game)


def test_nobody_adds_to_a_claim_whose_call_they_have_seen(table):
    a, b = table(muggins="home")
    a.peg(a.game, 1, 6)
    b.do(f"{a.game}/calls", caller=0, called=2)
    a.look()
    a.key(0, 1, 2)
    assert "A call has been made on that claim" in refusal(a.deliver())
    a.peg(a.game, 0, 1)
    assert a.scores(a.game) == [1, 6]


@pytest.mark.parametrize(
    ("claim", "verdict", "scores"), [(6, "Ann takes 10", [10, 12]), (12, "Ann takes 4", [4, 12])]
)
def test_a_claim_that_may_have_been_pegged_slowly_is_asked_for(table, claim, verdict, scores):
    a, b = table(muggins="home")
    for ago, points in ((9, 2), (8, 4), (3, 6)):
        a.key(ago, 1, points)
    a.deliver()
    b.do(f"{a.game}/calls", caller=0)
    page = b.get(f"{a.game}/muggins", query_string={"hand": "4 5 5 6", "starter": "K"})
    assert "What was the claim? 6 12" in words(page) and "16" not in words(page)
    taps = re.search(rf'name="taps" value="([^"]*)">{claim}<', page.text)[1]
    assert verdict in words(b.follow(b.post(f"{a.game}/disputes", **fields(page), taps=taps)))
    assert a.scores(a.game) == scores
    b.do(f"{a.game}/undo")
    assert a.scores(a.game) == [0, 12] and "called muggins" not in b.reads(a.game)


@pytest.mark.parametrize("kind", ["play", "hand"])
def test_a_call_on_nothing_lands_from_a_phone_that_had_missed_a_peg(ann, bob, kind):
    ann.peg(game := ann.start(muggins="home"), 0, 2)
    bob.get("/")
    bob.do(f"{game}/calls", entry="missed", side=1, kind=kind, called=3, seen=0)
    ann.do(f"{game}/disputes", agreed=3)
    assert ann.scores(game) == [5, 0]
