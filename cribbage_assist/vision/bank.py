"""The bank of templates, and two ways to compare a glyph with them.

The quick way multiplies sketches, which are short vectors made from thumbnails of the glyphs. The searches
use it, since they try thousands of boxes. The careful way runs `cv2.matchTemplate` on full edge maps, and
gives the scores that decide a reading. "Drawn" templates are the built-in ones, and "learned" templates come
from the players' own deck.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from threading import Lock

import cv2
import numpy as np

from ..cards import Suit
from ..readings.deck import HEIGHT, WIDTH
from .alphabets import ALPHABETS, SYMBOLS
from .arrays import Glyphs, Numbers, Rows
from .geometry import Box
from .glyphs import THUMBNAIL, blurring, cut, thumbnails
from .ink import Ink
from .likeness import STEP, Likeness

SHEET = Path(__file__).with_name("bank.png")
SMEARED_SHEET = SHEET.with_name("smeared.png")
MEASURES = SHEET.with_suffix(".npz")
# These two labels hold the decoys: templates of things that are easily taken for a rank or a suit, such as
# other letters, pips and dots. A glyph that is much like a decoy loses score (see `discounted`).
NOT_A_RANK, NOT_A_SUIT = "not a rank", "not a suit"
RANK_LABELS = (*SYMBOLS, NOT_A_RANK)
SUIT_LABELS = (*(suit.symbol for suit in Suit), NOT_A_SUIT)
LABELS = RANK_LABELS + SUIT_LABELS

# Each drawing on a sheet makes a template for each of these blurs, which are sigmas in x and y. The first
# sheet is seen as by a good camera, in a small photo, and in a soft one. The second is smeared already.
_BLURS = {SHEET: ((0.7, 0.7), (1.6, 1.6), (2.4, 1.2)), SMEARED_SHEET: ((0.5, 0.5),)}
# Careful matching is slow, so it gets only a shortlist from the quick way: this many of the best templates,
# the best template of each of this many labels, and the best decoy.
_BEST_TEMPLATES, _BEST_LABELS = 4, 4
# A glyph's score should beat its best decoy's by this lead. Any shortfall is multiplied by the weight and
# taken off the score.
_LEAD_OVER_DECOY, _DECOY_WEIGHT = 0.03, 2
# Two glyphs from one deck in the same light match well even if their labels differ. So a learned template
# counts for nothing until its score passes `same_deck_score`, and counts fully once it is _PAST_SAME_DECK
# beyond that. Even then it closes only _LEARNED_SHARE of the gap between the drawn score and its own.
_LEARNED_SHARE, _PAST_SAME_DECK = 0.7, 0.07

# At most this many templates' edge maps are remembered. Each takes 6 kB, and a phone has little memory.
_MOST_MAPS = 600

_LOADING = Lock()


@dataclass(frozen=True, slots=True)
class Samples:
    """A set of templates. Their edge maps are large and slow to make, so each is made when first needed."""

    glyphs: Glyphs
    labels: Rows
    sketches: Numbers
    _maps: dict[int, Numbers] = field(default_factory=dict)

    def maps(self, rows: Rows, likeness: Likeness) -> Numbers:
        maps = self._maps.copy()  # Another thread may empty it meanwhile.
        new = [row for row in set(rows.ravel().tolist()) if row not in maps]
        maps.update(zip(new, likeness.maps(self.glyphs[new]), strict=True))
        self._maps.update(maps)
        if len(maps) > _MOST_MAPS:
            self._maps.clear()
        return np.array([[maps[row] for row in picks] for picks in rows.tolist()])


@dataclass(frozen=True, slots=True)
class Templates:
    """All the templates for ranks, or all those for suits.

    The drawn templates are sorted by label, with the decoys last. `starts` holds the first row of each label.
    """

    quick: Likeness
    careful: Likeness
    drawn: Samples
    starts: Rows
    typical: Numbers
    """A few sketches that stand for all the drawn templates, in the searches."""
    typical_decoys: Numbers
    same_deck_score: float
    """The score that a glyph can get from a learned template merely by coming from the same deck."""
    learned: Samples | None = None

    def with_learned(self, glyphs: Glyphs, labels: Rows) -> "Templates":
        return replace(self, learned=Samples(glyphs, labels, self.sketches(glyphs))) if len(glyphs) else self

    def sketches(self, glyphs: Glyphs) -> Numbers:
        return self.quick.sketches(thumbnails(glyphs))

    def correlate(self, glyphs: Glyphs) -> Numbers:
        """(n, labels): each glyph's best rough correlation with each label's drawn templates."""
        return np.maximum.reduceat(self.sketches(glyphs) @ self.drawn.sketches.T, self.starts, axis=1)

    def fit(self, ink: Ink, boxes: Box) -> Numbers:
        """The quick score of each box: how well the ink in it fits its best label, allowing for decoys."""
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
        # A label that was not shortlisted has no careful score. It is put as far behind the last shortlisted
        # label as it was in the quick scores.
        last = labels[:, -1:]
        trailing = by_label + np.take_along_axis(scores - by_label, last, 1)
        scores = np.where(scores > 0, scores, trailing)
        if self.learned:
            shortlists = np.argsort(-sketches @ self.learned.sketches.T)[:, : _BEST_TEMPLATES + _BEST_LABELS]
            scores = self._raised(scores, self._slide(maps, self.learned, shortlists))
        return scores

    def _raised(self, drawn: Numbers, learned: Numbers) -> Numbers:
        """The scores from drawn templates, raised where a learned template matches closely."""
        share = _LEARNED_SHARE * np.clip((learned - self.same_deck_score) / _PAST_SAME_DECK, 0, 1)
        return np.asarray(drawn + share * np.maximum(learned - drawn, 0))

    def _slide(self, maps: Numbers, some: Samples, shortlists: Rows) -> Numbers:
        """Each glyph's best careful score for each label, or 0 for a label that is not on its shortlist.

        Each template is also tried one row of the edge map higher and lower, because a tail, like a Q's,
        shifts a glyph within its box.
        """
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
    usual_ranks: Templates | None = None
    """If this bank's templates are smeared, those that are not."""


def discounted(best: Numbers, decoy: Numbers) -> Numbers:
    """The best scores, less a penalty wherever a decoy scores nearly as well or better."""
    return np.asarray(best - _DECOY_WEIGHT * np.maximum(decoy + _LEAD_OVER_DECOY - best, 0))


def drawings(path: Path) -> dict[str, tuple[Glyphs, Rows]]:
    """The drawings on a sheet, under "ranks" and "suits": the glyphs at every blur, and their labels."""
    sheet = np.asarray(cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE))
    cells = sheet.reshape(len(LABELS), HEIGHT, -1, WIDTH).transpose(0, 2, 1, 3)
    found = {}
    for kind, rows in (("ranks", cells[: len(RANK_LABELS)]), ("suits", cells[len(RANK_LABELS) :])):
        is_drawn = rows[:, :, HEIGHT // 2].any(2) | rows[:, :, :, WIDTH // 2].any(2)
        sharp = rows[is_drawn].astype(np.float32)
        blurred = [
            (blurring(HEIGHT, y) @ sharp @ blurring(WIDTH, x).T).astype(np.uint8) for x, y in _BLURS[path]
        ]
        found[kind] = (
            np.stack(blurred, 1).reshape(-1, HEIGHT, WIDTH),
            np.nonzero(is_drawn)[0].repeat(len(blurred)),
        )
    return found


def built_in(sheet: Path = SHEET) -> Bank:
    """A bank that scripts/build_bank.py draws and measures, prepared once for all threads."""
    with _LOADING:
        return _load()[sheet]


def for_smears(bank: Bank) -> Bank:
    """The bank for a shaken photo: what `bank` has learned, with smeared templates for the drawn ones."""
    smeared = built_in(SMEARED_SHEET)
    ranks, suits = (
        replace(smeared.ranks, learned=bank.ranks.learned),
        replace(smeared.suits, learned=bank.suits.learned),
    )
    return Bank(ranks, suits, bank.objections, usual_ranks=bank.ranks)


@cache
def _load() -> dict[Path, Bank]:
    with np.load(MEASURES) as file:
        measures = {name: file[name].astype(np.float32) for name in file}
    drawn = {sheet: drawings(sheet) for sheet in _BLURS}

    def templates(sheet: Path, kind: str, same_deck_score: float) -> Templates:
        glyphs, labels = drawn[sheet][kind]
        quick, careful = (
            Likeness(measures[f"{kind} {way} directions"], measures[f"{kind} {way} kept"])
            for way in ("quick", "careful")
        )
        sketches, typical, decoys = (
            measures[f"{sheet.stem} {kind} {name}"] for name in ("sketches", "typical", "decoys")
        )
        starts = np.unique(labels, return_index=True)[1]
        return Templates(
            quick, careful, Samples(glyphs, labels, sketches), starts, typical, decoys, same_deck_score
        )

    return {sheet: Bank(templates(sheet, "ranks", 0.75), templates(sheet, "suits", 0.89)) for sheet in drawn}
