"""The templates, and the quick and the careful way of comparing a glyph with them."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from ..cards import Suit
from .alphabets import ALPHABETS, SYMBOLS
from .arrays import Glyphs, Numbers, Rows
from .geometry import Box
from .glyphs import HEIGHT, THUMBNAIL, WIDTH, blurring, cut, thumbnails
from .ink import Ink
from .likeness import STEP, Likeness

SHEET = Path(__file__).with_name("bank.png")
MEASURES = SHEET.with_suffix(".npz")
# Decoys: letters, pips and dots, which veto a glyph that is more like them than like any rank or suit.
NOT_A_RANK, NOT_A_SUIT = "not a rank", "not a suit"
RANK_LABELS = (*SYMBOLS, NOT_A_RANK)
SUIT_LABELS = (*(suit.symbol for suit in Suit), NOT_A_SUIT)
LABELS = RANK_LABELS + SUIT_LABELS

# Each drawing is a template three times: as a good camera sees it, and as a small and a shaken photo do.
_BLURS = ((0.7, 0.7), (1.6, 1.6), (2.4, 1.2))
# Careful matching is slow, so it gets the best few templates, and the best of each of the best few labels.
_BEST_TEMPLATES, _BEST_LABELS = 4, 4
# A glyph should lead the best decoy by this, and loses so many times what it lacks.
_LEAD_OVER_DECOY, _DECOY_WEIGHT = 0.03, 2
# Any glyph of the same deck in the same light scores well, whatever its label. So a learned template
# raises a score only this share of the way to its own, and that only well past `same_deck_score`.
_LEARNED_SHARE, _PAST_SAME_DECK = 0.7, 0.07

_LOADING = Lock()


@dataclass(frozen=True, slots=True)
class Samples:
    """Some templates. The maps for careful matching are large and slow, so each is made when first needed."""

    glyphs: Glyphs
    labels: Rows
    sketches: Numbers
    _maps: dict[int, Numbers] = field(default_factory=dict)

    def maps(self, rows: Rows, likeness: Likeness) -> Numbers:
        new = [row for row in set(rows.ravel().tolist()) if row not in self._maps]
        self._maps.update(zip(new, likeness.maps(self.glyphs[new]), strict=True))
        return np.array([[self._maps[row] for row in picks] for picks in rows.tolist()])


@dataclass(frozen=True, slots=True)
class Templates:
    """Rank or suit templates. The drawn ones are in order of label, from the rows `starts`, decoys last."""

    quick: Likeness
    careful: Likeness
    drawn: Samples
    starts: Rows
    typical: Numbers
    """A few sketches that stand for all the drawn templates, in the searches."""
    typical_decoys: Numbers
    same_deck_score: float
    """The score that a glyph gets from a learned one merely by being of the same deck."""
    learned: Samples | None = None

    def with_learned(self, glyphs: Glyphs, labels: Rows) -> "Templates":
        return replace(self, learned=Samples(glyphs, labels, self.sketches(glyphs))) if len(glyphs) else self

    def sketches(self, glyphs: Glyphs) -> Numbers:
        return self.quick.sketches(thumbnails(glyphs))

    def correlate(self, glyphs: Glyphs) -> Numbers:
        """(n, labels): each glyph's best rough correlation with each label's drawn templates."""
        return np.maximum.reduceat(self.sketches(glyphs) @ self.drawn.sketches.T, self.starts, axis=1)

    def fit(self, ink: Ink, boxes: Box) -> Numbers:
        """Quickly, by matrix products: how well what is in each box fits its best label."""
        sketches = self.quick.sketches(cut(ink, boxes, THUMBNAIL)).T
        best = (self.typical @ sketches).max(0)
        if self.learned:
            best = self._raised(best, (self.learned.sketches @ sketches).max(0))
        return discounted(best, (self.typical_decoys @ sketches).max(0)).reshape(boxes.matrix.shape[:-2])

    def match(self, glyphs: Glyphs) -> Numbers:
        """(n, labels): the scores that decide a reading, from `cv2.matchTemplate` on a shortlist."""
        sketches, maps = self.sketches(glyphs), self.careful.maps(glyphs)
        rough = sketches @ self.drawn.sketches.T
        groups = zip(self.starts, np.split(rough, self.starts[1:], axis=1), strict=True)
        champions = np.column_stack([start + group.argmax(1) for start, group in groups])
        by_label = np.take_along_axis(rough, champions, 1)
        labels = np.argsort(-by_label[:, :-1])[:, :_BEST_LABELS]
        best = np.argpartition(-rough, _BEST_TEMPLATES)[:, :_BEST_TEMPLATES]
        shortlists = np.column_stack([best, np.take_along_axis(champions, labels, 1), champions[:, -1]])
        scores = self._slide(maps, self.drawn, shortlists)
        # A label that was not shortlisted trails the last that was, by as much as it did roughly.
        last = labels[:, -1:]
        trailing = by_label + np.take_along_axis(scores - by_label, last, 1)
        scores = np.where(scores > 0, scores, trailing)
        if self.learned:
            shortlists = np.argsort(-sketches @ self.learned.sketches.T)[:, : _BEST_TEMPLATES + _BEST_LABELS]
            scores = self._raised(scores, self._slide(maps, self.learned, shortlists))
        return scores

    def _raised(self, drawn: Numbers, learned: Numbers) -> Numbers:
        share = _LEARNED_SHARE * np.clip((learned - self.same_deck_score) / _PAST_SAME_DECK, 0, 1)
        return np.asarray(drawn + share * np.maximum(learned - drawn, 0))

    def _slide(self, maps: Numbers, some: Samples, shortlists: Rows) -> Numbers:
        """Each label's best score, with a cell's play up and down for a tail that shifts the box."""
        rows, count = HEIGHT // STEP, shortlists.shape[1]
        scores = np.zeros((len(maps), len(self.starts)))
        # A shortlist is stacked into one tall image, with blank rows between, for one call to match.
        stack = np.zeros((count, rows + 2, maps.shape[1] // rows), np.float32)
        places = np.arange(count)[:, None] * (rows + 2) + np.arange(3)
        for at, templates in enumerate(some.maps(shortlists, self.careful)):
            stack[:, 1:-1] = templates.reshape(count, rows, -1)
            found = cv2.matchTemplate(
                stack.reshape(-1, stack.shape[2]), maps[at].reshape(rows, -1), cv2.TM_CCOEFF_NORMED
            )
            np.maximum.at(scores[at], some.labels[shortlists[at]], found.ravel()[places].max(1))
        return scores


@dataclass(frozen=True, slots=True)
class Bank:
    ranks: Templates
    suits: Templates
    objections: Numbers = field(default_factory=lambda: np.zeros(len(ALPHABETS)))
    """How much the learned deck counts against each alphabet."""


def discounted(best: Numbers, decoy: Numbers) -> Numbers:
    return np.asarray(best - _DECOY_WEIGHT * np.maximum(decoy + _LEAD_OVER_DECOY - best, 0))


def drawings() -> dict[str, tuple[Glyphs, Rows]]:
    """The sheet's ranks and its suits, each as glyphs at every blur and their labels' numbers."""
    sheet = np.asarray(cv2.imdecode(np.frombuffer(SHEET.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE))
    cells = sheet.reshape(len(LABELS), HEIGHT, -1, WIDTH).transpose(0, 2, 1, 3)
    found = {}
    for kind, rows in (("ranks", cells[: len(RANK_LABELS)]), ("suits", cells[len(RANK_LABELS) :])):
        is_drawn = rows[:, :, HEIGHT // 2].any(2) | rows[:, :, :, WIDTH // 2].any(2)
        sharp = rows[is_drawn].astype(np.float32)
        blurred = [(blurring(HEIGHT, y) @ sharp @ blurring(WIDTH, x).T).astype(np.uint8) for x, y in _BLURS]
        found[kind] = (
            np.stack(blurred, 1).reshape(-1, HEIGHT, WIDTH),
            np.nonzero(is_drawn)[0].repeat(len(_BLURS)),
        )
    return found


def built_in() -> Bank:
    """The bank that scripts/build_bank.py draws and measures, prepared once for all threads."""
    with _LOADING:
        return _load()


@cache
def _load() -> Bank:
    with np.load(MEASURES) as file:
        measures = {name: file[name].astype(np.float32) for name in file}
    drawn = drawings()

    def templates(kind: str, same_deck_score: float) -> Templates:
        glyphs, labels = drawn[kind]
        quick, careful = (
            Likeness(measures[f"{kind} {way} directions"], measures[f"{kind} {way} kept"])
            for way in ("quick", "careful")
        )
        some = Samples(glyphs, labels, measures[f"{kind} sketches"])
        starts = np.unique(labels, return_index=True)[1]
        typical, decoys = measures[f"{kind} typical"], measures[f"{kind} decoys"]
        return Templates(quick, careful, some, starts, typical, decoys, same_deck_score)

    return Bank(templates("ranks", same_deck_score=0.75), templates("suits", same_deck_score=0.89))
