import zlib

import cv2
import numpy as np
import pytest

from cribbage_assist.cards import DECK, Card
from cribbage_assist.errors import CribbageError
from cribbage_assist.typed.grammar import parse_cards
from cribbage_assist.vision import LearnedDeck, read_cards

from .scenes import draw_card, draw_scene, encode, lay_out, names, put

HAND = "5H 5C 3S JD 8D"


@pytest.fixture(scope="module")
def readings():
    return read_cards(draw_scene(HAND))


def odd_deck(degrees):
    """A photo from a deck whose 3 is half closed, so that the built-in bank does not read it well."""
    face = draw_card(Card.parse("3C"), form=2)[:200]
    cv2.line(face, (15, 24), (20, 31), (30, 28, 28), 4)
    cv2.line(face, (14, 50), (18, 42), (30, 28, 28), 4)
    image = lay_out("KH 2D")
    put(image, face, (1000, 500), degrees)
    return encode(image)


def test_a_misread_card_is_learned_from_its_correction():
    misread = read_cards(odd_deck(80))
    assert names(misread) == "KH 2D 8C" and not misread[-1].sure
    deck = LearnedDeck()
    for degrees in (0, 35):
        deck.learn(odd_deck(degrees), ["3C", "2D", Card.parse("KH")])
    assert names(read_cards(odd_deck(80), deck=LearnedDeck.from_bytes(deck.to_bytes()))) == "KH 2D 3C"


@pytest.mark.parametrize("times", [1, 2])
def test_one_wrong_confirmation_spoils_nothing_even_if_sent_twice(readings, times):
    deck = LearnedDeck()
    for _ in range(times):
        deck.confirm(
            zip((reading.glyphs for reading in readings), parse_cards("6D 6S 8C QH 3H"), strict=True)
        )
    again = read_cards(draw_scene(HAND), deck=deck)
    assert names(again) == HAND
    assert all(reading.sure for reading in again)


def changed_in_two_photos(hand, changed):
    """A stored deck, after the player has twice changed rightly read cards to see what others would score."""
    deck = LearnedDeck()
    for blur in (0.6, 1):
        read = read_cards(encode(cv2.GaussianBlur(lay_out(hand), (0, 0), blur)))
        deck.confirm(zip((reading.glyphs for reading in read), parse_cards(changed), strict=True))
    return LearnedDeck.from_bytes(deck.to_bytes())


def reads_surely(hand, deck):
    readings = read_cards(draw_scene(hand), deck=deck)
    return names(readings) == hand and all(reading.sure for reading in readings)


@pytest.mark.parametrize(
    "changed", ["6H 5C 3S JD 8D", "5H 5S 3C JD 8D", "5D 5C 3S JH 8H", "5H 5C 2S QD 10D", "6D 6S 9C KH 7H"]
)
def test_changing_a_sure_card_spoils_nothing_even_in_two_photos(changed):
    deck = changed_in_two_photos(HAND, changed)
    assert reads_surely(HAND, deck) and reads_surely("5S 6S 3C 8H JH", deck)


def test_another_deck_is_still_read(readings):
    deck = LearnedDeck()
    deck.confirm((reading.glyphs, reading.card) for reading in readings)
    assert len(deck) == 10
    assert (
        names(read_cards(encode(lay_out("3H 5S 6C 8S 9D", form=1, pen=(14, 12))), deck=deck))
        == "3H 5S 6C 8S 9D"
    )


def test_a_card_that_was_not_read_teaches_nothing():
    deck = LearnedDeck()
    deck.learn(draw_scene("5H 9S"), "5H KD")
    assert len(deck) == 2


def test_the_deck_is_bounded_and_keeps_the_newest():
    random, deck = np.random.default_rng(0), LearnedDeck()
    given = [b"\x01" + random.bytes(1536) for _ in range(6 * len(DECK))]
    for at, glyphs in enumerate(given):
        deck.confirm([(glyphs, DECK[at % len(DECK)])])
    stored = deck.to_bytes()
    assert len(deck) == 136 and len(stored) < 110_000
    assert LearnedDeck.from_bytes(stored).to_bytes() == stored
    body = zlib.decompress(stored[14:])
    assert given[-1][1:769] in body and given[0][1:769] not in body


def test_a_deck_stored_in_the_first_format_opens():
    seven_of_spades = bytes([6, 0, *range(256), *bytes(512), 16, 0, *bytes(512), *range(256)])
    deck = LearnedDeck.from_bytes(b"cribbage-deck\x01" + zlib.compress(seven_of_spades))
    assert len(deck) == 2
    assert names(read_cards(draw_scene(HAND), deck=deck)) == HAND
    assert len(LearnedDeck.from_bytes(LearnedDeck().to_bytes())) == 0


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"cribbage-deck\x02" + zlib.compress(b""), id="a later format"),
        pytest.param(b"cribbage-deck\x01" + zlib.compress(b"")[:-1], id="cut off"),
        pytest.param(b"cribbage-deck\x01" + zlib.compress(b"") + b"x", id="trailing bytes"),
        pytest.param(b"cribbage-deck\x01" + zlib.compress(b"\0\0\1"), id="part of a glyph"),
        pytest.param(b"cribbage-deck\x01" + zlib.compress(bytes(770)), id="a blank glyph"),
        pytest.param(
            b"cribbage-deck\x01" + zlib.compress(bytes([17, 0, 1]) + bytes(767)), id="no such label"
        ),
        pytest.param(b"cribbage-deck\x01" + zlib.compress((b"\0\0\1" + bytes(767)) * 5000), id="too large"),
    ],
)
def test_a_malformed_deck_is_refused(data):
    with pytest.raises(CribbageError, match="cannot be read"):
        LearnedDeck.from_bytes(data)


def test_malformed_glyphs_are_refused_and_nothing_is_learned(readings):
    good, deck = readings[0].glyphs, LearnedDeck()
    for bad in (b"", good[:-1], good + b"\0", b"\x02" + good[1:], good[:1] + bytes(len(good) - 1)):
        with pytest.raises(CribbageError, match="damaged"):
            deck.confirm([(good, DECK[0]), (bad, DECK[1])])
    assert len(deck) == 0
