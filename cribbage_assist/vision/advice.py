"""Stage 9: when a photo reads badly, say why and what to try."""

import numpy as np

from ..readings.advice import Advice
from .assign import Named
from .flaws import GLARING, Edges, clipped_share, is_dark
from .ink import sample_at
from .views import View

# When ranks are fewer pixels tall than this, a club and a spade are the same smudge. Enlarging a photo adds
# no detail, so an enlarged photo is judged by its original pixels.
_SHORTEST_RANK = 14
# Ink that is paler than this has been washed out.
_PALEST_INK = 100


def advise(view: View, cards: list[Named], flaw: Advice | None, edges: Edges, *, has_unread: bool) -> Advice:
    """What to try next, when something in view was not read surely. `flaw` is what the reader allowed for."""
    if is_dark(view.image):
        return Advice.DARK
    shortest = _SHORTEST_RANK * max(view.scale, 1)
    is_far = cards and np.median([card.face.index.height for card in cards]) < shortest
    # Enlarging a small photo softens its edges, so there the size is the likelier cause than a shake.
    if is_far and flaw is not Advice.BRIGHT:
        return Advice.FAR
    if flaw or edges.are_soft(view.scale):
        return flaw or Advice.BLURRED
    if clipped_share(view.image) > GLARING:
        return Advice.BRIGHT
    return Advice.UNREAD if has_unread else Advice.HIDDEN if cards else Advice.NOTHING


def blamed(view: View, cards: list[Named], flaw: Advice | None) -> Advice | None:
    """The flaw, if it could have wiped out a card. Pure white paper does no harm while the ink stays dark."""
    if flaw is not Advice.BRIGHT or not cards:
        return flaw
    suits = sample_at(view.image, np.array([[card.face.index.suit.centre for card in cards]]))
    return flaw if suits[..., 1].max() > _PALEST_INK else None
