"""What the app states of a deal, and when it says nothing instead. Ann deals first."""

import pytest

from cribbage_assist.game.dealing.dealer import BeginDeal, NameDealer
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.history.summary import counts_of
from tests.game.table import EIGHT, SEVENTEEN, Table, show

HIDDEN = (None, None)


def test_a_crib_says_who_dealt_and_passes_the_deal():
    table = Table()
    show(table, (1, 2), (1, 8, "hand"), (0, 6, "hand"), (0, 4, "crib"))
    assert table.known == (2, 1)
    show(table, (0, 14), (1, 20), (0, 4, "crib"))
    assert table.known == (None, 1)


def test_the_count_that_is_due_goes_from_the_dealers_left_to_the_crib():
    table, order = Table(4, teams=True, dealer=1), []
    while table.game.deal.number == 1:
        order.append(turn := know(table.game).due)
        table.peg(turn.seat % 2, 4, turn.kind)
    assert order == [(2, "hand"), (3, "hand"), (0, "hand"), (1, "hand"), (1, "crib")]
    assert (table.scores, table.known) == ((8, 12), (2, 2))


def test_a_count_that_was_passed_over_is_never_due_again():
    table = Table(3)
    show(table, (1, 6), (1, 2), (0, 4, "hand"))
    assert know(table.game).due == (0, "crib")
    table.peg(1, 2, "hand")
    assert know(table.game).due == (0, "crib")


@pytest.mark.parametrize(("seats", "most"), [(2, 12), (3, 16), (4, 20)])
def test_past_a_plays_worth_of_plain_points_nothing_is_stated(seats, most):
    table = Table(seats)
    table.cut("5D")
    table.peg(1, most)
    assert (table.known, table.starter) == ((1, 0), "5D")
    table.peg(0, 1)
    assert (table.known, table.starter, know(table.game).due, counts_of(table.game)) == (HIDDEN, "", None, [])


@pytest.mark.parametrize(
    ("keyed", "is_gold", "known", "starter"),
    [(13, True, (1, 0), "5D"), (24, True, (1, 0), "5D"), (13, False, HIDDEN, ""), (25, False, HIDDEN, "")],
)
def test_a_long_play_stands_only_on_the_tables_word(keyed, is_gold, known, starter):
    table = Table()
    table.cut("5D")
    table.peg(0, keyed)
    assert know(table.game).assumed_dealer == (0 if keyed <= 24 else None)
    if is_gold:
        table.do(NameDealer(0))
    table.peg(1, 8, "hand")
    assert (table.known, table.starter) == (known, starter)


def test_a_plain_peg_after_a_named_hand_hides_the_dealer_until_the_crib():
    table = Table()
    table.peg_cards(1, SEVENTEEN)
    for peg in ((0, 1), (0, 6, "hand")):
        table.peg(*peg)
        assert (table.known, table.starter) == (HIDDEN, "")
    table.peg(0, 4, "crib")
    assert (table.known, know(table.game).deals[0].number) == ((2, 1), 1)


def test_a_starter_that_a_count_gives_is_known_without_the_dealer():
    table = Table()
    table.peg(0, 29)
    table.peg_cards(1, SEVENTEEN)
    assert (table.known, table.starter) == (HIDDEN, "5S")


@pytest.mark.parametrize(("keyed", "answer"), [(13, 0), (13, 1), (29, 0), (29, 1)])
def test_an_answer_says_nothing_about_the_pegs_that_follow_it(keyed, answer):
    table = Table()
    table.peg(1, keyed)
    table.do(NameDealer(answer))
    assert table.known[1] == answer
    table.peg(0, 1)
    assert table.known == HIDDEN


def test_the_first_dealer_is_asked_for_until_it_is_said_or_the_play_is_past():
    table = Table(dealer=None)
    table.peg(1, 10)
    assert (table.known, know(table.game).asks_first_dealer) == ((1, None), True)
    table.do(NameDealer(1))
    assert (table.known, know(table.game).asks_first_dealer) == ((1, 1), False)
    table.peg(1, 3)
    assert table.known == HIDDEN

    table = Table(dealer=None)
    show(table, (1, 13), (1, 4, "hand"))
    assert (table.known, know(table.game).asks_first_dealer) == (HIDDEN, False)


@pytest.mark.parametrize(
    ("points", "dealer", "known"),
    [((8,), 1, (2, 1)), ((14, 14), 1, (2, 1)), ((29, 29), 0, (None, 0)), ((29, 29, 29), 1, (None, 1))],
)
def test_new_deal_makes_the_dealer_known_and_numbers_only_deals_that_add_up(points, dealer, known):
    table = Table()
    show(table, *((place % 2, each) for place, each in enumerate(points)))
    table.do(BeginDeal(dealer))
    assert table.known == known


def test_new_deal_tapped_twice_or_after_the_crib_is_one_deal():
    table = Table()
    table.peg(0, 4, "crib")
    table.do(BeginDeal(1))
    table.peg(0, 8)
    for _ in range(2):
        table.do(BeginDeal(0))
    assert table.known == (3, 0)


def test_a_hand_straight_after_the_crib_stays_in_that_deal():
    table = Table()
    table.cut("5S")
    show(table, (0, 6, "hand"), (0, 4, "crib"))
    assert know(table.game).left_uncounted == ((1, "hand"),)
    table.peg_cards(1, SEVENTEEN)
    assert (table.game.pegs[-1].deal, table.known, table.starter, know(table.game).left_uncounted) == (
        1,
        (2, 1),
        "",
        (),
    )


def test_a_zero_hand_left_unpegged_does_not_take_the_next_deals_hand():
    table = Table()
    show(table, (1, 8, "hand"), (0, 4, "crib"), (1, 1), (0, 6, "hand"))
    assert (table.game.pegs[-1].deal, table.known) == (2, (2, 1))


def test_the_pegs_around_an_unpegged_crib_are_filed_under_no_deal():
    table = Table()
    show(table, (1, 8, "hand"), (0, 6, "hand"), (1, 2), (0, 12, "hand"), (1, 4, "hand"), (1, 2, "crib"))
    assert [(deal.number, deal.dealer) for deal in know(table.game).deals] == [HIDDEN, (None, 0)]
    assert [count.points for count in counts_of(table.game)] == [8, 6, 12, 4, 2]


def test_a_second_hand_with_no_play_since_the_first_is_more_of_it():
    table = Table()
    show(table, (1, 6, "hand"), (0, 4, "hand"), (1, 2, "hand"))
    assert ([count.points for count in counts_of(table.game)], table.known) == ([8, 4], (1, 0))


@pytest.mark.parametrize(
    ("keyed", "side", "seat", "dealer"),
    [(0, 0, None, 1), (25, 0, None, 1), (100, 0, None, None), (0, 1, None, None), (100, 1, 3, 0)],
)
def test_a_teams_crib_names_the_partner_only_where_that_follows(keyed, side, seat, dealer):
    table = Table(4, teams=True)
    show(table, *[(0, 13), (1, 12)] * (keyed // 25))
    table.peg(side, 4, "crib", seat=seat)
    assert table.known[1] == dealer


def test_a_new_starter_after_the_hands_is_a_new_deal_with_no_dealer():
    table = Table()
    table.peg_cards(1, SEVENTEEN)
    table.peg(0, 6, "hand")
    table.cut(str(EIGHT.starter))
    assert (table.known, table.starter, table.game.deal.counted) == (HIDDEN, "2C", ())
