"""Each player's record over many games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from ..game.settings import Seat, Settings, key_without_accents, name_key
from .rivalry import players_of
from .summary import Counted, Counting, Summary, best_count
from .tallies import Tally


@dataclass(slots=True)
class Won:
    wins: int = 0
    games: int = 0

    def add(self, wins: int, games: int = 1) -> None:
        self.wins += wins
        self.games += games


@dataclass
class Record:
    name: str
    ever: Won = field(default_factory=Won)
    this_year: Won = field(default_factory=Won)
    this_month: Won = field(default_factory=Won)
    streak: int = 0
    """Games won since the last one lost."""
    best_streak: int = 0
    skunks_given: int = 0
    skunks_taken: int = 0
    counting: list[Counting] = field(default_factory=list)
    plays: int = 0
    in_plays: int = 0
    """What the player pegged in those `plays`, the two-player ones whose points are known."""
    beat: Counter[str] = field(default_factory=Counter)
    """Wins over each opponent, by `name_key`."""
    lost_to: Counter[str] = field(default_factory=Counter)

    @cached_property
    def best(self) -> Counted | None:
        return best_count(each.best for each in self.counting if each.best)

    @property
    def opponents(self) -> list[str]:
        return [key for key, _ in (self.beat + self.lost_to).most_common()]

    @property
    def average_hand(self) -> float | None:
        hands = sum(each.hands for each in self.counting)
        return sum(each.in_hands for each in self.counting) / hands if hands else None

    @property
    def average_crib(self) -> float | None:
        cribs = sum(each.cribs for each in self.counting)
        return sum(each.in_cribs for each in self.counting) / cribs if cribs else None


def records(games: Iterable[Summary], tallies: Iterable[Tally], now: datetime) -> dict[str, Record]:
    """Each player's record, keyed by `name_key`, most wins first. `games` come from `counted_once`."""
    players: dict[str, Record] = {}

    def record_of(name: str) -> Record:
        record = players.get(key := name_key(name)) or players.setdefault(key, Record(name))
        record.name = name  # The latest spelling is the one shown.
        return record

    for tally in tallies:
        for own, other in ((0, 1), (1, 0)):
            record, rival = record_of(tally.names[own]), name_key(tally.names[other])
            record.ever.add(tally.wins[own], sum(tally.wins))
            record.beat[rival] += tally.wins[own]
            record.lost_to[rival] += tally.wins[other]
            record.skunks_given += tally.skunks[own]
            record.skunks_taken += tally.skunks[other]

    year, month = _months(now, 1, 12), _months(now, now.month, 1)
    for game in games:
        settings, outcome = game.settings, game.outcome
        assert outcome is not None
        winner, skunks = outcome
        keys = list(map(name_key, settings.names))
        sides = [settings.side_of(Seat(seat)) for seat in range(len(keys))]
        for seat, side in enumerate(sides):
            record, has_won = record_of(settings.names[seat]), side == winner
            record.ever.add(has_won)
            if year[0] <= game.started < year[1]:
                record.this_year.add(has_won)
            if month[0] <= game.started < month[1]:
                record.this_month.add(has_won)
            record.streak = record.streak + 1 if has_won else 0
            record.best_streak = max(record.best_streak, record.streak)
            record.skunks_taken += bool(skunks[side])
            record.skunks_given += len(skunks) - skunks.count(0) if has_won else 0
            record.counting.append(game.counting[seat])
            if len(sides) == 2:
                record.plays += game.plays
                record.in_plays += game.in_plays[side]
            for rival, theirs in zip(keys, sides, strict=True):
                if (theirs == winner) != has_won and rival != keys[seat]:
                    (record.beat if has_won else record.lost_to)[rival] += 1
    return dict(sorted(players.items(), key=lambda item: (-item[1].ever.wins, -item[1].ever.games)))


def player_names(tables: Iterable[Settings]) -> list[str]:
    """Each player once, in alphabetical order, spelt as in the first of these settings to name them."""
    names: dict[str, str] = {}
    for name in dict.fromkeys(name for settings in tables for name in settings.names):
        names.setdefault(name_key(name), name)
    return [names[key] for key in sorted(names)]


def alike_names(tables: Sequence[Settings]) -> list[tuple[str, str]]:
    """Pairs of names that differ only in their accents, and have never sat at one table."""
    spellings: dict[str, list[str]] = {}
    for name in player_names(tables):
        spellings.setdefault(key_without_accents(name), []).append(name)
    pairs = [(first, other) for first, *others in spellings.values() for other in others]
    return [pair for pair in pairs if not any(players_of(pair) <= players_of(each.names) for each in tables)]


def _months(now: datetime, first: int, many: int) -> tuple[float, float]:
    """The start and end of `many` months from month `first` of this year, in the time zone of `now`."""
    years, month = divmod(first - 1 + many, 12)
    begins = datetime(now.year, first, 1, tzinfo=now.tzinfo)
    return begins.timestamp(), begins.replace(year=now.year + years, month=month + 1).timestamp()
