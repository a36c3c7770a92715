"""Counts and New deals from two phones: each lands once, in the deal that its phone was showing."""

import pytest

from tests.web.player import words
from tests.web.table.phone import Phone, answer, notice


def show(phone, seconds_ago, counts=((1, 8, "hand"), (0, 4, "hand"), (0, 6, "crib"))):
    for place, (side, points, kind) in enumerate(counts):
        phone.key(seconds_ago - place, side, points, kind=kind)


ONE_SHOW = [(1, 1, 8, "hand"), (1, 0, 4, "hand"), (1, 0, 6, "crib")]


@pytest.mark.parametrize("a_is_first_back", [True, False])
@pytest.mark.parametrize("apart", [1.5, 70, 7000, -70])
def test_a_show_that_two_phones_peg_counts_once_however_far_apart(table, apart, a_is_first_back):
    a, b = table()
    show(a, 8000)
    show(b, 8000 - apart)
    for phone in (a, b) if a_is_first_back else (b, a):
        phone.deliver()
    assert a.result()[1] == ONE_SHOW and "Deal 2 · Bob deals" in b.reads(a.game) and not notice(b)
    a.do(f"{a.game}/undo")
    assert a.result()[1] == ONE_SHOW[:2] and "Deal 1 · Ann deals" in b.reads(a.game)


@pytest.mark.parametrize(("label", "score"), [("8", 8), ("9", 9), ("Both: two hands", 17)])
def test_two_phones_that_differ_on_a_count_peg_it_once_and_ask(table, label, score):
    a, b = table()
    a.key(90, 1, 8, kind="hand")
    b.key(10, 1, 9, kind="hand")
    b.deliver()
    a.deliver()
    assert a.scores(a.game) == [0, 8]
    assert notice(a) == notice(b) == "Two phones pegged Bob’s hand, as 8 and as 9. Which is right?"
    answer(b, label)
    assert a.scores(a.game) == [0, score] and not notice(a)
    a.do(f"{a.game}/undo")
    assert a.scores(a.game) == [0, 8] and notice(a)


def test_a_winning_count_that_two_phones_pegged_can_lose_the_race(app, table):
    a, b = table(118, 118)
    c = Phone(app, a.game)
    a.key(30, 1, 8, kind="hand")
    b.key(28, 1, 8, kind="hand")
    c.key(20, 0, 4)
    for phone in (a, b, c):
        phone.deliver()
    b.do(f"{a.game}/race", side=0)
    assert a.scores(a.game) == [121, 118]


def test_a_new_deal_ends_the_deal_that_its_phone_was_showing(table):
    a, b = table()
    show(b, 300)
    b.key(200, 0, 2)
    b.deliver()
    a.tap(100, "deals", dealer=1)
    a.key(90, 1, 3)
    assert "Deal 2 · Bob deals" in words(a.deliver())
    assert a.result()[1] == [*ONE_SHOW, (2, 0, 2, "unknown"), (2, 1, 3, "unknown")]


def test_the_gold_button_after_a_long_play_speaks_of_its_own_phones_deal(table):
    a, b = table()
    a.key(400, 0, 20)
    a.deliver()
    b.look()
    for phone, ago in ((b, 300), (a, 100)):
        phone.tap(ago + 5, "dealer", seat=0)
        show(phone, ago)
        phone.deliver()
    assert a.result()[1] == [(1, 0, 20, "unknown"), *ONE_SHOW]
    assert "Deal 2 · Bob deals" in b.reads(a.game) and not notice(b)


def test_counts_stay_in_their_deal_after_another_phone_has_ended_it(table):
    a, b = table()
    b.key(300, 1, 8, kind="hand")
    b.tap(290, "deals", dealer=1)
    b.deliver()
    show(a, 100, [(0, 4, "hand"), (0, 6, "crib")])
    assert "Deal 2 · Bob deals" in words(a.deliver())
    assert a.result()[1] == ONE_SHOW and not notice(a)


@pytest.mark.parametrize(("label", "deal"), [("Deal 1", 1), ("A later deal", 2)])
def test_a_count_that_follows_the_next_deals_play_is_asked_about(table, label, deal):
    a, b = table()
    show(b, 300, [(1, 8, "hand"), (0, 6, "crib")])
    b.key(200, 1, 2)
    b.deliver()
    a.key(100, 0, 4, kind="hand")
    a.deliver()
    assert "Ann’s hand of 4 came from a phone that was behind" in notice(b)
    answer(b, label)
    assert a.result()[1][-1] == (deal, 0, 4, "hand") and not notice(a)
