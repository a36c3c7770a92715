"""A whole show from photos in which the reader missed some cards. The places are those of real tables."""

import math
import random

import pytest

from cribbage_assist.cards import DECK, BareRank
from cribbage_assist.entering.photographed_table import table_in, with_close_up
from cribbage_assist.entering.whose_hands import named, recognized
from cribbage_assist.readings.reading import Place, Reading
from cribbage_assist.typed.grammar import parse_cards
from tests.rounds import rounds

BOB, ANN, CRIB, CY = "4C 5D 6H JS", "7H 8C 8D 9S", "2C 9D QH 8H", "AC AD 3H 6S"
# In card lengths, the steps along a row and a fan in the shared photos.
ROW, FAN = (0.9, 1.15), (0.2, 0.5)


def reading(card, x, y, sure=True):
    return Reading(card, sure, (), b"", b"", Place(x, y, 1), ())


def rows(*lines):
    """A photo with each group in a row. "_" is a card that was missed, and "?" marks a doubtful one."""
    words = ((word, x, 2 * y) for y, line in enumerate(lines) for x, word in enumerate(line.split()))
    return [
        reading(*parse_cards(word.strip("?")), x, y, "?" not in word) for word, x, y in words if word != "_"
    ]


def after(photo, players=2, starter=None):
    return table_in(photo, players, starter)


def hands(show):
    return {frozenset(hand.held) for hand in show.hands if hand.held}


def these(*groups):
    return {frozenset(parse_cards(group)) for group in groups}


def table(dice, players):
    """The hands and the crib in rows and fans round the starter, each lying any way."""
    deck = dice.sample(DECK, 4 * players + 5)
    readings, groups = [reading(deck[-1], 0, 0)], [deck[at : at + 4] for at in range(0, len(deck) - 1, 4)]
    for at, group in enumerate(groups):
        bearing, step = math.tau * at / len(groups), dice.uniform(*dice.choice([ROW, FAN]))
        way = bearing + math.pi / 2 + dice.uniform(-0.3, 0.3)
        for place, card in enumerate(group):
            along, out = step * (place - 1.5), 1.4 + 0.55 * len(groups)
            x, y = (
                out * math.cos(bearing) + along * math.cos(way),
                out * math.sin(bearing) + along * math.sin(way),
            )
            readings.append(reading(card, x, y))
    return readings, {frozenset(group) for group in groups}, deck[-1]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whatever_is_missed_no_hand_or_starter_is_invented_and_a_retake_completes_the_show(players):
    for seed in range(rounds(60, quick=15)):
        dice = random.Random(seed)
        readings, groups, starter = table(dice, players)
        told = dice.choice(
            [(None, None), (players, None), (players, starter), (players, BareRank(starter.rank))]
        )
        first = sorted(dice.sample(readings, len(readings) - dice.randrange(6)), key=lambda each: each.place)
        show = after(first, players=told[0], starter=told[1])
        assert {group for group in hands(show) if len(group) == 4} <= groups, seed
        assert show.starter in (None, starter), seed
        assert {each.card for each in first} <= {*show.cards, *show.left_over}, seed
        show = after(readings, players=told[0], starter=told[1])
        assert (hands(show), show.starter, show.left_over) == (groups, starter, ()), seed


@pytest.mark.parametrize(
    "lines",
    [
        (BOB, "7H _ 8D 9S", CRIB),
        (BOB, "7H _ _ _", CRIB),
        (BOB, f"{ANN} 5S", CRIB),
        (BOB, ANN, CRIB, "5S", "KD"),
    ],
)
def test_a_card_that_may_not_be_the_starter_is_not_taken_for_it(lines):
    assert after(rows(*lines)).starter is None


def test_a_stray_card_does_not_complete_a_short_hand():
    show = after(rows(BOB, "7H 8C 8D", "KD", CRIB, "5S"))
    assert hands(show) == these(BOB, "7H 8C 8D", CRIB) and len(show.left_over) == 2


def test_three_players_with_a_card_missed_in_each_hand_are_still_three():
    short = [hand[:-3] for hand in (BOB, ANN, CY, CRIB)]
    assert hands(after(rows(*short, "5S"), players=None)) == these(*short)


def test_choosing_the_starter_from_a_row_of_five_mends_that_hand():
    for starter in parse_cards("7H 8C 8D 9S 5S"):
        show = after(rows(BOB, f"{ANN} 5S", CRIB)).with_starter(starter)
        assert show.starter == starter and hands(show) > these(BOB, CRIB) and not show.short


@pytest.mark.parametrize("place", [1, None])
@pytest.mark.parametrize("second", [("9S",), (ANN,), (ANN, "5S"), ("8D 9S", CRIB)])
def test_a_close_up_fills_the_gap_and_keeps_the_names(second, place):
    show = after(rows(BOB, CRIB, "7H 8C 8D", "5S"), starter=parse_cards("5S")[0])
    show = named(show, [(0, 2), (1, 0)])
    more = with_close_up(show, rows(*second), place and show.short[0])
    assert (hands(more), str(more.starter), more.turns) == (these(BOB, ANN, CRIB), "5S", (2, 0, 1))


@pytest.mark.parametrize("players", [2, None])
def test_a_close_up_never_makes_a_hand_nor_guesses_between_two(players):
    short = ("4C 5D 6H", "7H 8C 8D", CRIB)
    show = after(rows(*short, "5S"), players).with_starter(*parse_cards("5S"))
    more = with_close_up(show, rows("JS 9S"), None)
    assert (hands(more), more.left_over) == (these(*short), parse_cards("JS 9S"))


def test_a_close_up_of_a_whole_hand_mends_a_short_group_that_mixed_two():
    show = after(rows("4C 5D 7H", "8C 8D 9S", CRIB, "5S"), starter=parse_cards("5S")[0])
    more = with_close_up(show, rows(BOB), show.place_of(*parse_cards("4C")))
    assert (hands(more), more.left_over) == (these(BOB, "8C 8D 9S", CRIB), parse_cards("7H"))


def test_the_games_starter_gives_way_to_a_question_if_another_card_lies_alone():
    known = parse_cards("KD")[0]
    assert after(rows(BOB, ANN, CRIB), starter=known).starter == known
    assert after(rows(BOB, "7H 8C 8D", CRIB, "5S"), starter=known).starter is None


def test_ranks_name_a_group_only_if_no_other_could_be_that_hand():
    laid = {0: tuple(BareRank(card.rank) for card in parse_cards(BOB))}
    show = recognized(after(rows(ANN, BOB, CRIB, "5S")), laid)
    assert {turn: hand.held for turn, hand in show.by_turn.items()} == {0: parse_cards(BOB)}
    for lines in ((ANN, BOB, "4D 5H 6S JC", "5S"), (ANN, "4D 5H 6S JC", "5S")):
        assert recognized(after(rows(*lines)), laid).turns == (None,) * 3
