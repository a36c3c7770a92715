import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import notation
from cribbage_assist.game.dealing.dealer import NameDealer
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.settings import Muggins
from tests.game.table import Table


def turn(table):
    return table.game.deal.play.next_to_play(table.game.deal.dealer)


def next_hand(table):
    return know(table.game).deal.hand_laid(table.game.deal.to_count[0])


def test_after_a_go_the_last_to_lay_takes_one_and_the_other_leads():
    table = Table()
    table.play("KH QH 10H go go")
    assert (table.scores, turn(table), table.game.deal.play.total) == ((0, 1), 0, 0)


def test_the_last_card_making_31_takes_two_not_three():
    table = Table()
    table.play("KH 9H 8C 4D KS QS 10S AS")
    assert table.game.pegs[-1].amended.entry.event.why == "thirty-one for 2"
    assert table.game.deal.to_count[0] == (1, "hand")


def test_one_players_cards_still_pair_after_a_go_and_an_empty_hand_is_skipped():
    table = Table()
    table.play("KH QH 7C go AS AD")
    assert [peg.amended.entry.event.why for peg in table.game.pegs] == ["pair for 2, go for 1"]
    table.play("9C 9D")
    assert turn(table) == 0
    table.play("2C")
    assert (table.scores, table.game.pegs[-1].amended.entry.event.why) == ((3, 3), "last card for 1")


@pytest.mark.parametrize(
    ("cards", "refusal"),
    [
        ("KH QH 5C 7D", "stays 25"),
        ("KH KH", "played already"),
        ("KH QH go", "Bob must play"),
        ("2D", "the starter"),
    ],
)
def test_an_illegal_move_is_refused(cards, refusal):
    table = Table()
    table.cut("2D")
    with pytest.raises(CribbageError, match=refusal):
        table.play(cards)


def test_the_show_knows_each_hand_but_not_the_crib():
    table = Table()
    table.cut("2D")
    table.play("KH 9H 8C 4D KS QS 10S AS")
    deal = table.game.deal
    assert [notation(know(table.game).deal.hand_laid(each)) for each in deal.order] == [
        "KH 8C KS 10S",
        "9H 4D QS AS",
        "",
    ]


def test_hands_are_not_assumed_once_the_table_may_be_in_a_later_deal():
    table = Table(muggins=Muggins.HOME)
    table.cut("2D")
    table.play("KH 9H 8C 4D KS QS 10S AS")
    table.peg(0, 6)
    table.peg(1, 8, "hand")
    assert table.game.pegs[-1].evidence is None


def test_a_later_starter_is_not_counted_with_old_hands_nor_refused_as_one_of_their_cards():
    table = Table()
    table.play("KH 9H 8C 4D KS QS 10S AS")
    table.peg(0, 6)
    table.cut("9H")
    assert next_hand(table) == ()


def test_after_a_go_pegged_late_the_hands_come_back_once_the_dealer_is_confirmed():
    table = Table()
    table.cut("2D")
    table.play("KH 9H 8C 4D KS QS 10S AS")
    table.peg(0, 1)
    assert next_hand(table) == ()
    table.do(NameDealer(0))
    assert notation(next_hand(table)) == "KH 8C KS 10S"


def test_laying_a_card_does_not_bring_back_a_starter_in_doubt():
    table = Table()
    table.cut("2D")
    table.peg(0, 24)
    table.play("2D")
    assert table.starter == ""


def test_a_card_after_a_show_on_the_keys_begins_the_next_deal():
    table = Table()
    table.play("KH 9H 8C 4D KS QS 10S AS")
    with pytest.raises(CribbageError, match="play is over"):
        table.play("7H")
    table.peg(1, 8)
    table.play("7H 8C")
    assert (table.game.deal.number, table.game.pegs[-1].event.side) == (2, 1)
