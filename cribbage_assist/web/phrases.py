"""The game in words: verdicts, log lines and what Undo will take back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from ..cards import DECK, Card
from ..game import events, guide
from ..game.events import Call, PegKind
from ..game.match import Match
from ..game.state import Game, Line
from ..scoring.muggins import Settlement, hand_claim

_SHORT_NAME = 9
# What two lines above the strip hold on the smallest phone.
_LONGEST_NOTE = 80
_KINDS = {PegKind.PLAY: "The play", PegKind.HEELS: "His heels", PegKind.UNKNOWN: "Pegged"}
CALLS = {Call.MUGGINS: "Muggins", Call.TOO_MANY: "Too many", Call.CHECK: "Just check"}


def face(card: Card) -> str:
    # The selector asks for the text form of the suit, which phones would otherwise draw as an emoji.
    return f"{card.rank.symbol}{card.suit.symbol}\ufe0e"


def plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def short(name: str) -> str:
    """A name cut down to leave room, on a button, for the words that follow it."""
    return name if len(name) <= _SHORT_NAME else name[: _SHORT_NAME - 1].rstrip() + "…"


def endgame_note(game: Game) -> str | None:
    """The guide's note, with the names cut down if they would push its end out of sight."""
    note = guide.endgame_note(game)
    if note is None or len(note) <= _LONGEST_NOTE:
        return note
    settings = replace(game.settings, names=tuple(map(short, game.settings.names)))
    return guide.endgame_note(replace(game, settings=settings))


def verdict(
    sides: tuple[str, str], call: Call, kind: PegKind, claimed: int, actual: int, ruling: Settlement,
    *, teams: bool = False,
) -> str:  # fmt: skip
    """Who was right and who pegs what. `sides` are the counter and the caller."""
    counter, caller = sides
    was, takes, pegs, goes = ("were", "take", "peg", "go") if teams else ("was", "takes", "pegs", "goes")
    thing = "The card scores" if kind is PegKind.PLAY else f"The {kind} is"
    stood = hand_claim(claimed)
    if stood == actual:
        extra = ruling.counter - actual
        outcome = f"{counter} {was} right" + (
            f", and {takes} {extra} more for the false call." if extra else "."
        )
    elif call is Call.CHECK:
        outcome = f"{counter} {pegs} {actual} instead, with no penalty."
    elif stood > actual:
        outcome = f"{counter} {goes} back to {actual}."
        outcome += f" {caller} {takes} the extra {ruling.caller}." if ruling.caller else ""
    elif call is Call.TOO_MANY:
        outcome = "That was not too many, so nothing changes."
    else:
        capped = f" of the {actual - stood} missed" if ruling.caller < actual - stood else ""
        outcome = f"{caller} {takes} {ruling.caller}{capped}."
    return f"{counter} claimed {claimed}. {thing} {actual}. {outcome}"


def game_verdict(game: Game, line: Line) -> str:
    settled, settings = line.verdict, game.settings
    assert settled is not None
    sides = settings.side_name(line.side), settings.side_name(settled.caller)
    ruling = Settlement(settled.counter_points, settled.caller_points)
    said = verdict(
        sides, settled.call, line.kind, settled.claimed, settled.actual, ruling, teams=settings.teams
    )
    if settled.pennies:
        said += f" {settings.side_does(line.side, 'owe')} {plural(settled.pennies, 'penny', 'pennies')}."
    return said


def open_call(game: Game) -> str:
    call = game.call
    assert call is not None
    line = game.line(call.claim)
    counter, caller = map(game.settings.side_name, (line.side, call.caller))
    claim = f"{counter} pegged {'nothing' if call.missed else line.points}"
    if call.call is Call.CHECK:
        return f"{claim}. Just checking."
    return (
        f"{claim}. {caller} called {CALLS[call.call].lower()}{f' for {call.called}' if call.called else ''}."
    )


def rematch_label(game: Game, match: Match | None) -> str:
    if game.has_rematch:
        return "Go to the rematch"
    return "New match" if match and match.winner is not None else "Rematch"


def starters(best: Sequence[Card], dealt: Sequence[Card]) -> str:
    """The cards, with a whole rank named once: "any 5, J♦"."""
    others = {card.rank for card in DECK if card not in best and card not in dealt}
    return ", ".join(dict.fromkeys(face(c) if c.rank in others else f"any {c.rank.symbol}" for c in best))


def what_scored(line: Line) -> str:
    event = line.entry.event
    if isinstance(event, events.CardLaid):
        return f"{face(event.card)} {event.why}"
    if isinstance(event, events.GoSaid):
        return "Go"
    if isinstance(event, events.Settled):
        return CALLS[event.call]
    return _KINDS.get(line.kind, line.kind.capitalize())


def undo_label(game: Game) -> str:
    """The latest entry, named, to follow "Undo"."""
    if game.latest is None:
        return ""
    names, event = game.settings.names, game.latest.event
    match event:
        case events.Pegged():
            return f"{short(game.settings.side_name(event.side))} +{event.points}"
        case events.StarterCut():
            return f"starter {face(event.card)}"
        case events.DealerChosen():
            return f"crib to {names[event.seat]}"
        case events.ShowBegun():
            return "Count hands"
        case events.DealPassed():
            return "next deal"
        case events.CardLaid():
            return face(event.card)
        case events.GoSaid():
            return f"go by {names[event.seat]}"
        case events.Settled():
            return "the verdict"
        case events.Corrected() | events.Removed():
            return "the correction"
        case events.Called() | events.Accepted() | events.Undone() | events.Rematched():
            return ""
        case _:
            assert_never(event)


def last_in_play(game: Game) -> str:
    """What the latest card or go did, if that is the latest thing to have happened."""
    event = game.latest.event if game.latest else None
    names = list(map(short, game.settings.names))
    if isinstance(event, events.CardLaid):
        return f"{names[event.seat]} laid {face(event.card)}" + (f": {event.why}" if event.why else "")
    if isinstance(event, events.GoSaid):
        point = f": {event.points} to {short(game.settings.side_name(event.side))}" if event.points else ""
        return f"{names[event.seat]} said go{point}"
    return ""
