"""A pad: its places, the one thing that it still has to ask, and the switches for a flush and nobs."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...cards import DECK, AnyCard, BareRank, Rank, could_be, notation
from ...entering.places import hand_fields
from ...entering.suggested import Suggestion
from ...entering.typed_play import EnteredPlay
from ...errors import CribbageError
from ...game.events import Evidence, PegKind
from ...scoring.hand import FLUSH, LONG_FLUSH, NOBS, Hand
from ...scoring.play import Ending
from ..request.recent_photos import RecentPhoto
from ..request.wording import face
from .lesson import Reply, replies
from .outlines import Picture, hand_pictures

_SWITCHES = {
    FLUSH: "All one suit",
    LONG_FLUSH: "The starter is that suit too",
    NOBS: "Jack matches the starter’s suit",
}


@dataclass(frozen=True, slots=True)
class Doubt:
    card: AnyCard
    options: tuple[AnyCard, ...]
    crop: str
    """Its corner of the photo as base64 JPEG, or blank once that has been forgotten."""
    is_one_of_several: bool


class SwitchView(NamedTuple):
    name: str
    label: str
    points: int
    is_on: bool
    value: str
    """What a tap sends: the flush and nobs that the hand will then have."""


@dataclass(frozen=True, slots=True)
class PadView:
    hand: Hand
    likely: Suggestion
    refusal: str | None = None
    boxes: tuple[str, str] | None = None
    """The hand and the starter as they were typed, if they could not be read."""
    photo_ids: str = ""
    photos: Sequence[RecentPhoto] = ()
    prompt: str = ""
    doubt: Doubt | None = None
    may_be_starter: Sequence[AnyCard] = ()
    """The photographed cards that may be the starter whose rank is known. The player is asked if one is."""
    starter_choices: Sequence[AnyCard] = ()
    """The cards among which the player is to tap the starter."""
    is_done: bool = False
    evidence: Evidence | None = None
    query: str = ""
    """A warning that the starter differs from the one that this deal was known to have."""
    is_play = False

    @property
    def kind(self) -> PegKind:
        return PegKind.CRIB if self.hand.is_crib else PegKind.HAND

    @property
    def has_starter_place(self) -> bool:
        return not (self.hand.dealt or self.hand.is_unmarked)

    @property
    def held(self) -> list[AnyCard | None]:
        """The places other than the starter's, the empty ones included."""
        size = self.likely.hand.size - self.has_starter_place
        return [*self.hand.held, *[None] * (size - len(self.hand.held))]

    @property
    def lead(self) -> str:
        """What to tap, unless the pad is asking something more particular."""
        if self.prompt or self.doubt or self.may_be_starter:
            return ""
        if self.hand.dealt:
            return "Tap the six cards you were dealt, to see which four to keep."
        cards = "the crib’s cards" if self.hand.is_crib else "the four cards"
        return f"Tap {cards}." if self.hand.starter else f"Tap {cards}, then the starter."

    @property
    def not_starters(self) -> list[AnyCard]:
        """The keys that are no answer while the starter is being asked for."""
        keys: list[AnyCard] = [*map(BareRank, Rank), *DECK]
        return [key for key in keys if not any(could_be(key, card) for card in self.hand.held)]

    @property
    def texts(self) -> tuple[str, str]:
        return self.boxes or (notation(self.hand.held), str(self.hand.starter or ""))

    @property
    def pictures(self) -> list[Picture]:
        return hand_pictures(self.photos, self.hand.cards, is_done=not self.hand.missing)

    @property
    def said(self) -> Hand:
        """The hand as the switches show it. For a sealed claim they go by ranks, to hint at nothing."""
        hand = self.hand
        return (hand.without_suits() if self.likely.is_sealed and hand.lacks_suits else hand).as_counted

    @property
    def switches(self) -> list[SwitchView]:
        views = []
        for name, points, is_on, flipped in self.said.switches if self.evidence else ():
            label = "All five one suit" if name == FLUSH and self.hand.is_crib else _SWITCHES[name]
            views.append(SwitchView(name, label, points, is_on, f"{flipped.flush} {flipped.nobs:d}"))
        return views

    @property
    def replies(self) -> dict[int, Reply]:
        return replies(self.said)

    @property
    def fields(self) -> Mapping[str, object]:
        """The form fields that carry the finished cards to another page."""
        said = self.said if self.hand.lacks_suits else Hand()
        hand = replace(self.hand, flush=said.flush, nobs=said.nobs)
        return hand_fields(hand) | {"photos": self.photo_ids or None}


@dataclass(frozen=True, slots=True)
class RunPadView:
    text: str
    ending: Ending
    refusal: str | None
    evidence: Evidence | None = None
    is_play = True
    kind = PegKind.PLAY

    @property
    def fields(self) -> Mapping[str, object]:
        return {"play": self.text, "go": self.ending}


def run_pad_view(entered: EnteredPlay, refusal: str | None) -> RunPadView:
    view = RunPadView(entered.text, entered.ending, refusal)
    try:
        return replace(view, evidence=entered.read()) if entered.text else view
    except CribbageError as error:
        return replace(view, refusal=refusal or str(error))


def pad_view(view: PadView, named: AnyCard | None = None, *, wants_starter: bool = False) -> PadView:
    """The pad with the first question that its cards raise, or else done.

    `named` is what the player has just called the starter. With `wants_starter`, the starter is asked for
    even if it makes no difference.
    """
    hand, photos = view.hand, view.photos
    advice = photos[-1].advice if photos else None
    if hand.doubtful:
        return replace(view, doubt=doubt_of(hand.doubtful, hand.cards, photos), prompt=advice or "")
    if hand.missing > 0 and not hand.maybe_starters:
        return replace(view, prompt=f"{_too_few(hand)} {advice or ''}".strip() if hand.held or photos else "")
    view = replace(view, prompt=advice if advice and advice.may_mean_a_missed_card else "")
    if hand.maybe_starters:
        return replace(view, may_be_starter=hand.maybe_starters)
    if hand.missing < 0:
        return replace(view, prompt=_too_many(hand, view.likely.starters))
    if hand.dealt:
        return replace(view, is_done=True)
    if hand.starter is None and (wants_starter or hand.needs_starter):
        alike = [card for card in hand.held if named and could_be(card, named)]
        which = f"Which {named} is" if alike else "Which is"
        prompt = f"{which} the starter? Tap it. {view.prompt}".strip()
        return replace(view, starter_choices=alike or hand.held, prompt=prompt)
    if refusal := why_not_counted(hand):
        return replace(view, refusal=view.refusal or refusal)
    return replace(view, is_done=True, evidence=Evidence.of(hand), query=_query(hand, view.likely.starters))


def why_not_counted(hand: Hand) -> str | None:
    try:
        hand.check()
    except CribbageError as error:
        return str(error)
    return None


def _too_few(hand: Hand) -> str:
    if hand.missing > 1:
        return f"{hand.missing} cards are missing. Add them below."
    if hand.dealt:
        return "That is five cards. Add the sixth, unless three or four are playing."
    return "One card is missing. Add it below." if hand.starter or hand.is_loose else "Add the starter."


def _too_many(hand: Hand, starters: Sequence[AnyCard]) -> str:
    if hand.starter and starters == (hand.starter,) and hand.missing == -1:
        known = f"This deal’s starter was {face(hand.starter)}"
        return f"{known}, and here are five other cards. Tap the one to leave out."
    return f"That is {-hand.missing} too many. Tap a card to leave it out."


def doubt_of(doubtful: Sequence[AnyCard], cards: Sequence[AnyCard], photos: Sequence[RecentPhoto]) -> Doubt:
    card, *others = doubtful
    reading = next((each for photo in reversed(photos) for each in photo.readings if each.card == card), None)
    options = [each for each in reading.alternatives if each not in cards] if reading else []
    return Doubt(
        card, (card, *options), base64.b64encode(reading.crop if reading else b"").decode(), bool(others)
    )


def _query(hand: Hand, known: Sequence[AnyCard]) -> str:
    candidates = [hand.starter] if hand.starter else hand.held
    if not known or any(could_be(card, each) for card in candidates for each in known):
        return ""
    if len(known) > 1:
        return "The starter was one of the last count’s cards."
    return other_starter(known[0], hand.starter)


def other_starter(known: AnyCard, entered: AnyCard | None) -> str:
    return f"This deal’s starter was {face(known)}{f', not {face(entered)}' if entered else ''}."
