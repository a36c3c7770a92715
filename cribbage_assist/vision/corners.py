"""Stage 5: read each index by template matching, and judge how much it looks like one."""

from dataclasses import dataclass

import numpy as np

from ..cards import Suit
from .alphabets import SYMBOL_RARITIES
from .arrays import Glyphs, Image, Numbers
from .bank import Bank, discounted
from .geometry import Box, Pose, within
from .glyphs import cut, stretched
from .indices import LIKELY, Index, boxed, rivals
from .ink import Ink, sample_at
from .marks import Marks

# An index that scores less than this is dropped. It would be no help even as a card's second corner.
_FAINTEST = 0.7
# Matching is slow, so where several candidate indices share a glyph, only this many of the best are matched.
_MOST_AT_A_PLACE = 2

# Three penalties come off a corner's quality: for a guessed box, a pip read as a rank, and a dirty margin.
# A guessed box (see partners.py) was moved about until it fitted best, so its score is too kind.
_GUESSED = 0.02
# A spade pip above another pip can pass for an ace. So a rank that matches a suit better than _CLEAR_PIP is
# penalised by the excess, times the weight.
_CLEAR_PIP, _PIP_AS_RANK_WEIGHT = 0.85, 1.5
# A true index has a bare margin: nearly always, the margin has less than this share of the ink's darkness.
# The excess is multiplied by the weight, and the penalty is capped.
_CLEAN_MARGIN, _CLUTTER_WEIGHT, _MOST_FOR_CLUTTER = 0.1, 0.25, 0.08
# The margin may be narrow, and the glyphs may be blurred into it. So it is sampled along lines at each of
# these distances from the glyphs, in rank heights, and the cleanest line counts.
_MARGIN_LINES = np.array([0.03, 0.09, 0.16, 0.26])

# A clear suit can lift the quality of an index whose rank is only something like a rank, as a ring is like a
# Q. So a sure card also needs a rank that has this score itself, and that beats every decoy by this lead.
_CLEAR_RANK, _CLEAR_OF_DECOYS = 0.78, 0.08
# A badly smeared rank fits the smeared templates of several labels. So the usual templates must prefer the
# same label too, by this lead.
_USUAL_LEAD = 0.07

# Red ink is dark in the green channel and pale in the red one. Redness is 1 less the ratio of the red
# channel's darkness to the green's. Ink is black up to _BLACK and red from _RED. Below _BLUE_OR_GREEN it is
# from a four-colour deck, and its colour is ignored.
_BLACK, _RED, _BLUE_OR_GREEN = 0.1, 0.4, -0.3
# The most that a suit's score loses because the ink is of the other colour.
_WRONG_COLOUR = 0.15
# In a grey or a sepia photo, red ink looks as black as any other. So colour counts only as far as the photo
# is known to show red: not at all if its reddest suit is under the first of these, and fully from the second.
_SHOWS_RED = (_RED, 0.6)
_IS_RED = np.array([suit.is_red for suit in Suit])

# When the best suit leads the next by less than this, the large pip beside the index is read as well.
_DOUBTFUL_SUIT = 0.04
# Where that pip may lie, in rank heights from the rank, and its size as a multiple of the index's suit. A pip
# any further across could be on the next card of a fan.
_PIP_ACROSS, _PIP_DOWN, _PIP_SIZE = (0.6, 1.9), (0, 2), (1.3, 3.5)


@dataclass(frozen=True, slots=True)
class Corner:
    """An index as read: its two glyphs, and a score of at most 1 for each symbol and each suit."""

    index: Index
    glyphs: Glyphs
    symbols: Numbers
    suits: Numbers
    quality: float
    """How much it looks like an index at all, on the same scale as the scores."""
    has_clear_rank: bool


def read_corners(
    image: Image, ink: Ink, marks: Marks, indices: list[Index], bank: Bank, red: float
) -> list[Corner]:
    """Read the indices that are worth reading. `red` is the result of `reddest` for this photo."""
    indices = sorted((index for index in indices if index.fit > _FAINTEST), key=lambda index: -index.fit)
    better_rivals = np.tril(rivals(indices), -1).sum(1)
    indices = [index for index, count in zip(indices, better_rivals, strict=True) if count < _MOST_AT_A_PLACE]
    if not indices:
        return []
    ranks, suits = Box.stack(index.rank for index in indices), Box.stack(index.suit for index in indices)
    glyphs = np.stack([stretched(cut(ink, ranks)), stretched(cut(ink, suits))], 1)
    symbol_scores, rank_decoy = np.split(bank.ranks.match(glyphs[:, 0]), [-1], 1)
    suit_scores, suit_decoy = np.split(bank.suits.match(glyphs[:, 1]), [-1], 1)
    colour = _wrong_colour(_redness(image, suits), red)
    suit_scores -= colour

    best_symbol = symbol_scores.max(1)
    likeness = (
        discounted(best_symbol, rank_decoy.ravel()) + discounted(suit_scores.max(1), suit_decoy.ravel())
    ) / 2
    guessed = _GUESSED * np.array([index.guessed for index in indices])
    pip_as_rank = _PIP_AS_RANK_WEIGHT * np.maximum(bank.suits.fit(ink, ranks) - _CLEAR_PIP, 0)
    quality = likeness - guessed - pip_as_rank - _clutter(ink, ranks, suits)
    is_clear = best_symbol > np.maximum(_CLEAR_RANK, rank_decoy.ravel() + _CLEAR_OF_DECOYS)
    if bank.usual_ranks:
        usual = bank.usual_ranks.match(glyphs[:, 0])
        second, best = np.sort(usual)[:, -2:].T
        is_clear &= (usual.argmax(1) == symbol_scores.argmax(1)) & (best - second > _USUAL_LEAD)

    corners = []
    for at in np.flatnonzero(quality > _FAINTEST).tolist():
        checked = _checked_by_large_pip(ink, marks, bank, indices[at], suit_scores[at], colour[at])
        corners.append(
            Corner(
                indices[at], glyphs[at], symbol_scores[at], checked, float(quality[at]), bool(is_clear[at])
            )
        )
    return corners


def best_at_each_place(corners: list[Corner]) -> list[Corner]:
    """Of corners that share a glyph, keep only the clearest. The result has the clearest first.

    A corner that reads as a letter of a rare alphabet is handicapped by that alphabet's rarity.
    """
    corners = sorted(corners, key=lambda c: c.symbols.max() - (c.symbols - SYMBOL_RARITIES).max() - c.quality)
    clashes, kept = rivals([corner.index for corner in corners]), list[int]()
    for at in range(len(corners)):
        if not clashes[at, kept].any():
            kept.append(at)
    return [corners[at] for at in kept]


def reddest(image: Image, ink: Ink, indices: list[Index]) -> float:
    """The redness of the photo's reddest suit. It is 0 for pale ink, which may be of any colour."""
    suits = Box.stack(index.suit for index in indices if index.fit > LIKELY)
    return float(_redness(image, suits).max()) if len(suits) and not ink.pale else 0


def _redness(image: Image, suits: Box) -> Numbers:
    """How red each suit's ink is. Ranks are no guide, because JPEG washes the red out of thin strokes."""
    steps = np.linspace(-0.6, 0.6, 12)
    pixels = sample_at(image, suits.points(*(each.ravel() for each in np.meshgrid(steps, steps)))) + 1.0
    pixels = np.take_along_axis(pixels, np.argsort(pixels[..., 1:2], 1), 1)
    # The darkest sixth is ink and the palest quarter is paper, whose colour is the lamp's.
    dark, paper = pixels[:, : pixels.shape[1] // 6].mean(1), pixels[:, -pixels.shape[1] // 4 :].mean(1)
    _, green, red = (1 - dark / paper).T
    return np.asarray(1 - red / np.maximum(green, 0.05))


def _wrong_colour(redness: Numbers, red: float) -> Numbers:
    """For each ink, a penalty on each of the four suits whose colour it does not match."""
    lean = (
        np.interp(redness, (_BLACK, _RED), (-1, 1))
        * (redness > _BLUE_OR_GREEN)
        * np.interp(red, _SHOWS_RED, (0, 1))
    )
    return np.asarray(_WRONG_COLOUR * np.maximum(np.where(_IS_RED, -1, 1) * lean[:, None], 0))


def _clutter(ink: Ink, ranks: Box, suits: Box) -> Numbers:
    """A penalty for an index without the bare margin that a card has above it and on its outer side."""
    top, bottom, down, across = (
        each[:, None, None]
        for each in (ranks.top, suits.bottom, ranks.down, ranks.across / ranks.width[:, None])
    )
    half, height = (
        each[:, None, None, None] for each in (np.maximum(ranks.width, suits.width) / 2, ranks.height)
    )
    along, out = np.linspace(0, 1, 20)[:, None], _MARGIN_LINES[:, None, None]
    above = top + (2 * along - 1) * half * across - out * down
    sides = [top + along * (bottom - top) + side * (half + out * height) * across for side in (-1, 1)]
    lines = np.concatenate([above, *sides], 1)
    darkness = sample_at(ink.darkness, lines.reshape(-1, *lines.shape[2:])).reshape(lines.shape[:3])
    middle, nearly_darkest = np.sort(darkness).astype(float)[..., [len(along) // 2, -3]].transpose(2, 0, 1)
    paper, inked = middle.min(1, keepdims=True), sample_at(ink.darkness, suits.centre[:, None])
    dirt_above, dirt_beside = np.split((nearly_darkest - paper) / np.maximum(inked - paper, 1), [len(out)], 1)
    worst = np.maximum(dirt_above.min(1), dirt_beside.min(1))
    return np.asarray(np.clip(_CLUTTER_WEIGHT * (worst - _CLEAN_MARGIN), 0, _MOST_FOR_CLUTTER))


def _checked_by_large_pip(
    ink: Ink, marks: Marks, bank: Bank, index: Index, suits: Numbers, colour: Numbers
) -> Numbers:
    """The suit scores, averaged with those of the large pip beside the index if the suit is in doubt.

    Blur turns a small spade into a club long before it does a large one. The best score keeps its value, so
    the pip changes only which suit leads, and by how much.
    """
    second, best = np.sort(suits)[-2:]
    if best - second > _DOUBTFUL_SUIT:
        return suits
    across, down = index.frame.fractions(marks.centre)
    near = within(across, _PIP_ACROSS) & within(down, _PIP_DOWN)
    near &= marks.solid & within(marks.size / index.suit.extent, _PIP_SIZE)
    if not near.any():
        return suits
    scores = (
        bank.suits.match(cut(ink, boxed(marks.outline[near], Pose.of(index.frame, near.sum()))))[:, :-1]
        - colour
    )
    pip = scores[scores.max(1).argmax()]
    both = (suits + pip) / 2
    return np.asarray(both - both.max() + best) if pip.max() >= _CLEAR_PIP else suits
