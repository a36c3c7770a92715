"""The stages that a deal can be at, and the tap that leads from each to the next.

A phone with no signal follows these links, and so needs no rule of its own. They are found by playing
every tap on a made-up game through the real rules, once for each size of table.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from ..game import decide
from ..game.endgame import counted_earlier
from ..game.events import Event, Pegged, PegKind
from ..game.knowledge import Knowledge, know
from ..game.replay import after, replay
from ..game.settings import Seat, Settings, Side
from ..game.state import Game

# The stage at which nothing is stated, and where a tap that has no link leads.
UNKNOWN = 0


class Stage(NamedTuple):
    dealer: Seat | None
    due: int
    """The place in the dealer's order of the count that comes next."""
    late: tuple[Seat, ...]
    is_untouched: bool
    asks_first_dealer: bool
    keys_limit: int
    earlier: dict[str, dict[Seat, list[Seat]]]
    """For each count, and each seat that may have dealt, the opponents whose hands come first."""
    links: dict[str, int]
    """The number of the next stage for each tap. Keying more than `keys_limit` is the tap "many keys"."""


def stages(seats: int, teams: bool) -> list[Stage]:
    return _explore(seats, teams)[0]


def stage_of(game: Game, known: Knowledge) -> Stage:
    """The game's stage. One that exploring did not reach, as after a play by cards, is worked out now."""
    found, numbers = _explore(game.settings.seats, game.settings.teams)
    if (number := numbers.get(_mark(game, known))) is not None:
        return found[number]
    return _stage(game, known, lambda then: numbers.get(_mark(then, know(then)), UNKNOWN))


@cache
def _explore(seats: int, teams: bool) -> tuple[list[Stage], dict[Hashable, int]]:
    start = replay(Settings(tuple("ABCD"[:seats]), teams=teams, dealer=None), [])
    numbers, games, found = dict[Hashable, int](), list[tuple[Game, Knowledge]](), list[Stage]()

    def number_of(game: Game) -> int:
        mark = _mark(game, known := know(game))
        if mark not in numbers:
            numbers[mark] = len(games)
            games.append((game, known))
        return numbers[mark]

    number_of(after(start, [_key(know(start).keys_limit + 1)]))
    number_of(start)
    for game, known in games:  # The list grows as new stages are found.
        found.append(_stage(game, known, number_of))
    return found, numbers


def _mark(game: Game, known: Knowledge) -> Hashable:
    """Two games with the same mark are at the same stage."""
    deal = known.deal
    shown = tuple(sorted(peg.event.side for peg in deal.counts)), frozenset(game.deal.counted)
    flags = (known.is_untouched, known.asks_first_dealer, deal.is_lost, deal.in_show)
    may_stand = None if deal.in_show else deal.last_dealer
    return deal.dealer, may_stand, known.due, known.late, known.keys_limit, shown, flags


def _stage(game: Game, known: Knowledge, number_of: Callable[[Game], int]) -> Stage:
    taps = _taps(game, known) if game.winner is None else ()
    links = {name: number_of(after(game, events)) for name, events in taps}
    earlier = {name: counted_earlier(game, known.deal, count) for name, count in _counts(game.settings)}
    return Stage(
        dealer=known.deal.dealer,
        due=game.deal.order.index(known.due) if known.due else 0,
        late=tuple(turn.seat for turn in known.late),
        is_untouched=known.is_untouched,
        asks_first_dealer=known.asks_first_dealer,
        keys_limit=known.keys_limit,
        earlier={name: seats for name, seats in earlier.items() if any(seats.values())},
        links={name: number for name, number in links.items() if number != UNKNOWN},
    )


def _taps(game: Game, known: Knowledge) -> Iterator[tuple[str, list[Event]]]:
    yield "key", [_key(1)]
    yield "many keys", [_key(max(known.keys_limit - known.keyed, 0) + 1)]
    for name, count in _counts(game.settings):
        yield name, [count]
    for seat in map(Seat, range(game.settings.seats)):
        yield f"deal {seat}", decide.begin_deal(game, seat)
        if known.is_untouched or known.asks_first_dealer or (known.deal.is_lost and not known.deal.in_show):
            yield f"dealer {seat}", decide.name_dealer(game, seat)


def _key(points: int) -> Pegged:
    return Pegged(Side(0), points, PegKind.PLAIN)


def _counts(settings: Settings) -> Iterator[tuple[str, Pegged]]:
    """Every hand and crib that can be tapped, named by its kind, its side and, for one partner, the seat."""
    for side in settings.sides:
        for kind in (PegKind.HAND, PegKind.CRIB):
            yield f"{kind} {side}", Pegged(side, 0, kind)
            for seat in settings.seats_of(side) if settings.teams else ():
                yield f"{kind} {side} {seat}", Pegged(side, 0, kind, seat=seat)
