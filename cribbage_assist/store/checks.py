"""What a stored value may be, by its type.

A check is built from a class's annotations, and building one fails for a type that has no rule here.
So a field cannot be added to anything stored without saying what it may hold.
"""

from collections.abc import Callable
from dataclasses import is_dataclass
from enum import EnumType
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from ..cards import BareRank, Card
from ..errors import CribbageError
from ..game.events import Award, EntryNumber, Moment, Points
from ..game.settings import LONGEST_NAME, Name, Seat, Side, Term
from ..history.summary import Id, Total
from ..scoring.combinations import HIGHEST_COUNT
from .ids import ID

LONGEST_TEXT = 200
LONGEST_LIST = 60
# From 1900, since a clock that has been reset gives times just before 1970, to the year 3000.
_MOMENTS = (-2_208_988_800, 32_503_680_000)


class Bounds(NamedTuple):
    """What depends on the game: its seats, its sides, and its entries up to this one."""

    seats: int = 0
    sides: int = 0
    entries: int = 0


Rule = Callable[[Any, Bounds], bool]
# Raises CribbageError, naming the field.
Check = Callable[[Any, Bounds, str], None]


def is_moment(value: object) -> bool:
    return (type(value) is float or type(value) is int) and _MOMENTS[0] <= value < _MOMENTS[1]


def _is_text(value: object, _: Bounds) -> bool:
    return (
        type(value) is str and len(value) <= LONGEST_TEXT and value.encode(errors="replace").decode() == value
    )


# Types are compared exactly, so that "no" cannot pass for True, nor 2.0 or True for a number of points.
_RULES: dict[object, Rule] = {
    Seat: lambda value, bounds: type(value) is int and 0 <= value < bounds.seats,
    Side: lambda value, bounds: type(value) is int and 0 <= value < bounds.sides,
    EntryNumber: lambda value, bounds: type(value) is int and 1 <= value <= bounds.entries,
    Points: lambda value, _: type(value) is int and 0 <= value <= HIGHEST_COUNT,
    Award: lambda value, _: type(value) is int and 0 <= value <= 2 * HIGHEST_COUNT,
    Total: lambda value, _: type(value) is int and 0 <= value < 10**9,
    Term: lambda value, _: type(value) is int,
    Moment: lambda value, _: is_moment(value),
    Id: lambda value, _: type(value) is str and bool(ID.fullmatch(value)),
    Name: lambda value, _: type(value) is str and 0 < len(value) <= LONGEST_NAME,
    str: _is_text,
    bool: lambda value, _: type(value) is bool,
}


def check_for(kind: Any) -> Check:
    """Raises TypeError if any part of this type has no rule."""
    if kind in _RULES:
        return _by_rule(_RULES[kind])
    if kind in (Card, BareRank, NoneType) or isinstance(kind, EnumType):
        return _by_rule(lambda value, _: isinstance(value, kind))  # Reading one is what checks it.
    if is_dataclass(kind):
        return _by_field(get_type_hints(kind, include_extras=True))
    if get_origin(kind) is tuple and get_args(kind)[1:] == (...,):
        return _by_item(check_for(get_args(kind)[0]))
    if get_origin(kind) in (Union, UnionType):
        return _by_member(get_args(kind))
    raise TypeError(f"There is no rule for what a stored {kind} may be.")


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise CribbageError(otherwise)


def _by_rule(rule: Rule) -> Check:
    def check(value: Any, bounds: Bounds, name: str) -> None:
        if not rule(value, bounds):
            raise CribbageError(f"“{name}” cannot be {value!r:.40}")

    return check


def _by_field(fields: dict[str, Any]) -> Check:
    checks = {name: check_for(kind) for name, kind in fields.items()}

    def check(value: Any, bounds: Bounds, _: str) -> None:
        for name, check_field in checks.items():
            check_field(getattr(value, name), bounds, name)

    return check


def _by_item(check_item: Check) -> Check:
    def check(items: Any, bounds: Bounds, name: str) -> None:
        if len(items) > LONGEST_LIST:
            raise CribbageError(f"“{name}” cannot hold more than {LONGEST_LIST}")
        for item in items:
            check_item(item, bounds, name)

    return check


def _by_member(kinds: tuple[Any, ...]) -> Check:
    """A value's class picks its member. A plain number or text, as in `Seat | None`, is the first's."""
    checks = {kind: check_for(kind) for kind in kinds}
    return lambda value, bounds, name: checks.get(type(value), checks[kinds[0]])(value, bounds, name)
