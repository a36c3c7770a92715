import numpy as np

from cribbage_assist.cards import Card, Suit
from cribbage_assist.typed.grammar import parse_cards
from cribbage_assist.vision import assign as naming
from cribbage_assist.vision.alphabets import ALPHABETS, SYMBOLS
from cribbage_assist.vision.corners import Corner
from cribbage_assist.vision.faces import find_faces
from cribbage_assist.vision.geometry import Box
from cribbage_assist.vision.indices import Index

DIAGONAL = {"at": (200, 300), "turned": True}


def corner(cards, *, at=(0, 0), turned=False, quality=0.92, height=40):
    """A corner that reads as the first card, and nearly as well as any second."""
    axes = np.diag([0.6 * height, height]) * (-1 if turned else 1)
    index = Index(Box(np.vstack([at, axes])), Box(np.vstack([at + axes[1], 0.7 * axes])), quality)
    ranks, suits = np.full(len(SYMBOLS), 0.6), np.full(4, 0.8)
    for place, card in reversed(list(enumerate(parse_cards(cards)))):
        ranks[SYMBOLS.index(card.rank.symbol)] = 0.92 - 0.02 * place
        suits[list(Suit).index(card.suit)] = 0.92 - 0.005 * place
    return Corner(index, np.zeros(0), ranks, suits, quality, has_clear_rank=True)


def assign(corners, starter, seen):
    return naming.assign(find_faces(corners, np.zeros(len(ALPHABETS))), starter, seen)


def named(*corners, starter=None, seen=""):
    cards = assign(list(corners), starter and Card.parse(starter), parse_cards(seen))
    return {f"{card.likeliest[0]}{'' if card.sure else '?'}" for card in cards}


def four_others():
    return [corner(card, at=(1000 * place, 2000)) for place, card in enumerate(["AH", "2H", "4H", "KH"])]


def test_a_close_call_is_doubtful_and_offers_the_other_card_first():
    (card,) = assign([corner("5S 5C")], None, ())
    assert not card.sure
    assert card.likeliest[:2] == parse_cards("5S 5C")


def test_a_clear_corner_settles_a_doubtful_one_on_the_same_card():
    assert named(corner("3D"), corner("5D 3D", **DIAGONAL, quality=0.86)) == {"3D"}


def test_two_clear_corners_of_overlapping_cards_stay_two_cards():
    assert named(corner("3D"), corner("8D", **DIAGONAL)) == {"3D", "8D"}


def test_a_second_card_with_the_same_reading_takes_its_next_best():
    assert named(corner("5S"), corner("5S 5C", at=(900, 900))) == {"5S", "5C?"}


def test_a_faint_index_counts_only_beside_a_good_one_of_its_size():
    faint = {"at": (900, 900), "quality": 0.79}
    assert named(corner("9H", **faint)) == set()
    assert named(corner("5S"), corner("9H", **faint)) == {"5S", "9H?"}
    assert named(corner("5S"), corner("9H", **faint, height=100)) == {"5S"}


def test_a_clear_card_far_behind_the_others_still_counts():
    assert named(corner("5S", quality=0.95), corner("9H", at=(900, 900), height=10)) == {"5S", "9H?"}


def test_a_faint_index_in_the_middle_of_a_card_is_its_art():
    art = corner("AS", at=(90, 160), quality=0.79)
    assert named(corner("KS"), corner("KS", **DIAGONAL), art) == {"KS"}


def test_a_clear_index_in_the_middle_of_a_card_is_not_sure():
    art = corner("AS", at=(90, 160), quality=0.9)
    assert named(corner("KS"), corner("KS", **DIAGONAL), art) == {"KS", "AS?"}


def test_a_makers_mark_in_a_spare_corner_of_a_card_is_not_another_card():
    mark = corner("JS", at=(200, 0), quality=0.95)
    assert named(corner("QS"), corner("QS", **DIAGONAL), mark) == {"QS"}


def test_a_card_that_lies_close_beside_a_whole_one_is_kept():
    assert named(corner("QS"), corner("QS", **DIAGONAL), corner("JS", at=(250, 0))) == {"QS", "JS"}


def test_the_starter_settles_a_doubt_among_five_cards_but_not_among_fewer():
    assert "5C?" in named(corner("5S 5C"), *four_others(), starter="5C", seen="5C")
    assert "5S?" in named(corner("5S 5C"), *four_others()[1:], starter="5C")


def test_a_card_already_shown_counts_against_a_doubtful_reading():
    assert named(corner("5S 5C"), seen="5S") == {"5C?"}


def test_what_the_game_knows_never_overrules_a_clear_card():
    assert "5S" in named(corner("5S"), *four_others(), starter="5C", seen="5S")
