"""Each player's record over many games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from ..game.events import PegKind
from ..game.settings import Seat, name_key
from .summary import Counted, Summary, best_count


@dataclass(slots=True)
class Record:
    name: str
    games: int = 0
    wins: int = 0
    skunks_given: int = 0
    skunks_taken: int = 0
    counts: list[Counted] = field(default_factory=list)
    beat: Counter[str] = field(default_factory=Counter)
    """Wins over each opponent, by `name_key`."""
    lost_to: Counter[str] = field(default_factory=Counter)

    @property
    def best(self) -> Counted | None:
        return best_count(self.counts)

    @property
    def opponents(self) -> list[str]:
        return [key for key, _ in (self.beat + self.lost_to).most_common()]

    def average(self, kind: PegKind) -> float | None:
        points = [count.points for count in self.counts if count.kind == kind]
        return fmean(points) if points else None


def records(games: Iterable[Summary]) -> dict[str, Record]:
    """By `name_key`, most wins first, over the finished games. A name is spelt as it first appears."""
    players: dict[str, Record] = {}
    for game in games:
        if game.outcome is None:
            continue
        settings, (winner, skunks) = game.settings, game.outcome
        keys = [name_key(name) for name in settings.names]
        for seat, key in enumerate(keys):
            record = players.setdefault(key, Record(settings.names[seat]))
            side = settings.side_of(Seat(seat))
            record.games += 1
            record.skunks_taken += bool(skunks[side])
            record.counts += [count for count in game.counts if count.seat == seat]
            rivals = [(other, settings.side_of(Seat(at))) for at, other in enumerate(keys) if other != key]
            if side == winner:
                record.wins += 1
                record.skunks_given += sum(map(bool, skunks))
                record.beat.update(other for other, theirs in rivals if theirs != winner)
            else:
                record.lost_to.update(other for other, theirs in rivals if theirs == winner)
    return dict(sorted(players.items(), key=lambda item: (-item[1].wins, -item[1].games)))
