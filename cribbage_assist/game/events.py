"""What players can say in a game.

These classes are also the stored form, so they may gain fields with defaults, and any other change needs a
migration. An event holds the points it awarded, so that a fix to the rules cannot rewrite an old game.

Every `TableEvent` has a `before`, which is the number of an earlier entry that it really happened ahead of.
That is set when a tap arrived late, or when a missed score is put in its place.

Only pegs, New deal and naming the dealer have `seen`, which is the game's version on the phone that made the
tap. `which_deal.py` uses it to keep the tap in the deal that this phone was showing.
"""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NewType

from ..cards import AnyCard
from ..errors import CribbageError
from ..scoring.combinations import HIGHEST_COUNT
from ..scoring.count import Count
from ..scoring.hand import Hand
from ..scoring.muggins import NINETEEN, hand_claim
from ..scoring.play import Ending, reasons_to_peg, score_last
from .settings import SKUNK_LINES, Muggins, Name, Seat, Side

# Each type of stored number is annotated with the range that it may take, which store/checks.py enforces.
EntryNumber = NewType("EntryNumber", int)
Points = Annotated[int, range(HIGHEST_COUNT + 1)]
# Twice the highest count, since a verdict can give a player their claim and the points of a false call too.
Award = Annotated[int, range(2 * HIGHEST_COUNT + 1)]
Version = Annotated[int, range(10_000)]
Score = Annotated[int, range(max(SKUNK_LINES) + 1)]
# Seconds since 1970, up to the year 3000. It starts at 1900, since a reset clock gives times before 1970.
Moment = Annotated[float, range(-2_208_988_800, 32_503_680_000)]


def _read_day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise CribbageError("A day is written as year, month and day.") from None


Day = Annotated[str, _read_day]


class PegKind(StrEnum):
    PLAY = "play"
    HEELS = "heels"
    HAND = "hand"
    CRIB = "crib"
    PLAIN = "unknown"
    """From a number key, with no word of what it was for."""

    @cached_property
    def is_count(self) -> bool:
        return self in (PegKind.HAND, PegKind.CRIB)

    def worth(self, number: int) -> int:
        """The points pegged for saying this number. Nineteen means no points, but only for a hand or crib."""
        return hand_claim(number) if self.is_count else number


class CallKind(StrEnum):
    MUGGINS = "muggins"
    TOO_MANY = "too-many"
    CHECK = "check"


@dataclass(frozen=True, slots=True)
class Evidence:
    """The stored form of the cards behind a claim: a hand or crib with its starter, or one count of the play.

    If nobody said which card was the starter, and the count is the same either way, `cards` holds all five.
    """

    kind: PegKind
    cards: tuple[AnyCard, ...]
    starter: AnyCard | None = None
    go: bool = False
    """In the play, the last of these cards ended the count, and so takes the point for the go."""
    flush: Points = 0
    """Where suits are missing, the length of flush that the players said there is."""
    nobs: bool = False
    """Where suits are missing, whether the players said that there is nobs."""

    @staticmethod
    def of(hand: Hand) -> "Evidence":
        """A hand as it is stored. Raises CribbageError unless it can be counted."""
        hand.check()
        kind, said = (
            PegKind.CRIB if hand.is_crib else PegKind.HAND,
            hand.as_counted if hand.lacks_suits else Hand(),
        )
        return Evidence(kind, hand.held, hand.starter, flush=said.flush, nobs=said.nobs)

    @property
    def hand(self) -> Hand:
        return Hand(self.cards, self.starter, self.kind is PegKind.CRIB, self.flush, self.nobs)

    def count(self) -> Count:
        return score_last(self.cards) if self.kind is PegKind.PLAY else self.hand.count()

    @property
    def true_points(self) -> int:
        """What these cards are worth. Unlike `count`, this includes the point for a go."""
        if self.go:
            return sum(points for _, points in reasons_to_peg(self.cards, Ending.GO))
        return self.count().total


@dataclass(frozen=True, slots=True)
class Pegged:
    side: Side
    points: Points
    kind: PegKind
    cards: tuple[AnyCard, ...] = ()
    starter: AnyCard | None = None
    counted_by_app: bool = False
    """The app counted the cards and the player made no claim, so there is nothing to call."""
    seat: Seat | None = None
    """Which partner's hand or crib it was, if that was said."""
    in_previous_deal: bool = False
    """This hand or crib belongs to the previous deal, where it was not pegged."""
    before: EntryNumber | None = None
    flush: Points = 0
    nobs: bool = False
    nineteen: bool = False
    """The player claimed no points by saying "nineteen"."""
    seen: Version | None = None
    was_due: bool = False
    """Its phone knew the dealer, and this count was still to come in the deal that it was showing."""

    def as_said(self, claimed: int) -> int:
        """This peg's claim as the player put it, for quoting back."""
        return NINETEEN if self.nineteen and not claimed else claimed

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
    """The app inferred that a new deal had begun, but not when. `dealer` is only a guess."""
    before: EntryNumber | None = None
    seen: Version | None = None
    was_due: bool = False
    """Its phone knew the dealer, and passed the deal to the left."""


@dataclass(frozen=True, slots=True)
class DealerChosen:
    """Names the dealer of the current deal, without beginning a new one."""

    seat: Seat
    before: EntryNumber | None = None
    seen: Version | None = None


@dataclass(frozen=True, slots=True)
class StarterCut:
    card: AnyCard
    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class HeelsKeyed:
    """The players say that his heels has been pegged already, on the number keys."""

    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class CardLaid:
    seat: Seat
    card: AnyCard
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
    unsaid: bool = False
    """Only whether it was a skunk is known, and `score` is the most that the side can have had."""
    day: Day | None = None
    """The date that the players gave."""


@dataclass(frozen=True, slots=True)
class Blank:
    """Says nothing. It stands in for an event that the fold must not see, and keeps its number and place."""

    before: EntryNumber | None = None


@dataclass(frozen=True, slots=True)
class Called:
    """A call on a claim. The claim cannot be changed until the call is settled or withdrawn."""

    claim: EntryNumber
    caller: Side
    call_kind: CallKind
    missed: Points = 0
    """How many points the caller says were missed."""
    parts: tuple[EntryNumber, ...] = ()
    """The other entries of a claim that was pegged in several taps."""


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
    """An opponent let a claim stand and saw its true count. A count cannot be unseen, so Undo skips this."""

    claim: EntryNumber


@dataclass(frozen=True, slots=True)
class Corrected:
    entry: EntryNumber
    side: Side
    points: Points
    kind: PegKind | None = None
    """None leaves the kind as it was."""

    def applied_to(self, peg: Pegged) -> Pegged:
        seat = peg.seat if self.side == peg.side else None
        return replace(peg, side=self.side, seat=seat, points=self.points, kind=self.kind or peg.kind)


@dataclass(frozen=True, slots=True)
class RaceDecided:
    """Whether this peg took its side out first. If not, the peg is scored here instead, later in the log."""

    entry: EntryNumber
    was_first: bool


@dataclass(frozen=True, slots=True)
class CountPlaced:
    """The table's answer about a count from a phone that had not heard the latest."""

    entry: EntryNumber
    is_separate: bool
    """If true, it is no repeat, and moves to the deal that the game had reached when it was tapped."""
    other: EntryNumber | None = None
    """The other phone's count that it seemed to repeat."""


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
class WinTakenBack:
    """A late tap took this side's win away, which every phone must be told."""

    side: Side


@dataclass(frozen=True, slots=True)
class VersionChosen:
    """Of the versions of this game, the players have said that this one counts."""

    dropping: Moment | None = None
    """If they deleted another version, the time of the first entry that only that version had."""


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: Seat
    name: Name


@dataclass(frozen=True, slots=True)
class MugginsChosen:
    muggins: Muggins


# Every event is in one of these groups. A table event is something that happened in a deal.
TableEvent = Pegged | DealBegun | DealerChosen | StarterCut | HeelsKeyed | CardLaid | GoSaid
# An amendment is about an earlier entry.
Amendment = Called | Settled | Accepted | Corrected | RaceDecided | CountPlaced | Removed | Undone
# A change to what was agreed before the game. Undo skips these: only another such change reverses one.
SettingChange = Renamed | MugginsChosen
# A note does not affect the scoring.
Note = SettingChange | Rematched | VersionChosen | WinTakenBack
Event = TableEvent | Amendment | Note | Recorded | Blank
# Undo passes over these, and takes back the entry before them.
Lasting = Accepted | Note | Recorded | Undone | Blank


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in the log. Entries are numbered from 1, and the last number is the game's version."""

    number: EntryNumber
    event: Event
    at: Moment = 0.0
    request_id: str | None = None
    """Entries that were written together have the same request id."""
    phone: str = ""
    """The mark of the phone that made it."""
