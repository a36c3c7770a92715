"""Reading fields, from a form or a link, into typed values."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from flask import request

from ...cards import AnyCard, only
from ...errors import CribbageError
from ...game.events import Pegged, PegKind
from ...game.pegging.heels import HeelsAnswer
from ...game.settings import Seat, Settings, Side, default_name, tidy_name
from ...typed.grammar import parse_any

LONGEST_REQUEST_ID = 64
LONGEST_CARDS = 400

Fields = Mapping[str, str]
_Choice = TypeVar("_Choice", bound=StrEnum)


def text(name: str, fields: Fields | None = None) -> str:
    """The field is the request's own, unless `fields` are given."""
    return (request.values if fields is None else fields).get(name, "").strip()


def playing(names: tuple[str, ...]) -> tuple[str, ...]:
    """A form sends all four name boxes, and `players` says how many of them are playing."""
    return names[: {"2": 2, "3": 3}.get(text("players"))]


def players_field(settings: Settings) -> str:
    return "teams" if settings.teams else str(settings.seats)


def names(field: str = "name") -> tuple[str, ...]:
    """In seat order. A box that is left empty takes its seat's number."""
    return tuple(
        tidy_name(name) or default_name(seat) for seat, name in enumerate(request.form.getlist(field))
    )


def flag(name: str, default: bool = False, fields: Fields | None = None) -> bool:
    value = text(name, fields).lower()
    if value not in ("", "0", "off", "false", "no", "1", "on", "true", "yes"):
        raise CribbageError(f"The {name} field is 1 for yes and 0 for no.")
    return value in ("1", "on", "true", "yes") if value else default


def numbers(name: str) -> list[int]:
    """A field that may be repeated."""
    return _whole_numbers(name, [value.strip() for value in request.values.getlist(name) if value.strip()])


def number_list(name: str, fields: Fields | None = None) -> list[int]:
    """A field that holds several, with spaces between."""
    return _whole_numbers(name, text(name, fields).split())


def totals(name: str) -> tuple[int, ...]:
    """Boxes in which a blank is 0, and thousands may be set apart as in 1,204."""
    typed = (value.strip() or "0" for value in request.form.getlist(name))
    return tuple(_whole_numbers(name, [re.sub(r"(?<=\d)[,.'\s](?=\d{3}$)", "", value) for value in typed]))


def _whole_numbers(name: str, values: list[str]) -> list[int]:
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
    # Ten digits are allowed, because a phone's clock can jump from 1970 to today while its tap waits.
    if not re.fullmatch(r"([+-]?\d{1,10}(\.\d{1,3})?)?", text(name)):
        raise CribbageError(f"Give the {name} in seconds.")
    return float(text(name) or 0)


def optional_side(name: str, settings: Settings) -> Side | None:
    return settings.side(number(name)) if text(name) else None


def optional_seat(name: str, settings: Settings) -> Seat | None:
    return settings.seat(number(name)) if text(name) else None


def peg(settings: Settings, kind: PegKind, points: int = 0) -> Pegged:
    """Whose points a request is about."""
    side = settings.side(number("side"))
    return Pegged(side, points, kind, seat=optional_seat("seat", settings))


def count(settings: Settings) -> Pegged:
    """Whose hand or crib a pad is for."""
    return peg(settings, PegKind.CRIB if flag("crib") else PegKind.HAND)


class _Heels(StrEnum):
    KEYED = "keyed"
    OWED = "owed"


def heels(settings: Settings) -> HeelsAnswer | None:
    """What was said of his heels, on a page where a jack was entered with other cards."""
    said = choice("heels", _Heels)
    return HeelsAnswer(said is _Heels.KEYED, optional_side("heels_for", settings)) if said else None


def heels_fields(answer: HeelsAnswer | None) -> dict[str, object]:
    """The fields from which `heels` reads this answer again."""
    return (
        {"heels": _Heels.KEYED if answer.is_keyed else _Heels.OWED, "heels_for": answer.side}
        if answer
        else {}
    )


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


def cards_text(name: str, fields: Fields | None = None) -> str:
    if len(text(name, fields)) > LONGEST_CARDS:
        raise CribbageError("That is too long to be a list of cards.")
    return text(name, fields)


def any_card(name: str) -> AnyCard:
    return only(parse_any(cards_text(name)))
