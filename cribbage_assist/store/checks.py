"""Reading stored JSON into values, and refusing whatever its type does not allow.

A reader is built from a class's annotations, and building one fails for a type that has no rule here. So a
field cannot be added to anything stored without saying what it may hold. A reader raises CribbageError for
damage and for nothing else, so any other exception is a bug of ours and is never blamed on the game.
"""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable
from enum import EnumType
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from ..cards import AnyCard, Card, only
from ..errors import CribbageError
from ..game.events import EntryNumber, Moment
from ..game.settings import Seat, Side
from ..typed.grammar import parse_any, parse_card

LONGEST_TEXT = 200
LONGEST_LIST = 60
# The fields whose names in the documented format are shorter than their names in the code.
STORED_AS = {"call_kind": "call", "missed": "called", "counted_by_app": "shown", "in_previous_deal": "late"}


class Bounds(NamedTuple):
    """The limits that depend on the game: its numbers of seats and sides, and the last entry to refer to."""

    seats: int = 4
    sides: int = 4
    entries: int = 0


Rule = Callable[[Any, Bounds], bool]
# Takes the JSON, the bounds, and the name of the field, which a refusal quotes.
Reader = Callable[[Any, Bounds, str], Any]


def is_moment(value: object) -> bool:
    return _MOMENT_RULE(value, Bounds())


def _is_text(value: object, _: Bounds) -> bool:
    return (
        type(value) is str and len(value) <= LONGEST_TEXT and value.encode(errors="replace").decode() == value
    )


# Types are compared exactly, so that "no" cannot pass for True, nor 2.0 or True for a number of points.
_RULES: dict[object, Rule] = {
    Seat: lambda value, bounds: type(value) is int and 0 <= value < bounds.seats,
    Side: lambda value, bounds: type(value) is int and 0 <= value < bounds.sides,
    EntryNumber: lambda value, bounds: type(value) is int and 1 <= value <= bounds.entries,
    Card: _is_text,
    AnyCard: _is_text,
    str: _is_text,
    bool: lambda value, _: type(value) is bool,
}
any_card = lru_cache(maxsize=256)(lambda text: only(parse_any(text)))
_CARDS: dict[object, Callable[[str], object]] = {Card: parse_card, AnyCard: any_card}


def _rule_of(kind: Any) -> Rule:
    """A type may be annotated with its range, with its pattern, or with a function that reads its text."""
    plain, limit = get_args(kind)
    if isinstance(limit, range):
        return lambda value, _: type(value) in (int, plain) and limit.start <= value < limit.stop
    return lambda value, _: type(value) is str and (callable(limit) or bool(limit.fullmatch(value)))


_MOMENT_RULE = _rule_of(Moment)


def reader_for(kind: Any) -> Reader:
    """Raises TypeError if any part of this type has no rule."""
    if kind in _RULES:
        return _by_rule(_RULES[kind], _CARDS.get(kind))
    if get_origin(kind) is Annotated:
        limit = get_args(kind)[1]
        return _by_rule(_rule_of(kind), limit if callable(limit) else None)
    if isinstance(kind, EnumType):
        return _by_choice(kind)
    if dataclasses.is_dataclass(kind):
        return _by_field(kind)
    if get_origin(kind) is tuple and get_args(kind)[1:] == (...,):
        return _by_item(reader_for(get_args(kind)[0]))
    if get_origin(kind) in (Union, UnionType) and get_args(kind)[-1] is NoneType:
        read = reader_for(Union[get_args(kind)[:-1]])  # noqa: UP007 (the members are in a tuple)
        return lambda value, bounds, name: None if value is None else read(value, bounds, name)
    raise TypeError(f"There is no rule for what a stored {kind} may be.")


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise CribbageError(otherwise)


def cause_of(error: CribbageError) -> str:
    """A refusal as part of a longer sentence. It may quote text that cannot be written as UTF-8."""
    return str(error).rstrip(".").encode(errors="replace").decode()


def check_fields(value: Any, name: str, needed: set[str], known: set[str]) -> None:
    """An unknown field is refused, since a misspelt one would otherwise pass for one that was left out."""
    if type(value) is not dict:
        raise _cannot_be(name, value)
    if unknown := value.keys() - known:
        raise CribbageError(f"{min(unknown)!r:.40} does not belong")
    if missing := needed - value.keys():
        raise CribbageError(f"{min(missing)!r} is missing")


def _cannot_be(name: str, value: object) -> CribbageError:
    return CribbageError(f"“{name}” cannot be {reprlib.repr(value):.40}")


def _by_rule(rule: Rule, from_text: Callable[[str], object] | None) -> Reader:
    def read(value: Any, bounds: Bounds, name: str) -> Any:
        if not rule(value, bounds):
            raise _cannot_be(name, value)
        return from_text(value) if from_text else value

    return read


def _by_choice(among: Any) -> Reader:
    def read(value: Any, _: Bounds, __: str) -> Any:
        if value not in list(among):
            raise CribbageError(f"{reprlib.repr(value):.40} is not one of: {', '.join(among)}")
        return among(value)

    return read


def reader_by_type(kinds: Iterable[type]) -> Reader:
    """Reads an object whose "type" is the name of one of these classes."""
    readers = {kind.__name__: reader_for(kind) for kind in kinds}

    def read(value: Any, bounds: Bounds, name: str) -> Any:
        if type(value) is not dict or type(tag := value.get("type")) is not str:
            raise _cannot_be(name, value)
        require(tag in readers, f"{tag!r:.40} is no kind of event")
        return readers[tag]({key: each for key, each in value.items() if key != "type"}, bounds, name)

    return read


def _by_field(kind: Any) -> Reader:
    types = get_type_hints(kind, include_extras=True)
    fields = {STORED_AS.get(field.name, field.name): field for field in dataclasses.fields(kind)}
    readers = {key: reader_for(types[field.name]) for key, field in fields.items()}
    needed, known = (
        {key for key, field in fields.items() if field.default is dataclasses.MISSING},
        set(fields),
    )

    def read(value: Any, bounds: Bounds, name: str) -> Any:
        check_fields(value, name, needed, known)
        return kind(**{fields[key].name: readers[key](each, bounds, key) for key, each in value.items()})

    return read


def _by_item(read_item: Reader) -> Reader:
    def read(items: Any, bounds: Bounds, name: str) -> Any:
        if type(items) is not list:
            raise _cannot_be(name, items)
        require(len(items) <= LONGEST_LIST, f"“{name}” cannot hold more than {LONGEST_LIST}")
        return tuple(read_item(item, bounds, name) for item in items)

    return read
