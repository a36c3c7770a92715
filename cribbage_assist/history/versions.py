"""Two copies of one game, as when it is carried between a server and a phone.

Two copies are the same game unless each has been played on in its own way. Then they are two versions of it.
A new name, a change of muggins, a tap on Rematch and a choice of version are notes: they do not affect the
scoring, so they never make a second version. Every rule here gives the same answer whichever copy is ours, so
that two hosts that exchange downloads end up with the same game.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf, nextafter

from ..game.events import Entry, EntryNumber, Moment, Note, Rematched, Renamed, VersionChosen
from .summary import last_chosen, last_scored

Log = tuple[Entry, ...]


def played(log: Log) -> Log:
    """The log as far as its last scoring entry, without the notes that follow it."""
    notes = len(list(takewhile(lambda entry: isinstance(entry.event, Note), reversed(log))))
    return log[: len(log) - notes]


def shared(ours: Log, theirs: Log) -> Log:
    """The entries from before the two copies parted."""
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))
    return tuple(entry for entry, _ in pairs)


def is_one_game(ours: Log, theirs: Log) -> bool:
    """At most one of the copies has been played on since they parted."""
    return len(shared(ours, theirs)) >= min(len(played(ours)), len(played(theirs)))


def first_of_its_own(log: Log, others: Iterable[Log]) -> Moment | None:
    """The time of the first scoring entry that no other version has.

    A version's id differs from host to host, but this time does not. So it is how a deleted version is named.
    """
    elsewhere = {entry.at for other in others for entry in other}
    return next((e.at for e in log if e.at not in elsewhere and not isinstance(e.event, Note)), None)


def was_dropped(theirs: Log, ours: Log) -> bool:
    """Whether our log says that their version was deleted, and it has not been played or chosen since."""
    own = {entry.at for entry in theirs} - {entry.at for entry in ours}
    drops = [e.at for e in ours if isinstance(e.event, VersionChosen) and e.event.dropping in own]
    return bool(drops) and max(drops) >= max(last_scored(theirs), last_chosen(theirs))


def _latest_moment(entries: Iterable[Entry]) -> float:
    """The time of the last entry, made later than every earlier one's even if a clock has gone back."""
    moment = 0.0
    for entry in entries:
        moment = max(entry.at, nextafter(moment, inf))
    return moment


def with_notes(log: Log, other: Log) -> Log:
    """The log, followed by each note of the other copy that is newer than the log's on the same subject."""
    ours = _notes(log)
    for subject, notes in _notes(other).items():
        own = ours.get(subject)
        if not own or (subject is not Rematched and _rank(notes) > _rank(own)):
            log = (*log, replace(notes[-1], number=EntryNumber(len(log) + 1), at=_latest_moment(notes)))
    return log


def _notes(log: Log) -> dict[object, list[Entry]]:
    """Group a log's notes by subject: each seat's name, muggins, the rematch, and each choice of version."""
    notes: dict[object, list[Entry]] = {}
    for entry in log:
        if isinstance(event := entry.event, Note):
            subject = event if isinstance(event, VersionChosen) else type(event)
            notes.setdefault(event.seat if isinstance(event, Renamed) else subject, []).append(entry)
    return notes


def _rank(notes: Sequence[Entry]) -> tuple[float, str]:
    return _latest_moment(notes), repr(notes[-1].event)
