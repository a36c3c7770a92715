"""The pipeline, from the bytes of a photo to its cards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..cards import Card
from ..readings.advice import Advice
from ..readings.messages import PhotoReading
from ..readings.reading import Place, Reading
from .advice import advise, blamed
from .arrays import Image, one_thread
from .assign import Named, assign
from .bank import Bank, built_in, for_smears
from .corners import Corner, read_corners, reddest
from .faces import Face, find_faces
from .flaws import OVEREXPOSED, Edges, clipped_share, edges_of
from .geometry import Box, length
from .glyphs import pack
from .indices import LIKELY, Index, find_indices, may_be_mirrored
from .ink import Ink, find_ink
from .layout import edges, has_unread, outlines
from .marks import Marks, find_marks
from .partners import find_partners
from .sizes import working_zoom
from .stage_pictures import crop, show
from .views import View, from_above, squash


class _Look(NamedTuple):
    """One way of looking at a photo. Its name is that of its folder of stage pictures."""

    name: str
    zoom: float = 1
    pale: bool = False
    shortest_rank: float = 0
    flaw: Advice | None = None


@dataclass(frozen=True)
class _Seen:
    """What one look found in one view of the photo."""

    look: _Look
    view: View
    bank: Bank
    ink: Ink
    marks: Marks
    indices: list[Index]
    faces: list[Face]

    @cached_property
    def cards(self) -> list[Named]:
        return assign(self.faces, None, (), self.look.flaw)

    @property
    def names(self) -> set[Card]:
        return {card.likeliest[0] for card in self.cards}

    @property
    def sure_count(self) -> int:
        return sum(card.sure for card in self.cards)

    @property
    def evidence(self) -> float:
        """How many indices were read, with each one weighted by how clear it is."""
        return sum(max(corner.quality - LIKELY, 0) for face in self.faces for corner in face.corners)

    @cached_property
    def has_unread(self) -> bool:
        faces = [card.face for card in self.cards]
        return bool(faces) and has_unread(self.ink, self.marks, self.bank, faces, outlines(faces))


# The looks are tried in order until one reads a card surely. The close-up look shrinks the photo, and ignores
# small ranks, because the first look has already tried those at full size, where they were sharper.
_LOOKS = (_Look(""), _Look("close-up", zoom=0.3, shortest_rank=40), _Look("black-deck", pale=True))
# A mirrored 9 can pass for a Q. So if the photo has this share of the evidence the other way round too, and
# only one card tells the two looks apart, that card is doubtful.
_NEARLY_AS_GOOD = 0.75
# A second look, from above, doubles the time. It is taken when the cards are squashed by _SLANTED and the
# first look left a doubt, or by _STEEP, at which a card can be missed without a trace.
_SLANTED, _STEEP = 1.25, 1.5


def read_photo(
    photo: bytes,
    *,
    bank: Bank | None = None,
    starter: Card | None = None,
    seen: Collection[Card] = (),
    stages: Path | None = None,
) -> PhotoReading:
    """Decode a JPEG, PNG or WebP photo, and read it with `read_image`."""
    from .decode import decode  # It needs Pillow, which a phone lacks. There the browser decodes.

    return read_image(decode(photo), bank=bank, starter=starter, seen=seen, stages=stages)


@one_thread()
def read_image(
    image: Image,
    *,
    bank: Bank | None = None,
    starter: Card | None = None,
    seen: Collection[Card] = (),
    stages: Path | None = None,
) -> PhotoReading:
    """Read a photo. What the game knows can settle a doubtful card, but never overrules a clear one.

    `bank` comes from `LearnedDeck.bank`, and defaults to the built-in templates. `starter` may be in the
    photo. The cards in `seen` were shown earlier in the deal, so they should not be in it. If `stages` is
    given, a picture of each stage is written to that folder.
    """
    bank = bank or built_in()
    best, disputed = _first_look(image, bank, stages)
    if _is_slanted(best):
        best = _look_from_above(image, best, stages)
    cards, view = assign(best.faces, starter, seen, best.look.flaw), best.view
    cards = [replace(card, sure=False) if card.likeliest[0] in disputed else card for card in cards]
    cards.sort(key=lambda card: min(view.in_photo(c.index.rank.centre)[0] for c in card.face.corners))
    faces = [card.face for card in cards]
    boxes = outlines(faces)
    captions = ((card.face.index, f"{card.likeliest[0]}{'' if card.sure else '?'}") for card in cards)
    show(stages, "8-cards", view.image, outlines=(box.corners for box in boxes), indices=captions)
    readings = tuple(_reading(image, view, card, box) for card, box in zip(cards, boxes, strict=True))
    advice = None
    if not cards or best.has_unread or not all(card.sure for card in cards):
        advice = advise(
            view, cards, best.look.flaw, edges_of(best.ink, best.marks), has_unread=best.has_unread
        )
    return PhotoReading(readings, advice, blamed(view, cards, best.look.flaw))


def _first_look(image: Image, bank: Bank, stages: Path | None) -> tuple[_Seen, set[Card]]:
    """The best look at the photo as it was taken, and any card that may be another in a mirror."""
    working = View(image, np.eye(3)).zoomed(working_zoom(image))
    show(stages, "1-photo", working.image)
    plain = _marked(working, _LOOKS[0])
    flaw, bank = _allowance(working, edges_of(*plain), bank)
    tried, disputed = [], set[Card]()
    for look in (each._replace(flaw=flaw) for each in _LOOKS):
        seen = _look_at(
            working.zoomed(look.zoom), look, bank, stages, marked=plain if look == _LOOKS[0] else None
        )
        # The built-in bank decides, since a learned deck may hold glyphs that were read back to front.
        if may_be_mirrored(seen.ink, seen.indices, built_in()):
            mirrored = _look_at(seen.view.mirrored(), look, bank, stages and stages / "mirrored")
            worse, seen = sorted((mirrored, seen), key=lambda each: each.evidence)
            if worse.evidence > _NEARLY_AS_GOOD * seen.evidence and len(seen.names - worse.names) == 1:
                disputed = seen.names - worse.names
        tried.append(seen)
        if seen.sure_count:
            break
    return max(tried, key=lambda each: (each.sure_count, len(each.cards))), disputed


def _allowance(view: View, found: Edges, bank: Bank) -> tuple[Advice | None, Bank]:
    """The flaw to allow for, if there is one, and the bank that suits it."""
    if found.are_shaken:
        return Advice.BLURRED, for_smears(bank)
    return Advice.BRIGHT if clipped_share(view.image) > OVEREXPOSED else None, bank


def _is_slanted(seen: _Seen) -> bool:
    squashed = squash(seen.faces) if seen.faces else 1
    return squashed > _STEEP or (
        squashed > _SLANTED and (seen.sure_count < len(seen.cards) or seen.has_unread)
    )


def _look_from_above(image: Image, first: _Seen, stages: Path | None) -> _Seen:
    """The first look's corners are kept, since a hand that is held up does not lie flat on the table."""
    view = from_above(image, first.view, first.faces)
    known = [view.carried(corner, first.view) for face in first.faces for corner in face.corners]
    look = _Look("from-above", pale=first.look.pale, flaw=first.look.flaw)
    return _look_at(view, look, first.bank, stages, known)


def _marked(view: View, look: _Look) -> tuple[Ink, Marks]:
    ink = find_ink(view.image, pale=look.pale, flaw=look.flaw)
    return ink, find_marks(ink)


def _look_at(
    view: View,
    look: _Look,
    bank: Bank,
    stages: Path | None,
    known: Sequence[Corner] = (),
    marked: tuple[Ink, Marks] | None = None,
) -> _Seen:
    """`known` are the corners that an earlier look has read. `marked` saves finding the same marks again."""
    image, stages = view.image, stages and stages / look.name
    ink, marks = marked or _marked(view, look)
    show(stages, "2-ink", ink.darkness)
    show(stages, "3-marks", image, outlines=marks.outline)
    indices = find_indices(ink, marks, bank)
    show(stages, "4-indices", image, indices=((index, "") for index in indices))
    red = reddest(image, ink, indices)
    corners = read_corners(image, ink, marks, _tall(indices, look), bank, red) + list(known)
    show(stages, "5-corners", image, indices=((c.index, f"{c.quality:.2f}") for c in corners))
    faces = find_faces(corners, bank.objections)
    if stages:
        show(stages, "6-faces", image, outlines=(box.corners for box in outlines(faces)))
    partners = find_partners(ink, marks, bank, faces)
    more = read_corners(image, ink, marks, _tall(partners, look), bank, red)
    show(stages, "7-partners", image, indices=((c.index, f"{c.quality:.2f}") for c in more))
    faces = find_faces(corners + more, bank.objections) if more else faces
    return _Seen(look, view, bank, ink, marks, indices, faces)


def _tall(indices: list[Index], look: _Look) -> list[Index]:
    return [index for index in indices if index.height > look.shortest_rank]


def _reading(photo: Image, view: View, card: Named, box: Box) -> Reading:
    clearest = card.face.corners[0]
    best, *others = card.likeliest
    middle, top, bottom = view.in_photo(np.array([box.centre, box.top, box.bottom]))
    place = Place(float(middle[0]), float(middle[1]), float(length(bottom - top)))
    outline = tuple((x, y) for x, y in (view.in_photo(edges(card.face, box)) / photo.shape[1::-1]).tolist())
    picture, glyphs = crop(view.image, clearest.index), pack(clearest.glyphs)
    return Reading(best, card.sure, tuple(others), picture, glyphs, place, outline)
