"""Drawn photos of cards, which need no fonts and no files."""

from functools import cache

import cv2
import numpy as np

from cribbage_assist.cards import Card, notation
from cribbage_assist.typed.grammar import parse_cards
from scripts.lettering import draw_rank, draw_suit

WIDTH, HEIGHT = 250, 350
FELT = (60, 105, 40)


def draw_scene(cards: str) -> bytes:
    """A JPEG of up to ten cards, such as "5H 5C 5S JD 5D", lying in rows of five on a table."""
    return encode(lay_out(cards))


def names(readings) -> str:
    return notation(reading.card for reading in readings)


def encode(image, extension=".jpg") -> bytes:
    return cv2.imencode(extension, image)[1].tobytes()


def lay_out(cards: str, *, table=FELT, **style):
    image = bare_table(table)
    for place, card in enumerate(parse_cards(cards)):
        row, column = divmod(place, 5)
        put(image, draw_card(card, **style), (200 + 300 * column, 380 + 440 * row), (4, -6, 2, 7, -3)[column])
    return image


def fan_out(cards: str, **style):
    """The cards as they are held, each showing little but its index."""
    image = bare_table()
    for place, card in enumerate(parse_cards(cards)):
        put(image, draw_card(card, **style), (760 + 14 * place, 750), 24 - 11 * place, pivot=(60, HEIGHT))
    return image


def bare_table(colour=FELT):
    return np.full((1200, 1600, 3), colour, np.uint8)


def put(image, face, at, degrees, pivot=(WIDTH / 2, HEIGHT / 2)):
    view = cv2.getRotationMatrix2D(pivot, degrees, 1)
    view[:, 2] += np.subtract(at, pivot)
    cv2.warpAffine(face, view, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)


def draw_card(
    card: Card,
    *,
    paper=(240, 245, 247),
    black=(30, 28, 28),
    red=(45, 35, 200),
    pen=(24, 22),
    form=0,
    letters="AJQK",
):
    face = np.full((HEIGHT, WIDTH, 3), paper, np.uint8)
    colour = red if card.suit.is_red else black

    symbol = dict(zip("AJQK", letters, strict=True)).get(card.rank.symbol, card.rank.symbol)
    rank = draw_rank(symbol, form, pen=pen, serifs=True)
    for _ in range(2):
        stamp(face, colour, rank, 26, 16, {"10": 32, "1": 15}.get(symbol, 26), 42)
        stamp(face, colour, pip(card.suit), 26, 65, 24, 28)
        face = np.ascontiguousarray(face[::-1, ::-1])
    stamp(face, colour, pip(card.suit), WIDTH // 2, HEIGHT // 2 - 35, 60, 70)
    return cv2.rectangle(face, (0, 0), (WIDTH - 1, HEIGHT - 1), (170, 170, 170), 2)


def stamp(face, colour, mask, x, y, width, height):
    """`x` is its middle and `y` its top."""
    cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)[..., None] / 255
    area = face[y : y + height, x - width // 2 : x - width // 2 + width]
    area[:] = area * (1 - cover) + cover * colour


@cache
def pip(suit):
    # Not the bank's seed, so these are not its shapes.
    return draw_suit(suit, np.random.default_rng(7))


def with_smudged_fifth(cards: str, one: str, other: str) -> bytes:
    """Four clear cards, and a fifth that is as like one card as the other."""
    image, faces = lay_out(cards), [draw_card(Card.parse(card)) for card in (one, other)]
    put(image, cv2.addWeighted(faces[0], 0.5, faces[1], 0.5, 0), (1400, 380), -3)
    return encode(image)


def draw_show(*groups: str, turned=(), fanned=()) -> bytes:
    """A table with each group in a row of its own, two to a line. Some may be upside down, or in a fan."""
    image = np.full((2400, 3200, 3), FELT, np.uint8)
    for at, group in enumerate(groups):
        (line, column), way = divmod(at, 2), -1 if at in turned else 1
        for place, card in enumerate(parse_cards(group)):
            x, y = 800 + 1600 * column, 450 + 750 * line
            if at in fanned:
                put(
                    image,
                    draw_card(card),
                    (x + way * 30 * place, y + way * 175),
                    90 - 90 * way + 20 - 13 * place,
                    (60, HEIGHT),
                )
            else:
                put(
                    image,
                    draw_card(card),
                    (x + way * 270 * (place - 1.5), y),
                    90 - 90 * way + (2, -2)[place % 2],
                )
    return encode(image)
