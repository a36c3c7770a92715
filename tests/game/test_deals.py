"""What the app believes of a deal, and when it asks instead. Ann deals first."""

import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import Card
from cribbage_assist.game import amend, decide, doubt
from cribbage_assist.game.endgame import counts_first
from cribbage_assist.history.summary import counts_of
from tests.game.table import EIGHT, SEVENTEEN, Table

JACK = Card.parse("JH")


def show(table, *counts):
    return [table.peg(*count) for count in counts]


def test_a_crib_says_who_dealt_and_passes_the_deal():
    table = Table()
    show(table, (1, 2), (1, 8, "hand"), (0, 6, "hand"), (0, 4, "crib"))
    assert table.known == (2, 1)
    show(table, (0, 14), (1, 20), (0, 4, "crib"))
    assert table.known == (None, 1)


def test_the_order_goes_from_the_dealers_left_to_the_crib():
    table, order = Table(4, teams=True, dealer=1), []
    while table.game.deal.number == 1:
        order.append(turn := table.game.deal.to_count[0])
        table.peg(turn.seat % 2, 4, turn.kind)
    assert order == [(2, "hand"), (3, "hand"), (0, "hand"), (1, "hand"), (1, "crib")]
    assert (table.scores, table.known) == ((8, 12), (2, 2))


def test_plain_pegs_are_never_counts_and_past_a_plays_worth_nothing_is_stated():
    table = Table()
    table.cut("5D")
    show(table, (1, 4), (1, 4), (0, 4))
    assert (table.known, table.starter) == ((1, 0), "5D")
    show(table, (0, 2), (0, 19))
    assert (table.known, table.starter, counts_of(table.game)) == ((None, None), "", [])
    assert table.scores == (25, 8)


def test_a_plain_peg_in_the_show_raises_the_question_and_one_answer_restores_everything():
    table = Table()
    table.peg_cards(1, SEVENTEEN)
    table.peg(0, 1)
    assert (table.known, table.starter) == ((None, None), "")
    table.do(decide.name_dealer, 0)
    assert (table.known, table.starter, table.game.deal.to_count[0]) == ((1, 0), "5S", (0, "hand"))


@pytest.mark.parametrize(
    ("points", "answer", "known"),
    [
        ((), 1, (1, 1)),
        ((2,), 1, (1, 1)),
        ((8,), 1, (2, 1)),
        ((14, 14), 1, (2, 1)),
        ((14,), 0, (1, 0)),
        ((29, 29), 0, (None, 0)),
        ((29, 29, 29), 1, (None, 1)),
    ],
)
def test_the_marker_corrects_confirms_or_passes_and_numbers_only_deals_that_add_up(points, answer, known):
    table = Table()
    show(table, *((place % 2, each) for place, each in enumerate(points)))
    table.do(decide.name_dealer, answer)
    assert table.known == known


def test_a_new_deal_told_after_its_crib_is_one_deal():
    table = Table()
    table.peg(0, 4, "crib")
    table.do(decide.begin_deal, 1)
    assert table.known == (2, 1)


def test_a_count_moved_to_the_other_side_puts_the_deal_right():
    table = Table()
    hand, _, crib = show(table, (0, 8, "hand"), (0, 6, "hand"), (1, 4, "crib"))
    table.correct(hand, 1, 8)
    table.correct(crib, 0, 4)
    assert (table.scores, table.known, table.game.deals[0].to_count) == ((10, 8), (2, 1), [])


def test_a_changed_kind_puts_the_deal_right():
    table = Table()
    _, hand, crib = show(table, (1, 8, "hand"), (0, 6, "crib"), (0, 4))
    table.correct(hand, 0, 6, "hand")
    table.correct(crib, 0, 4, "crib")
    assert (table.known, [line.deal for line in table.game.lines]) == ((2, 1), [1, 1, 1])
    table.do(amend.remove, crib, table.game.version)
    assert (table.known, table.game.deal.to_count) == ((1, 0), [(0, "crib")])


@pytest.mark.parametrize("late_go", [False, True])
def test_a_hand_after_the_crib_stays_in_that_deal(late_go):
    table = Table()
    table.cut("5S")
    show(table, (0, 6, "hand"), (0, 4, "crib"), *[(0, 1)] * late_go)
    assert doubt.late_hands(table.game) == [(1, "hand")]
    table.peg_cards(1, SEVENTEEN)
    assert (table.game.lines[-1].deal, table.known, table.starter) == (1, (2, 1), "")
    assert doubt.late_hands(table.game) == []


def test_a_zero_hand_left_unpegged_does_not_take_the_next_deals_hand():
    table = Table()
    show(table, (1, 8, "hand"), (0, 4, "crib"), (1, 1), (0, 6, "hand"))
    assert (table.game.lines[-1].deal, table.known) == (2, (2, 1))


def test_a_second_hand_asks_and_a_new_deal_takes_its_play_along():
    table = Table()
    *_, second = show(table, (1, 8, "hand"), (0, 6, "hand"), (1, 2), (0, 3), (0, 12, "hand"))
    assert (doubt.second_hand(table.game.deal).entry.number, table.known) == (second, (None, None))
    table.do(decide.place_second_hand, second, is_new_deal=True)
    assert (table.known, [line.deal for line in table.game.lines]) == ((2, 1), [1, 1, 2, 2, 2])
    with pytest.raises(CribbageError, match="answered already"):
        table.do(decide.place_second_hand, second, is_new_deal=True)


def test_a_second_hand_that_is_more_of_the_first_is_one_hand_in_the_records():
    table = Table()
    _, second = show(table, (1, 6, "hand"), (1, 2, "hand"))
    table.do(decide.place_second_hand, second, is_new_deal=False)
    assert ([count.points for count in counts_of(table.game)], table.known) == ([8], (1, 0))


def test_a_teams_crib_names_the_partner_only_where_that_follows():
    for keyed, seat, dealer in ((0, None, None), (0, 3, 0), (50, None, 2), (150, None, None)):
        table = Table(4, teams=True)
        show(table, *[(0, 13), (1, 12)] * (keyed // 25))
        table.peg(1, 4, "crib", seat=seat)
        assert table.known.dealer == dealer


@pytest.mark.parametrize("with_heels", [False, True])
def test_a_jack_at_the_cut_wins_at_once(with_heels):
    table = Table(scores=(119, 120))
    table.cut("JH", with_heels=with_heels)
    table.do(decide.answer_heels, JACK)
    assert (table.game.winner, table.scores) == (0, (121, 120))


def test_his_heels_is_pegged_once_follows_the_dealer_and_goes_with_a_mistaken_jack():
    table = Table()
    for card in ("JH", "JH", "JD"):
        table.cut(card, with_heels=True)
        table.do(decide.answer_heels, Card.parse(card))
    assert (table.scores, doubt.heels_in_question(table.game)) == ((2, 0), False)
    table.do(decide.name_dealer, 1)
    assert table.scores == (0, 2)
    table.cut("QD", with_heels=True)
    assert (table.scores, table.starter) == ((0, 0), "QD")
    table.do(amend.undo)
    assert (table.scores, table.starter) == ((0, 2), "JD")


@pytest.mark.parametrize(("was_keyed", "score"), [(True, 2), (False, 4)])
def test_where_his_heels_may_be_on_the_keys_it_asks_once(was_keyed, score):
    table = Table()
    table.peg(0, 2)
    table.cut("JH", with_heels=True)
    assert (table.scores, doubt.heels_in_question(table.game)) == ((2, 0), True)
    table.do(decide.answer_heels, JACK, was_keyed=was_keyed)
    table.cut("JH", with_heels=True)
    assert (table.scores, doubt.heels_in_question(table.game)) == ((score, 0), False)


@pytest.mark.parametrize("first_starter", [None, "5D"])
def test_a_jack_cut_while_the_dealer_is_in_doubt_waits_for_the_answer(first_starter):
    table = Table()
    if first_starter:
        table.cut(first_starter)
    show(table, (0, 14), (1, 12))
    table.cut("JH", with_heels=True)
    assert (table.scores, table.known.dealer, doubt.heels_in_question(table.game)) == ((14, 12), None, False)
    table.do(decide.name_dealer, 1)
    assert (table.known, table.starter, doubt.heels_in_question(table.game)) == ((2, 1), "JH", True)


def test_a_new_starter_after_the_hands_is_a_new_deal_whose_dealer_is_asked():
    table = Table()
    table.peg_cards(1, SEVENTEEN)
    table.peg(0, 6, "hand")
    table.cut(str(EIGHT.starter))
    assert (table.known.dealer, table.starter, table.game.deal.counted) == (None, "2C", ())


@pytest.mark.parametrize(("bob", "keyed", "first"), [(115, 0, (1, "hand")), (80, 0, None), (102, 13, None)])
def test_the_order_matters_only_while_it_is_known_and_the_earlier_counter_is_in_reach(bob, keyed, first):
    table = Table(scores=(118, bob))
    table.peg(1, keyed)
    assert [counts_first(table.game, turn) for turn in table.game.deal.order] == [None, first, first]
