"""Reading fields, from a form or a link, into typed values."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from flask import request

from ..cards import Card, notation, parse_cards, parse_play
from ..errors import CribbageError
from ..game.events import Evidence, PegKind
from ..scoring.play import score_play
from ..scoring.show import five_cards

LONGEST_REQUEST_ID = 64
LONGEST_CARDS = 400

_Choice = TypeVar("_Choice", bound=StrEnum)


def text(name: str) -> str:
    return request.values.get(name, "").strip()


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "off", "false", "no", "1", "on", "true", "yes"):
        raise CribbageError(f"The {name} field is 1 for yes and 0 for no.")
    return value in ("1", "on", "true", "yes") if value else default


def optional_number(name: str) -> int | None:
    value = text(name)
    if value and not re.fullmatch(r"[+-]?\d{1,9}", value):
        raise CribbageError(f"Give the {name} as a whole number.")
    return int(value) if value else None


def number(name: str) -> int:
    value = optional_number(name)
    if value is None:
        raise CribbageError(f"Give the {name} as a whole number.")
    return value


def choice(name: str, among: type[_Choice]) -> _Choice | None:
    try:
        return among(text(name).lower()) if text(name) else None
    except ValueError:
        raise CribbageError(f"The {name} is one of: {', '.join(among)}.") from None


def request_id() -> str | None:
    value = request.form.get("request_id", "")
    if len(value) > LONGEST_REQUEST_ID:
        raise CribbageError(f"A request_id is 1 to {LONGEST_REQUEST_ID} characters long.")
    return value or None


def cards_text(name: str) -> str:
    if len(text(name)) > LONGEST_CARDS:
        raise CribbageError("That is too long to be a list of cards.")
    return text(name)


def card(name: str) -> Card:
    return Card.parse(cards_text(name))


@dataclass(frozen=True, slots=True)
class Typed:
    """What is in a card pad's boxes, kept as typed, so that a refusal loses nothing."""

    kind: PegKind
    cards: str
    starter: str = ""
    go: bool = False

    @staticmethod
    def hand_or_play(kind: PegKind = PegKind.HAND, starter: Card | None = None) -> "Typed":
        if "play" in request.values or (kind is PegKind.PLAY and "hand" not in request.values):
            return Typed(PegKind.PLAY, cards_text("play"), go=flag("go"))
        return Typed.hand(kind, starter)

    @staticmethod
    def hand(kind: PegKind = PegKind.HAND, starter: Card | None = None) -> "Typed":
        """`kind` and `starter` are what the game suggests, where the request does not say."""
        kind = PegKind.CRIB if flag("crib", kind is PegKind.CRIB) else PegKind.HAND
        cut = cards_text("starter") if "starter" in request.values else notation(filter(None, [starter]))
        return Typed(kind, cards_text("hand"), cut)

    @property
    def is_begun(self) -> bool:
        """There is something to count. A photo that read only some cards comes back as `partial`."""
        return bool(self.cards) and "partial" not in request.args

    def read(self) -> Evidence:
        if self.kind is PegKind.PLAY:
            laid = parse_play(self.cards)
            score_play(laid)
            return Evidence(self.kind, laid, go=self.go)
        return Evidence(self.kind, *five_cards(self.cards, self.starter))

    def attempt(self) -> tuple[Evidence | None, str | None]:
        """The cards if they are all there, or the sentence for what is wrong with them."""
        try:
            return (self.read() if self.is_begun else None), None
        except CribbageError as error:
            return None, str(error)


def legible(typed: str) -> list[Card]:
    """The cards that can be made out, to fill a pad's slots beside a refusal."""
    try:
        return list(parse_cards(typed))
    except CribbageError:
        words = re.split(r"[\s,;]+", typed)
        found = [card for word in words for card in legible(word)] if len(words) > 1 else []
        return list(dict.fromkeys(found))
