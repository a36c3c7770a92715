"""A pad: its slots, and the one thing that it still has to ask."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...cards import AnyCard, could_be, notation
from ...entering.entered import EnteredHand, EnteredPlay, hand_fields
from ...entering.slots import Slots
from ...errors import CribbageError
from ...game.events import Evidence, PegKind
from ...scoring.play import Ending
from ...scoring.unsaid import SuitPoints
from ..request.recent_photos import RecentPhoto
from ..request.wording import face
from .lesson import Reply, replies
from .pictures import Picture, hand_pictures


@dataclass(frozen=True, slots=True)
class Doubt:
    card: AnyCard
    options: tuple[AnyCard, ...]
    crop: str
    """Its corner of the photo as base64 JPEG, or blank once that has been forgotten."""
    is_one_of_several: bool


@dataclass(frozen=True, slots=True)
class Suits:
    """One thing that the suits could score, where they were not entered."""

    words: str
    value: str
    total: int


@dataclass(frozen=True, slots=True)
class PadView:
    kind: PegKind
    slots: Slots
    held: tuple[AnyCard | None, ...]
    """The slots other than the starter's, the empty ones included."""
    hand_box: str
    starter_box: str
    photos: str
    starters: tuple[AnyCard, ...]
    refusal: str | None = None
    prompt: str = ""
    doubt: Doubt | None = None
    asks_starter: bool = False
    is_done: bool = False
    evidence: Evidence | None = None
    query: str = ""
    """A warning that the starter differs from the one that this deal was known to have."""
    suits: tuple[Suits, ...] = ()
    """Empty if the cards have only one count. Otherwise the player must say which of these it is."""
    said_suits: str | None = None
    suits_question: str = ""
    taken: Sequence[RecentPhoto] = ()
    is_play = False

    @property
    def pictures(self) -> list[Picture]:
        return hand_pictures(self.taken, self.slots.cards, is_done=not self.slots.missing)

    @property
    def replies(self) -> dict[int, Reply]:
        assert self.evidence is not None
        return replies(self.evidence)

    @property
    def fields(self) -> Mapping[str, object]:
        """The form fields that carry the finished cards to another page."""
        assert self.evidence is not None
        return hand_fields(self.evidence) | {"photos": self.photos or None}


@dataclass(frozen=True, slots=True)
class RunPadView:
    text: str
    ending: Ending
    refusal: str | None
    evidence: Evidence | None = None
    is_play = True
    suits = ()

    @property
    def fields(self) -> Mapping[str, object]:
        return {"play": self.text, "go": self.ending}


def run_pad_view(entered: EnteredPlay, refusal: str | None) -> RunPadView:
    view = RunPadView(entered.text, entered.ending, refusal)
    try:
        return replace(view, evidence=entered.read()) if entered.text else view
    except CribbageError as error:
        return replace(view, refusal=refusal or str(error))


def pad_view(entered: EnteredHand, photos: Sequence[RecentPhoto], refusal: str | None) -> PadView:
    slots = entered.slots
    empty = slots.size - slots.has_starter_slot - len(slots.held)
    boxes = entered.boxes or (notation(slots.held), str(slots.starter or ""))
    view = PadView(
        entered.kind, slots, (*slots.held, *[None] * empty), *boxes, " ".join(entered.photos),
        entered.starters, refusal or entered.unreadable, taken=photos,
    )  # fmt: skip
    advice = photos[-1].advice or "" if photos else ""
    if entered.unreadable or not (slots.held or photos):
        return view
    if slots.doubtful:
        return replace(view, doubt=doubt_of(slots.doubtful, slots.cards, photos), prompt=advice)
    if slots.missing and entered.is_link and not slots.is_dealt:
        return replace(view, refusal=refusal or _why_not(entered))
    if slots.missing > 0:
        return replace(view, prompt=f"{_too_few(slots)} {advice}".strip())
    if slots.missing < 0:
        return replace(view, prompt=_too_many(entered))
    if slots.is_dealt:
        return replace(view, is_done=True)
    if slots.starter is None and (entered.wants_starter or entered.five_cards.needs_starter):
        return replace(view, asks_starter=True, prompt="Which is the starter? Tap it.")
    suits, said = _suits(entered), _as_field(entered.five_cards.nearest(entered.said))
    return replace(
        view,
        is_done=True,
        evidence=entered.read(),
        query=_query(entered),
        suits=suits,
        suits_question=_ask_suits(entered) if suits else "",
        said_suits=said if suits and entered.are_suits_said else None,
    )


def _why_not(entered: EnteredHand) -> str | None:
    try:
        entered.read()
    except CribbageError as error:
        return str(error)
    return None


def _too_few(slots: Slots) -> str:
    if slots.has_starter_slot and not slots.starter and slots.missing == 1:
        return "Add the starter."
    if slots.is_dealt and slots.missing == 1:
        return "That is five cards. Add the sixth, unless three or four are playing."
    missing = "One card is" if slots.missing == 1 else f"{slots.missing} cards are"
    return f"{missing} missing. Add {'it' if slots.missing == 1 else 'them'} below."


def _too_many(entered: EnteredHand) -> str:
    slots, starter = entered.slots, entered.slots.starter
    if starter and entered.starters == (starter,) and slots.missing == -1:
        known = f"This deal’s starter was {face(starter)}"
        return f"{known}, and here are five other cards. Tap the one to leave out."
    return f"That is {-slots.missing} too many. Tap a card to leave it out."


def doubt_of(doubtful: Sequence[AnyCard], cards: Sequence[AnyCard], photos: Sequence[RecentPhoto]) -> Doubt:
    card, *others = doubtful
    reading = next((each for photo in reversed(photos) for each in photo.readings if each.card == card), None)
    options = [each for each in reading.alternatives if each not in cards] if reading else []
    return Doubt(
        card, (card, *options), base64.b64encode(reading.crop if reading else b"").decode(), bool(others)
    )


def _query(entered: EnteredHand) -> str:
    starter, known = entered.slots.starter, entered.starters
    candidates = [starter] if starter else entered.slots.held
    if not known or any(could_be(card, each) for card in candidates for each in known):
        return ""
    if len(known) > 1:
        return "The starter was one of the last count’s cards."
    return other_starter(known[0], starter)


def _suits(entered: EnteredHand) -> tuple[Suits, ...]:
    five = entered.five_cards
    possible = [] if five.has_one_count else sorted(five.possible)
    return tuple(Suits(five.describe(each), _as_field(each), five.count(each).total) for each in possible)


def _as_field(points: SuitPoints) -> str:
    return f"{points.flush} {points.nobs:d}"


def _ask_suits(entered: EnteredHand) -> str:
    """It explains both words, since a player who needs the cards counted may not know them."""
    five = entered.five_cards
    flushes, nobs = ({*each} for each in zip(*five.possible, strict=True))
    asked = [f"a flush (all {'five' if five.is_crib else 'four'} of one suit)"] if len(flushes) > 1 else []
    if len(nobs) > 1:
        asked.append("nobs (the jack of the starter’s suit)")
    return f"Is there {' or '.join(asked)}?"


def other_starter(known: AnyCard, entered: AnyCard | None) -> str:
    return f"This deal’s starter was {face(known)}{f', not {face(entered)}' if entered else ''}."
