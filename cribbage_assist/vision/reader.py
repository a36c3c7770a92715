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
from .decode import decode
from .indices import find_indices
from .ink import find_ink
from .learned import LearnedDeck, pack
from .marks import find_marks
from .partners import find_partners
from .pictures import crop, show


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
    cards = assign(_find_corners(image, bank, stages, pale=False), starter, seen)
    if not any(card.sure for card in cards):
        on_black = assign(_find_corners(image, bank, stages, pale=True), starter, seen)
        cards = max(cards, on_black, key=lambda found: (sum(card.sure for card in found), len(found)))
    cards.sort(key=lambda card: min(corner.index.rank_box[0, 0] for corner in card.corners))
    captions = (
        (c.index, f"{card.likeliest[0]}{'' if card.sure else '?'}") for card in cards for c in card.corners
    )
    show(stages, "6-cards", image, indices=captions)
    return PhotoReading(tuple(_reading(image, card) for card in cards), advise(image, scale, cards))


def _find_corners(image: Array, bank: Bank, stages: Path | None, *, pale: bool) -> list[Corner]:
    which = "-pale" if pale else ""
    ink = find_ink(image, pale=pale)
    show(stages, f"2-ink{which}", ink.darkness)
    marks = find_marks(ink)
    show(stages, f"3-marks{which}", image, outlines=marks.outline)
    indices = find_indices(ink, marks, bank)
    show(stages, f"4-indices{which}", image, indices=((index, "") for index in indices))
    indices += find_partners(ink, marks, bank, indices)
    corners = read_corners(image, ink, indices, bank)
    show(stages, f"5-corners{which}", image, indices=((c.index, f"{c.quality:.2f}") for c in corners))
    return corners


def _reading(image: Array, card: Named) -> Reading:
    clearest = card.corners[0]
    return Reading(
        card.likeliest[0], card.sure, card.likeliest[1:], crop(image, clearest.index), pack(clearest.glyphs)
    )
