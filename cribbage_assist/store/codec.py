"""Stored values as JSON, the same in the database and in downloads. Whatever is read here is checked."""

import json
import zlib
from dataclasses import fields
from functools import lru_cache
from typing import Any, get_args

from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn, override

from ..cards import AnyCard, BareRank, Card
from ..errors import CribbageError
from ..game.events import CallKind, Entry, Event, Evidence, Moment, Pegged, PegKind, Settled
from ..game.settings import Muggins, Settings, Side
from ..history.summary import Result, Summary, Total
from ..history.tallies import Tally
from .checks import STORED_AS, Bounds, any_card, reader_by_type, reader_for, require
from .old_logs import OLD_EVENTS, current

converter = Converter(detailed_validation=False)
for _as_text in (Card, BareRank, CallKind, Muggins, PegKind):
    converter.register_unstructure_hook(_as_text, str)
# The class that each type of stored event is read into. A `Blank` is never stored under its own name.
STORED_EVENTS = tuple(OLD_EVENTS.get(kind, kind) for kind in get_args(Event))
# Few events have these fields, so they are written only when they are set.
_IF_SET = {"flush", "nobs", "nineteen", "before", "unsaid", "day", "seen", "was_due"}
for _kind in (Evidence, *get_args(Event), *OLD_EVENTS.values()):
    _names: dict[str, Any] = {
        field.name: override(rename=STORED_AS.get(field.name), omit_if_default=field.name in _IF_SET)
        for field in fields(_kind)
    }
    converter.register_unstructure_hook(_kind, make_dict_unstructure_fn(_kind, converter, **_names))
converter.register_unstructure_hook(
    Event, lambda event: converter.unstructure(event) | {"type": type(event).__name__}
)
for _cards in (AnyCard, AnyCard | None):
    converter.register_structure_hook(_cards, lambda text, _: text and any_card(text))
# The converter reads only summaries, whose checksum vouches for them. So lists of numbers and names, which
# are much of a summary, are taken as they are.
_PLAIN_LISTS = (tuple[int, ...], tuple[str, ...], tuple[Side, ...], tuple[Total, ...])
converter.register_structure_hook_func(lambda kind: kind in _PLAIN_LISTS, lambda items, _: tuple(items))

read_settings, read_tally, read_moment = map(reader_for, (Settings, Tally, Moment))
_read_result, _read_text, _read_request = map(reader_for, (Result, str, str | None))
_read_any_event = reader_by_type(STORED_EVENTS)
_LONGEST_EVENT = 2000

dumps = json.JSONEncoder(separators=(",", ":")).encode


def write(value: object) -> str:
    return dumps(converter.unstructure(value))


def write_event(event: Event) -> str:
    return dumps(converter.unstructure(event, Event))


def loads(text: Any) -> Any:
    """The JSON in one column of the database."""
    require(type(text) is str, "some text is garbled")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CribbageError("some text is garbled") from None


def read_result(value: object) -> Result:
    settings = _read_result(value, Bounds(), "result").settings
    result: Result = _read_result(value, Bounds(settings.seats, len(settings.sides)), "result")
    scores = result.scores
    is_won = len(scores) == len(settings.sides) and sorted(scores)[-2] < max(scores) == settings.target
    require(is_won, "its scores are not those of a finished game")
    return result


# Each peg reads its game's whole log, so this cache is big enough for the logs of a room full of tables.
@lru_cache(maxsize=20_000, typed=True)
def read_entry(seats: int, sides: int, number: Any, text: Any, at: Any, request_id: Any, phone: Any) -> Entry:
    require(type(text) is not str or len(text) <= _LONGEST_EVENT, "the event is too long")
    bounds = Bounds(seats, sides)
    try:
        event = _read_event(text, bounds)
    except CribbageError:
        # An event may refer only to entries up to its own. The first try allowed it to refer to none, so that
        # one cached reading of "side 0 pegs 2" serves every entry. Try again with this entry's real limit.
        event = _read_event(text, bounds._replace(entries=number))
    request_id, phone = _read_request(request_id, bounds, "request_id"), _read_text(phone, bounds, "phone")
    return Entry(number, event, read_moment(at, bounds, "at"), request_id, phone)


# Most events recur ("side 0 pegs 2"), and they are immutable, so few are parsed.
@lru_cache(maxsize=1024)
def _read_event(text: object, bounds: Bounds) -> Event:
    event = current(_read_any_event(loads(text), bounds, "event"))
    if isinstance(event, (Pegged, Settled)) and event.evidence:
        event.evidence.count()  # This refuses cards that cannot be counted.
    return event


def pack(summary: Summary) -> bytes:
    """Compress a summary. zlib adds a checksum, so `unpack` can detect damage without checking each field."""
    return zlib.compress(write(summary).encode())


@lru_cache(maxsize=8192)
def unpack(packed: object) -> Summary | None:
    """None if it is missing or damaged."""
    try:
        text = zlib.decompress(packed if isinstance(packed, bytes) else b"")
    except zlib.error:
        return None
    return converter.structure(json.loads(text), Summary)
