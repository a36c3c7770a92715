"""A table's own templates: the glyphs of cards that its players have confirmed."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..cards import Card, Rank, Suit, distinct
from ..errors import CribbageError
from .arrays import Array
from .bank import Bank, Templates, built_in
from .glyphs import HEIGHT, WIDTH

if TYPE_CHECKING:
    from .reader import Reading

_DECK_HEADER = b"cribbage-deck\x01"
_GLYPHS_HEADER = b"\x01"
_CELL = HEIGHT * WIDTH
_RECORD = 2 + _CELL
# A stored label is 0 to 12 for ace to king, then 13 to 16 for clubs, diamonds, hearts and spades.
_FIRST_SUIT = len(Rank)
_LABELS = _FIRST_SUIT + len(Suit)
# Only the newest of each label are kept, which bounds the size and lets an old deck fade out.
_KEPT = 8

# The built-in bank disputes a glyph if another rank or suit leads by enough to be read surely, or if the
# glyph is as little like its own label as a scrap of table is.
_RANK_LEAD, _SUIT_LEAD, _UNLIKE = 0.07, 0.012, 0.45
# Two photos of one printed glyph correlate at least this well.
_SAME_PRINT = 0.88


@dataclass(frozen=True, slots=True)
class _Glyph:
    label: int
    photo: int  # Counts confirmations, modulo 256.
    grey: bytes


class LearnedDeck:
    """Glyphs from confirmed photos, which `read_cards` matches beside the built-in ones."""

    def __init__(self) -> None:
        # Oldest first. Replaced whole, so that a reading in another thread never sees half a change.
        self._glyphs: tuple[_Glyph, ...] = ()

    def __len__(self) -> int:
        return len(self._glyphs)

    def learn(self, photo_bytes: bytes, cards: Iterable[Card | str] | str) -> None:
        """Learn from a photo of these cards, given in any order, including any that were misread."""
        from .reader import read_cards  # The reader takes a deck, so it imports this module.

        confirmed = distinct(cards)
        self.learn_readings(read_cards(photo_bytes, deck=self), confirmed)

    def learn_readings(self, read: Iterable["Reading"], cards: Iterable[Card]) -> None:
        """The same, for a photo that has been read already."""
        left, readings, pairs = list(cards), list(read), []
        # A reading goes to its own card, or else to an alternative, or else to a card that it half matches.
        # What is left was invented or missed.
        for choices in (
            lambda reading: [reading.card],
            lambda reading: reading.alternatives,
            lambda reading: [card for card in left if card.rank == reading.card.rank],
            lambda reading: [card for card in left if card.suit == reading.card.suit],
        ):
            for reading in list(readings):
                if card := next((card for card in choices(reading) if card in left), None):
                    pairs.append((reading.glyphs, card))
                    readings.remove(reading)
                    left.remove(card)
        self.confirm(pairs)

    def confirm(self, pairs: Iterable[tuple[bytes, Card]]) -> None:
        """Learn from one photo: each reading's `glyphs`, and the card that it was confirmed or corrected to.

        Raises CribbageError, and learns nothing, if any glyphs are malformed.
        """
        glyphs = list(self._glyphs)
        photo = (glyphs[-1].photo + 1) % 256 if glyphs else 0
        for packed, card in pairs:
            rank, suit = _unpack(packed)
            # The same photo sent twice is no second witness: it replaces its earlier self.
            glyphs = [glyph for glyph in glyphs if glyph.photo == photo or glyph.grey not in (rank, suit)]
            glyphs.append(_Glyph(card.rank - 1, photo, rank))
            glyphs.append(_Glyph(_FIRST_SUIT + list(Suit).index(card.suit), photo, suit))
        self._glyphs = _newest(glyphs)

    def bank(self) -> Bank:
        """The built-in templates, with those of this deck's that can be trusted."""
        glyphs, drawn = self._glyphs, built_in()
        return Bank(
            _with_trusted(drawn.ranks, [g for g in glyphs if g.label < _FIRST_SUIT], 0, _RANK_LEAD),
            _with_trusted(
                drawn.suits, [g for g in glyphs if g.label >= _FIRST_SUIT], _FIRST_SUIT, _SUIT_LEAD
            ),
        )

    def to_bytes(self) -> bytes:
        """The stored form, which docs/photo-reading.md describes. Every later release must open it."""
        records = (bytes([glyph.label, glyph.photo]) + glyph.grey for glyph in self._glyphs)
        return _DECK_HEADER + zlib.compress(b"".join(records))

    @classmethod
    def from_bytes(cls, data: bytes) -> "LearnedDeck":
        """The reader to `to_bytes`. Raises CribbageError for anything else."""
        refusal = CribbageError("The learned deck cannot be read. Forget it, and it will be learned afresh.")
        inflater = zlib.decompressobj()
        try:
            body = inflater.decompress(data[len(_DECK_HEADER) :], _LABELS * _KEPT * _RECORD + 1)
        except zlib.error as error:
            raise refusal from error
        if (
            not data.startswith(_DECK_HEADER)
            or not inflater.eof
            or inflater.unused_data
            or len(body) % _RECORD
        ):
            raise refusal
        glyphs = [
            _Glyph(body[at], body[at + 1], body[at + 2 : at + _RECORD]) for at in range(0, len(body), _RECORD)
        ]
        if not all(glyph.label < _LABELS and _inked(glyph.grey) for glyph in glyphs):
            raise refusal
        deck = cls()
        deck._glyphs = _newest(glyphs)
        return deck


def pack(glyphs: Array) -> bytes:
    """A corner's rank and suit glyphs, as a reading carries them."""
    return _GLYPHS_HEADER + glyphs.tobytes()


def _unpack(packed: bytes) -> tuple[bytes, bytes]:
    body = packed[len(_GLYPHS_HEADER) :]
    rank, suit = body[:_CELL], body[_CELL:]
    if not (packed.startswith(_GLYPHS_HEADER) and len(suit) == _CELL and _inked(rank) and _inked(suit)):
        raise CribbageError("That reading was damaged on its way back. Take the photo again.")
    return rank, suit


def _inked(grey: bytes) -> bool:
    """A blank template has no correlation with anything."""
    return grey.count(grey[0]) < len(grey)


def _newest(glyphs: list[_Glyph]) -> tuple[_Glyph, ...]:
    newer: Counter[int] = Counter()
    kept = []
    for glyph in reversed(glyphs):
        newer[glyph.label] += 1
        if newer[glyph.label] <= _KEPT:
            kept.append(glyph)
    return tuple(reversed(kept))


def _with_trusted(templates: Templates, glyphs: list[_Glyph], first_label: int, lead: float) -> Templates:
    """Leave out what may be a slip of the finger.

    A glyph that the built-in bank reads as another label goes by its twin from another photo, if it has
    one. Without a twin it is used only if nothing in its photo is disputed.
    """
    if not glyphs:
        return templates
    greys = np.frombuffer(b"".join(glyph.grey for glyph in glyphs), np.uint8).reshape(-1, HEIGHT, WIDTH)
    labels, photos = np.array([(glyph.label - first_label, glyph.photo) for glyph in glyphs]).T
    scores = templates.correlate(greys)[:, :-1]
    own, best = scores[np.arange(len(glyphs)), labels], scores.max(1)
    disputed = (own < _UNLIKE) | (best - own > lead)

    maps = templates.coarse.maps(greys)
    alike = np.where(photos[:, None] == photos, 0, maps @ maps.T)
    has_twin, twin_agrees = alike.max(1) > _SAME_PRINT, labels[alike.argmax(1)] == labels
    trusted = (own == best) | np.where(has_twin, twin_agrees, ~np.isin(photos, photos[disputed]))
    return templates.with_learned(greys[trusted], labels[trusted])
