"""The game in words: short names, and what Undo will take back."""

from functools import lru_cache
from typing import assert_never

from ...game import events
from ...game.deal import HEELS_POINTS, Turn
from ...game.dealing.known_deal import Heels
from ...game.events import PegKind
from ...game.mending.undo import Undo
from ...game.replay import after
from ...game.settings import Seat, Settings, Side, name_key
from ...game.state import Debts, Game
from ..request.wording import face, plural

_SHORT_NAME = 12
# Names that share this many first letters would look the same once they were cut short.
_ALIKE = 8


@lru_cache(maxsize=1024)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """A table's names, cut down to leave room for the words beside them, and still all different."""
    cut = [_shorten(name, names[:seat] + names[seat + 1 :]) for seat, name in enumerate(names)]
    keys = list(map(name_key, cut))
    return tuple(name if keys.count(keys[at]) == 1 else f"{name} {at + 1}" for at, name in enumerate(cut))


def _shorten(name: str, others: tuple[str, ...]) -> str:
    """A name that begins like another loses its middle, and keeps the place where the two differ."""
    if len(name) <= _SHORT_NAME:
        return name
    shared = max(
        at for at in range(len(name) + 1) for other in others if name[:at].lower() == other[:at].lower()
    )
    if not _ALIKE <= shared < len(name):
        return _clip(name)
    word = name.rfind(" ", 0, shared + 1) + 1
    if word and shared - word < 7:
        return _clip(f"{name[0]}. {name[word:]}")
    return f"{name[:4].rstrip()}…{name[shared - 3 : shared + 4].strip()}"


def _clip(name: str) -> str:
    return name if len(name) <= _SHORT_NAME else name[: _SHORT_NAME - 1].rstrip() + "…"


def short(settings: Settings, seat: int) -> str:
    return short_names(settings.names)[seat]


def short_side(settings: Settings, side: Side) -> str:
    return " & ".join(short(settings, seat) for seat in settings.seats_of(side))


def does(settings: Settings, side: Side, verb: str) -> str:
    """The side's name and a regular verb that agrees with it: "Ann needs", "Ann & Cy need"."""
    return f"{short_side(settings, side)} {verb}{'' if settings.teams else 's'}"


def turn_name(settings: Settings, turn: Turn) -> str:
    return f"{short(settings, turn.seat)}’s {turn.kind}"


def order_warning(game: Game, first: Seat) -> str:
    return f"{short(game.settings, first)} counts first and needs {game.needs(game.settings.side_of(first))}"


def ask_heels(owed: Heels) -> str:
    return f"A jack is two for his heels.{' Who dealt?' if len(owed.sides) > 1 else ''}"


def heels_for(settings: Settings, side: Side, verb: str) -> str:
    return f"{verb} {HEELS_POINTS} for {short_side(settings, side)}"


def owing(settings: Settings, debts: Debts) -> list[str]:
    lines = [
        f"{does(settings, debtor, 'owe')} {short_side(settings, creditor)} {pennies(owed)}."
        for (debtor, creditor), owed in debts.items()
    ]
    return lines if settings.pennies else []


def pennies(number: int) -> str:
    return plural(number, "penny", "pennies")


def undo_label(game: Game) -> str:
    """The latest entry, named, to follow "Undo"."""
    names, event = short_names(game.settings.names), game.latest.event if game.latest else None
    if event is None or isinstance(event, events.Lasting):
        return ""
    match event:
        case events.Pegged() if game.is_latest_a_show:
            has_one_count = game.pegs[-2].event.kind is PegKind.HEELS
            return f"the {event.kind} and his heels" if has_one_count else "all the hands"
        case events.Pegged():
            return f"{short_side(game.settings, event.side)} +{event.points}"
        case events.StarterCut():
            return f"starter {face(event.card)}"
        case events.DealerChosen():
            return f"{names[event.seat]} as dealer"
        case events.DealBegun():
            return "the new deal"
        case events.CardLaid():
            return f"the {face(event.card)}"
        case events.GoSaid():
            return f"go by {names[event.seat]}"
        case events.Settled():
            return "the verdict"
        case events.Corrected() | events.Removed():
            # Undoing a change to points is named by the points that it puts back.
            pegs = (peg.event for peg in after(game, Undo().decide(game)).pegs if peg.number == event.entry)
            put_back = (f"and put back {short_side(game.settings, was.side)} +{was.points}" for was in pegs)
            return next(put_back, "the last change")
        case events.HeelsKeyed():
            return "“Pegged already”"
        case events.RaceDecided():
            return "who went out first"
        case events.CountPlaced():
            return "the last answer"
        case events.Called():
            return ""
        case _:
            assert_never(event)
