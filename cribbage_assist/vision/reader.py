"""The pipeline, from the bytes of a photo to its cards."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from ..cards import Card
from .advice import advise
from .arrays import Array
from .assign import Named, assign
from .bank import Bank, built_in
from .corners import Corner, read_corners
from .decode import decode, resized
from .indices import find_indices
from .ink import find_ink
from .learned import LearnedDeck, pack
from .marks import find_marks
from .partners import find_partners
from .pictures import crop, show

# Until a card is read surely: the photo as it is, then smaller for a close-up of a corner, then for pale
# ink on a black deck. Each has a name for its folder of stage pictures.
_LOOKS = (("", 1, False), ("close-up", 0.3, False), ("black-deck", 1, True))
_CLOSE_UP_RANK = 40  # Anything smaller had its chance at full size, where it was sharper.


@dataclass(frozen=True, slots=True)
class Reading:
    """One physical card. `alternatives` are the next likeliest three, the best first.

    `crop` is a small JPEG of its corner, and `glyphs` is what `LearnedDeck.confirm` learns from.
    """

    card: Card
    sure: bool
    alternatives: tuple[Card, ...]
    crop: bytes = field(repr=False)
    glyphs: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class PhotoReading:
    """The cards from left to right and, if the photo read badly, a sentence on what to try."""

    readings: tuple[Reading, ...]
    advice: str | None


def read_cards(photo_bytes: bytes, *, deck: LearnedDeck | None = None) -> list[Reading]:
    """One reading for each card in a JPEG, PNG or WebP photo. Raises CribbageError for other bytes."""
    return list(read_photo(photo_bytes, deck=deck).readings)


def read_photo(
    photo: bytes,
    *,
    deck: LearnedDeck | None = None,
    starter: Card | None = None,
    seen: Collection[Card] = (),
    stages: Path | None = None,
) -> PhotoReading:
    """Read a photo with what the game knows, which settles doubts but never overrules a clear card.

    `starter` may be in the photo; the cards in `seen` were shown earlier in the deal, so should not be.
    Pictures of the stages are written to the folder `stages`.
    """
    bank = deck.bank() if deck else built_in()
    image, scale = decode(photo)
    show(stages, "1-photo", image)
    looks = []
    for name, zoom, pale in _LOOKS:
        view = resized(image, zoom)
        corners = _find_corners(view, bank, stages / name if stages else None, pale=pale)
        corners = [corner for corner in corners if zoom == 1 or corner.index.height > _CLOSE_UP_RANK]
        looks.append((assign(corners, starter, seen), view, zoom))
        if any(card.sure for card in looks[-1][0]):
            break
    cards, image, zoom = max(looks, key=lambda look: (sum(card.sure for card in look[0]), len(look[0])))
    cards.sort(key=lambda card: min(corner.index.rank_box[0, 0] for corner in card.corners))
    captions = (
        (c.index, f"{card.likeliest[0]}{'' if card.sure else '?'}") for card in cards for c in card.corners
    )
    show(stages, "7-cards", image, indices=captions)
    return PhotoReading(tuple(_reading(image, card) for card in cards), advise(image, scale * zoom, cards))


def _find_corners(image: Array, bank: Bank, stages: Path | None, *, pale: bool) -> list[Corner]:
    ink = find_ink(image, pale=pale)
    show(stages, "2-ink", ink.darkness)
    marks = find_marks(ink)
    show(stages, "3-marks", image, outlines=marks.outline)
    indices = find_indices(ink, marks, bank)
    show(stages, "4-indices", image, indices=((index, "") for index in indices))
    partners = find_partners(ink, marks, bank, indices)
    show(stages, "5-partners", image, indices=((index, "") for index in partners))
    corners = read_corners(image, ink, marks, indices + partners, bank)
    show(stages, "6-corners", image, indices=((c.index, f"{c.quality:.2f}") for c in corners))
    return corners


def _reading(image: Array, card: Named) -> Reading:
    clearest = card.corners[0]
    return Reading(
        card.likeliest[0], card.sure, card.likeliest[1:], crop(image, clearest.index), pack(clearest.glyphs)
    )
