"""The download: a browser's games as versioned JSON, written and read a game at a time."""

import io
import json
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from cattrs.gen import make_dict_unstructure_fn, override

from ..errors import CribbageError
from ..history.summary import Result, Summary
from ..history.tallies import Tally
from .browser import Browser
from .checks import Bounds, cause_of, check_fields, reader_for, require
from .codec import converter, dumps, read_result, read_tally
from .deletions import Deletion
from .games import Games
from .jsonstream import NotAnObjectError, NotJsonError, TooLargeError, members
from .lists import Lists
from .merge import Checked
from .rows import DamagedGameError, NoSuchGameError
from .saved import LONGEST_LOG, MOST_ENTRIES, Opened, Row, Saved, restore
from .tallies import Clash
from .upgrade import WRONG_SHAPE, upgrade_entries, upgrade_notebook

FORMAT = "cribbage-assist"
# Raise this with the first change to the format after each release. CHANGELOG.md says whether it has been.
VERSION = 4
# A larger download is split into parts. An entry takes at most 500 bytes, so each part is within the 500 MB
# that can be loaded.
ENTRIES_IN_A_PART = 1_000_000
# A load stores this many entries in each transaction, which holds up pegs for a few hundredths of a second.
_ENTRIES_AT_ONCE = 1000
# Each game counts as this many extra entries, for the space and time that its settings take.
_HEAD = 5

# Tallies and deletions are held in memory while a file is loaded.
_MOST_OF_EACH = 20_000

# Each list in a download, and what a refusal calls one of its items.
_SECTIONS = {"games": "Game", "results": "Result", "notebooks": "Notebook", "deleted": "Deletion"}
_TOO_LARGE = f"A game in that file is too large. One holds at most {MOST_ENTRIES:,} entries."
_NOT_OURS = "That file is not a download of games from Cribbage Assist."
_GAME_FIELDS = {"id", "match", "started", "settings"}
_ENTRY_FIELDS = {"number", "event", "at", "request_id", "phone"}
_read_deletion = reader_for(Deletion)

converter.register_unstructure_hook(
    Saved, make_dict_unstructure_fn(Saved, converter, follows=override(omit_if_default=True))
)


class Loaded(NamedTuple):
    games: int
    changed: int
    """How many of the games were new to the browser, or were brought up to date."""
    tallies: int
    """The tallies that were new to the browser."""
    clashes: list[Clash]
    deleted: int
    """The browser's recorded results and tallies that the file says were deleted."""
    left_deleted: int
    """The file's recorded results and tallies that the browser has deleted."""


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


def write_download(games: Iterable[Opened], lists: Lists, browser: Browser) -> Iterator[str]:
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
    sections: list[Iterable[object]] = [saved(), others(), browser.tallies.all(), browser.deletions()]
    for name, values in zip(_SECTIONS, sections, strict=True):
        yield f', "{name}": ['
        for place, value in enumerate(values):
            yield (",\n" if place else "\n") + json.dumps(converter.unstructure(value), ensure_ascii=False)
        yield "\n]"
    yield "}\n"


def load_download(file: IO[bytes], browser: Browser) -> Loaded:
    """Load a download. If any of it is unsound, store nothing and raise CribbageError saying why and where.

    Its games wait in a temporary file while the rest is checked, and are then stored in short transactions.
    """
    tallies, deletions, kinds = list[Tally](), list[Deletion](), Counter[type]()
    with TemporaryFile() as waiting:
        for each in _read(file):
            kinds[type(each)] += 1
            if isinstance(each, Tally):
                tallies.append(each)
            elif isinstance(each, Deletion):
                deletions.append(each)
            else:
                pickle.dump(each, waiting)
        waiting.seek(0)
        deleted, had = browser.take_deletions(deletions), len(browser.tallies.all())
        deleted_at = {each.id: each.at for each in browser.deletions()}
        checked = (pickle.load(waiting) for _ in range(kinds[Checked] + kinds[Result]))
        changed, skipped = _store(checked, browser, deleted_at)
    clashes, left_deleted = (
        browser.tallies.keep(tallies),
        sum(each.is_deleted(deleted_at) for each in tallies),
    )
    added = max(0, len(browser.tallies.all()) - had)
    return Loaded(kinds[Checked] - skipped, changed, added, clashes, deleted, skipped + left_deleted)


def _store(
    checked: Iterable[Checked | Result], browser: Browser, deleted_at: dict[str, float]
) -> tuple[int, int]:
    """Returns how many games were new or brought up to date, and how many were skipped as deleted."""
    games, results, entries, changed, skipped = list[Checked](), list[Result](), 0, 0, 0
    for each in checked:
        if isinstance(each, Result):
            results.append(each)
        elif each.summary.day and deleted_at.get(each.head.id, -inf) >= each.summary.changed:
            skipped += 1
        else:
            games.append(each)
            entries += len(each.entries)
        if entries + _HEAD * (len(games) + len(results)) >= _ENTRIES_AT_ONCE:
            changed += browser.add(games, results)
            games, results, entries = [], [], 0
    return changed + browser.add(games, results), skipped


def _read(file: IO[bytes]) -> Iterator[Checked | Result | Tally | Deletion]:
    version, places = _version(file), Counter[str]()
    readers: dict[str, Callable[[Any], Checked | Result | Tally | Deletion]] = {
        "games": lambda value: _read_game(value, version),
        "results": read_result,
        "notebooks": lambda value: _read_tally(value, version),
        "deleted": lambda value: _read_deletion(value, Bounds(), "deletion"),
    }
    for name, value in _members(file):
        if name not in _SECTIONS:
            continue
        places[name] += 1
        if max(places["notebooks"], places["deleted"]) > _MOST_OF_EACH:
            raise CribbageError(
                f"That file is too large: it has over {_MOST_OF_EACH:,} tallies or deletions."
            )
        if type(value) is dict and type(log := value.get("entries")) is list and len(log) > LONGEST_LOG:
            raise CribbageError(_TOO_LARGE)
        try:
            each = readers[name](value)
        except CribbageError as error:
            what = f"{_SECTIONS[name]} {places[name]}"
            raise CribbageError(f"{what} in that file is damaged: {cause_of(error)}.") from None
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
    except TooLargeError:
        raise CribbageError(_TOO_LARGE) from None
    except UnicodeError:
        raise CribbageError("That file is not UTF-8 text. If you edited it, save it as UTF-8.") from None


def _read_game(game: Any, version: int) -> Checked:
    check_fields(game, "game", _GAME_FIELDS, _GAME_FIELDS | {"entries", "follows"})
    entries = game.get("entries", [])
    require(type(entries) is list, "its entries are not a list")
    try:
        entries = upgrade_entries(version, game["settings"], entries)
    except WRONG_SHAPE:
        raise CribbageError("an entry lacks a value, or has one of the wrong kind") from None
    log = list(map(_row, entries))
    opened = restore(game["id"], game["match"], game["started"], game["settings"], log, game.get("follows"))
    return Checked(replace(opened.saved, entries=()), log, opened.summarize())


def _read_tally(tally: Any, version: int) -> Tally:
    with suppress(*WRONG_SHAPE):  # If it is too damaged to upgrade, `read_tally` says what is wrong.
        tally = upgrade_notebook(version, tally)
    read: Tally = read_tally(tally, Bounds(), "notebook")
    return read


def _row(entry: Any) -> Row:
    """An entry as the database would hold it: its event as text, and a single value in each other column."""
    check_fields(entry, "entry", {"number", "event"}, _ENTRY_FIELDS)
    number, *others = entry["number"], entry.get("at", 0.0), entry.get("request_id"), entry.get("phone", "")
    require(not any(isinstance(each, (list, dict)) for each in others), "a value is of the wrong kind")
    try:
        return number, dumps(entry["event"]), *others
    except RecursionError:
        raise CribbageError("an event is nested too deeply") from None
