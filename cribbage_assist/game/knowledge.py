"""What the app can be sure of in a game, and what it must ask the players. None of this is stored."""

from dataclasses import dataclass

from . import crossed, doubled
from .amended import Amended
from .deal import Turn
from .events import DealBegun, Pegged
from .known_deal import MOST_IN_A_PLAY, DealReader, KnownDeal
from .replay import after
from .settings import Seat, Side
from .state import Game, Peg


@dataclass(frozen=True, slots=True)
class Knowledge:
    deals: tuple[KnownDeal, ...]
    """One for each deal that the app was told of. The last is the deal in hand."""
    due: Turn | None
    """The next count. A skipped count may have been pegged on the number keys, so it is not due again."""
    to_play: Seat | None
    """Who lays the next card, while the play can be followed."""
    late: tuple[Turn, ...]
    """The previous deal's uncounted hands, which can still be pegged while nothing has followed its crib."""
    is_untouched: bool
    """Nothing has been played or counted in this deal, so naming another dealer corrects it."""
    asks_first_dealer: bool
    racers: tuple[Side, ...]
    twins: tuple[Peg, ...]
    """Pegs that another phone has made too."""
    assumed_dealer: Seat | None
    """While the dealer is hidden, the last one named, if all that has been keyed could be one long play."""
    keys_left: int
    """How many more points can be pegged on the number keys before less is known of the deal."""

    @property
    def deal(self) -> KnownDeal:
        return self.deals[-1]

    def deal_of(self, peg: Peg) -> KnownDeal:
        return self.deals[peg.deal - 1]


def know(game: Game) -> Knowledge:
    readers = _read(game)
    deals, last, now = _known_deals(readers), readers[-1], game.deal
    is_on, is_unsaid = game.winner is None, not (last.is_named or last.is_lost or last.is_presumed)
    deal, dealer = deals[-1], deals[-1].dealer if is_on else None
    reached = max((now.order.index(turn) for turn in now.counted), default=-1)
    limit = last.most * (2 if last.is_lost else 1) if last.is_placed and not last.in_show else 0
    return Knowledge(
        deals=deals,
        due=now.order[reached + 1] if dealer is not None else None,
        to_play=deal.play.turn(dealer) if dealer is not None and not deal.in_show else None,
        late=tuple(game.deals[-1].to_count) if now.number > len(game.deals) else (),
        is_untouched=not (last.keyed or last.laid or last.counts),
        asks_first_dealer=is_on and now.number == 1 and is_unsaid,
        racers=crossed.racers(game),
        twins=doubled.twins(game),
        assumed_dealer=deal.last_dealer if is_on and dealer is None and not deal.in_show else None,
        keys_left=max(limit - last.keyed, 0),
    )


def deal_with(game: Game, count: Pegged) -> KnownDeal:
    """The count's deal as it will be known once the count is pegged."""
    pegged = after(game, [count])
    return know(pegged).deal_of(pegged.pegs[-1])


def is_due(game: Game, said: Pegged | DealBegun) -> bool:
    """Whether the dealer is known, and this count or New deal is still to come in the deal in hand."""
    deal = game.deal
    if isinstance(said, DealBegun):
        is_to_come = not said.presumed and said.dealer == deal.passed().dealer
    else:
        is_to_come = game.deal_of(said).number == deal.number and game.turn_of(said) is not None
    return is_to_come and know(game).deal.dealer is not None


def _read(game: Game) -> list[DealReader]:
    deals = [*game.deals[: game.deal.number - 1], game.deal]
    stories: list[list[Amended | Peg]] = [[] for _ in deals]
    for number, said in game.story:
        stories[number - 1].append(said)
    readers: list[DealReader] = []
    for deal, story in zip(deals, stories, strict=True):
        is_named = readers[-1].names_next if readers else game.settings.dealer is not None
        readers.append(DealReader(deal, MOST_IN_A_PLAY[game.settings.seats], is_named).read(story))
    return readers


def _known_deals(readers: list[DealReader]) -> tuple[KnownDeal, ...]:
    """A deal that may really be several has no known dealer or number, and no later deal has a number."""
    known, is_numbered = [], True
    for reader, following in zip(readers, [*readers[1:], None], strict=True):
        deal = reader.deal
        if deal.has_crib:
            is_one, is_named = reader.is_one_deal(deal.passed().dealer), reader.names_next
        else:
            next_dealer = following.deal.named_dealer if following and not following.is_presumed else None
            is_one, is_named = reader.is_one_deal(next_dealer), reader.is_named
        is_numbered = is_numbered and is_one and not reader.is_presumed
        dealer = deal.dealer if is_one and is_named else None
        known.append(reader.known(deal.number if is_numbered else None, dealer))
    return tuple(known)
