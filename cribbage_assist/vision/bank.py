"""The templates, and the two ways of comparing a glyph with them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from ..cards import Rank, Suit
from .arrays import Array
from .glyphs import DIRECTIONS, HEIGHT, WIDTH, edge_maps, features

SHEET = Path(__file__).with_name("bank.png")
NOT_A_RANK, NOT_A_SUIT = "not a rank", "not a suit"
RANK_LABELS = (*(rank.symbol for rank in Rank), NOT_A_RANK)
SUIT_LABELS = (*(suit.value for suit in Suit), NOT_A_SUIT)
LABELS = RANK_LABELS + SUIT_LABELS

# Each drawing is a template twice: as a good camera sees it, and as a small or shaken photo does.
_BLURS = (0.7, 1.7)
_SHORTLIST = 2


@dataclass(frozen=True, slots=True)
class Templates:
    """Rank or suit templates in order of label; those of label `i` begin at `starts[i]`. Decoys come last."""

    glyphs: Array
    rows: Array
    starts: Array

    @staticmethod
    def of(groups: list[Array]) -> "Templates":
        glyphs = np.concatenate(groups)
        return Templates(glyphs, features(glyphs), np.cumsum([0, *map(len, groups)])[:-1])

    def with_learned(self, glyphs: Array, labels: Array) -> "Templates":
        places = self.starts[labels]
        return Templates(
            np.insert(self.glyphs, places, glyphs, axis=0),
            np.insert(self.rows, places, features(glyphs), axis=0),
            self.starts + np.searchsorted(np.sort(labels), np.arange(len(self.starts))),
        )

    def correlate(self, glyphs: Array) -> Array:
        """(n, labels): each glyph's best correlation with each label, in one matrix product."""
        return np.maximum.reduceat(features(glyphs) @ self.rows.T, self.starts, axis=1)

    def match(self, glyph: Array) -> Array:
        """Each label's score, from `cv2.matchTemplate` with the templates that correlate best."""
        rough = self.rows @ features(glyph[None])[0]
        scores = np.maximum.reduceat(rough, self.starts)
        groups = np.split(np.arange(len(rough)), self.starts[1:])
        picks = np.concatenate([group[np.argsort(-rough[group])[:_SHORTLIST]] for group in groups])
        planes = edge_maps(np.concatenate([glyph[None], self.glyphs[picks]]), step=2, blur=1.5).transpose(
            0, 2, 3, 1
        )
        strip = np.pad(planes[1:], ((0, 0), (1, 1), (1, 1), (0, 0)), "edge")
        found = cv2.matchTemplate(
            strip.reshape(-1, strip.shape[2] * DIRECTIONS),
            planes[0].reshape(HEIGHT // 2, -1),
            cv2.TM_CCOEFF_NORMED,
        )[:, ::DIRECTIONS]
        fine = (
            found[np.arange(len(picks))[:, None] * strip.shape[1] + np.arange(3)]
            .reshape(len(scores), -1)
            .max(1)
        )
        return np.asarray((scores + fine) / 2)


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
    return Bank(Templates.of(groups[: len(RANK_LABELS)]), Templates.of(groups[len(RANK_LABELS) :]))
