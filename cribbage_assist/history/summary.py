"""A game's summary: what lists, matches and records need to know of it, without reading its log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date
from itertools import chain, takewhile
from typing import Annotated, NamedTuple

from ..game.dealing.knowledge import know
from ..game.events import Entry, Evidence, Moment, Note, PegKind, Recorded, Rematched, VersionChosen
from ..game.mending.race import racers
from ..game.muggins.claims import is_sealed
from ..game.replay import replay
from ..game.settings import Seat, Settings, Side
from ..game.state import Game, Outcome, Peg, outcome_of
from ..ids import Id
from .course import Comeback, comeback, known_plays

# A stored total of holes, pennies or games.
Total = Annotated[int, range(10**9)]


class Counted(NamedTuple):
    """One hand or crib. In a team, `seat` is None where it is not known whose."""

    side: Side
    seat: Seat | None
    kind: PegKind
    deal: int
    points: int
    evidence: Evidence | None


class Counting(NamedTuple):
    """What one player's counts came to in a game."""

    hands: int
    in_hands: int
    cribs: int
    in_cribs: int
    best: Counted | None


@dataclass(frozen=True, slots=True)
class Debt:
    debtor: Side
    creditor: Side
    pennies: Total


@dataclass(frozen=True, slots=True)
class Result:
    """How a game stands. It is a stored form, which a match keeps in case the game is deleted or damaged."""

    id: Id
    match: Id
    started: Moment
    settings: Settings
    scores: tuple[Total, ...]
    debts: tuple[Debt, ...]
    changed: Moment = 0.0
    """When the scoring last changed, to show which of two results is newer."""
    chosen: Moment = 0.0
    """When the players last said that this is the version of the game that counts."""
    unsaid: tuple[Side, ...] = ()
    """The sides whose scores a recorded result leaves out."""

    @property
    def identity(self) -> tuple[str, float]:
        """Every host knows a game, in any of its versions, by its match and the moment it began."""
        return self.match, self.started

    @property
    def result(self) -> "Result":
        return Result(*(getattr(self, field.name) for field in fields(Result)))

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.settings, self.scores)


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(Result):
    """A game that is still stored, and can be opened."""

    counting: tuple[Counting, ...]
    """What each seat's hands and cribs came to."""
    comeback: Comeback | None
    """None until the game is won, and for a recorded result."""
    plays: int
    """Once the game is won, in how many deals the points of the whole play are known."""
    in_plays: tuple[int, ...]
    """What each side pegged in those plays."""
    racers: tuple[Side, ...]
    """The sides that may have gone out first, while the table has not said."""
    is_overturned: bool
    """Its winner has changed since the next game began."""
    day: str
    """The date of a recorded result. It is blank for a game that was pegged here."""
    phones: tuple[str, ...]
    """The marks of the phones that played in it: those that made an entry before its rematch began."""


@dataclass(frozen=True, slots=True)
class Damaged:
    """A game that is stored, but cannot be read."""

    id: Id
    match: Id
    started: Moment
    result: Result | None = None
    """The result from before the damage, if the game was finished and its match kept the result."""


def summarize(game: Game, game_id: Id, match: Id, started: Moment) -> Summary:
    counts = counts_of(game)
    counting = tuple(_counting([c for c in counts if c.seat == seat]) for seat in range(game.settings.seats))
    debts = tuple(Debt(*sides, pennies) for sides, pennies in game.debts.items())
    plays, pegged = [] if game.winner is None else _whole_plays(game), Counter[Side]()
    for peg in chain(*plays):
        pegged[peg.event.side] += peg.holes
    before_the_next = takewhile(lambda entry: not isinstance(entry.event, Rematched), game.log)
    return Summary(
        game_id, match, started, game.settings, game.scores, debts, last_scored(game.log),
        last_chosen(game.log), unsaid_sides(game), counting=counting, racers=racers(game),
        comeback=None if game.winner is None or game.is_recorded else comeback(game, game.winner),
        plays=len(plays), in_plays=tuple(pegged[side] for side in game.settings.sides),
        is_overturned=_is_overturned(game), day=recorded_day(game, started),
        phones=tuple(sorted({entry.phone for entry in before_the_next} - {""})),
    )  # fmt: skip


def unsaid_sides(game: Game) -> tuple[Side, ...]:
    events = (entry.event for entry in game.log[: len(game.scores)])
    return tuple(event.side for event in events if isinstance(event, Recorded) and event.unsaid)


def recorded_day(game: Game, started: Moment) -> str:
    """The date of a recorded result, or a blank for a game that was pegged here."""
    if not (game.log and isinstance(first := game.log[0].event, Recorded)):
        return ""
    return first.day or date.fromtimestamp(max(started, 0)).isoformat()


def last_chosen(log: Sequence[Entry]) -> Moment:
    return max((entry.at for entry in log if isinstance(entry.event, VersionChosen)), default=0.0)


def last_scored(log: Sequence[Entry]) -> Moment:
    """When the scoring last changed. Copies of a game are compared by this, to find the one played last.

    A clock can go back, so an entry that seems older than the one before it is counted as a moment later than
    that one. The size of that step depends on the entry's own time. So two copies that were each played on
    under such a clock still get different values, and every host picks the same one.
    """
    moment = 0.0
    for entry in log:
        if not isinstance(entry.event, Note):
            moment = max(entry.at, moment + 1e-6 + entry.at % 0.001)
    return moment


def precedence(game: Result) -> tuple[float, bool, float]:
    """A sort key for versions. The last chosen counts, or else a finished one, or else the last played."""
    return game.chosen, game.outcome is not None, game.changed


def spares(games: Iterable[Result | Damaged]) -> set[str]:
    """The ids of the versions that do not count, because another version of the same game does."""
    sound = [game for game in games if isinstance(game, Result)]
    versions = Counter(game.identity for game in sound)
    several = sorted((game for game in sound if versions[game.identity] > 1), key=precedence)
    return {game.id for game in several} - set({game.identity: game.id for game in several}.values())


def counted_once(games: Iterable[Result | Damaged]) -> list[Summary]:
    """The finished games, oldest first, without the spare versions."""
    left_out = spares(games := list(games))
    finished = (
        game for game in games if isinstance(game, Summary) and game.outcome and game.id not in left_out
    )
    return sorted(finished, key=lambda game: (game.started, game.changed))


def _is_overturned(game: Game) -> bool:
    rematch = next((entry.number for entry in game.log[:-1] if isinstance(entry.event, Rematched)), None)
    return rematch is not None and replay(game.settings, game.log[:rematch]).winner != game.winner


def _whole_plays(game: Game) -> list[list[Peg]]:
    known = know(game)
    return [pegs for deal, pegs in known_plays(game, known).items() if known.deals[deal - 1].in_order]


def _counting(counts: list[Counted]) -> Counting:
    hands, cribs = ([c.points for c in counts if c.kind is kind] for kind in (PegKind.HAND, PegKind.CRIB))
    return Counting(len(hands), sum(hands), len(cribs), sum(cribs), best_count(counts))


def counts_of(game: Game) -> list[Counted]:
    counts: list[Counted] = []
    latest: dict[Side, int] = {}
    # Only in a team can it be in doubt whose hand a side pegged.
    deals = know(game).deals if game.settings.teams else ()
    for peg in (peg for peg in game.taken if peg.amended.is_peg(PegKind.HAND, PegKind.CRIB)):
        count = _counted(game, peg, is_in_order=bool(deals) and deals[peg.deal - 1].in_order)
        if peg.is_more:
            first = counts[latest[count.side]]
            counts[latest[count.side]] = first._replace(points=first.points + count.points, evidence=None)
        else:
            latest[count.side] = len(counts)
            counts.append(count)
    return counts


def best_count(counts: Iterable[Counted]) -> Counted | None:
    """The highest, preferring one whose cards are known."""
    return max(counts, key=lambda count: (count.points, count.evidence is not None), default=None)


def _counted(game: Game, peg: Peg, *, is_in_order: bool) -> Counted:
    event = peg.event
    points = peg.amended.verdict.actual if peg.amended.verdict else event.points
    # Cards are kept only if they make the points shown. A sealed claim's cards are never kept, because their
    # presence would give away that the claim is right.
    cards = peg.evidence
    if cards and (is_sealed(game, peg) or cards.true_points != points):
        cards = None
    seat = event.seat if game.settings.teams else Seat(event.side)
    if seat is None and is_in_order:
        seat = peg.seat
    return Counted(event.side, seat, event.kind, peg.deal, points, cards)
