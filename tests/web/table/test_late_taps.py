"""Taps that arrive late, twice and out of order, through the real routes."""

import csv
import random
import re
from itertools import count

import pytest

from tests.rounds import rounds
from tests.web.player import SEVENTEEN, refusal, words
from tests.web.table.phone import Phone

ASKED = "Who went out first?"


def any_taps(dice, seats, teams):
    """What one player does in a moment: each is a route, its fields, and the side and points that it adds."""
    seat = dice.randrange(seats)
    side, left = (seat % 2 if teams else seat), (seat + 1) % seats
    whose = {"side": side} | ({"seat": seat} if teams else {})
    key, points = dice.randint(1, 6), dice.choice([0, 2, 4, 7, 8, 12, 16])
    new_deal = ("deals", {"dealer": seat}, side, 0)
    options = {
        8: [("pegs", {"side": side, "points": key}, side, key)],
        4: [("pegs", whose | {"points": points, "kind": "hand"}, side, points)],
        3: [("pegs", whose | {"points": points, "kind": "crib"}, side, points)],
        1.1: [("counts", whose | SEVENTEEN, side, 17)],
        1.2: [new_deal],
        0.5: [new_deal, ("dealer", {"seat": left}, side, 0)],
    }
    return dice.choices(list(options.values()), list(options))[0]


@pytest.mark.parametrize("seed", range(rounds(30, quick=6)))
def test_any_taps_in_any_order_give_the_game_that_they_would_have_given_at_once(app, ann, seed):
    """A tap means what its phone had seen, so here the phones hear nothing until they have made every tap."""
    dice = random.Random(seed)
    seats, teams = dice.choice([(2, False), (2, False), (3, False), (4, False), (4, True)])
    names, sides = ("Ann", "Bob", "Cy", "Di")[:seats], 2 if teams else seats
    games = [ann.start(*names, teams=int(teams), target=61) for _ in range(2)]
    number = dice.choice([2, 3])
    late, prompt = ([Phone(app, game) for _ in range(number)] for game in games)
    made, adds, sent, clock = [], {}, [], count(9000, -20)

    def deliver_some(phone):
        for _ in range(dice.randint(0, len(phone.waiting))):
            sent.append((phone, phone.waiting.pop(0)))
            assert phone.send(*sent[-1][1]).status_code == 200

    def shows_a_win(phone):
        own = [adds[tap[2]["request_id"]] for which, tap in made if late[which] is phone]
        return any(sum(points for each, points in own if each == side) >= 61 for side in range(sides))

    for _ in range(dice.randint(10, 45)):
        phone = dice.choice(late)
        for route, fields, side, points in [] if shows_a_win(phone) else any_taps(dice, seats, teams):
            adds[request := phone.tap(next(clock), route, **fields)] = side, points
            made.append((late.index(phone), phone.waiting[-1]))
            if dice.random() < 0.15:
                adds[phone.tap(next(clock), "undo", of=request)] = side, -points
                made.append((late.index(phone), phone.waiting[-1]))
                break  # Change dealer is offered only while the new deal stands.
    while any(phone.waiting for phone in late):
        deliver_some(dice.choice(late))
        if sent and dice.random() < 0.5:
            again, tap = dice.choice(sent)
            again.send(*tap)

    for which, tap in made:
        prompt[which].send(*tap)
    assert late[0].result() == prompt[0].result()

    # Every tap is in the log. Only a count that another phone made too is left out of the totals.
    totals = [sum(points for each, points in adds.values() if each == side) for side in range(sides)]
    for row in csv.DictReader(late[0].get(f"{games[0]}/log.csv").text.splitlines()):
        if "another phone" in row["note"]:
            assert row["kind"] in ("hand", "crib")
            totals[[name[0] for name in names].index(row["side"][0])] -= int(row["points"])
    out = [side for side in range(sides) if totals[side] >= 61]
    assert [ASKED in phone.reads(phone.game) for phone in late] == [len(out) > 1] * number
    if len(out) > 1:
        late[0].do(f"{games[0]}/race", side=(first := dice.choice(out)))
        assert late[1].record(games[0])["winner"] == first and ASKED not in late[1].reads(games[0])
    elif not out:
        assert late[0].scores(games[0]) == totals


@pytest.mark.parametrize("a_is_first_back", [True, False])
@pytest.mark.parametrize(("first", "scores"), [(0, [121, 119]), (1, [118, 121])])
def test_two_phones_that_each_saw_a_win_are_both_asked(table, a_is_first_back, first, scores):
    a, b = table(118, 117)
    a.key(60, 1, 2)
    a.key(55, 0, 3)
    b.key(30, 1, 3)
    b.key(28, 1, 1)
    for phone in (a, b) if a_is_first_back else (b, a):
        phone.deliver()
    for phone in (a, b):
        assert ASKED in phone.reads(a.game) and "Rematch" not in phone.reads(a.game)
    assert "who went out first" in refusal(a.post(f"{a.game}/rematch"))
    a.look()
    b.look()
    a.tap(0, "race", side=first)
    b.tap(0, "race", side=1 - first)
    a.deliver()
    assert "Another phone" in refusal(b.deliver())
    assert a.scores(a.game) == scores
    a.do(f"{a.game}/undo")
    assert ASKED in b.reads(a.game)


def test_a_late_peg_can_escape_a_skunk_and_one_made_after_the_win_is_told_and_kept(table):
    a, b = table(119, 89)
    b.key(20, 1, 2)
    a.key(10, 0, 2)
    b.key(5, 1, 4)
    a.deliver()
    assert "Pegged after the win, and so not counted: Bob +4." in words(b.deliver())
    record = a.record(a.game)
    assert (record["scores"], record["skunks"]) == ([121, 91], [0, 0])
    win = next(peg["entry"] for peg in record["pegs"] if (peg["side"], peg["points"]) == (0, 2))
    a.do(f"{a.game}/log/{win}", remove=1, revision=win)
    assert a.scores(a.game) == [119, 95]


def test_a_correction_that_moves_the_win_earlier_asks_nothing(table):
    a, b = table(118, 118)
    a.peg(a.game, 0, 2)
    b.peg(a.game, 1, 3)
    entry = a.record(a.game)["pegs"][-2]["entry"]
    a.do(f"{a.game}/log/{entry}", side=0, points=3, revision=entry)
    assert "Ann wins" in b.reads(a.game)


def test_counts_that_waited_fall_in_their_own_deals(table):
    a, b = table()
    story = [(b, 1, 1, ""), (b, 1, 8, "hand"), (a, 0, 6, "hand"), (a, 0, 4, "crib")]
    story += [(a, 0, 2, ""), (a, 0, 12, "hand"), (b, 1, 7, "hand"), (b, 1, 5, "crib")]
    for ago, (phone, side, points, kind) in zip(range(800, 0, -100), story, strict=True):
        phone.key(ago, side, points, kind=kind)
    a.deliver()
    assert "Deal 3 · Ann deals" in words(b.deliver())
    assert [peg[0] for peg in a.result()[1]] == [1, 1, 1, 1, 2, 2, 2, 2]


def test_a_change_of_deal_that_waited_alters_no_later_one_and_two_phones_begin_one_deal(table):
    a, b = table()
    a.key(500, 0, 20)
    b.tap(400, "deals", dealer=1)
    a.tap(398, "deals", dealer=1)
    a.key(300, 1, 20)
    a.tap(200, "deals", dealer=0)
    a.deliver()
    assert "Deal 3 · Ann deals" in words(b.deliver())


def test_a_phones_own_taps_keep_their_order_whatever_their_times(table):
    a, b = table()
    b.key(1, 1, 6)
    b.deliver()
    for ago, points in ((30, 1), (40, 2), (0, 3), (50, 4)):
        a.key(ago, 0, points)
    a.deliver()
    assert [peg[2] for peg in a.result()[1]] == [1, 2, 6, 3, 4]


def test_a_clock_that_was_put_back_moves_nothing_ahead_of_what_had_been_seen(table):
    a, b = table()
    a.key(0, 0, 1)
    a.deliver()
    b.look()
    b.key(3600, 1, 2)
    b.deliver()
    assert [peg[2] for peg in a.result()[1]] == [1, 2]


def test_pegs_that_two_phones_both_made_are_noticed_however_late(table):
    a, b = table()
    for phone, lag in ((a, 0), (b, 2)):
        for ago, side, points in ((900, 0, 2), (899, 0, 2), (800, 1, 5)):
            phone.key(ago - lag, side, points)
    for ago in range(700, 0, -50):
        b.key(ago, 0, 1)
    a.deliver()
    assert "Two phones pegged 2 for Ann, 2 for Ann, 5 for Bob." in words(b.deliver())
    b.tap(0, "twins")
    assert "Two phones" not in words(b.deliver())
    assert a.scores(a.game) == [4 + 14, 5]


def test_of_a_crib_that_was_also_keyed_on_another_phone_the_crib_is_kept(table):
    a, b = table()
    a.key(10, 0, 6, kind="crib")
    b.key(8, 0, 6)
    b.deliver()
    a.deliver()
    a.do(f"{a.game}/twins")
    assert a.result()[1] == [(1, 0, 6, "crib")]


@pytest.mark.parametrize("a_is_first_back", [True, False])
def test_his_heels_is_pegged_once_when_both_phones_answer(table, a_is_first_back):
    a, b = table()
    a.do(f"{a.game}/starter", card="JH")
    for phone, ago in ((a, 0), (b, 0)):
        phone.look()
        phone.tap(ago, "heels", starter="JH", heels_for=0)
    for phone in (a, b) if a_is_first_back else (b, a):
        phone.deliver()
    assert a.scores(a.game) == [2, 0]


def test_undo_takes_back_what_it_named_unless_that_has_been_called(table):
    a, b = table(muggins="home")
    a.tap(1, "undo", of=a.key(2, 0, 2))
    a.send(*a.waiting.pop(0))
    b.peg(a.game, 1, 3)
    a.deliver()
    assert a.scores(a.game) == [0, 3]
    a.tap(0, "undo", entry=a.board["undo"]["entry"], stamp=a.board["undo"]["stamp"])
    b.do(f"{a.game}/calls", caller=0, called=1)
    assert "Another phone" in refusal(a.deliver())
    assert "called muggins" in b.reads(a.game)


def test_a_winning_card_that_waited_is_scored_in_its_place(table):
    a, b = table(119, 119)
    a.tap(0, "cards", card="7H")
    a.tap(0, "cards", card="8C")
    b.key(0, 1, 2)
    b.deliver()
    assert ASKED in words(a.deliver())
    b.do(f"{a.game}/race", side=0)
    assert a.scores(a.game) == [121, 119]


@pytest.mark.parametrize("other", [("cards", {"card": "9D"}), ("deals", {"dealer": 1})])
def test_a_card_is_refused_if_the_play_had_changed_on_another_phone(table, other):
    a, b = table()
    b.do(f"{a.game}/{other[0]}", **other[1])
    a.tap(0, "cards", card="7H")
    assert "Another phone" in refusal(a.deliver())


@pytest.mark.parametrize(("first", "told"), [(0, None), (1, "Bob won game 1 after all.")])
def test_a_phone_that_went_on_to_the_rematch_is_asked_and_then_told(table, first, told):
    a, b = table(119, 119)
    b.key(0, 1, 2)
    a.peg(a.game, 0, 2)
    rematch = a.do(f"{a.game}/rematch")
    b.deliver()
    assert f"A late tap has put game 1 in doubt. {ASKED} Ann Bob" in a.reads(rematch)
    b.do(f"{a.game}/race", side=first)
    assert a.match_points(rematch) == [1 - first, first] and ASKED not in a.reads(rematch)
    assert told in a.reads(rematch) if told else "after all" not in a.reads(rematch)


def test_a_late_taps_place_survives_a_download(table, elsewhere):
    a, b = table()
    a.tap(9, "dealer", seat=1)
    a.tap(8, "cards", card="7H")
    b.key(2, 0, 5, kind="hand")
    b.deliver()
    a.deliver()
    a.get(a.game)
    elsewhere.load(a.download())
    assert elsewhere.record(a.game) == a.record(a.game)
    assert [entry["event"].get("before") for entry in a.record(a.game)["log"]] == [None, None, 2, 2]


@pytest.mark.parametrize("winner", [0, 1])
def test_a_late_undo_that_takes_back_a_win_is_told_on_every_screen(table, winner):
    a, b = table(118, 0)
    tap = a.key(60, 0, 2 + (winner == 0))
    a.deliver()
    a.tap(50, "undo", of=tap)
    if winner:
        b.peg(a.game, 0, 1)
    assert "Ann wins" in b.reads(a.game)
    a.deliver()
    watch = re.search(r"/watch/[\w-]+", b.get(f"{a.game}/share").text)[0]
    for page in (a.game, f"{a.game}/log", watch):
        assert "A late tap has taken back the win for Ann." in b.reads(page)
