"""Where each card lies, even if only a corner of it shows, and whether anything else looks like a card."""

import numpy as np

from .bank import Bank
from .faces import Face
from .geometry import Box, distances, within
from .indices import fit_at_every_turn
from .ink import Ink
from .marks import Marks

# From rank to rank on a usual card, in rank heights, where no whole card shows how large this deck's are.
_USUAL_WIDTH, _USUAL_LENGTH = 5.5, 8
_BEYOND_THE_RANKS = 1.2  # In rank heights, to a little past the card's edge.
# The sizes of any pip, and of another index's suit, as multiples of an index's suit.
_PIP_SIZE, _INDEX_SIZE = (0.75, 4), (0.85, 1.15)
_MOST_LOOKED_AT = 30
# One stray pip may be chance, but not two. Blur leaves a pip about this like a suit.
_LIKE_A_PIP, _FEWEST_PIPS = 0.84, 2
_LIKE_AN_INDEX = 0.9


def outlines(faces: list[Face]) -> list[Box]:
    """For each card, the box that joins its ranks."""
    whole = [np.array([face.box.width, face.box.height]) / face.index.height for face in faces if face.box]
    width, length = np.median(whole, 0) if whole else (_USUAL_WIDTH, _USUAL_LENGTH)
    return [face.box or _from_part(face, width, length) for face in faces]


def _from_part(face: Face, width: float, length: float) -> Box:
    """A corner that shows alone is taken for a top left one, as it is in a fan."""
    frames, first = Box.stack(corner.index.frame for corner in face.corners), face.index.frame
    centre = (frames.centre + frames.down * length / 2).mean(0) + first.across * width / 2 * (
        len(frames) == 1
    )
    return Box(np.stack([centre, first.across * width, first.down * length]))


def has_unread(ink: Ink, marks: Marks, bank: Bank, faces: list[Face], boxes: list[Box]) -> bool:
    """Whether there are suits that no card which was read accounts for."""
    suits = Box.stack(corner.index.suit for face in faces for corner in face.corners)
    size = marks.size / np.median(suits.extent)
    is_off_all, is_off_whole = marks.solid.copy(), marks.solid.copy()
    for face, box in zip(faces, boxes, strict=True):
        is_on = box.holds(marks.centre, _BEYOND_THE_RANKS * face.index.height)
        is_off_all &= ~is_on
        is_off_whole &= ~face.covers(marks.centre)
    pips = _suits_among(ink, marks[is_off_all & within(size, _PIP_SIZE)], bank, _LIKE_A_PIP)
    # In a fan nothing lies apart from the other cards, but a missed corner leaves its small suit.
    is_spare = (
        is_off_whole & within(size, _INDEX_SIZE) & (distances(marks.centre, suits.centre).min(1) > marks.size)
    )
    return pips >= _FEWEST_PIPS or _suits_among(ink, marks[is_spare], bank, _LIKE_AN_INDEX) > 0


def _suits_among(ink: Ink, marks: Marks, bank: Bank, least: float) -> int:
    """How many are like a suit at some turn. Two outlines of one count once."""
    outlines = marks.outline[:_MOST_LOOKED_AT]
    fits = fit_at_every_turn(ink, outlines, bank.suits).max(1)
    suits = Marks(outlines[fits > least])
    return int(np.sum(~np.tril(distances(suits.centre, suits.centre) < suits.size / 2, -1).any(1)))
