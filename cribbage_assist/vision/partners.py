"""Stage 5: finish the indices of which only one glyph stands clear.

A rank may break up or run into the card's edge, and a suit may touch a pip or a frame, so that it has no
mark of its own. The glyph that is clear says where the other must be, and a box is fitted there.
"""

from itertools import product

import numpy as np

from .arrays import Array
from .bank import Bank, Templates
from .glyphs import cut
from .indices import Index, best_of, boxes, fit_outlines, levelled
from .ink import Ink
from .marks import Marks, distances

# An index that fits this well needs no help, and shows what this deck's indices look like.
_SETTLED = 0.84
_MOST_ANCHORS = 30
_TURNS = np.arange(18) * np.pi / 9
_NUDGES = np.array([(0, 0), (0.12, 0.12), (-0.12, -0.12), (0, 0.25), (0, -0.25)])
_MOST_TRIED, _MOST_FITTED = 36, 8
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
_MOVES = np.array([
    _change(0.5, width=1), _change(-0.5, width=1), _change(y=0.4, height=0.8), _change(y=-0.4, height=0.8),
    _change(x=0.8), _change(y=0.6), _change(lean=1), _change(slant=1),
])  # fmt: skip
_STEPS = (0.16, 0.12, 0.08, 0.05)


def find_partners(ink: Ink, marks: Marks, bank: Bank, found: list[Index]) -> list[Index]:
    settled = [index for index in found if index.fit > _SETTLED]
    ranks, suits = (np.array([i.rank_box for i in settled]), np.array([i.suit_box for i in settled]))
    lone_suits, lone_ranks, to_rank = marks.solid, np.ones_like(marks.solid), _USUAL_RANK.copy()
    if settled:
        taken = np.concatenate([ranks[:, 0], suits[:, 0]])
        free = distances(marks.centre, taken).min(1) > 0.5 * marks.size
        lone_suits, lone_ranks = (
            free & marks.solid & _sized_like(marks, suits),
            free & _sized_like(marks, ranks),
        )
        relative = np.stack([ranks[:, 0] - suits[:, 0], ranks[:, 1], ranks[:, 2]], 1) @ np.linalg.inv(
            suits[:, 1:]
        )
        to_rank[0, 2], to_rank[1, 1], to_rank[2, 2] = np.median(relative[:, (0, 1, 2), (1, 0, 1)], 0)

    from_suits = _complete(ink, marks.outline[lone_suits], bank.suits, to_rank, bank.ranks)
    from_ranks = _complete(ink, marks.outline[lone_ranks], bank.ranks, np.linalg.inv(to_rank), bank.suits)
    return [Index(rank, suit, fit, guessed=True) for suit, rank, fit in from_suits] + [
        Index(rank, suit, fit, guessed=True) for rank, suit, fit in from_ranks
    ]


def _sized_like(marks: Marks, glyph_boxes: Array) -> Array:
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
    which, turn = np.divmod(best_of((fits * peaks).ravel(), 0.68, _MOST_TRIED), len(_TURNS))
    outlines, pose = outlines[which], turns[which, turn]
    poses = np.concatenate([pose[:, None] + _NUDGES, levelled(outlines, pose)[:, None]], 1)
    fits = fit_outlines(ink, outlines, poses, own)
    keep = best_of(fits.max(1), 0.77, _MOST_TRIED)
    anchors, anchor_fit = boxes(outlines[keep], poses[keep, fits[keep].argmax(1)]), fits[keep].max(1)

    partners, fit = _best_change(ink, to_partner @ anchors, _GUESSES, others)
    keep = best_of(fit, 0.45, _MOST_FITTED)
    anchors, anchor_fit, partners = anchors[keep], anchor_fit[keep], partners[keep]
    for step in _STEPS:
        changes = np.eye(3) + step * np.concatenate([np.zeros((1, 3, 3)), _MOVES, -_MOVES])
        partners, fit = _best_change(ink, partners, changes, others)
    for step in _STEPS[1::2]:
        changes = np.eye(3) + step * np.concatenate([np.zeros((1, 3, 3)), _MOVES[:4], -_MOVES[:4]])
        anchors, anchor_fit = _best_change(ink, anchors, changes, own)
    return list(zip(anchors, partners, ((anchor_fit + fit) / 2).tolist(), strict=True))


def _best_change(ink: Ink, start: Array, changes: Array, templates: Templates) -> tuple[Array, Array]:
    tried = changes @ start[:, None]
    fits = templates.fit(cut(ink, tried.reshape(-1, 3, 2))).reshape(-1, len(changes))
    return tried[np.arange(len(tried)), fits.argmax(1)], fits.max(1)
