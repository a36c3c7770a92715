"""The part of a game's page that follows the game, and what the phone's projection starts from."""

from dataclasses import dataclass
from itertools import product
from typing import TypedDict

from ...game.deal import order_of_counting
from ...game.endgame import counts_first
from ...game.events import CardLaid, GoSaid, Pegged, PegKind, Rematched
from ...game.knowledge import Knowledge
from ...game.known_deal import MOST_IN_A_PLAY
from ...game.moves import MOVE_SECONDS, moves_in
from ...game.settings import Seat, Side
from ...game.state import Game, Line
from ...scoring.unsaid import Show, SuitPoints
from ...store.ids import stamp
from .. import phrases
from .notices import Notice

# Enough to hold a tap that is on its way while a page loads.
_RECENT = 8


class Standing(TypedDict):
    name: str
    score: int
    back: int
    """Where the latest move began."""
    hands: int


class Rival(TypedDict):
    dealer: Seat
    seat: Seat | None
    warning: str


class Undo(TypedDict):
    label: str
    entry: int
    stamp: str
    side: int | None
    holes: int
    isPlay: bool
    count: dict[str, object] | None


class Board(TypedDict):
    """`Board` in static/js/projection.js says what each of these means."""

    target: int
    teams: bool
    sides: list[Standing]
    seats: list[dict[str, str | int]]
    orders: list[list[dict[str, object]]]
    winner: int | None
    growing: int | None
    moveSeconds: int
    dealer: Seat | None
    lastDealer: Seat | None
    keysLeft: tuple[int, int]
    keysInDeal: tuple[int, int]
    asksFirstDealer: bool
    isUntouched: bool
    due: int
    late: list[Seat]
    totals: dict[Seat, int]
    rivals: dict[str, list[Rival]]
    deal: int
    cribs: int
    isCalled: bool
    played: int
    undo: Undo | None


@dataclass(frozen=True, slots=True)
class LiveView:
    screen: str
    poll: str
    version: int
    stamp: str
    notice: Notice | None
    follow: str
    """Where the screen should go, if this changes while it is open."""
    board: Board | None = None
    game_id: str = ""
    """Blank for watchers, who must not learn it."""
    recent: tuple[str, ...] = ()


def rematch_to_follow(game: Game, url: str) -> str:
    """A screen goes on to the rematch as that begins. If this game changes later, its result must be seen."""
    return url if game.log and game.log[-1].event == Rematched() else ""


def live_view(
    game: Game,
    screen: str,
    poll: str,
    last: str,
    notice: Notice | None,
    follow: str,
    *,
    game_id: str = "",
    board: Board | None = None,
) -> LiveView:
    """`last` is the stamp that the screen will poll with."""
    recent = tuple(entry.request_id for entry in game.log[-_RECENT:] if entry.request_id and game_id)
    return LiveView(screen, poll, game.version, last, notice, follow, board, game_id, recent)


def board_data(game: Game, known: Knowledge) -> Board:
    settings, deal = game.settings, game.deal
    moves = moves_in(line for line in game.taken if line.holes)
    last = moves[-1][-1] if moves else None
    seats = [Seat(seat) for seat in range(settings.seats)]
    return Board(
        target=settings.target,
        teams=settings.teams,
        sides=[_standing(game, side, moves) for side in settings.sides],
        seats=[{"name": phrases.short(settings, seat), "side": settings.side_of(seat)} for seat in seats],
        orders=[[turn._asdict() for turn in order_of_counting(settings, seat)] for seat in seats],
        winner=game.winner,
        growing=last.peg.side
        if last and last.fact.is_peg(PegKind.PLAIN) and last.deal == deal.number
        else None,
        moveSeconds=MOVE_SECONDS,
        dealer=known.deal.dealer,
        lastDealer=known.deal.last_dealer,
        keysLeft=known.keys_left,
        keysInDeal=(most := MOST_IN_A_PLAY[settings.seats], 2 * most),
        asksFirstDealer=known.asks_first_dealer,
        isUntouched=known.is_untouched,
        due=deal.order.index(known.due) if known.due else 0,
        late=[turn.seat for turn in known.late],
        totals=_totals(game, known),
        rivals=_rivals(game, known),
        deal=deal.number,
        cribs=sum(each.has_crib for each in game.deals),
        isCalled=game.open_call is not None,
        played=deal.played,
        undo=_undo(game),
    )


def _standing(game: Game, side: Side, moves: list[list[Line]]) -> Standing:
    back = next((move[0].score_before for move in reversed(moves) if move[0].peg.side == side), 0)
    hands = sum(line.peg.side == side and line.fact.is_peg(PegKind.HAND) for line in game.lines)
    return Standing(
        name=phrases.short_side(game.settings, side), score=game.scores[side], back=back, hands=hands
    )


def _totals(game: Game, known: Knowledge) -> dict[Seat, int]:
    # With muggins a player counts for themselves, so the total must not reach the page.
    turns = [] if game.settings.plays_muggins else game.deal.to_count
    hands = {turn.seat: hand for turn in turns if (hand := known.deal.hand_laid(turn))}
    return {seat: Show(hand, known.deal.starter).count(SuitPoints()).total for seat, hand in hands.items()}


def _rivals(game: Game, known: Knowledge) -> dict[str, list[Rival]]:
    settings, rivals = game.settings, {}
    for side in settings.sides:
        for seat, kind in product([None, *settings.seats_of(side)], (PegKind.HAND, PegKind.CRIB)):
            if firsts := counts_first(game, known.deal, Pegged(side, 0, kind, seat=seat)):
                rivals[f"{side}-{'' if seat is None else seat}-{kind}"] = [
                    Rival(dealer=dealer, seat=first.seat, warning=phrases.order_warning(game, first))
                    if first
                    else Rival(dealer=dealer, seat=None, warning="")
                    for dealer, first in firsts.items()
                ]
    return rivals


def _undo(game: Game) -> Undo | None:
    latest, label = game.latest, phrases.undo_label(game)
    if latest is None or not label:
        return None
    line = None if game.is_latest_a_show else game.latest_line
    return Undo(
        label=label,
        entry=latest.number,
        stamp=stamp(latest.number, latest.at),
        side=line.peg.side if line else None,
        holes=line.holes if line else 0,
        isPlay=isinstance(latest.event, (CardLaid, GoSaid)),
        count={"seat": line.seat, "kind": line.peg.kind} if line and line.seat is not None else None,
    )
