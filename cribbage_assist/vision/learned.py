"""A table's own templates: the glyphs of cards that its players have confirmed."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..cards import Card, Rank, Suit, distinct
from ..errors import CribbageError
from .arrays import Array
from .bank import Bank, built_in
from .glyphs import HEIGHT, WIDTH

_DECK_HEADER = b"cribbage-deck\x01"
_GLYPHS_HEADER = b"\x01"
_CELL = HEIGHT * WIDTH
# A stored label is 0 to 12 for ace to king, then 13 to 16 for clubs, diamonds, hearts and spades.
_FIRST_SUIT = len(Rank)
_LABELS = _FIRST_SUIT + len(Suit)
# Only the newest of each label are kept, which bounds the size and lets an old deck fade out.
_KEPT = 8


@dataclass(frozen=True, slots=True)
class _Glyph:
    label: int
    grey: bytes


class LearnedDeck:
    """Glyphs from confirmed photos, which `read_cards` matches beside the built-in ones."""

    def __init__(self) -> None:
        self._glyphs: tuple[
            _Glyph, ...
        ] = ()  # Oldest first. Replaced whole, so a reader never sees half a change.

    def __len__(self) -> int:
        return len(self._glyphs)

    def learn(self, photo_bytes: bytes, cards: Iterable[Card | str] | str) -> None:
        """Learn from a photo of these cards, given in any order, including any that were misread."""
        from .reader import read_cards  # The reader takes a deck, so it imports this module.

        left = list(distinct(cards))
        readings = read_cards(photo_bytes, deck=self)
        costs = _mismatch([_unpack(reading.glyphs) for reading in readings], left)
        for row, reading in enumerate(readings):
            if reading.card in left:
                costs[row, left.index(reading.card)] = -1
        pairs = []
        for _ in range(min(costs.shape)):
            row, column = divmod(int(costs.argmin()), len(left))
            pairs.append((readings[row].glyphs, left[column]))
            costs[row] = costs[:, column] = np.inf
        self.confirm(pairs)

    def confirm(self, pairs: Iterable[tuple[bytes, Card]]) -> None:
        """Learn from one photo: each reading's `glyphs`, and the card that it was confirmed or corrected to.

        Raises CribbageError, and learns nothing, if any glyphs are malformed.
        """
        glyphs = list(self._glyphs)
        for packed, card in pairs:
            labels = (card.rank - 1, _FIRST_SUIT + list(Suit).index(card.suit))
            glyphs += [
                _Glyph(label, grey.tobytes()) for label, grey in zip(labels, _unpack(packed), strict=True)
            ]
        self._glyphs = _newest(glyphs)

    def bank(self) -> Bank:
        """The built-in templates with this deck's beside them."""
        glyphs = self._glyphs
        greys = np.frombuffer(b"".join(glyph.grey for glyph in glyphs), np.uint8).reshape(-1, HEIGHT, WIDTH)
        labels = np.array([glyph.label for glyph in glyphs], int)
        is_rank = labels < _FIRST_SUIT
        return Bank(
            built_in().ranks.with_learned(greys[is_rank], labels[is_rank]),
            built_in().suits.with_learned(greys[~is_rank], labels[~is_rank] - _FIRST_SUIT),
        )

    def to_bytes(self) -> bytes:
        """The stored form, which docs/photo-reading.md describes. Every later release must open it."""
        return _DECK_HEADER + zlib.compress(
            b"".join(bytes([glyph.label]) + glyph.grey for glyph in self._glyphs)
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "LearnedDeck":
        """The reader to `to_bytes`. Raises CribbageError for anything else."""
        refusal = CribbageError("The learned deck cannot be read. Forget it, and it will be learned afresh.")
        inflater = zlib.decompressobj()
        try:
            body = inflater.decompress(data[len(_DECK_HEADER) :], _LABELS * _KEPT * (1 + _CELL) + 1)
        except zlib.error as error:
            raise refusal from error
        whole = inflater.eof and not inflater.unused_data and len(body) % (1 + _CELL) == 0
        glyphs = [_Glyph(body[at], body[at + 1 : at + 1 + _CELL]) for at in range(0, len(body), 1 + _CELL)]
        if not (
            data.startswith(_DECK_HEADER)
            and whole
            and all(g.label < _LABELS and _inked(g.grey) for g in glyphs)
        ):
            raise refusal
        deck = cls()
        deck._glyphs = _newest(glyphs)
        return deck


def pack(glyphs: Array) -> bytes:
    """A corner's rank and suit glyphs, as a reading carries them."""
    return _GLYPHS_HEADER + glyphs.tobytes()


def _unpack(packed: bytes) -> Array:
    body = packed[len(_GLYPHS_HEADER) :]
    if not (
        packed.startswith(_GLYPHS_HEADER)
        and len(body) == 2 * _CELL
        and _inked(body[:_CELL])
        and _inked(body[_CELL:])
    ):
        raise CribbageError("That reading was damaged on its way back. Take the photo again.")
    return np.frombuffer(body, np.uint8).reshape(2, HEIGHT, WIDTH)


def _inked(grey: bytes) -> bool:
    """A blank template would match everything perfectly."""
    return min(grey) < max(grey)


def _mismatch(glyphs: list[Array], cards: list[Card]) -> Array:
    """(corners, cards): how far each card scores below each corner's best."""
    costs = np.zeros((len(glyphs), len(cards)))
    for row, (rank, suit) in enumerate(glyphs):
        ranks, suits = built_in().ranks.match(rank), built_in().suits.match(suit)
        costs[row] = [
            ranks.max() + suits.max() - ranks[c.rank - 1] - suits[list(Suit).index(c.suit)] for c in cards
        ]
    return costs


def _newest(glyphs: list[_Glyph]) -> tuple[_Glyph, ...]:
    return tuple(
        glyph for at, glyph in enumerate(glyphs) if sum(g.label == glyph.label for g in glyphs[at:]) <= _KEPT
    )
