"""Stored values as JSON, the same in the database and in downloads. Whatever is read here is checked."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import lru_cache
from typing import Any

from cattrs import Converter, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.strategies import configure_tagged_union

from ..cards import AnyCard, BareRank, Card, only, parse_any
from ..errors import CribbageError
from ..game.disputes import count_of
from ..game.events import (
    Called,
    CardLaid,
    Challenge,
    DealerChosen,
    Entry,
    EntryNumber,
    Event,
    Evidence,
    GoSaid,
    HeelsKeyed,
    Pegged,
    PegKind,
    Settled,
    StarterCut,
)
from ..game.settings import Muggins, Name, Settings, tidy_name
from ..history.rivalry import Notebook
from ..history.summary import Result, Summary
from .checks import LONGEST_TEXT, Bounds, check_for, require

_card = lru_cache(maxsize=256)(Card.parse)


@lru_cache(maxsize=256)
def _any_card(text: str) -> AnyCard:
    return only(parse_any(text))


def _choice(value: object, among: type[StrEnum]) -> StrEnum:
    try:
        return among(value)  # type: ignore[arg-type]
    except ValueError:
        raise CribbageError(f"{value!r:.40} is not one of: {', '.join(among)}") from None


# Detailed validation keeps an exception for every bad value, which a large file turns into gigabytes.
converter = Converter(forbid_extra_keys=True, detailed_validation=False)
for _plain in (int, float, bool, str):
    converter.register_structure_hook(_plain, lambda value, _: value)  # Nothing is coerced past its check.
# An editor may have written a name's accents in another form.
converter.register_structure_hook_func(lambda kind: kind == Name, lambda value, _: tidy_name(value))
converter.register_structure_hook(Card, lambda value, _: _card(value))
converter.register_structure_hook(AnyCard, lambda value, _: _any_card(value))
converter.register_structure_hook(
    AnyCard | None, lambda value, _: None if value is None else _any_card(value)
)
for _kind in (Card, BareRank):
    converter.register_unstructure_hook(_kind, str)
for _enum in (Challenge, Muggins, PegKind):
    converter.register_structure_hook(_enum, _choice)
    converter.register_unstructure_hook(_enum, str)
# Programs read a game's record, so renamed fields keep the names that they were released with.
_AS_CALL: dict[str, Any] = {"challenge": override(rename="call")}
_IF_SAID: dict[str, Any] = dict.fromkeys(("flush", "nobs"), override(omit_if_default=True))
_IF_LATE: dict[str, Any] = {"before": override(omit_if_default=True)}
for _event, _fields in (
    (Evidence, _IF_SAID),
    (Pegged, _IF_SAID | {"counted_by_app": override(rename="shown")}),
    (Called, _AS_CALL),
    (Settled, _AS_CALL),
    *((_kind, _IF_LATE) for _kind in (DealerChosen, StarterCut, HeelsKeyed, CardLaid, GoSaid)),
):
    converter.register_structure_hook(_event, make_dict_structure_fn(_event, converter, **_fields))
    converter.register_unstructure_hook(_event, make_dict_unstructure_fn(_event, converter, **_fields))
configure_tagged_union(Event, converter, tag_name="type")

_CHECKS = {kind: check_for(kind) for kind in (Settings, Entry, Result, Notebook)}
_ANY_TABLE = Bounds(seats=4, sides=4)
_LONGEST_EVENT = 2000

dumps = json.JSONEncoder(separators=(",", ":")).encode


@contextmanager
def reading(place: Callable[[], str] | None = None) -> Iterator[None]:
    """Turns whatever a value of the wrong shape raises into a CribbageError that says where it is."""
    try:
        yield
    except KeyError as error:
        cause = f"{error} is missing or unknown"
    except ForbiddenExtraKeysError as error:
        cause = f"{min(map(repr, error.extra_fields))} does not belong"
    except json.JSONDecodeError:
        cause = "some text is garbled"
    except ValueError as error:
        cause = str(error).rstrip(".")
    except (TypeError, AttributeError, LookupError, ArithmeticError, RecursionError):
        cause = "a value is of the wrong kind"
    else:
        return
    cause = cause[:LONGEST_TEXT].encode(errors="replace").decode()
    raise CribbageError(f"in {place()}, {cause}" if place else cause)


def write(value: object) -> str:
    return dumps(converter.unstructure(value))


def write_event(event: Event) -> str:
    return dumps(converter.unstructure(event, Event))


def read_settings(value: object) -> Settings:
    settings = converter.structure(value, Settings)
    _CHECKS[Settings](settings, _ANY_TABLE, "settings")
    return settings


def read_notebook(value: object) -> Notebook:
    notebook = converter.structure(value, Notebook)
    _CHECKS[Notebook](notebook, _ANY_TABLE, "notebook")
    return notebook


def read_result(value: object) -> Result:
    result = converter.structure(value, Result)
    settings, scores = result.settings, result.scores
    _CHECKS[Result](result, Bounds(settings.seats, len(settings.sides)), "result")
    is_won = len(scores) == len(settings.sides) and sorted(scores)[-2] < max(scores) == settings.target
    require(is_won, "its scores are not those of a finished game")
    return result


# Every peg reads its whole log, and this holds the logs of a full room.
@lru_cache(maxsize=20_000, typed=True)
def read_entry(
    seats: int, sides: int, number: EntryNumber, event: str, at: float, request_id: str | None, phone: str
) -> Entry:
    require(len(event) <= _LONGEST_EVENT, "the event is too long")
    entry = Entry(number, _read_event(event), at, request_id, phone)
    _CHECKS[Entry](entry, Bounds(seats, sides, number), "entry")
    if isinstance(entry.event, (Pegged, Settled)) and entry.event.evidence:
        count_of(entry.event.evidence)
    return entry


# Most events recur ("side 0 pegs 2"), and they are immutable, so few are parsed.
@lru_cache(maxsize=1024)
def _read_event(text: str) -> Event:
    event: Event = converter.structure(json.loads(text), Event)  # type: ignore[arg-type]
    return event


def pack(summary: Summary) -> bytes:
    """Compressed for the checksum that comes with it, which spares reading one any other check."""
    return zlib.compress(write(summary).encode())


@lru_cache(maxsize=8192)
def unpack(packed: bytes | None) -> Summary | None:
    """None if it is missing or damaged."""
    try:
        return converter.structure(json.loads(zlib.decompress(packed or b"")), Summary)
    except (zlib.error, TypeError):
        return None
