import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import Card
from cribbage_assist.game import amend, decide, guide
from cribbage_assist.game.events import PegKind
from tests.game.table import EIGHT, SEVENTEEN, Table


@pytest.mark.parametrize(
    ("target", "loser", "skunks"),
    [(121, 60, 2), (121, 61, 1), (121, 90, 1), (121, 91, 0), (61, 30, 1), (61, 31, 0), (61, 0, 1)],
)
def test_the_skunk_lines(target, loser, skunks):
    assert Table(scores=(loser, target), target=target).game.outcome == (1, (skunks, 0))


def test_with_three_sides_each_loser_is_judged_alone():
    assert Table(3, scores=(85, 70, 121)).game.outcome == (2, (1, 1, 0))


def test_the_peg_stops_at_121_the_log_keeps_the_count_and_later_pegs_are_refused():
    table = Table(scores=(118, 0))
    table.peg(0, 12)
    assert (table.scores, table.game.lines[-1].points) == ((121, 0), 12)
    with pytest.raises(CribbageError, match="Ann won"):
        table.peg(1, 2)
    table.do(amend.undo)
    assert (table.scores, table.game.winner) == ((118, 0), None)


def test_his_heels_can_win_the_game_and_is_offered_once():
    table, jack = Table(scores=(119, 120)), Card.parse("JH")
    table.do(decide.cut, jack)
    assert table.game.deal.heels_on_offer
    table.do(decide.peg_heels, jack)
    assert table.game.winner == 0

    table = Table()
    table.do(decide.peg_heels, jack)
    table.do(decide.cut, jack)
    assert not table.game.deal.heels_on_offer
    with pytest.raises(CribbageError, match="already"):
        table.do(decide.peg_heels, jack)


def test_the_guide_goes_from_the_dealers_left_to_the_crib_and_passes_the_deal():
    table = Table(4, teams=True, dealer=1)
    table.do(decide.begin_show)
    order = []
    while turn := table.game.deal.next_count:
        order.append(tuple(turn))
        table.peg(turn.seat % 2, 4)
    assert order == [(2, "hand"), (3, "hand"), (0, "hand"), (1, "hand"), (1, "crib")]
    assert (table.scores, table.game.deal.number, table.game.deal.dealer) == ((8, 12), 2, 2)


def test_a_peg_out_of_turn_counts_and_its_kind_is_unknown():
    table = Table()
    table.do(decide.begin_show)
    for side, points in ((0, 1), (1, 19), (1, 19), (0, 2)):
        table.peg(side, points)
    # After a peg too big to be a late go, the guide no longer guesses.
    pegs = [(line.kind, line.points) for line in table.game.lines]
    assert pegs == [("unknown", 1), ("hand", 0), ("unknown", 19), ("unknown", 2)]


def test_a_starter_is_not_trusted_after_a_deal_on_the_keys_and_a_new_one_begins_the_next_deal():
    table = Table()
    table.do(decide.cut, Card.parse("5D"))
    table.peg(0, 6)
    assert table.game.deal.starter_for(1) == Card.parse("5D")
    table.peg(1, 12)
    table.peg(0, 8)
    assert table.game.deal.starter_for(1) is None
    table.do(decide.cut, Card.parse("JH"))
    table.peg(1, 2)
    assert (table.game.deal.number, table.game.lines[-1].kind) == (2, "heels")


def test_a_peg_mistaken_for_the_crib_gives_the_deal_back_when_removed_or_renamed():
    for put_right in (amend.remove, lambda *seen: amend.correct(*seen, 0, 2, PegKind.HAND)):
        table = Table()
        table.do(decide.begin_show)
        table.peg(1, 4)
        table.peg(0, 6)
        entry = table.peg(0, 2)
        table.do(put_right, entry, entry)
        assert (table.game.deal.number, table.game.deal.next_count) == (1, (0, "crib"))


def test_giving_an_old_crib_to_another_side_keeps_the_dealer():
    table = Table()
    crib = table.peg(0, 4, "crib")
    table.do(amend.correct, crib, crib, 1, 4)
    assert (table.scores, table.game.deal.dealer) == ((0, 4), 1)


def test_the_deal_catches_up_with_players_who_ignore_the_guide():
    table = Table()
    table.do(decide.peg_cards, 1, SEVENTEEN, None)
    assert table.game.deal.starter_for(0) == SEVENTEEN.starter
    assert table.game.deal.starter_for(1) is None
    table.do(decide.peg_cards, 1, EIGHT, None)
    assert (table.game.deal.number, table.game.deal.starter) == (2, EIGHT.starter)
    table.peg(0, 4, "crib")
    assert (table.game.deal.number, table.game.deal.dealer) == (3, 1)


def test_a_correction_that_moves_the_win_earlier_voids_what_follows():
    table = Table(scores=(110, 110))
    entry = table.peg(0, 2)
    table.peg(1, 12)
    table.do(amend.correct, entry, entry, 0, 12)
    assert (table.game.winner, table.scores, table.game.lines[-1].is_void) == (0, (121, 110), True)
    table.do(amend.undo)
    assert (table.game.winner, table.scores) == (1, (112, 121))


def test_an_entry_can_be_given_to_another_side_or_removed_but_not_from_a_stale_view():
    table = Table(3)
    entry = table.peg(0, 8)
    table.peg(1, 2)
    revision = table.do(amend.correct, entry, entry, 2, 8)
    assert table.scores == (0, 2, 8)
    with pytest.raises(CribbageError, match="another phone"):
        table.do(amend.correct, entry, entry, 1, 6)
    table.do(amend.remove, entry, revision)
    assert table.scores == (0, 2, 0)
    table.do(amend.undo)
    assert table.scores == (0, 2, 8)


def test_removing_an_old_crib_leaves_the_deals_as_they_were():
    table = Table()
    crib = table.peg(0, 4, "crib")
    table.play("5H")
    table.do(amend.remove, crib, crib)
    assert (table.game.deal.number, table.game.deal.dealer, table.game.deal.play.total) == (2, 1, 5)


@pytest.mark.parametrize(
    ("side", "points", "phone", "at", "is_twin"),
    [
        (0, 2, "b", 3, True),
        (0, 2, "a", 3, False),
        (0, 2, "b", 30, False),
        (1, 2, "b", 3, False),
        (0, 3, "b", 3, False),
    ],
)
def test_twins_are_the_same_peg_from_two_phones_within_moments(side, points, phone, at, is_twin):
    table = Table()
    table.peg(0, 2, phone="a", at=0)
    table.peg(side, points, phone=phone, at=at)
    assert (amend.twin(table.game) is not None) == is_twin


@pytest.mark.parametrize(
    ("scores", "note"),
    [
        ((60, 40), None),
        ((110, 82), "Bob needs 9 to pass the skunk line"),
        ((110, 58), "Bob needs 3 to pass the double skunk line"),
        ((110, 100), "Ann needs 11 to win"),
    ],
)
def test_near_the_end_the_strip_says_what_matters(scores, note):
    assert guide.endgame_note(Table(scores=scores).game) == note


def test_the_order_matters_only_when_the_earlier_counter_is_in_reach():
    for bob, warning in ((115, "Bob counts first and needs 6"), (80, None)):
        table = Table(scores=(118, bob))
        table.do(decide.begin_show)
        assert (guide.counts_first(table.game, 0), guide.counts_first(table.game, 1)) == (warning, None)
