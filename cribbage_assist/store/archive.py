"""The download: a browser's games as versioned JSON."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from cattrs import BaseValidationError, transform_error
from cattrs.v import format_exception

from ..errors import CribbageError
from ..game.disputes import count_of, taps_of
from ..game.events import CardLaid, Entry, Pegged, Settled
from ..game.settings import Settings, tidy_name
from ..scoring.combinations import HIGHEST_COUNT
from .codec import converter
from .games import MOST_ENTRIES, Saved
from .ids import ID
from .upgrade import upgrade_log

FORMAT = "cribbage-assist"
VERSION = 2
_LAST_DATE = 32_503_680_000  # The year 3000, past which some systems cannot show a date.
_LONGEST_TEXT = 200
_LAST_TAP = 10  # The tap that fills a log may write several entries, and a rematch one more.


def write_archive(games: Iterable[Saved]) -> Iterator[str]:
    """In pieces, a game a line."""
    yield f'{{"format": "{FORMAT}", "version": {VERSION}, "games": ['
    for place, saved in enumerate(games):
        yield (",\n" if place else "\n") + json.dumps(converter.unstructure(saved), ensure_ascii=False)
    yield "\n]}\n"


def read_archive(data: bytes) -> list[Saved]:
    """Raises CribbageError, naming the cause and the place, unless the whole file is sound."""
    if not data.strip():
        raise CribbageError("That file is empty.")
    try:
        # Given bytes, `json` knows UTF-8 and UTF-16, with or without a byte-order mark.
        document = json.loads(data)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise CribbageError(f"That file is not JSON, or is cut short: see {where}.") from None
    except UnicodeDecodeError:
        raise CribbageError("That file is not UTF-8 text. If you edited it, save it as UTF-8.") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise CribbageError("That file is not a download of games from Cribbage Assist.")
    version, games = document.get("version"), document.get("games")
    if type(version) is int and version > VERSION:
        raise CribbageError("That file is from a newer version of Cribbage Assist. Upgrade to load it.")
    if version not in (1, VERSION) or not isinstance(games, list):
        raise CribbageError("That file has lost its version or its list of games.")
    return [_read_game(place, game, version) for place, game in enumerate(games, start=1)]


def _read_game(place: int, game: Any, version: int) -> Saved:
    try:
        if version == 1:
            game = game | {"entries": upgrade_log(game["settings"], game.get("entries", []))}
        saved = converter.structure(game, Saved)
        # An editor may have written a name's accents in another form.
        names = tuple(map(tidy_name, saved.settings.names))
        saved = replace(saved, settings=replace(saved.settings, names=names))
        _check(saved)
        return saved
    except BaseValidationError as error:
        cause = transform_error(error, path="game", format_exception=_cause)[0]
    except (CribbageError, TypeError, AttributeError, LookupError, ArithmeticError) as error:
        cause = _cause(error, None)
    cause = cause[:_LONGEST_TEXT].encode(errors="replace").decode().replace(" @ ", " at ")
    raise CribbageError(f"Game {place} in that file is damaged: {cause}.")


def _cause(error: BaseException, kind: type | None) -> str:
    if isinstance(error, KeyError):
        return f"{error} is missing or unknown"
    return str(error).rstrip(".") if isinstance(error, CribbageError) else format_exception(error, kind)


def _check(saved: Saved) -> None:
    _require(bool(ID.fullmatch(saved.id) and ID.fullmatch(saved.match)), "its id is not one of ours")
    _require(_is_date(saved.started), "its date is impossible")
    _require(len(saved.entries) <= MOST_ENTRIES + _LAST_TAP, f"it has more than {MOST_ENTRIES:,} entries")
    for number, entry in enumerate(saved.entries, start=1):
        _require(entry.number == number, f"entry {number} is missing")
        try:
            _check_entry(entry, saved.settings)
        except CribbageError as error:
            raise CribbageError(f"in entry {number}, {error}") from None
    game = saved.replay()
    if game.open_call:
        taps_of(game)


def _check_entry(entry: Entry, settings: Settings) -> None:
    event = entry.event
    _require(_is_date(entry.at), "the time is impossible")
    for text in (entry.request_id or "", entry.phone, event.why if isinstance(event, CardLaid) else ""):
        is_text = text.encode(errors="replace").decode() == text
        _require(is_text and len(text) <= _LONGEST_TEXT, "some text is garbled")

    # A tournament counter can take both a claim and a false call.
    sides, points = len(settings.sides), 2 * HIGHEST_COUNT + 1
    bounds = dict.fromkeys(("points", "called", "claimed", "actual", "pennies"), points)
    bounds |= {"counter_points": points, "caller_points": points}
    bounds |= {"side": sides, "caller": sides, "seat": settings.seats, "dealer": settings.seats}
    bounds |= {"entry": entry.number, "before": entry.number, "claim": entry.number}
    for name, bound in bounds.items():
        _require(0 <= (getattr(event, name, None) or 0) < bound, f"the {name} is out of range")
    if isinstance(event, Pegged) and event.seat is not None:
        _require(settings.side_of(event.seat) == event.side, "the seat is not on that side")

    if isinstance(event, (Pegged, Settled)) and event.evidence:
        count_of(event.evidence)


def _is_date(seconds: float) -> bool:
    return 0 <= seconds < _LAST_DATE


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise CribbageError(otherwise)
