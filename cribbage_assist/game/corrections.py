"""What stands in a log once its undos, corrections and verdicts have been applied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from . import events
from .events import Entry, EntryNumber, Pegged, PegKind, Settled, TableEvent
from .settings import Settings


class Amended(NamedTuple):
    """An entry with its corrections applied. A card or go that scores also gives a `Pegged`."""

    entry: Entry
    event: TableEvent
    revision: EntryNumber
    """The last entry that changed this one. A correction quotes it, so that a stale one is refused."""
    verdict: Settled | None = None
    is_accepted: bool = False
    is_placed: bool = False
    """The table has confirmed this count where it stands: in this deal, and as a repeat if it is one."""
    differs_from: tuple[EntryNumber | None, ...] = ()
    """The counts that the table has said this one does not repeat."""

    @property
    def is_award(self) -> bool:
        """Whether these are the points that a verdict gave to the caller, and not a count of their own."""
        return isinstance(self.entry.event, Settled)

    @property
    def is_tapped(self) -> bool:
        """A player pegged these points. They did not come from a card that was laid, or from a dispute."""
        return isinstance(self.entry.event, Pegged)

    def is_peg(self, *kinds: PegKind) -> bool:
        return isinstance(self.event, Pegged) and self.event.kind in kinds and not self.is_award


def standing(log: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries still in force. Later ones cancel earlier ones, so the log is read backwards."""
    cancelled: set[EntryNumber] = set()
    kept = []
    for entry in reversed(log):
        if entry.number in cancelled:
            continue
        if isinstance(entry.event, (events.Undone, events.Removed)):
            cancelled |= {entry.event.entry, *entry.event.along_with}
        if not isinstance(entry.event, (events.Undone, events.Blank)):
            kept.append(entry)
    return tuple(reversed(kept))


def in_order(log: Sequence[Entry], in_force: Sequence[Entry]) -> list[Entry]:
    """The log's standing entries, in the order that they happened at the table."""
    kept = {entry.number for entry in in_force}
    order: list[EntryNumber] = []
    for entry in log:
        before, event = belongs_before(entry), entry.event
        order.insert(order.index(before) if before and before < entry.number else len(order), entry.number)
        if isinstance(event, events.RaceDecided) and not event.was_first and entry.number in kept:
            order.append(order.pop(order.index(event.entry)))
    return [log[number - 1] for number in order if number in kept]


def amended_entries(settings: Settings, entries: Sequence[Entry]) -> Iterator[Amended]:
    """Apply the corrections and verdicts among these entries, which must be in force and in order."""
    changes: dict[EntryNumber, list[Entry]] = {}
    absorbed = set[EntryNumber]()
    for entry in entries:
        match entry.event:
            case (
                events.Corrected(entry=changed) | events.Accepted(claim=changed) | events.CountPlaced(changed)
            ):
                changes.setdefault(changed, []).append(entry)
            case Settled(claim=claim, parts=parts):
                changes.setdefault(claim, []).append(entry)
                absorbed.update(parts)  # The verdict scores the whole claim on one tap, so the others go.

    for entry in entries:
        event = entry.event
        if isinstance(event, Pegged):
            yield from () if entry.number in absorbed else _amended(entry, event, changes)
        elif isinstance(event, TableEvent):
            yield Amended(entry, event, entry.number)
        elif isinstance(event, events.Recorded):
            yield from _amended(entry, Pegged(event.side, event.score, PegKind.PLAIN), changes)
        if isinstance(event, (events.CardLaid, events.GoSaid)) and event.points:
            side = event.side if isinstance(event, events.GoSaid) else settings.side_of(event.seat)
            yield from _amended(entry, Pegged(side, event.points, PegKind.PLAY), changes)


def belongs_before(entry: Entry) -> EntryNumber | None:
    return entry.event.before if isinstance(entry.event, TableEvent | events.Blank) else None


def _amended(entry: Entry, peg: Pegged, changes: dict[EntryNumber, list[Entry]]) -> Iterator[Amended]:
    """Yield the points as corrected, and then the caller's award if a verdict was given on them."""
    amended, verdict_entry = Amended(entry, peg, entry.number), None
    for change in changes.get(entry.number, ()):
        match change.event:
            case events.Corrected() as correction:
                peg = correction.applied_to(peg)
                amended = amended._replace(event=peg, revision=change.number)
            case Settled(evidence=cards, counter_points=points) as verdict:
                peg, verdict_entry = replace(peg.with_cards(cards) if cards else peg, points=points), change
                amended = amended._replace(event=peg, revision=change.number, verdict=verdict)
            case events.Accepted():
                amended = amended._replace(is_accepted=True)
            case events.CountPlaced(is_separate=True, other=other):
                peg = replace(peg, was_due=False)
                amended = amended._replace(event=peg, differs_from=(*amended.differs_from, other))
            case events.CountPlaced():
                amended = amended._replace(is_placed=True)
    yield amended
    if verdict_entry and amended.verdict:
        yield from _amended(
            verdict_entry, Pegged(amended.verdict.caller, amended.verdict.caller_points, peg.kind), changes
        )
