"""Stage 5: finish the indices of which only one glyph stands clear.

A rank may break up or run into the card's edge, and a suit may touch a pip or a frame, so that it has no
mark of its own. The glyph that is clear says where the other must be, and a box is fitted there.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from .arrays import Array
from .bank import RANK_LABELS, Bank, Templates
from .glyphs import cut
from .indices import Index, best_of, boxes, fit_outlines, levelled
from .ink import Ink
from .marks import Marks, distances

# An index that fits this well needs no help, and shows what this deck's indices look like.
_SETTLED = 0.84
# An anchor is a lone glyph, tried at every 20° and then nudged. The counts hold this stage to a quarter of
# a photo's time; a hand seldom has more than a few such corners.
_MOST_ANCHORS, _MOST_TRIED, _MOST_FITTED = 30, 36, 8
_TURNS = np.arange(18) * np.pi / 9
_NUDGES = np.array([(0, 0), (0.12, 0.12), (-0.12, -0.12), (0, 0.25), (0, -0.25)])
# Below these no reading comes of an anchor, before and after nudging, or of a partner as first guessed.
_LEAST_TURNED, _LEAST_NUDGED, _LEAST_GUESSED = 0.68, 0.77, 0.45
# A rank's box in terms of its suit's, on a typical deck.
_USUAL_RANK = np.array([(1, 0, -1.4), (0, 1.15, 0), (0, 0, 1.45)])


def _change(
    x: float = 0, y: float = 0, width: float = 0, height: float = 0, lean: float = 0, slant: float = 0
) -> Array:
    """The matrix that moves and reshapes a box, in fractions of its own size."""
    return np.array([(0, x, y), (0, width, slant), (0, lean, height)])


# Ranks differ in width from a J to a 10, and a Q may be taller by its tail.
_GUESSES = np.eye(3) + [
    _change(x, width=width, height=height)
    for x, width, height in product((-0.15, 0, 0.15), (-0.12, 0.25), (0, 0.3))
]
# Each of the four sides alone; then the whole box; then its angles.
_MOVES = np.array([
    _change(0.5, width=1), _change(-0.5, width=1), _change(y=0.4, height=0.8), _change(y=-0.4, height=0.8),
    _change(x=0.8), _change(y=0.6), _change(lean=1), _change(slant=1),
])  # fmt: skip
_LEFTWARD = np.eye(3) + [_change(-more / 2, width=more) for more in (0.45, 0.6, 0.8)]
_STEPS = (0.16, 0.12, 0.08, 0.05)


def find_partners(ink: Ink, marks: Marks, bank: Bank, found: list[Index]) -> list[Index]:
    settled = [index for index in found if index.fit > _SETTLED]
    lone_suits, lone_ranks, to_rank = marks.solid, np.ones_like(marks.solid), _USUAL_RANK.copy()
    if settled:
        ranks = np.array([index.rank_box for index in settled])
        suits = np.array([index.suit_box for index in settled])
        free = distances(marks.centre, np.concatenate([ranks, suits])[:, 0]).min(1) > 0.5 * marks.size
        lone_suits = free & marks.solid & _sized_like(marks, suits)
        lone_ranks = free & _sized_like(marks, ranks)
        # This deck's own height above the suit, width and height.
        from_suit = np.stack([ranks[:, 0] - suits[:, 0], ranks[:, 1], ranks[:, 2]], 1)
        usual = np.median(from_suit @ np.linalg.inv(suits[:, 1:]), 0)
        to_rank[0, 2], to_rank[1, 1], to_rank[2, 2] = usual[0, 1], usual[1, 0], usual[2, 1]

    from_suits = _complete(ink, marks.outline[lone_suits], bank.suits, to_rank, bank.ranks)
    from_ranks = _complete(ink, marks.outline[lone_ranks], bank.ranks, np.linalg.inv(to_rank), bank.suits)
    completed = [Index(rank, suit, fit, guessed=True) for suit, rank, fit in from_suits]
    completed += [Index(rank, suit, fit, guessed=True) for rank, suit, fit in from_ranks]
    return completed + _tens(ink, bank, found + completed)


def _tens(ink: Ink, bank: Bank, indices: list[Index]) -> list[Index]:
    """The 0 of a 10 passes for a Q, so each Q is tried again with room for a 1 on its left."""
    ranks = np.array([index.rank_box for index in indices]).reshape(-1, 3, 2)
    narrow = bank.ranks.correlate(cut(ink, ranks))[:, :-1]
    queens = np.flatnonzero(narrow.argmax(1) == RANK_LABELS.index("Q"))
    widened, fit = _best_change(ink, ranks[queens], _LEFTWARD, bank.ranks)
    for step in _STEPS[1::2]:
        widened, fit = _best_change(ink, widened, _both_ways(step * _MOVES[:4]), bank.ranks)
    gains = (fit - narrow[queens].max(1)).tolist()
    return [
        replace(indices[at], rank_box=box, fit=indices[at].fit + gain / 2, guessed=True)
        for at, box, gain in zip(queens, widened, gains, strict=True)
        if gain > 0
    ]


def _sized_like(marks: Marks, glyph_boxes: Array) -> Array:
    """Which marks are the size of these glyphs, give or take perspective."""
    sizes = np.linalg.norm(glyph_boxes[:, 1:], axis=2).max(1)
    return np.asarray((marks.size > 0.75 * sizes.min()) & (marks.size < 1.35 * sizes.max()))


def _complete(
    ink: Ink, outlines: Array, own: Templates, to_partner: Array, others: Templates
) -> list[tuple[Array, Array, float]]:
    """For the outlines that read well at some turn: their box, their partner's, and the fit of the two."""
    outlines = outlines[:_MOST_ANCHORS]
    turns = np.broadcast_to(_TURNS[:, None], (len(outlines), len(_TURNS), 2))
    fits = fit_outlines(ink, outlines, turns, own)
    peaks = (fits >= np.roll(fits, 1, 1)) & (fits >= np.roll(fits, -1, 1))
    which, turn = np.divmod(best_of((fits * peaks).ravel(), _LEAST_TURNED, _MOST_TRIED), len(_TURNS))
    outlines, pose = outlines[which], turns[which, turn]
    poses = np.concatenate([pose[:, None] + _NUDGES, levelled(outlines, pose)[:, None]], 1)
    fits = fit_outlines(ink, outlines, poses, own)
    keep = best_of(fits.max(1), _LEAST_NUDGED, _MOST_TRIED)
    anchors, anchor_fit = boxes(outlines[keep], poses[keep, fits[keep].argmax(1)]), fits[keep].max(1)

    partners, fit = _best_change(ink, to_partner @ anchors, _GUESSES, others)
    keep = best_of(fit, _LEAST_GUESSED, _MOST_FITTED)
    anchors, anchor_fit, partners = anchors[keep], anchor_fit[keep], partners[keep]
    for step in _STEPS:
        partners, fit = _best_change(ink, partners, _both_ways(step * _MOVES), others)
    # An anchor that was worn or split from its neighbour has lost a little at the sides.
    for step in _STEPS[1::2]:
        anchors, anchor_fit = _best_change(ink, anchors, _both_ways(step * _MOVES[:4]), own)
    return list(zip(anchors, partners, ((anchor_fit + fit) / 2).tolist(), strict=True))


def _both_ways(moves: Array) -> Array:
    return np.asarray(np.eye(3) + np.concatenate([np.zeros((1, 3, 3)), moves, -moves]))


def _best_change(ink: Ink, start: Array, changes: Array, templates: Templates) -> tuple[Array, Array]:
    tried = changes @ start[:, None]
    fits = templates.fit(cut(ink, tried.reshape(-1, 3, 2))).reshape(-1, len(changes))
    return tried[np.arange(len(tried)), fits.argmax(1)], fits.max(1)
