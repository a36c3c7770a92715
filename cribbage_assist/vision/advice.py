"""Stage 9: when a photo reads badly, say why and what to try."""

import cv2
import numpy as np

from .arrays import Image
from .assign import Named

_DARK = "The photo is too dark. Add some light or use the flash, and try again."
_BLURRED = "The photo is blurred. Hold the phone still, tap the cards to focus, and try again."
_FAR = "The cards are too far away. Move closer, so that they fill the photo."
_HIDDEN = "Some corners are hard to read. Spread the cards so that each rank and suit shows, clear of glare."
_UNREAD = "Something like a card was not read. Check for glare, a covered corner or an unusual letter."
_NOTHING = "No cards were found. Lay them face up with a corner of each showing, and move closer."

# The brightest half percent of a usable photo is card, and is at least this bright.
_DIMMEST_PAPER = 70
# In a sharp photo the steepest edges climb over half of the whole contrast in one pixel at half size.
_SOFTEST_EDGE = 0.4
# Below this many of the photo's own pixels, a club and a spade are the same smudge.
_SHORTEST_RANK = 14


def advise(image: Image, scale: float, cards: list[Named], *, has_unread: bool) -> str | None:
    """None when every card in view is read surely. `scale` is working pixels to one of the photo's."""
    if cards and not has_unread and all(card.sure for card in cards):
        return None
    green = np.ascontiguousarray(image[::2, ::2, 1])
    darkest, brightest = np.percentile(green[::2, ::2], (0.5, 99.5))
    if brightest < _DIMMEST_PAPER:
        return _DARK
    if cards and np.median([card.face.index.height for card in cards]) < _SHORTEST_RANK * max(scale, 1):
        return _FAR
    steepest = np.percentile(
        cv2.morphologyEx(green, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))[::2], 99.9
    )
    contrast = brightest - darkest
    # A bare table has no edges to be sharp.
    if contrast > _DIMMEST_PAPER and steepest < _SOFTEST_EDGE * contrast / max(scale / 2, 1):
        return _BLURRED
    return _UNREAD if has_unread else _HIDDEN if cards else _NOTHING
