"""A game as it stands: the values that `replay` makes from the log."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import OutOfTurnError
from .deal import Deal
from .events import Called, Entry, Evidence, Pegged, PegKind, Settled
from .settings import Settings


class Line(NamedTuple):
    """An entry's points as they now stand, in their place in the order of counting."""

    entry: Entry
    side: int
    points: int
    kind: PegKind
    deal: int
    score_before: int
    score_after: int
    is_void: bool
    """It came after the win, so it is kept but not taken."""
    revision: int
    """The last entry that changed it. A correction names this, to show what it saw."""
    seat: int | None = None
    """Whose hand or crib it was, where the order of counting says."""
    verdict: Settled | None = None
    """On a claim, how it was settled. The caller's points are the next line."""

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def is_award(self) -> bool:
        """These are the caller's points from a dispute."""
        return isinstance(self.entry.event, Settled)

    @property
    def evidence(self) -> Evidence | None:
        event = self.entry.event
        if self.verdict:
            return self.verdict.evidence
        if isinstance(event, Pegged) and event.cards:
            return Evidence(event.kind, event.cards, event.starter)
        return None


def net_debts(debts: Counter[tuple[int, int]]) -> Counter[tuple[int, int]]:
    return debts - Counter({(creditor, debtor): owed for (debtor, creditor), owed in debts.items()})


class Outcome(NamedTuple):
    winner: int
    skunks: tuple[int, ...]
    """For each side: 0, 1 if it is skunked, or 2 if double skunked."""


@dataclass(frozen=True, slots=True)
class Game:
    settings: Settings
    log: tuple[Entry, ...]
    lines: tuple[Line, ...]
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    winner: int | None
    deal: Deal
    deals: Mapping[int, Deal]
    """Each deal by its number, as it last stood."""
    open_call: Entry | None
    accepted: frozenset[int]
    revealed: Mapping[int, Settled]
    """The first verdict on each claim, even if it was undone: its count has been seen."""
    latest: Entry | None
    """What Undo would take back."""
    has_rematch: bool

    @property
    def version(self) -> int:
        return len(self.log)

    @property
    def taken(self) -> list[Line]:
        """The lines that count: all but those after the win."""
        return [line for line in self.lines if not line.is_void]

    @property
    def outcome(self) -> Outcome | None:
        if self.winner is None:
            return None
        lines = self.settings.skunk_lines
        return Outcome(self.winner, tuple(sum(score <= line for line in lines) for score in self.scores))

    @property
    def call(self) -> Called | None:
        event = self.open_call.event if self.open_call else None
        return event if isinstance(event, Called) else None

    @property
    def debts(self) -> Counter[tuple[int, int]]:
        """Pennies, by who owes them and to whom, once set against each other."""
        owed: Counter[tuple[int, int]] = Counter()
        for line in self.taken:
            if line.verdict and line.verdict.pennies:
                owed[line.side, line.verdict.caller] += line.verdict.pennies
        return net_debts(owed)

    def needs(self, side: int) -> int:
        return self.settings.target - self.scores[side]

    def line(self, number: int) -> Line:
        for line in reversed(self.lines):
            if line.number == number:
                return line
        raise OutOfTurnError("That entry is not on the board any more.")

    def check_unfinished(self) -> None:
        if self.winner is not None:
            raise OutOfTurnError(f"The game is over: {self.settings.side_name(self.winner)} won.")

    def check_step(self, step: str | None) -> None:
        if step is not None and step not in map(self.deal.step, (None, *self.deal.to_count)):
            raise OutOfTurnError("The game has moved on since that was shown. This is the board now.")
