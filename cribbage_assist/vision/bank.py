"""The templates, and the two ways of comparing a glyph with them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from ..cards import Rank, Suit
from .arrays import Array
from .glyphs import HEIGHT, WIDTH
from .likeness import Likeness, photographed

SHEET = Path(__file__).with_name("bank.png")
NOT_A_RANK, NOT_A_SUIT = "not a rank", "not a suit"
RANK_LABELS = (*(rank.symbol for rank in Rank), NOT_A_RANK)
SUIT_LABELS = (*(suit.value for suit in Suit), NOT_A_SUIT)
LABELS = RANK_LABELS + SUIT_LABELS

# Each drawing is a template twice: as a good camera sees it, and as a small or shaken photo does.
_BLURS = (0.7, 1.7)
_SHORTLIST = 6
_EXAMPLES = 2400


@dataclass(frozen=True, slots=True)
class Templates:
    """Rank or suit templates, as coarse and as fine edge maps.

    They are in order of label, decoys last, and those of label `i` begin at row `starts[i]`.
    """

    starts: Array
    coarse: Likeness
    coarse_maps: Array
    fine: Likeness
    fine_maps: Array

    @staticmethod
    def of(groups: list[Array], tolerance: float) -> "Templates":
        glyphs = np.concatenate(groups)
        starts = np.cumsum([0, *map(len, groups[:-1])])
        picks = np.arange(_EXAMPLES) * starts[-1] // _EXAMPLES
        examples, labels = photographed(glyphs[picks]), np.searchsorted(starts, picks, "right")
        coarse = Likeness.measured(examples, labels, step=4, tolerance=tolerance)
        fine = Likeness.measured(examples, labels, step=2, tolerance=4 * tolerance)
        return Templates(starts, coarse, coarse.maps(glyphs), fine, fine.maps(glyphs))

    def with_learned(self, glyphs: Array, labels: Array) -> "Templates":
        places = self.starts[labels]
        return Templates(
            self.starts + np.searchsorted(np.sort(labels), np.arange(len(self.starts))),
            self.coarse,
            np.insert(self.coarse_maps, places, self.coarse.maps(glyphs), axis=0),
            self.fine,
            np.insert(self.fine_maps, places, self.fine.maps(glyphs), axis=0),
        )

    def fit(self, glyphs: Array) -> Array:
        """Quickly, in one matrix product: how well each glyph fits its best label, from 0 to 1."""
        rough = self.coarse.maps(glyphs) @ self.coarse_maps.T
        return discounted(rough[:, : self.starts[-1]].max(1), rough[:, self.starts[-1] :].max(1))

    def match(self, glyphs: Array) -> Array:
        """(n, labels): the scores that decide a reading.

        The coarse maps shortlist each label's best template and the few best of all, and
        `cv2.matchTemplate` aligns and scores those on the fine maps.
        """
        scores = np.full((len(glyphs), len(self.starts)), -1.0)
        rough = self.coarse.maps(glyphs) @ self.coarse_maps.T
        groups = zip(self.starts, np.split(rough, self.starts[1:], axis=1), strict=True)
        shortlists = np.column_stack(
            [
                np.argpartition(-rough, _SHORTLIST)[:, :_SHORTLIST],
                *(start + g.argmax(1) for start, g in groups),
            ]
        )
        for row, maps, picks in zip(scores, self.fine.maps(glyphs), shortlists, strict=True):
            labels = np.searchsorted(self.starts, picks, "right") - 1
            np.maximum.at(row, labels, _slide(maps, self.fine_maps[picks]))
        return scores


def discounted(best: Array, decoy: Array) -> Array:
    """A best score, less twice what it lacks of a clear lead over the best decoy."""
    return np.asarray(best - 2 * np.maximum(decoy + 0.02 - best, 0))


def _slide(glyph: Array, templates: Array) -> Array:
    """Each template's best score against the glyph, with a cell's play up and down.

    The templates are stacked into one tall image, so that one call matches them all.
    """
    rows = HEIGHT // 2
    padded = np.pad(templates.reshape(len(templates), rows, -1), ((0, 0), (1, 1), (0, 0)))
    found = cv2.matchTemplate(np.vstack(list(padded)), glyph.reshape(rows, -1), cv2.TM_CCOEFF_NORMED).ravel()
    return np.asarray(found[np.arange(len(templates))[:, None] * (rows + 2) + np.arange(3)].max(1))


@dataclass(frozen=True, slots=True)
class Bank:
    ranks: Templates
    suits: Templates


@cache
def built_in() -> Bank:
    sheet = np.asarray(cv2.imdecode(np.frombuffer(SHEET.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE))
    versions = [cv2.GaussianBlur(sheet, (0, 0), blur) for blur in _BLURS]
    cells = np.stack([sheet, *versions]).reshape(-1, len(LABELS), HEIGHT, sheet.shape[1] // WIDTH, WIDTH)
    groups = [
        row[1:, row[0].any((1, 2))].reshape(-1, HEIGHT, WIDTH) for row in cells.transpose(1, 0, 3, 2, 4)
    ]
    return Bank(Templates.of(groups[: len(RANK_LABELS)], 4), Templates.of(groups[len(RANK_LABELS) :], 1.5))
