"""When the live camera settles."""

from dataclasses import replace

import numpy as np
import pytest

from cribbage_assist.cards import notation
from cribbage_assist.entering.filming import hand_lacks, hint, table_lacks
from cribbage_assist.entering.photographed import with_photo
from cribbage_assist.entering.steady_view import steady_view
from cribbage_assist.readings.advice import Advice
from cribbage_assist.readings.messages import PhotoReading
from cribbage_assist.scoring.hand import DEALT, Hand
from cribbage_assist.typed.grammar import parse_any, parse_cards
from tests.entering.test_photographed_table import ANN, BOB, CRIB, after, rows

STARTER = parse_cards("5S")[0]


def framed(*lines, left=2.0):
    """Rows of cards in a frame that is twelve cards across. The first card's middle is `left` cards in."""

    def outline(x, y):
        return tuple(
            ((left + x + dx) / 12, (2 + 1.5 * y + dy) / 12)
            for dx, dy in ((-0.4, -0.6), (0.4, -0.6), (0.4, 0.6), (-0.4, 0.6))
        )

    placed = [replace(each, outline=outline(*each.place[:2])) for each in rows(*lines)]
    return tuple(replace(each, place=each.place._replace(y=1.5 * each.place.y)) for each in placed)


def doubting(readings, *cards):
    return tuple(replace(each, sure=str(each.card) not in cards) for each in readings)


def views(*frames, advice=None):
    photos = [PhotoReading(readings, advice) for readings in frames]
    return [steady_view(photos[at::-1]) for at in range(len(photos))]


def hints(*frames, advice=None, pad=Hand()):  # noqa: B008
    return [
        hint(view, hand_lacks(with_photo(pad, [each.card for each in view.readings]), view.readings))
        for view in views(*frames, advice=advice)
    ]


def cards(*frames):
    return notation(each.card for each in views(*frames)[-1].readings)


def test_it_settles_on_the_second_frame_that_shows_the_same_cards_in_the_same_places():
    swing = [framed(f"{BOB} 5S", left=left) for left in (5, 3.5, 2, 2.2)]
    assert hints(*swing) == ["Hold still"] * 3 + [None]


@pytest.mark.parametrize(
    ("advice", "said"),
    [
        (Advice.UNREAD, "Hold still"),
        (Advice.BLURRED, "Hold still"),
        (Advice.FAR, "Move closer"),
        (Advice.BRIGHT, "Too much light"),
    ],
)
def test_trouble_takes_a_third_frame_and_the_cause_is_named(advice, said):
    assert hints(*[framed(f"{BOB} 5S")] * 3, advice=advice) == [said, said, None]
    assert hints(*[doubting(framed(f"{BOB} 5S"), "5S")] * 3, advice=advice) == [said, said, None]
    assert hints(framed(BOB), advice=advice) == ["4 of 5 cards" + f". {said}" * (advice is not Advice.UNREAD)]


def test_cards_that_soft_frames_miss_are_put_together_where_they_now_lie():
    frames = framed("4C 5D 6H _ 5S"), (), framed("4C _ 6H JS", left=2.3)
    assert hints(*frames)[-1] is None
    outlines = [each.outline for each in views(*frames)[-1].readings]
    assert np.allclose(outlines, [each.outline for each in framed(f"{BOB} 5S", left=2.3)])


def test_nothing_is_carried_from_another_view_or_for_long():
    assert cards(framed("4C 5D 6H _ 5S", left=4), framed(BOB)) == BOB
    assert cards(framed("_ _ _ _ 5S"), framed(BOB)) == BOB
    assert cards(framed(f"{BOB} 5S"), *[framed(BOB)] * 5) == BOB


def test_a_card_that_is_misread_or_replaced_is_not_a_second_card():
    assert cards(framed("4C 5D 6H QS"), framed(BOB)) == BOB
    assert cards(framed(BOB), doubting(framed("4C 5D 9H JS"), "9H")) == BOB
    assert cards(doubting(framed(f"{BOB} AS"), "AS"), framed(BOB)) == BOB
    assert hints(*[framed(BOB)] * 4, doubting(framed(f"{BOB} AS"), "AS"))[-1] == "Hold still"


@pytest.mark.parametrize(
    ("pad", "cards", "said"),
    [
        (Hand(), BOB, "4 of 5 cards"),
        (Hand(starter=STARTER), BOB, None),
        (Hand(starter=STARTER), "4C 5D 6H 5S", "4 of 5 cards"),
        (Hand(starter=STARTER), "4C 5D 6H", "3 of 4 cards"),
        (Hand(parse_cards(BOB)), "5S", None),
        (Hand(parse_any("4 5 6 J"), STARTER), "4C 5D", "2 of 4 cards"),
        (Hand(parse_any("4 5 6 J"), STARTER), BOB, None),
        (Hand(dealt=DEALT), BOB, "4 of 6 cards"),
        (Hand(dealt=DEALT), f"{BOB} 5S", None),
        (Hand(dealt=DEALT), f"{BOB} 5S KD", None),
        (Hand(), f"{BOB} 5S KD", "Show one hand, or all the hands"),
    ],
)
def test_it_waits_for_just_what_the_pad_lacks(pad, cards, said):
    assert hints(*[framed(cards)] * 2, pad=pad)[-1] == said


def test_five_steady_cards_settle_however_they_lie():
    assert hints(*[framed("4C _ _ 5D _ _ _ _ 6H", "", "", "JS _ _ _ _ _ _ _ 5S", left=0.45)] * 2)[-1] is None


def test_a_show_is_whole_without_the_hands_that_have_been_counted():
    two = after(rows(ANN, CRIB, "5S"))
    assert (table_lacks(two, 0), table_lacks(two, 1)) == ("9 of 13 cards", None)
    assert table_lacks(after(rows(BOB, "7H 8C 8D", CRIB, "5S")), 1) == "12 of 13 cards"
    assert table_lacks(after(rows(BOB, "7H 8C 8D", "KD", CRIB, "5S")), 0) == "Leave a gap round each hand"
