"""When the live camera settles."""

from dataclasses import replace

import pytest

from cribbage_assist.entering.filming import Glimpse, hand_lacks, hint, table_lacks
from cribbage_assist.entering.photographed import with_photo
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


def hints(*frames, advice=None, pad=Hand()):  # noqa: B008
    glimpse, said = Glimpse(), []
    for readings in frames:
        glimpse = glimpse.then(photo := PhotoReading(readings, advice))
        filled = with_photo(pad, [each.card for each in readings])
        said.append(hint(photo, glimpse, hand_lacks(filled, readings)))
    return said


def test_it_settles_on_the_second_frame_that_shows_the_same_cards_in_the_same_places():
    swing = [framed(f"{BOB} 5S", left=left) for left in (5, 3.5, 2, 2.2)]
    assert hints(*swing) == ["Hold still"] * 3 + [None]
    assert hints(framed(f"{BOB} 5S"), framed(f"{BOB} 5C")) == ["Hold still"] * 2


@pytest.mark.parametrize(
    ("advice", "last"),
    [
        (Advice.HIDDEN, None),
        (Advice.FAR, "Move closer"),
        (Advice.UNREAD, "A card is not clear. Check for glare"),
    ],
)
def test_only_a_doubtful_card_lets_it_settle_despite_advice_and_that_takes_a_third_frame(advice, last):
    *earlier, third = hints(*[framed(f"{BOB} 5S")] * 3, advice=advice)
    assert all(earlier) and third == last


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


@pytest.mark.parametrize(
    ("lines", "left", "said"),
    [
        (("4C 5D 6H", "7H 8C"), 2, "Move back a little"),
        (("_ _ _ 4C 5D 6H JS", "7H"), 0.45, "Move back a little"),
        (("_ _ _ 4C 5D 6H JS", "5S"), 2, None),
    ],
)
def test_parts_of_two_hands_are_not_one_hand(lines, left, said):
    assert hints(*[framed(*lines, left=left)] * 2)[-1] == said


def test_a_show_is_whole_without_the_hands_that_have_been_counted():
    two = after(rows(ANN, CRIB, "5S"))
    assert (table_lacks(two, 0), table_lacks(two, 1)) == ("9 of 13 cards", None)
    assert table_lacks(after(rows(BOB, "7H 8C 8D", CRIB, "5S")), 1) == "12 of 13 cards"
    assert table_lacks(after(rows(BOB, "7H 8C 8D", "KD", CRIB, "5S")), 0) == "Leave a gap round each hand"
