"""Stage 7: finish the indices of which only one glyph stands clear.

A rank may break up or run into the card's edge, and a suit may touch a pip or a frame, so that it has no
mark of its own. The glyph that is clear says where the other must be, and a box is fitted there.
"""

from itertools import product

import numpy as np

from .arrays import Numbers, Points, Rows
from .bank import Bank, Templates
from .faces import SURE, Face
from .geometry import Box, Pose, best_of, change, distances
from .indices import TURNS, Index, boxed, fit, fit_at_every_turn
from .ink import Ink
from .marks import Marks

# A lone glyph is within this of the size of the clear cards' glyphs, give or take perspective.
_SIZE_RANGE = 1.35
# An anchor is a lone glyph, tried at every turn and then nudged. The counts bound this stage's time.
# They are for a hand, and grow with the number of cards in view.
_MOST_ANCHORS, _MOST_FITTED, _CARDS_IN_A_HAND = 30, 8, 6
_NUDGES = (0, 0.12, -0.12, 0, 0), (0, 0, 0, 0.25, -0.25)
# Below these no reading comes of an anchor, before and after nudging, or of a partner as first guessed.
_LEAST_TURNED, _LEAST_NUDGED, _LEAST_GUESSED = 0.68, 0.77, 0.45
# A rank's box in terms of its suit's, on a typical deck.
_USUAL_RANK = change(y=-1.4, width=0.15, height=0.45)
# Ranks differ in width from a J to a 10, and a Q may be taller by its tail.
_GUESSES = [
    change(x, width=width, height=height)
    for x, width, height in product((-0.15, 0, 0.15), (-0.12, 0.25), (0, 0.3))
]
# The sizes of the moves by which a box is fitted: a partner's from a guess, and an anchor's from its mark.
_LONG_STEPS, _SHORT_STEPS = (0.16, 0.12, 0.08, 0.05), (0.12, 0.05)


def find_partners(ink: Ink, marks: Marks, bank: Bank, faces: list[Face]) -> list[Index]:
    """`faces` are the cards so far. The clear ones need no help, and show this deck's proportions."""
    clear = [face for face in faces if face.quality > SURE]
    settled = [corner.index for face in clear for corner in face.corners if corner.quality > SURE]
    lone_suits, lone_ranks, to_rank = marks.solid, np.ones_like(marks.solid), _USUAL_RANK
    if settled:
        ranks, suits = Box.stack(index.rank for index in settled), Box.stack(index.suit for index in settled)
        used = np.concatenate([ranks.centre, suits.centre])
        free = distances(marks.centre, used).min(1) > marks.size / 2
        free &= ~np.any([face.covers(marks.centre) for face in clear], 0)
        lone_suits = free & marks.solid & _sized_like(marks, suits)
        lone_ranks = free & _sized_like(marks, ranks)
        above, wider, taller = np.median(
            [suits.fractions(ranks.centre)[1], ranks.width / suits.width, ranks.height / suits.height], 1
        )
        to_rank = change(y=above, width=wider - 1, height=taller - 1)

    hands = max(1, len(faces) / _CARDS_IN_A_HAND)
    from_suits = _complete(ink, marks.outline[lone_suits], bank.suits, to_rank, bank.ranks, hands)
    from_ranks = _complete(
        ink, marks.outline[lone_ranks], bank.ranks, np.linalg.inv(to_rank), bank.suits, hands
    )
    found = [(rank, suit, score) for suit, rank, score in from_suits] + from_ranks
    return [Index(rank, suit, score, guessed=True) for rank, suit, score in found]


def _sized_like(marks: Marks, glyphs: Box) -> Rows:
    sizes = glyphs.extent
    return np.asarray((marks.size > sizes.min() / _SIZE_RANGE) & (marks.size < sizes.max() * _SIZE_RANGE))


def _complete(
    ink: Ink, outlines: Points, own: Templates, to_partner: Numbers, others: Templates, hands: float
) -> list[tuple[Box, Box, float]]:
    """For the outlines that read well at some turn: their box, their partner's, and the fit of the two."""
    most = round(hands * _MOST_ANCHORS)
    outlines = outlines[:most]
    fits = fit_at_every_turn(ink, outlines, own)
    peaks = (fits >= np.roll(fits, 1, 1)) & (fits >= np.roll(fits, -1, 1))
    which, turn = np.divmod(best_of((fits * peaks).ravel(), _LEAST_TURNED, most), len(TURNS))
    outlines, poses = outlines[which], Pose(TURNS[turn], np.zeros(len(turn))).varied(*_NUDGES)
    fits = fit(ink, outlines, poses, own)
    keep = best_of(fits.max(1), _LEAST_NUDGED, most)
    anchors = boxed(outlines[keep], poses[keep].best(fits[keep]))

    partners, fits = _best_change(ink, Box(to_partner @ anchors.matrix), _GUESSES, others)
    keep = best_of(fits, _LEAST_GUESSED, round(hands * _MOST_FITTED))
    anchors, partners = anchors[keep], partners[keep]
    for step in _LONG_STEPS:
        partners, fits = _best_change(ink, partners, _side_moves(step) + _whole_moves(step), others)
    # An anchor that was worn away from its neighbour has lost a little at the sides.
    for step in _SHORT_STEPS:
        anchors, anchor_fits = _best_change(ink, anchors, _side_moves(step), own)
    return [(anchors[at], partners[at], both / 2) for at, both in enumerate((anchor_fits + fits).tolist())]


def _side_moves(step: float) -> list[Numbers]:
    """No change, and each of the four sides moved alone, in and out."""
    ways = list(product((step, -step), (0.5, -0.5)))
    sideways = [change(x=side * by, width=by) for by, side in ways]
    return [change(), *sideways, *(change(y=side * by, height=by) for by, side in ways)]


def _whole_moves(step: float) -> list[Numbers]:
    return [change(**{way: by}) for way in ("x", "y", "lean", "slant") for by in (step, -step)]


def _best_change(ink: Ink, start: Box, changes: list[Numbers], templates: Templates) -> tuple[Box, Numbers]:
    tried = start.varied(changes)
    fits = templates.fit(ink, tried)
    return tried.best(fits), fits.max(1)
