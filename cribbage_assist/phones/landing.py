"""The one rule for a tap that arrives late, or from a phone that had not heard the latest.

A tap means what its phone was showing, so its command is decided on the game as that phone knew it. The tap
is then placed among the other phones' taps by the time at which it was made. That place is stored in each of
its events as `before`, and `replay` puts the events in that order. A count or a New deal also stores what its
phone had `seen`, by which `game/which_deal.py` keeps it in its own deal.
"""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, assert_never

from ..errors import OutOfTurnError
from ..game import events
from ..game.command import Command
from ..game.corrections import belongs_before, in_order
from ..game.dealing.knowledge import is_due
from ..game.events import Entry, Event, Pegged, PegKind, TableEvent
from ..game.mending.race import racers
from ..game.replay import after, replay
from ..game.state import Game

# In `_subjects`, this false entry number stands for the whole play, since each turn depends on all before it.
_THE_PLAY = 0


class Tap(NamedTuple):
    phone: str
    at: float
    seen: int | None
    """The game's version on that phone. With None, it has seen every entry that is older than the tap."""
    deal: int | None = None
    """A page that stays open, such as the whole show's, names the deal that it was drawn for."""
    is_late: bool = False
    """It waited on its phone before it was sent."""

    def missed(self, entry: Entry) -> bool:
        is_news = entry.at > self.at if self.seen is None else entry.number > self.seen
        return is_news and entry.phone != self.phone


def land(game: Game, tap: Tap, command: Command) -> list[Event]:
    """The events to append for this tap. If it is late and takes a win away, a `WinTakenBack` leads them."""
    missed = [entry for entry in game.log if tap.missed(entry)]
    said = _decide_among_missed(game, tap, command, missed) if missed else _decide(game, tap, command)
    if game.winner is not None and (missed or tap.is_late):
        then = after(game, said)
        if then.winner != game.winner and not racers(then):
            return [events.WinTakenBack(game.winner), *said]
    return said


def _decide_among_missed(game: Game, tap: Tap, command: Command, missed: list[Entry]) -> list[Event]:
    """The events for a tap whose phone had missed some entries, each marked with its place among those."""
    # A missed entry is blanked and not left out, because this phone's earlier taps may name it as `before`.
    known = (Entry(e.number, events.Blank(belongs_before(e))) if tap.missed(e) else e for e in game.log)
    said = _decide(replay(game.settings, known), tap, command, has_missed=True)

    # Network delays blur the times, so a tap never goes ahead of one that its phone had made or seen.
    in_deals = [entry for entry in in_order(game.log, game.standing) if isinstance(entry.event, TableEvent)]
    news = list(takewhile(tap.missed, reversed(in_deals)))
    later = list(takewhile(lambda entry: entry.at > tap.at, news))
    if later:
        said = [replace(e, before=later[-1].number) if isinstance(e, TableEvent) else e for e in said]
    _check_no_clash(game, said, missed, ahead=news[len(later) :])
    return _with_heels_once(game, said)


def _decide(game: Game, tap: Tap, command: Command, *, has_missed: bool = False) -> list[Event]:
    """Decide the command, and mark a count, New deal or dealer with the version that the phone had `seen`.

    A number key is marked only if its phone had missed something. If that was a call of muggins, the key may
    be more of the called claim, which game/muggins/late_points.py looks for.
    """
    if tap.deal not in (None, game.deal.number):
        raise OutOfTurnError("The game had moved on before that arrived.")
    said = command.decide(game)
    for at, event in enumerate(said if tap.seen is not None and tap.seen <= game.version else ()):
        if isinstance(event, events.DealBegun) or (isinstance(event, Pegged) and event.kind.is_count):
            said[at] = replace(event, seen=tap.seen, was_due=is_due(after(game, said[:at]), event))
        elif isinstance(event, events.DealerChosen) or (isinstance(event, Pegged) and has_missed):
            said[at] = replace(event, seen=tap.seen)
    return said


def _check_no_clash(game: Game, said: list[Event], missed: list[Entry], ahead: list[Entry]) -> None:
    """Refuse a tap if another phone changed the same entry, or the play, first. Mere pegs never clash."""
    theirs = {subject for entry in missed for subject in _subjects(game, entry.event)}
    if any(isinstance(entry.event, TableEvent) and _ends_the_play(entry.event) for entry in ahead):
        theirs.add(_THE_PLAY)
    if any(theirs & _subjects(game, event) for event in said):
        raise OutOfTurnError("Another phone had changed that before this arrived.")


def _subjects(game: Game, event: Event) -> set[int]:
    """The entries that an event depends on."""
    match event:
        case events.CardLaid() | events.GoSaid():
            return {_THE_PLAY}
        case events.Called() | events.Settled():
            named = {event.claim, *event.parts}
        case events.Undone() | events.Removed():
            named = {event.entry, *event.along_with}
        case (
            events.Corrected(entry)
            | events.RaceDecided(entry)
            | events.Accepted(entry)
            | events.CountPlaced(entry)
        ):
            named = {entry}
        case _:
            return set()
    # A call on a score that was never pegged names a claim that is not in the log yet.
    logged = (game.log[number - 1].event for number in named if number <= game.version)
    is_card = any(isinstance(each, (events.CardLaid, events.GoSaid)) for each in logged)
    return {*named, _THE_PLAY} if is_card else {*named}


def _ends_the_play(event: TableEvent) -> bool:
    """Whether a card that was tapped after this event, and without knowing of it, is out of date."""
    match event:
        case Pegged():
            return event.kind.is_count
        case events.DealBegun() | events.DealerChosen():
            return True
        case events.StarterCut() | events.HeelsKeyed() | events.CardLaid() | events.GoSaid():
            return False
        case _:
            assert_never(event)


def _with_heels_once(game: Game, said: list[Event]) -> list[Event]:
    """Drop his heels if the deal has had it already, since every phone offers it when a jack is cut."""
    if not any(isinstance(event, Pegged) and event.kind is PegKind.HEELS for event in said):
        return said
    heels = [peg for peg in after(game, said).pegs if peg.amended.is_peg(PegKind.HEELS)]
    paid = {peg.deal for peg in heels if peg.number <= game.version}
    repeats = [peg.event for peg in heels if peg.number > game.version and peg.deal in paid]
    return [event for event in said if event not in repeats]
