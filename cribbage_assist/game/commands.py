"""Everything that a player can ask of a game.

A command is a frozen value, which a route builds from its form before any transaction opens. Its `decide`
is given the game, and returns the events to append or raises CribbageError.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from ..cards import AnyCard
from ..errors import OutOfTurnError
from ..ids import stamp_of
from . import agree, amend, crossed, decide, disputes, doubled, heels
from .disputes import CallMade
from .events import Event, Evidence, Pegged, PegKind
from .settings import Muggins, Seat, Side
from .state import Game


class Command(Protocol):
    def decide(self, game: Game) -> list[Event]: ...


@dataclass(frozen=True)
class PegPoints:
    said: Pegged

    def decide(self, game: Game) -> list[Event]:
        return decide.peg(game, self.said)


@dataclass(frozen=True)
class PegCards:
    said: Pegged
    cards: Evidence
    claim: int | None
    answer: heels.Answer | None
    was_told: bool = False

    def decide(self, game: Game) -> list[Event]:
        return decide.peg_cards(game, self.said, self.cards, self.claim, self.answer, was_told=self.was_told)


@dataclass(frozen=True)
class BeginDeal:
    dealer: Seat | None

    def decide(self, game: Game) -> list[Event]:
        return decide.begin_deal(game, self.dealer)


@dataclass(frozen=True)
class NameDealer:
    dealer: Seat

    def decide(self, game: Game) -> list[Event]:
        return decide.name_dealer(game, self.dealer)


@dataclass(frozen=True)
class CutStarter:
    starter: AnyCard

    def decide(self, game: Game) -> list[Event]:
        return heels.cut(game, self.starter)


@dataclass(frozen=True)
class PegHeels:
    starter: AnyCard
    answer: heels.Answer

    def decide(self, game: Game) -> list[Event]:
        return decide.peg_heels(game, self.starter, self.answer)


@dataclass(frozen=True)
class LayCard:
    card: AnyCard

    def decide(self, game: Game) -> list[Event]:
        return decide.lay_card(game, self.card)


@dataclass(frozen=True)
class SayGo:
    seat: int | None

    def decide(self, game: Game) -> list[Event]:
        return decide.say_go(game, self.seat)


@dataclass(frozen=True)
class Undo:
    """Undo the entry that the player saw, named by its number and stamp or by the request that made it."""

    entry: int | None
    stamp: str
    request_id: str

    def decide(self, game: Game) -> list[Event]:
        if self.request_id:
            return amend.undo_request(game, self.request_id)
        if game.latest and self.stamp not in ("", stamp_of(game.latest.number, game.latest.at)):
            raise OutOfTurnError(amend.STALE_UNDO)
        return amend.undo(game, self.entry)


@dataclass(frozen=True)
class Correct:
    entry: int
    revision: int
    side: Side
    points: int
    kind: PegKind | None

    def decide(self, game: Game) -> list[Event]:
        return amend.correct(game, self.entry, self.revision, self.side, self.points, self.kind)


@dataclass(frozen=True)
class Remove:
    entry: int
    revision: int

    def decide(self, game: Game) -> list[Event]:
        return amend.remove(game, self.entry, self.revision)


@dataclass(frozen=True)
class RemoveTwins:
    """Take back one of each peg that two phones both made."""

    def decide(self, game: Game) -> list[Event]:
        return [
            event for twin in doubled.twins(game) for event in amend.remove(game, twin.number, twin.number)
        ]


@dataclass(frozen=True)
class SayWhoWentOut:
    first: Side

    def decide(self, game: Game) -> list[Event]:
        return crossed.decide_race(game, self.first)


@dataclass(frozen=True)
class PlaceCount:
    entry: int
    points: int | None

    def decide(self, game: Game) -> list[Event]:
        return doubled.answer_for_count(game, self.entry, self.points)


@dataclass(frozen=True)
class CallClaim:
    entries: Sequence[int]
    call: CallMade

    def decide(self, game: Game) -> list[Event]:
        return [disputes.call_claim(game, self.entries, self.call)]


@dataclass(frozen=True)
class CallUnpegged:
    side: Side
    kind: PegKind
    call: CallMade

    def decide(self, game: Game) -> list[Event]:
        return disputes.call_missed(game, self.side, self.kind, self.call)


@dataclass(frozen=True)
class WithdrawCall:
    entry: int

    def decide(self, game: Game) -> list[Event]:
        return disputes.withdraw(game, self.entry)


@dataclass(frozen=True)
class AcceptClaim:
    entry: int

    def decide(self, game: Game) -> list[Event]:
        return disputes.accept(game, self.entry)


@dataclass(frozen=True)
class Settle:
    """Settle a call by the `agreed` missed points, or else by `cards`, or else by the claim's own cards."""

    entries: Sequence[int]
    call: CallMade
    open_call: int | None
    """The entry of the call that the player was shown."""
    agreed: int | None
    cards: Evidence | None
    is_kind_said: bool
    """If it was not said whether the cards are a hand or the crib, they are whichever the claim was."""

    def decide(self, game: Game) -> list[Event]:
        if self.open_call is not None and disputes.is_settled(game, self.open_call):
            return []  # Another phone was quicker, and this one is shown the same verdict.
        if self.agreed is not None:
            return disputes.concede(game, self.entries, self.call, self.agreed)
        cards, claimed = self.cards, disputes.taps_of(game, self.entries)[-1].event.kind
        if cards and cards.kind.is_count and claimed.is_count and not self.is_kind_said:
            cards = replace(cards, kind=claimed)
        return disputes.reveal(game, self.entries, self.call, cards)


@dataclass(frozen=True)
class SwitchMugginsOn:
    """If another phone has switched it on meanwhile, the rules that it chose stand."""

    def decide(self, game: Game) -> list[Event]:
        return [] if game.settings.plays_muggins else agree.choose_muggins(game, Muggins.HOME)


@dataclass(frozen=True)
class ChangeAgreements:
    """Change names or muggins. Only the changes are held, so that another phone's are not overwritten."""

    names: Mapping[Seat, str]
    muggins: Muggins | None

    def decide(self, game: Game) -> list[Event]:
        renamed = agree.rename(game, self.names)
        return renamed + agree.choose_muggins(game, self.muggins) if self.muggins else renamed
