"""Reading fields, from a form or a link, into typed values."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from flask import request

from ..cards import Card, parse_cards, parse_play
from ..errors import CribbageError
from ..game.events import Evidence, Pegged, PegKind
from ..game.settings import Seat, Settings, Side
from ..scoring.play import check_go, running_count, score_play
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


def numbers(name: str) -> list[int]:
    """A field that may be repeated."""
    values = [value.strip() for value in request.values.getlist(name) if value.strip()]
    if not all(re.fullmatch(r"[+-]?\d{1,9}", value) for value in values):
        raise CribbageError(f"Give the {name} as a whole number.")
    return list(map(int, values))


def optional_number(name: str) -> int | None:
    return next(iter(numbers(name)), None)


def number(name: str) -> int:
    value = optional_number(name)
    if value is None:
        raise CribbageError(f"Give the {name} as a whole number.")
    return value


def optional_seconds(name: str) -> float:
    if not re.fullmatch(r"([+-]?\d{1,9}(\.\d{1,3})?)?", text(name)):
        raise CribbageError(f"Give the {name} in seconds.")
    return float(text(name) or 0)


def optional_side(name: str, settings: Settings) -> Side | None:
    return settings.side(number(name)) if text(name) else None


def optional_seat(name: str, settings: Settings) -> Seat | None:
    return settings.seat(number(name)) if text(name) else None


def peg(settings: Settings, kind: PegKind, points: int = 0) -> Pegged:
    """Whose points a request is about."""
    side = settings.side(number("side"))
    return Pegged(side, points, kind, seat=optional_seat("seat", settings), late=flag("late"))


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


class Ending(StrEnum):
    """What followed the last card entered of the play."""

    MORE_CARDS = "0"
    GO = "1"
    END_OF_PLAY = "last"


@dataclass(frozen=True, slots=True)
class Typed:
    """What is in a card pad's boxes, kept as typed, so that a refusal loses nothing."""

    kind: PegKind
    cards: str
    starter: str = ""
    ending: Ending = Ending.MORE_CARDS

    @staticmethod
    def hand_or_play(kind: PegKind = PegKind.HAND) -> "Typed":
        if "play" in request.values or (kind is PegKind.PLAY and "hand" not in request.values):
            return Typed(PegKind.PLAY, cards_text("play"), ending=choice("go", Ending) or Ending.MORE_CARDS)
        return Typed.hand(kind)

    @staticmethod
    def hand(kind: PegKind = PegKind.HAND) -> "Typed":
        """`kind` is what the game suggests, where the request does not say."""
        kind = PegKind.CRIB if flag("crib", kind is PegKind.CRIB) else PegKind.HAND
        return Typed(kind, cards_text("hand"), cards_text("starter"))

    @property
    def is_begun(self) -> bool:
        """There is something to count. A photo that read only some cards comes back as `partial`."""
        return bool(self.cards) and "partial" not in request.args

    def read(self) -> Evidence:
        if self.kind is PegKind.PLAY:
            laid = parse_play(self.cards)
            score_play(laid)
            if self.ending is Ending.GO:
                check_go(running_count(laid))
            return Evidence(self.kind, laid, go=self.ending is not Ending.MORE_CARDS)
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
