"""The download: a browser's games as versioned JSON, written and read a game at a time."""

import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from cattrs.gen import make_dict_unstructure_fn, override

from ..errors import CribbageError
from ..history.rivalry import Tally
from ..history.summary import Result, Summary
from .browser import Browser
from .checks import Bounds, cause_of, check_fields, require
from .codec import converter, dumps, read_result, read_tally
from .games import Games
from .jsonstream import NotAnObjectError, NotJsonError, members
from .lists import Lists
from .rows import DamagedGameError, NoSuchGameError
from .saved import Opened, Row, Saved, restore
from .tallies import Clash
from .upgrade import WRONG_SHAPE, upgrade_from_2, upgrade_log

FORMAT = "cribbage-assist"
# Release 2 wrote version 2. Raise this with the first change to the format after each release.
VERSION = 3
# An entry is written in about 250 bytes and at most twice that, so a part stays within what can be loaded.
ENTRIES_IN_A_PART = 1_000_000
# Loading this many holds the database for a few hundredths of a second.
_ENTRIES_AT_ONCE = 1000
# Each game counts as this many extra entries, for the space and time that its settings take.
_HEAD = 5

_NOT_OURS = "That file is not a download of games from Cribbage Assist."
_GAME_FIELDS = {"id", "match", "started", "settings"}
_ENTRY_FIELDS = {"number", "event", "at", "request_id", "phone"}

# Each host works out `repeats` for itself as it loads a game, so a download leaves it out.
converter.register_unstructure_hook(
    Saved, make_dict_unstructure_fn(Saved, converter, repeats=override(omit=True))
)


class Loaded(NamedTuple):
    games: int
    changed: int
    """How many of the games were new to the browser, or were brought up to date."""
    tallies: int
    """The tallies that were new to the browser."""
    clashes: list[Clash]


def parts(browser: Browser) -> list[list[str]]:
    """The ids of the games in each file, oldest first. One file holds about ten thousand games."""
    files, entries = [list[str]()], 0
    for game_id, length in browser.lengths():
        if files[-1] and entries + length + _HEAD > ENTRIES_IN_A_PART:
            files, entries = [*files, []], 0
        files[-1].append(game_id)
        entries += length + _HEAD
    return files


def readable(games: Games, ids: Iterable[str]) -> Iterator[Opened]:
    """Yield the games that can be opened, each in its own transaction so that a download holds up no peg."""
    for game_id in ids:
        with suppress(NoSuchGameError, DamagedGameError):
            yield games.load(game_id)


def write_archive(games: Iterable[Opened], lists: Lists, tallies: Iterable[Tally]) -> Iterator[str]:
    """Yield the download's JSON in pieces, with one game on each line."""
    written: dict[str, str] = {}

    def saved() -> Iterator[Saved]:
        for opened in games:
            written[opened.saved.id] = opened.saved.match
            yield opened.saved

    def others() -> Iterator[Result]:
        """The results of each match's other games, so that its match points add up on another host too."""
        for match in dict.fromkeys(written.values()):
            for game in lists.match_games(match):
                is_written = game.id in written and isinstance(game, Summary)
                if not is_written and game.result and game.result.outcome:
                    yield game.result

    yield f'{{"format": "{FORMAT}", "version": {VERSION}'
    for name, values in (("games", saved()), ("results", others()), ("notebooks", tallies)):
        yield f', "{name}": ['
        for place, value in enumerate(values):
            yield (",\n" if place else "\n") + json.dumps(converter.unstructure(value), ensure_ascii=False)
        yield "\n]"
    yield "}\n"


def load_archive(file: IO[bytes], browser: Browser) -> Loaded:
    """Load a download. If any of it is unsound, store nothing and raise CribbageError saying why and where.

    The file is read twice: once to check it, and once to store it in short transactions.
    """
    kinds = Counter(type(each) for each in _read(file))
    games: list[tuple[Saved, Summary]] = []
    results: list[Result] = []
    clashes: list[Clash] = []
    entries, changed, tallies = 0, 0, len(browser.tallies.all())
    for each in _read(file):
        if isinstance(each, Tally):
            clashes += filter(None, [browser.tallies.keep(each)])
        elif isinstance(each, Result):
            results.append(each)
        else:
            games.append((each.saved, each.summarize()))
            entries += each.game.version
        if entries + _HEAD * (len(games) + len(results)) >= _ENTRIES_AT_ONCE:
            changed += browser.add(games, results)
            games, results, entries = [], [], 0
    changed += browser.add(games, results)
    return Loaded(kinds[Opened], changed, len(browser.tallies.all()) - tallies, clashes)


def _read(file: IO[bytes]) -> Iterator[Opened | Result | Tally]:
    version, places = _version(file), Counter[str]()
    for name, value in _members(file):
        if name not in ("games", "results", "notebooks"):
            continue
        places[name] += 1
        try:
            if name == "games":
                each: Opened | Result | Tally = _read_game(value, version)
            else:
                each = read_result(value) if name == "results" else read_tally(value, Bounds(), "notebook")
        except CribbageError as error:
            what = name.removesuffix("s").capitalize()
            raise CribbageError(
                f"{what} {places[name]} in that file is damaged: {cause_of(error)}."
            ) from None
        yield each


def _version(file: IO[bytes]) -> int:
    """Find the file's version. It comes first in a download, but an editor may have moved it to the end."""
    head: dict[str, Any] = {}
    for name, value in _members(file):
        if name in ("format", "version"):
            head[name] = value
        if len(head) == 2:
            break
    if head.get("format") != FORMAT:
        raise CribbageError(_NOT_OURS)
    version = head.get("version")
    if type(version) is not int or version < 1:
        raise CribbageError("That file’s version is missing, or is not a whole number.")
    if version > VERSION:
        raise CribbageError("That file is from a newer version of Cribbage Assist. Upgrade to load it.")
    return version


def _members(file: IO[bytes]) -> Iterator[tuple[Any, Any]]:
    try:
        yield from members(file)
    except NotAnObjectError:
        raise CribbageError(_NOT_OURS if file.seek(0, io.SEEK_END) else "That file is empty.") from None
    except NotJsonError as error:
        raise CribbageError(f"That file is not JSON, or is cut short: see {error}.") from None
    except UnicodeError:
        raise CribbageError("That file is not UTF-8 text. If you edited it, save it as UTF-8.") from None


def _read_game(game: Any, version: int) -> Opened:
    check_fields(game, "game", _GAME_FIELDS, _GAME_FIELDS | {"entries"})
    entries = game.get("entries", [])
    require(type(entries) is list, "its entries are not a list")
    try:
        if version == 1:
            entries = upgrade_log(game["settings"], entries)
        if version <= 2:
            entries = upgrade_from_2(entries)
    except WRONG_SHAPE:
        raise CribbageError("an entry lacks a value, or has one of the wrong kind") from None
    return restore(game["id"], game["match"], game["started"], game["settings"], list(map(_row, entries)))


def _row(entry: Any) -> Row:
    """An entry as the database would hold it: its event as text, and a single value in each other column."""
    check_fields(entry, "entry", {"number", "event"}, _ENTRY_FIELDS)
    number, *others = entry["number"], entry.get("at", 0.0), entry.get("request_id"), entry.get("phone", "")
    require(not any(isinstance(each, (list, dict)) for each in others), "a value is of the wrong kind")
    try:
        return number, dumps(entry["event"]), *others
    except RecursionError:
        raise CribbageError("an event is nested too deeply") from None
