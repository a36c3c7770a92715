"""Settings and events as JSON, the same in the database and in downloads."""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.strategies import configure_tagged_union

from ..cards import AnyCard, BareRank, Card, only, parse_any
from ..errors import CribbageError
from ..game.events import Called, Challenge, Event, Evidence, Pegged, PegKind, Settled
from ..game.settings import Muggins, Settings


def _exactly(kinds: tuple[type, ...], what: str, value: object, _: type) -> Any:
    """Nothing is coerced, so that "no" cannot become True nor 2.5 become 2."""
    if type(value) not in kinds:
        raise CribbageError(f"expected {what}")
    return value


def _card(value: object, kind: type) -> Card:
    return Card.parse(_exactly((str,), "a card", value, kind))


def _any_card(value: object, kind: type) -> AnyCard:
    return only(parse_any(_exactly((str,), "a card", value, kind)))


converter = Converter(forbid_extra_keys=True)
converter.register_structure_hook(int, partial(_exactly, (int,), "a whole number"))
converter.register_structure_hook(float, partial(_exactly, (int, float), "a number"))
converter.register_structure_hook(bool, partial(_exactly, (bool,), "true or false"))
converter.register_structure_hook(str, partial(_exactly, (str,), "text"))
converter.register_structure_hook(Card, _card)
converter.register_structure_hook(AnyCard, _any_card)
converter.register_structure_hook(
    AnyCard | None, lambda value, kind: None if value is None else _any_card(value, kind)
)
for _kind in (Card, BareRank):
    converter.register_unstructure_hook(_kind, str)
for _enum in (Challenge, Muggins, PegKind):
    converter.register_structure_hook(_enum, lambda value, kind: kind(value))
    converter.register_unstructure_hook(_enum, str)
# Programs read a game's record, so renamed fields keep the names that they were released with.
_AS_CALL: dict[str, Any] = {"challenge": override(rename="call")}
_IF_SAID: dict[str, Any] = dict.fromkeys(("flush", "nobs"), override(omit_if_default=True))
for _event, _fields in (
    (Evidence, _IF_SAID),
    (Pegged, _IF_SAID | {"counted_by_app": override(rename="shown")}),
    (Called, _AS_CALL),
    (Settled, _AS_CALL),
):
    converter.register_structure_hook(_event, make_dict_structure_fn(_event, converter, **_fields))
    converter.register_unstructure_hook(_event, make_dict_unstructure_fn(_event, converter, **_fields))
configure_tagged_union(Event, converter, tag_name="type")

_dumps: Callable[[object], str] = partial(json.dumps, separators=(",", ":"))


def write_event(event: Event) -> str:
    return _dumps(converter.unstructure(event, Event))


# Most events recur ("side 0 pegs 2"), and they are immutable, so a long log is seldom parsed.
@lru_cache(maxsize=8192)
def read_event(text: str) -> Event:
    event: Event = converter.structure(json.loads(text), Event)  # type: ignore[arg-type]
    return event


def write_settings(settings: Settings) -> str:
    return _dumps(converter.unstructure(settings))


def read_settings(text: str) -> Settings:
    return converter.structure(json.loads(text), Settings)
