"""The log in words: a deal's heading, and what each peg was for."""

from ...game import events
from ...game.dealing.known_deal import KnownDeal
from ...game.events import CallKind, PegKind
from ...game.settings import Settings
from ...game.state import Peg
from ..request.wording import face
from ..table.wording import short

_CALLS = {CallKind.MUGGINS: "Muggins", CallKind.TOO_MANY: "Too many", CallKind.CHECK: "Checked"}
_KINDS = {PegKind.PLAY: "The play", PegKind.HEELS: "His heels", PegKind.PLAIN: "Pegged"}


def deal_name(settings: Settings, known: KnownDeal) -> str:
    """As much of "Deal 3 · Ann dealt" as is known."""
    dealt = "" if known.dealer is None else f"{short(settings, known.dealer)} dealt"
    return " · ".join(filter(None, [f"Deal {known.number}" if known.number else "", dealt]))


def why_void(peg: Peg) -> str:
    return "pegged on another phone too" if peg.repeats else "after the win"


def what_scored(peg: Peg) -> str:
    match peg.amended.entry.event:
        case events.CardLaid(card=card, why=why):
            return f"{face(card)} {why}"
        case events.GoSaid():
            return "Go"
        case events.Recorded():
            return "Final score"
        case events.Settled(call_kind=call_kind):
            return _CALLS[call_kind]
        case _:
            more = "More of the hand" if peg.is_more else ""
            return more or _KINDS.get(peg.event.kind, peg.event.kind.capitalize())
