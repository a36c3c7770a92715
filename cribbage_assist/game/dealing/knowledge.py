"""What the app can be sure of in a game, and what it must ask the players. None of this is stored."""

from dataclasses import dataclass

from ..corrections import Amended
from ..deal import Turn
from ..events import DealBegun, Pegged
from ..replay import after
from ..settings import Seat
from ..state import Game, Peg
from .known_deal import KnownDeal
from .tracking import MOST_IN_A_PLAY, DealTracker


@dataclass(frozen=True, slots=True)
class Knowledge:
    deals: tuple[KnownDeal, ...]
    """One for each deal that the app was told of. The last is the deal in hand."""
    due: Turn | None
    """The count after the furthest one pegged. One that was skipped may be on the keys, so it is not due."""
    to_play: Seat | None
    """Who lays the next card, while the play can be followed."""
    left_uncounted: tuple[Turn, ...]
    """The previous deal's uncounted hands, which can still be pegged while nothing has followed its crib."""
    is_untouched: bool
    """Nothing has been played or counted in this deal, so naming another dealer corrects it."""
    asks_first_dealer: bool
    assumed_dealer: Seat | None
    """While the dealer is hidden, the last one named, if all that has been keyed could be one long play."""
    keys_left: int
    """How many more points on the number keys would hide the dealer, or end the `assumed_dealer`.

    A phone with no signal uses this to know when to stop showing whose crib it is.
    """

    @property
    def deal(self) -> KnownDeal:
        return self.deals[-1]

    def deal_of(self, peg: Peg) -> KnownDeal:
        return self.deals[peg.deal - 1]


def know(game: Game) -> Knowledge:
    trackers = _track(game)
    deals, last, now = _known_deals(trackers), trackers[-1], game.deal
    is_on, is_unsaid = game.winner is None, not (last.is_named or last.is_lost or last.is_presumed)
    deal, dealer = deals[-1], deals[-1].dealer if is_on else None
    reached = max((now.order.index(turn) for turn in now.counted), default=-1)
    limit = last.most * (2 if last.is_lost else 1) if last.has_known_start and not last.in_show else 0
    return Knowledge(
        deals=deals,
        due=now.order[reached + 1] if dealer is not None else None,
        to_play=deal.play.next_to_play(dealer) if dealer is not None and not deal.in_show else None,
        left_uncounted=tuple(game.deals[-1].to_count) if now.number > len(game.deals) else (),
        is_untouched=not (last.keyed or last.laid or last.counts),
        asks_first_dealer=is_on and now.number == 1 and is_unsaid,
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


def _track(game: Game) -> list[DealTracker]:
    deals = [*game.deals[: game.deal.number - 1], game.deal]
    timelines: list[list[Amended | Peg]] = [[] for _ in deals]
    for number, said in game.timeline:
        timelines[number - 1].append(said)
    trackers: list[DealTracker] = []
    for deal, timeline in zip(deals, timelines, strict=True):
        is_named = trackers[-1].names_next if trackers else game.settings.dealer is not None
        trackers.append(DealTracker(deal, MOST_IN_A_PLAY[game.settings.seats], is_named).follow(timeline))
    return trackers


def _known_deals(trackers: list[DealTracker]) -> tuple[KnownDeal, ...]:
    """If a deal may really be several, its dealer and number are unknown, and so is every later number."""
    known, is_numbered = [], True
    for tracker, following in zip(trackers, [*trackers[1:], None], strict=True):
        deal = tracker.deal
        if deal.has_crib:
            is_one, is_named = tracker.is_one_deal(deal.passed().dealer), tracker.names_next
        else:
            next_dealer = following.deal.named_dealer if following and not following.is_presumed else None
            is_one, is_named = tracker.is_one_deal(next_dealer), tracker.is_named
        is_numbered = is_numbered and is_one and not tracker.is_presumed
        dealer = deal.dealer if is_one and is_named else None
        known.append(tracker.known(deal.number if is_numbered else None, dealer))
    return tuple(known)
