"""What can happen in a game.

These are the stored form too: a class's name and fields are written to the database and to
downloads, so they may gain fields with defaults but never change. An event holds the points it
awarded, so that a later fix to the rules cannot rewrite an old game.
"""

from dataclasses import dataclass
from enum import StrEnum

from ..cards import Card


class PegKind(StrEnum):
    PLAY = "play"
    HEELS = "heels"
    HAND = "hand"
    CRIB = "crib"
    UNKNOWN = "unknown"

    @property
    def is_show(self) -> bool:
        return self in (PegKind.HAND, PegKind.CRIB)


class Call(StrEnum):
    MUGGINS = "muggins"
    TOO_MANY = "too-many"
    CHECK = "check"


@dataclass(frozen=True, slots=True)
class Pegged:
    side: int
    points: int
    kind: PegKind
    cards: tuple[Card, ...] = ()
    starter: Card | None = None
    shown: bool = False
    """The app counted these cards for the player, so there is no claim to challenge."""


@dataclass(frozen=True, slots=True)
class StarterCut:
    card: Card


@dataclass(frozen=True, slots=True)
class DealerChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class ShowBegun:
    pass


@dataclass(frozen=True, slots=True)
class DealPassed:
    pass


@dataclass(frozen=True, slots=True)
class CardLaid:
    seat: int
    card: Card
    points: int
    why: str


@dataclass(frozen=True, slots=True)
class GoSaid:
    seat: int
    side: int
    """Who laid the count's last card, and takes the point if this go ended it."""
    points: int


@dataclass(frozen=True, slots=True)
class Missed:
    """A score for which nothing was pegged: a claim of 0, in its place before entry `before`."""

    side: int
    kind: PegKind
    before: int | None = None


@dataclass(frozen=True, slots=True)
class Called:
    """A challenge, which locks the claim. For a missed score, `claim` is this entry's own number."""

    claim: int
    caller: int
    call: Call
    called: int = 0
    missed: Missed | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """The cards behind a claim: a hand or crib with its starter, or one count of the play."""

    kind: PegKind
    cards: tuple[Card, ...]
    starter: Card | None = None
    go: bool = False


@dataclass(frozen=True, slots=True)
class Settled:
    claim: int
    caller: int
    call: Call
    called: int
    evidence: Evidence
    claimed: int
    actual: int
    counter_points: int
    caller_points: int
    pennies: int = 0


@dataclass(frozen=True, slots=True)
class Accepted:
    """An opponent let a claim stand and saw its count. What has been seen cannot be undone."""

    claim: int


@dataclass(frozen=True, slots=True)
class Corrected:
    entry: int
    side: int
    points: int
    kind: PegKind | None = None
    """None leaves the kind as it was."""


@dataclass(frozen=True, slots=True)
class Removed:
    """An entry taken out from the middle of the log. Unlike `Undone`, this can itself be undone."""

    entry: int


@dataclass(frozen=True, slots=True)
class Undone:
    entry: int


@dataclass(frozen=True, slots=True)
class Rematched:
    pass


Event = (
    Pegged
    | StarterCut
    | DealerChosen
    | ShowBegun
    | DealPassed
    | CardLaid
    | GoSaid
    | Called
    | Settled
    | Accepted
    | Corrected
    | Removed
    | Undone
    | Rematched
)


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in the log. Entries are numbered from 1, and the last number is the game's version."""

    number: int
    event: Event
    deal: int
    at: float = 0.0
    """Seconds since 1970."""
    request_id: str | None = None
    phone: str = ""
