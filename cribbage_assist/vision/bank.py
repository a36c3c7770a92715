"""The templates, and the quick and the careful way of comparing a glyph with them."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from ..cards import Rank, Suit
from .arrays import Array
from .glyphs import HEIGHT, WIDTH
from .likeness import Likeness, photographed

SHEET = Path(__file__).with_name("bank.png")
# Decoys: letters, pips and dots, which veto a glyph that is more like them than like any rank or suit.
NOT_A_RANK, NOT_A_SUIT = "not a rank", "not a suit"
RANK_LABELS = (*(rank.symbol for rank in Rank), NOT_A_RANK)
SUIT_LABELS = (*(suit.value for suit in Suit), NOT_A_SUIT)
LABELS = RANK_LABELS + SUIT_LABELS

# Each drawing is a template three times: as a good camera sees it, and as a small and a shaken photo do.
_BLURS = ((0.7, 0.7), (1.6, 1.6), (2.4, 1.2))
_EXAMPLES = 1600  # Enough to measure how a label varies; more only slows the first photo.
_COARSE, _FINE = 4, 2  # Pixels between the samples of an edge map.
_SHORTLIST = 5
# Coarse maps lie almost wholly in this many of their 384 dimensions, which makes a fit three times as quick.
_DIMENSIONS = 112
# Any glyph of the same deck in the same light scores well, whatever its label. So a learned template
# raises a score only this share of the way to its own, and that only well past `same_deck_score`.
_LEARNED_SHARE, _PAST_SAME_DECK = 0.6, 0.07

_LOADING = Lock()


@dataclass(frozen=True, slots=True)
class Maps:
    """Templates as they are compared: a row of each array for each."""

    labels: Array
    coarse: Array
    fine: Array


@dataclass(frozen=True, slots=True)
class Templates:
    """Rank or suit templates. The drawn ones are in order of label, from the rows `starts`, decoys last."""

    coarse: Likeness
    basis: Array
    fine: Likeness
    starts: Array
    drawn: Maps
    learned: Maps
    same_deck_score: float
    """The score that a glyph gets from a learned one merely by being of the same deck."""

    @staticmethod
    def of(groups: list[Array], tolerance: float, same_deck_score: float) -> "Templates":
        glyphs = np.concatenate(groups)
        labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        starts = np.searchsorted(labels, np.arange(len(groups)))
        picks = np.arange(_EXAMPLES) * starts[-1] // _EXAMPLES
        examples = photographed(glyphs[picks])
        coarse = Likeness.measured(examples, labels[picks], step=_COARSE, tolerance=tolerance)
        # The same variation is spread over four times as many samples.
        fine = Likeness.measured(examples, labels[picks], step=_FINE, tolerance=4 * tolerance)
        rows = coarse.maps(glyphs)
        basis = np.ascontiguousarray(np.linalg.eigh(rows.T @ rows)[1][:, -_DIMENSIONS:])
        drawn = Maps(labels, rows @ basis, fine.maps(glyphs))
        none = Maps(labels[:0], drawn.coarse[:0], drawn.fine[:0])
        return Templates(coarse, basis, fine, starts, drawn, none, same_deck_score)

    def with_learned(self, glyphs: Array, labels: Array) -> "Templates":
        return replace(self, learned=Maps(labels, self._coarse(glyphs), self.fine.maps(glyphs)))

    def correlate(self, glyphs: Array) -> Array:
        """(n, labels): each glyph's best coarse correlation with each label's drawn templates."""
        return np.maximum.reduceat(self._coarse(glyphs) @ self.drawn.coarse.T, self.starts, axis=1)

    def fit(self, glyphs: Array) -> Array:
        """Quickly, by matrix products: how well each glyph fits its best label."""
        rows = self._coarse(glyphs).T
        rough = self.drawn.coarse @ rows
        best = rough[: self.starts[-1]].max(0)
        best = self._raised(best, (self.learned.coarse @ rows).max(0, initial=0))
        return discounted(best, rough[self.starts[-1] :].max(0))

    def match(self, glyphs: Array) -> Array:
        """(n, labels): the scores that decide a reading.

        The coarse maps shortlist each label's best template and the few best of all, and
        `cv2.matchTemplate` aligns and scores those on the fine maps.
        """
        rows = self._coarse(glyphs)
        rough = rows @ self.drawn.coarse.T
        groups = zip(self.starts, np.split(rough, self.starts[1:], axis=1), strict=True)
        best_of_all = np.argpartition(-rough, _SHORTLIST)[:, :_SHORTLIST]
        shortlists = np.column_stack([best_of_all, *(start + group.argmax(1) for start, group in groups)])
        fine = self.fine.maps(glyphs)
        scores = self._slide(fine, self.drawn, shortlists)
        if len(self.learned.labels):
            shortlists = np.argsort(-rows @ self.learned.coarse.T)[:, : 2 * _SHORTLIST]
            scores = self._raised(scores, self._slide(fine, self.learned, shortlists))
        return scores

    def _raised(self, drawn: Array, learned: Array) -> Array:
        share = _LEARNED_SHARE * np.clip((learned - self.same_deck_score) / _PAST_SAME_DECK, 0, 1)
        return np.asarray(drawn + share * np.maximum(learned - drawn, 0))

    def _coarse(self, glyphs: Array) -> Array:
        return np.asarray(self.coarse.maps(glyphs) @ self.basis)

    def _slide(self, glyphs: Array, templates: Maps, shortlists: Array) -> Array:
        """Each label's best score, with a cell's play up and down for a tail that shifts the box."""
        rows = HEIGHT // _FINE
        scores = np.zeros((len(glyphs), len(self.starts)))
        # A shortlist is stacked into one tall image, with blank rows between, for one call to match.
        stack = np.zeros((shortlists.shape[1], rows + 2, glyphs.shape[1] // rows), np.float32)
        places = np.arange(len(stack))[:, None] * (rows + 2) + np.arange(3)
        for score, glyph, picks in zip(scores, glyphs, shortlists, strict=True):
            stack[:, 1:-1] = templates.fine[picks].reshape(len(picks), rows, -1)
            found = cv2.matchTemplate(
                stack.reshape(-1, stack.shape[2]), glyph.reshape(rows, -1), cv2.TM_CCOEFF_NORMED
            )
            np.maximum.at(score, templates.labels[picks], found.ravel()[places].max(1))
        return scores


@dataclass(frozen=True, slots=True)
class Bank:
    ranks: Templates
    suits: Templates


def discounted(best: Array, decoy: Array) -> Array:
    """A best score, less twice what it lacks of a clear lead over the best decoy."""
    return np.asarray(best - 2 * np.maximum(decoy + 0.03 - best, 0))


def built_in() -> Bank:
    """The bank that scripts/build_bank.py draws, prepared once for all threads."""
    with _LOADING:
        return _load()


@cache
def _load() -> Bank:
    sheet = np.asarray(cv2.imdecode(np.frombuffer(SHEET.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE))
    groups = []
    for row in np.split(sheet, len(LABELS)):
        cells = [cell for cell in np.hsplit(row, row.shape[1] // WIDTH) if cell.any()]
        groups.append(
            np.array([cv2.GaussianBlur(cell, (0, 0), x, None, y) for x, y in _BLURS for cell in cells])
        )
    # Suits differ in small details, so more of their variation has to be played down.
    ranks, suits = groups[: len(RANK_LABELS)], groups[len(RANK_LABELS) :]
    return Bank(
        Templates.of(ranks, tolerance=4, same_deck_score=0.75),
        Templates.of(suits, tolerance=1.5, same_deck_score=0.89),
    )
