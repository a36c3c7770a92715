"""What players can say in a game.

These are the stored form too, so they may gain fields with defaults, and any other change needs a
migration. An event holds the points it awarded, so that a fix to the rules cannot rewrite an old game.

An event with `before` happened ahead of that entry: its tap arrived late, or it is a score that was missed.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, NewType

from ..cards import AnyCard, Card
from ..scoring.combinations import HIGHEST_COUNT
from ..scoring.muggins import hand_claim
from .settings import SKUNK_LINES, Muggins, Name, Seat, Side

# A stored number's type holds the range that it may take, which store/checks.py enforces.
EntryNumber = NewType("EntryNumber", int)
Points = Annotated[int, range(HIGHEST_COUNT + 1)]
# A verdict can give a claim, and as much again for a false call.
Award = Annotated[int, range(2 * HIGHEST_COUNT + 1)]
Score = Annotated[int, range(max(SKUNK_LINES) + 1)]
# Seconds since 1970, up to the year 3000. It starts at 1900, since a reset clock gives times before 1970.
Moment = Annotated[float, range(-2_208_988_800, 32_503_680_000)]


class PegKind(StrEnum):
    PLAY = "play"
    HEELS = "heels"
    HAND = "hand"
    CRIB = "crib"
    PLAIN = "unknown"
    """From a number key, with no word of what it was for."""

    @property
    def is_count(self) -> bool:
        return self in (PegKind.HAND, PegKind.CRIB)

    def worth(self, number: int) -> int:
        """What it pegs to say this number. Only of a hand or crib does nineteen mean nothing."""
        return hand_claim(number) if self.is_count else number


class CallKind(StrEnum):
    MUGGINS = "muggins"
    TOO_MANY = "too-many"
    CHECK = "check"


@dataclass(frozen=True, slots=True)
class Evidence:
    """The cards behind a claim: a hand or crib with its starter, or one count of the play.

    A hand has five cards and no starter if nobody said which it was, and it makes no difference.
    """

    kind: PegKind
    cards: tuple[AnyCard, ...]
    starter: AnyCard | None = None
    go: bool = False
    flush: Points = 0
    """Where suits are missing, the length of flush that the players said there is."""
    nobs: bool = False
    """Likewise, whether they said there is nobs."""


@dataclass(frozen=True, slots=True)
class Pegged:
    side: Side
    points: Points
    kind: PegKind
    cards: tuple[AnyCard, ...] = ()
    starter: AnyCard | None = None
    counted_by_app: bool = False
    """The player made no claim, so there is none to challenge."""
    seat: Seat | None = None
    """Which partner's hand or crib it was, if that was said."""
    late: bool = False
    """It is a count that the deal before still lacks."""
    before: EntryNumber | None = None
    flush: Points = 0
    nobs: bool = False

    @property
    def evidence(self) -> Evidence | None:
        cards = self.cards
        return Evidence(self.kind, cards, self.starter, flush=self.flush, nobs=self.nobs) if cards else None

    def with_cards(self, of: Evidence) -> "Pegged":
        return replace(self, kind=of.kind, cards=of.cards, starter=of.starter, flush=of.flush, nobs=of.nobs)


@dataclass(frozen=True, slots=True)
class DealBegun:
    dealer: Seat
    presumed: bool = False
    """The app noticed at an unknown point that the table had moved on. `dealer` is only a guess."""
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class DealerChosen:
    """This deal, and no new one, is that seat's."""

    seat: Seat
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class StarterCut:
    card: AnyCard
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class HeelsKeyed:
    """His heels is among the plain pegs already."""

    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class CardLaid:
    seat: Seat
    card: Card
    points: Points
    why: str
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class GoSaid:
    seat: Seat
    side: Side
    """Who laid the count's last card, and takes the point if this go ended it."""
    points: Points
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class Recorded:
    """A side's final score in a game that was pegged on a real board."""

    side: Side
    score: Score


@dataclass(frozen=True, slots=True)
class Retired:
    """It holds the number of an entry from an earlier release that no rule needs now."""


@dataclass(frozen=True, slots=True)
class Called:
    """A challenge, which locks the claim."""

    claim: EntryNumber
    caller: Side
    call_kind: CallKind
    missed: Points = 0
    """How many points the caller says were missed."""
    parts: tuple[EntryNumber, ...] = ()
    """The earlier taps of a claim that was pegged in several."""


@dataclass(frozen=True, slots=True)
class Settled:
    claim: EntryNumber
    caller: Side
    call_kind: CallKind
    missed: Points
    evidence: Evidence | None
    """None if both sides agreed on what was missed."""
    claimed: Points
    actual: Points
    counter_points: Award
    caller_points: Award
    pennies: Award = 0
    parts: tuple[EntryNumber, ...] = ()


@dataclass(frozen=True, slots=True)
class Accepted:
    """An opponent let a claim stand and saw its count. What has been seen cannot be undone."""

    claim: EntryNumber


@dataclass(frozen=True, slots=True)
class Corrected:
    entry: EntryNumber
    side: Side
    points: Points
    kind: PegKind | None = None
    """None leaves the kind as it was."""
    late: bool = False


@dataclass(frozen=True, slots=True)
class RaceDecided:
    """Whether this peg took its side out before another side's did. If not, it is moved to this point."""

    entry: EntryNumber
    was_first: bool


@dataclass(frozen=True, slots=True)
class Removed:
    """An entry taken out from the middle of the log. Unlike `Undone`, this can itself be undone."""

    entry: EntryNumber
    along_with: tuple[EntryNumber, ...] = ()


@dataclass(frozen=True, slots=True)
class Undone:
    entry: EntryNumber
    along_with: tuple[EntryNumber, ...] = ()


@dataclass(frozen=True, slots=True)
class Rematched:
    pass


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: Seat
    name: Name


@dataclass(frozen=True, slots=True)
class MugginsChosen:
    muggins: Muggins


# What happened at the table. An amendment is about an earlier entry.
TableEvent = Pegged | DealBegun | DealerChosen | StarterCut | HeelsKeyed | CardLaid | GoSaid
Amendment = Called | Settled | Accepted | Corrected | RaceDecided | Removed | Undone
# A change to what was agreed before the game. It is changed back by another, never undone.
Agreement = Renamed | MugginsChosen
# What says nothing of the scoring.
Note = Agreement | Rematched
Event = TableEvent | Amendment | Note | Recorded | Retired


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in the log. Entries are numbered from 1, and the last number is the game's version."""

    number: EntryNumber
    event: Event
    at: Moment = 0.0
    request_id: str | None = None
    """Entries that were written together share one."""
    phone: str = ""
