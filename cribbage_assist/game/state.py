"""A game as it stands: the values that `replay` makes from the log."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import OutOfTurnError
from .corrections import Amended
from .deal import Deal, Turn
from .events import (
    Called,
    Entry,
    EntryNumber,
    Evidence,
    Lasting,
    Pegged,
    PegKind,
    Recorded,
    Rematched,
    Settled,
)
from .settings import SKUNK_LINES, Seat, Settings, Side

# Pennies, by who owes them and to whom.
Debts = Counter[tuple[Side, Side]]


class Peg(NamedTuple):
    """Points as they now stand, after any corrections, with the side's score before and after them."""

    amended: Amended
    event: Pegged
    deal: int
    seat: Seat | None
    """For a hand or crib, the seat whose turn in the show it took."""
    score_before: int
    score_after: int
    is_void: bool = False
    """These points came after the win, or are a repeat, so they stay in the log but do not count."""
    repeats: EntryNumber | None = None
    """The entry in which another phone had pegged the same count."""
    is_more: bool = False
    """These points add to the hand that the side has just pegged, and are not a separate count."""

    @property
    def number(self) -> EntryNumber:
        return self.amended.entry.number

    @property
    def holes(self) -> int:
        """How far the peg moved, which at the end of the board is less than its points."""
        return self.score_after - self.score_before

    @property
    def evidence(self) -> Evidence | None:
        if self.amended.verdict and self.amended.verdict.evidence:
            return self.amended.verdict.evidence
        return self.event.evidence


class Outcome(NamedTuple):
    winner: Side
    skunks: tuple[int, ...]
    """For each side: 0, 1 if it is skunked, or 2 if double skunked."""


def outcome_of(settings: Settings, scores: tuple[int, ...]) -> Outcome | None:
    return _outcome(settings.target, scores) if settings.target in scores else None


@lru_cache(maxsize=1024)  # Records asks this of thousands of games, which end on few different scores.
def _outcome(target: int, scores: tuple[int, ...]) -> Outcome:
    skunks = tuple(sum(score <= skunk for skunk in SKUNK_LINES[target]) for score in scores)
    return Outcome(Side(scores.index(target)), skunks)


def net_debts(debts: Debts) -> Debts:
    return debts - Counter({(creditor, debtor): owed for (debtor, creditor), owed in debts.items()})


def is_recorded_result(log: Sequence[Entry]) -> bool:
    return bool(log) and isinstance(log[0].event, Recorded)


class Game(NamedTuple):
    settings: Settings
    log: tuple[Entry, ...]
    standing: tuple[Entry, ...]
    """The entries that have not been undone or removed."""
    scores: tuple[int, ...]
    deals: Sequence[Deal]
    """The first deal, and every later one in which something has been said."""
    pegs: Sequence[Peg] = ()
    timeline: Sequence[tuple[int, Amended | Peg]] = ()
    """Every amended entry up to the win, in order, with its deal's number. Points are given as a `Peg`."""
    winner: Side | None = None

    @property
    def version(self) -> int:
        return len(self.log)

    @property
    def deal(self) -> Deal:
        """The deal in hand. A crib passes the deal, unless the game ended there."""
        last = self.deals[-1]
        return last.passed() if last.has_crib and self.winner is None else last

    def deal_of(self, peg: Pegged) -> Deal:
        """The deal that these points belong to, which is usually the deal in hand.

        A count that the previous deal lacks goes to that deal if it is marked `in_previous_deal`, or if
        it is a hand that is pegged straight after that deal's crib.
        """
        deal = self.deal
        if peg.kind.is_count and deal.number > 1:
            before = self.deals[deal.number - 2]
            follows_crib = peg.kind is PegKind.HAND and before is self.deals[-1]
            if (
                (peg.in_previous_deal or follows_crib)
                and not before.has_other_starter(peg.starter)
                and before.turn_of(peg.side, peg.kind, peg.seat)
            ):
                return before
        return deal

    def turn_of(self, count: Pegged) -> Turn | None:
        """The turn in its deal's show that this hand or crib would take, if its side has one left."""
        return self.deal_of(count).turn_of(count.side, count.kind, count.seat)

    @property
    def taken(self) -> list[Peg]:
        """The pegs that count: all but repeats and those after the win."""
        return [peg for peg in self.pegs if not peg.is_void]

    @property
    def winning_claim(self) -> Peg | None:
        """The peg that ended the game, by itself or through a dispute over it."""
        return None if self.winner is None else [peg for peg in self.taken if not peg.amended.is_award][-1]

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.settings, self.scores)

    @property
    def latest(self) -> Entry | None:
        """What Undo would take back."""
        return next((e for e in reversed(self.standing) if not isinstance(e.event, Lasting)), None)

    @property
    def is_latest_a_show(self) -> bool:
        """The latest tap pegged several counts."""
        request = self.latest.request_id if self.latest else None
        return (
            request is not None and [peg.amended.entry.request_id for peg in self.pegs[-2:]] == [request] * 2
        )

    @property
    def latest_peg(self) -> Peg | None:
        """The last peg, unless it is a caller's award or something has been recorded since."""
        last = self.pegs[-1] if self.pegs else None
        return last if last and last.amended.entry is self.latest and not last.amended.is_award else None

    @property
    def is_recorded(self) -> bool:
        """Only its result was entered, so nothing is known of how its points were scored."""
        return is_recorded_result(self.log)

    @property
    def has_rematch(self) -> bool:
        return any(isinstance(entry.event, Rematched) for entry in self.standing)

    @property
    def last_dispute(self) -> Entry | None:
        """The latest call or verdict."""
        return next((e for e in reversed(self.standing) if isinstance(e.event, (Called, Settled))), None)

    @property
    def open_call_entry(self) -> Entry | None:
        """The call that awaits a verdict, if there is one. Only one call can be open at a time."""
        last = self.last_dispute
        return last if last and isinstance(last.event, Called) else None

    @property
    def open_call(self) -> Called | None:
        entry = self.open_call_entry
        return entry.event if entry and isinstance(entry.event, Called) else None

    @property
    def debts(self) -> Debts:
        owed: Debts = Counter()
        for peg in self.taken:
            if (verdict := peg.amended.verdict) and verdict.pennies:
                owed[peg.event.side, verdict.caller] += verdict.pennies
        return net_debts(owed)

    def needs(self, side: Side) -> int:
        return self.settings.target - self.scores[side]

    def peg(self, number: int) -> Peg:
        for peg in reversed(self.pegs):
            if peg.number == number:
                return peg
        raise OutOfTurnError("That score is not on the board any more.")

    def check_unfinished(self) -> None:
        if self.winner is not None:
            raise OutOfTurnError(f"The game is over: {self.settings.side_name(self.winner)} won.")
