"""What logs from earlier releases hold that no migration can rewrite. `upgrade.py` has the migrations.

A migration may not change an entry because of a later one, and it cannot know more than the log says. So
these three things stay in old logs, and are put into today's terms here as a log is read.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..game import events


@dataclass(frozen=True, slots=True)
class Retired(events.Blank):
    """What a migration leaves in place of an event that no longer exists."""


@dataclass(frozen=True, slots=True)
class Corrected(events.Corrected):
    """In release 2, a correction that made a peg into a hand could also put it in the previous deal."""

    late: bool = False

    def applied_to(self, peg: events.Pegged) -> events.Pegged:
        return replace(events.Corrected.applied_to(self, peg), in_previous_deal=True)


# These are read in place of the events that they extend. An event's class name is its stored type.
OLD_EVENTS = {events.Blank: Retired, events.Corrected: Corrected}


def current(event: events.Event) -> events.Event:
    """An event that was just read, as today's class unless it needs the old one."""
    if isinstance(event, Corrected) and not event.late:
        return events.Corrected(event.entry, event.side, event.points, event.kind)
    return event


def mark_among(marks: Iterable[str], phone: str) -> str:
    """A phone's mark in a game whose entries have these marks.

    Up to release 3 a mark was the first six characters of today's. A phone keeps that mark in any game that
    has it, so that its taps from before and after the upgrade are not taken for two phones'.
    """
    return phone[:6] if phone[:6] in marks else phone
