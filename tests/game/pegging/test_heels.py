"""His heels."""

import pytest

from cribbage_assist.cards import Card
from cribbage_assist.game.dealing.dealer import NameDealer
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.events import Pegged, PegKind
from cribbage_assist.game.mending.undo import Undo
from cribbage_assist.game.pegging.heels import HeelsAnswer, heels_owed_if_cut, heels_owed_with
from cribbage_assist.game.pegging.points import PegCards
from tests.game.table import Table, five, show

JACK = Card.parse("JH")


def test_a_jack_at_the_cut_wins_at_once():
    table = Table(scores=(119, 120))
    table.cut("JH")
    table.heels("JH")
    assert (table.game.winner, table.scores) == (0, (121, 120))


def test_his_heels_is_pegged_once_and_follows_the_dealer():
    table = Table()
    for card in ("JH", "JH", "JD"):
        table.heels(card)
    assert (table.scores, know(table.game).deal.heels) == ((2, 0), None)
    table.do(NameDealer(1))
    assert table.scores == (0, 2)
    table.peg(0, 14)
    table.heels("JD")
    assert table.scores == (14, 2)


def test_his_heels_goes_with_a_jack_that_was_a_slip():
    table = Table()
    table.heels("JH")
    table.cut("QD")
    assert (table.scores, table.starter) == ((0, 0), "QD")
    table.do(Undo())
    assert (table.scores, table.starter) == ((2, 0), "JH")


@pytest.mark.parametrize(("is_keyed", "score"), [(True, 2), (False, 4)])
def test_where_his_heels_may_be_on_the_keys_it_asks_once(is_keyed, score):
    table = Table()
    table.peg(0, 2)
    table.cut("JH")
    assert (table.scores, know(table.game).deal.heels) == ((2, 0), (JACK, (0,), False))
    table.heels("JH", is_keyed=is_keyed)
    table.cut("JH")
    assert (table.scores, know(table.game).deal.heels) == ((score, 0), None)


@pytest.mark.parametrize(
    "pegs",
    [[(0, 14), (1, 12)], [(1, 8, "hand"), (0, 6, "hand")], [(1, 8, "hand")]],
    ids=["on the keys", "no crib", "no hand or crib"],
)
def test_a_jack_cut_in_what_may_be_a_later_deal_asks_who_dealt(pegs):
    table = Table(target=61, scores=(45, 0))
    show(table, *pegs)
    before = table.scores
    assert heels_owed_if_cut(table.game, JACK) == (JACK, (1, 0), False)
    table.cut("JH")
    assert (table.scores, table.known[1]) == (before, None)
    table.heels("JH", side=1)
    assert (table.scores, know(table.game).deal.heels) == ((before[0], before[1] + 2), None)


def test_a_jack_among_a_counts_cards_pegs_his_heels_first():
    cards, said = five("2C 4D 6S 9H JH"), Pegged(1, 0, PegKind.HAND)
    table = Table(scores=(119, 119))
    assert heels_owed_with(table.game, said.with_cards(cards)) == (JACK, (0,), True)
    table.do(PegCards(said, cards, None, HeelsAnswer()))
    assert (table.game.winner, table.scores) == (0, (121, 119))
