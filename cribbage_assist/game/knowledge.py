"""What may be stated of a game, and what to ask its table. None of it is stored."""

from dataclasses import dataclass

from . import crossed
from .deal import Turn
from .events import Pegged
from .facts import Fact
from .known_deal import MOST_IN_A_PLAY, KnownDeal, Reading
from .replay import after
from .settings import Side
from .state import Game, Line


@dataclass(frozen=True, slots=True)
class Knowledge:
    deals: tuple[KnownDeal, ...]
    """For each deal that the app was told of. The last is the deal in hand."""
    due: Turn | None
    """The count that comes next. One that was passed over may be on the keys, so it is never due again."""
    late: tuple[Turn, ...]
    """The hands that the last deal can still take, because nothing has followed its crib."""
    is_untouched: bool
    """The play of the deal in hand has not begun, so another dealer would be a correction."""
    asks_first_dealer: bool
    racers: tuple[Side, ...]
    twins: tuple[Line, ...]
    """Pegs that another phone has made too."""
    keyed: int
    keys_limit: int
    """Once more than this has been keyed in the deal, less can be stated of it."""

    @property
    def deal(self) -> KnownDeal:
        return self.deals[-1]

    def deal_of(self, line: Line) -> KnownDeal:
        return self.deals[line.deal - 1]


def know(game: Game) -> Knowledge:
    readings = _read(game)
    deals, last, now = _known_deals(readings), readings[-1], game.deal
    is_on, is_unsaid = game.winner is None, not (last.is_named or last.is_lost or last.is_presumed)
    reached = max((now.order.index(turn) for turn in now.counted), default=-1)
    return Knowledge(
        deals=deals,
        due=now.order[reached + 1] if is_on and deals[-1].dealer is not None else None,
        late=tuple(game.deals[-1].to_count) if now.number > len(game.deals) else (),
        is_untouched=not (last.keyed or last.laid or last.counts),
        asks_first_dealer=is_on and now.number == 1 and is_unsaid,
        racers=crossed.racers(game),
        twins=crossed.twins(game),
        keyed=last.keyed,
        keys_limit=last.most * (2 if last.is_lost else 1) if last.is_placed and not last.in_show else 0,
    )


def deal_with(game: Game, count: Pegged) -> KnownDeal:
    """A count's deal as it will be known once the count is pegged, which can end the doubt of a long play."""
    pegged = after(game, [count])
    return know(pegged).deal_of(pegged.lines[-1])


def _read(game: Game) -> list[Reading]:
    deals = [*game.deals[: game.deal.number - 1], game.deal]
    stories: list[list[Fact | Line]] = [[] for _ in deals]
    for number, said in game.story:
        stories[number - 1].append(said)
    readings: list[Reading] = []
    for deal, story in zip(deals, stories, strict=True):
        is_named = readings[-1].names_next if readings else game.settings.dealer is not None
        readings.append(Reading(deal, MOST_IN_A_PLAY[game.settings.seats], is_named).read(story))
    return readings


def _known_deals(readings: list[Reading]) -> tuple[KnownDeal, ...]:
    """Pegs that may come from several deals are given no deal, and no later deal has a number."""
    known, is_numbered = [], True
    for reading, following in zip(readings, [*readings[1:], None], strict=True):
        deal = reading.deal
        if deal.has_crib:
            is_one, is_named = reading.is_one_deal(deal.passed().dealer), reading.names_next
        else:
            next_dealer = following.deal.named_dealer if following and not following.is_presumed else None
            is_one, is_named = reading.is_one_deal(next_dealer), reading.is_named
        is_numbered = is_numbered and is_one and not reading.is_presumed
        dealer = deal.dealer if is_one and is_named else None
        known.append(reading.known(deal.number if is_numbered else None, dealer))
    return tuple(known)
