"""Storing a downloaded game without losing or repeating anything.

A stored game never changes its id, since phones have its link. So two versions of a game can have different
ids on different hosts, and are known by their match and the moment at which they began.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..game.state import is_recorded_result
from ..history.summary import Summary, last_scored
from ..history.versions import is_one_game, played, shared, was_dropped, with_notes
from ..ids import new_id
from . import rows
from .rows import DamagedGameError
from .saved import MOST_ENTRIES, Row, Saved, read_entries

# This bounds the work for one loaded game. A game has at most one version for each host that played on.
_MOST_VERSIONS = 16


class Checked(NamedTuple):
    """A downloaded game that has been found sound, in the form in which it is stored."""

    head: Saved
    """The game without its log, which is in `entries`."""
    entries: Sequence[Row]
    summary: Summary


def merge(db: sqlite3.Connection, game: Checked) -> tuple[int, bool]:
    """Join the game to a stored copy, or else store it as a new game or version.

    Returns the stored game's key, and whether anything was written.
    """
    if not (stored := _versions(db, game.head)):
        return rows.put(db, game.head, game.summary, game.entries), True
    theirs = replace(game.head, entries=read_entries(game.head.settings, game.entries))
    copies, others, changes = {key: ours for key, ours in stored.items() if _is_copy(ours, theirs)}, [], []
    for key, ours in copies.items():
        if was_dropped(theirs.entries, ours.entries):
            return key, False
    for key, ours in copies.items():
        if not _can_join(ours, theirs):
            others.append(ours)
        elif (both := _joined(ours, theirs)) == ours:
            return key, False
        else:
            changes.append(both)
    # A copy that was made before two versions parted could join either of them. Its notes, such as a new
    # name, are added only to the first that it can join.
    if changes:
        return rows.put(db, changes[0], changes[0].open().summarize()), True
    # A second version of a sound game needs a new id. A damaged game with this id is overwritten instead,
    # since loading a download is how a damaged game is mended.
    game_id = new_id() if any(ours.id == theirs.id for ours in others) else theirs.id
    first = next((ours for ours in others if ours.started == theirs.started), theirs)
    saved = replace(theirs, id=game_id, match=first.match)
    key = rows.put(db, saved, replace(game.summary, id=game_id, match=first.match))
    if first is not theirs:  # Each browser that has the game gets this version too, so their records agree.
        members = "SELECT browser, ?, opened, is_sure, is_own FROM members WHERE game = ?"
        db.execute(f"INSERT OR IGNORE INTO members {members}", (key, rows.find(db, first.id)))
    return key, True


def _versions(db: sqlite3.Connection, theirs: Saved) -> dict[int, Saved]:
    """The stored games that may be copies of this one: they have its id, or began at the same moment."""
    query = """SELECT key FROM games
        WHERE id = :id OR started IN (:started, (SELECT started FROM games WHERE id = :id))
        ORDER BY id = :id DESC, match_id = :match DESC, key LIMIT :most"""
    values = {"id": theirs.id, "started": theirs.started, "match": theirs.match, "most": _MOST_VERSIONS}
    found = {}
    for (key,) in db.execute(query, values).fetchall():
        with suppress(DamagedGameError):
            found[key] = rows.fetch(db, key).open().saved
    return found


def _is_copy(ours: Saved, theirs: Saved) -> bool:
    return ours.id == theirs.id or ours.match == theirs.match or bool(shared(ours.entries, theirs.entries))


def _can_join(ours: Saved, theirs: Saved) -> bool:
    """Whether two copies are one game. While either is unplayed, only the number of seats must agree.

    That is because a rematch can be begun on two hosts, with different settings on each.
    """
    if is_recorded_result(ours.entries) and is_recorded_result(theirs.entries):
        return True
    if played(ours.entries) and played(theirs.entries):
        return ours.settings == theirs.settings and is_one_game(ours.entries, theirs.entries)
    return ours.settings.seats == theirs.settings.seats


def _joined(ours: Saved, theirs: Saved) -> Saved:
    """Join two copies, with the notes of both. Take the one that was played further, or else begun first.

    A recorded result is replaced whole when it is corrected, so of two such copies the later is taken.
    """
    first, other = sorted((ours, theirs), key=lambda saved: (-len(played(saved.entries)), saved.started))
    takes_notes = len(first.entries) < MOST_ENTRIES
    if is_recorded_result(ours.entries) and is_recorded_result(theirs.entries):
        first, other = sorted((ours, theirs), key=lambda saved: -last_scored(saved.entries))
        takes_notes = takes_notes and first.settings.names == other.settings.names
    entries = with_notes(first.entries, other.entries) if takes_notes else first.entries
    match = ours.match if played(ours.entries) else first.match
    return replace(ours, match=match, started=first.started, settings=first.settings, entries=entries)
