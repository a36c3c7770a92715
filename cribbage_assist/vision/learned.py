"""Templates learned from the players' own deck: the glyphs of the cards that they have confirmed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from ..cards import Card
from ..readings.deck import FIRST_SUIT, HEIGHT, WIDTH, Glyph, StoredDeck
from ..typed.grammar import distinct
from .alphabets import by_alphabet, deck_objections, likeliest_symbols
from .arrays import Glyphs, Numbers, Rows, one_thread
from .bank import Bank, Templates, built_in
from .glyphs import thumbnails
from .reader import read_photo

# The built-in bank disputes a learned glyph in two cases. One is that another rank or suit beats the
# confirmed label by this lead, which is more than a close call. The other is that the glyph scores under
# _UNLIKE for its confirmed label, as a scrap of table would.
_RANK_LEAD, _SUIT_LEAD, _UNLIKE = 0.07, 0.012, 0.45
# A disputed glyph that scores this for another label may be read surely without any lesson.
_CLEAR = 0.75
# Two photos of one printed glyph correlate at least this well.
_SAME_PRINT = 0.88


@dataclass(frozen=True, slots=True)
class _Stack:
    """Some learned ranks, or suits, as arrays."""

    greys: Glyphs
    labels: Rows
    photos: Rows

    @staticmethod
    def of(glyphs: list[Glyph], first_label: int) -> "_Stack":
        greys = np.frombuffer(b"".join(glyph.grey for glyph in glyphs), np.uint8).reshape(-1, HEIGHT, WIDTH)
        labels = np.array([glyph.label - first_label for glyph in glyphs], int)
        return _Stack(greys, labels, np.array([glyph.photo for glyph in glyphs], int))

    def trusted(self, templates: Templates, by_label: Callable[[Numbers], Numbers], lead: float) -> "_Stack":
        """Leave out the glyphs that a player may have confirmed as the wrong card.

        A glyph is kept if the built-in bank's best label for it is the confirmed one. Otherwise its twin
        decides, which is the most similar glyph from another photo, if that is close enough to be the same
        print: the glyph is kept if its twin has the same label. A glyph with no twin is kept only if the bank
        disputes none of the glyphs in this stack that came from its photo.

        No twin can vouch for a glyph that the bank surely reads as something else. Players change a right
        card to see what another would have scored, and they may make the same change in two photos.
        """
        labels, photos = self.labels, self.photos
        if not len(labels):
            return self
        scores = by_label(templates.correlate(self.greys)[:, :-1])
        own, best = scores[np.arange(len(labels)), labels], scores.max(1)
        disputed = (own < _UNLIKE) | (best - own > lead)
        maps = templates.quick.maps(thumbnails(self.greys))
        alike = np.where(photos[:, None] == photos, 0, maps @ maps.T)
        has_twin, twin_agrees = alike.max(1) > _SAME_PRINT, labels[alike.argmax(1)] == labels
        keep = (own == best) | np.where(has_twin, twin_agrees, ~np.isin(photos, photos[disputed]))
        keep &= ~(disputed & (best > _CLEAR))
        return _Stack(self.greys[keep], labels[keep], photos[keep])


class LearnedDeck(StoredDeck):
    """Glyphs from confirmed photos, which `read_cards` matches beside the built-in ones."""

    def learn(self, photo_bytes: bytes, cards: Iterable[Card | str] | str) -> None:
        """Learn from a photo of these cards, given in any order, including any that were misread."""
        confirmed = distinct(cards)
        self.learn_readings(read_photo(photo_bytes, bank=self.bank()).readings, confirmed)

    @one_thread()
    def bank(self) -> Bank:
        """The built-in templates, together with the learned glyphs that can be trusted.

        Glyphs are stored by rank, not by printed letter. So this also works out which letter each glyph
        shows, and from the letters, which alphabet the deck uses.
        """
        drawn = built_in()
        ranks = _Stack.of([glyph for glyph in self.glyphs if glyph.label < FIRST_SUIT], 0)
        suits = _Stack.of([glyph for glyph in self.glyphs if glyph.label >= FIRST_SUIT], FIRST_SUIT)
        ranks = ranks.trusted(drawn.ranks, lambda symbols: by_alphabet(symbols).max(1), _RANK_LEAD)
        suits = suits.trusted(drawn.suits, lambda scores: scores, _SUIT_LEAD)
        symbols = drawn.ranks.correlate(ranks.greys)[:, :-1]
        return Bank(
            drawn.ranks.with_learned(ranks.greys, likeliest_symbols(symbols, ranks.labels)),
            drawn.suits.with_learned(suits.greys, suits.labels),
            deck_objections(symbols, ranks.labels),
        )
