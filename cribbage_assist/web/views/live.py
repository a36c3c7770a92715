"""The part of a game's page that follows the game, and what the phone's projection starts from."""

from dataclasses import dataclass
from typing import TypedDict

from ...game import doubt
from ...game.deal import order_of_counting
from ...game.events import CardLaid, GoSaid, Pegged, PegKind, Rematched
from ...game.moves import MOVE_SECONDS, moves_in
from ...game.settings import Seat, Side
from ...game.state import Game, Line
from ...scoring.unsaid import Show, SuitPoints
from ...store.ids import stamp
from .. import phrases
from .count import place_of
from .notices import Notice

# Enough to hold a tap that is on its way while a page loads.
_RECENT = 8


class Standing(TypedDict):
    name: str
    score: int
    back: int
    """Where the latest move began."""


class Due(TypedDict):
    """What the sheet adds to one count of this deal."""

    warning: str
    total: int | None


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
    dealer: int | None
    deal: int
    cribs: int
    isCalled: bool
    plainLeft: int
    plainInPlay: int
    counted: list[Seat]
    spent: list[Seat]
    late: list[Seat]
    due: dict[str, Due]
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
    draws: bool = True,
) -> LiveView:
    """`last` is the stamp that the screen will poll with."""
    recent = tuple(entry.request_id for entry in game.log[-_RECENT:] if entry.request_id and game_id)
    return LiveView(
        screen, poll, game.version, last, notice, follow, _board(game) if draws else None, game_id, recent
    )


def _board(game: Game) -> Board:
    settings, deal, dealer = game.settings, game.deal, doubt.known(game).dealer
    moves = moves_in(line for line in game.taken if line.holes)
    last = moves[-1][-1] if moves else None
    seats = [Seat(seat) for seat in range(settings.seats)]
    spent = [turn.seat for turn in deal.counted if turn.kind is PegKind.HAND]
    recent = [
        Seat(line.peg.side) if line.seat is None else line.seat for line in doubt.recent_counts(game, deal)
    ]
    return Board(
        target=settings.target,
        teams=settings.teams,
        sides=[_standing(game, side, moves) for side in settings.sides],
        seats=[
            {"name": phrases.short(settings.names[seat]), "side": settings.side_of(seat)} for seat in seats
        ],
        orders=[[turn._asdict() for turn in order_of_counting(settings, seat)] for seat in seats],
        winner=game.winner,
        growing=last.peg.side
        if last and last.fact.is_peg(PegKind.PLAIN) and last.deal == deal.number
        else None,
        moveSeconds=MOVE_SECONDS,
        dealer=dealer,
        deal=deal.number,
        cribs=sum(each.has_crib for each in game.deals),
        isCalled=game.open_call is not None,
        plainLeft=doubt.plain_points_left(deal),
        plainInPlay=doubt.MOST_IN_A_PLAY[settings.seats],
        counted=recent if dealer is None else spent,
        spent=spent,
        late=[turn.seat for turn in doubt.late_hands(game) if _would_be_late(game, turn.seat)],
        due=_due(game),
        played=deal.played,
        undo=_undo(game),
    )


def _would_be_late(game: Game, seat: Seat) -> bool:
    deal, _ = place_of(game, Pegged(game.settings.side_of(seat), 0, PegKind.HAND))
    return deal.number < game.deal.number


def _standing(game: Game, side: Side, moves: list[list[Line]]) -> Standing:
    back = next((move[0].score_before for move in reversed(moves) if move[0].peg.side == side), 0)
    return Standing(name=phrases.short_side(game.settings, side), score=game.scores[side], back=back)


def _due(game: Game) -> dict[str, Due]:
    deal, due = game.deal, {}
    for turn in deal.to_count:
        # With muggins a player counts for themselves, so the total must not reach the page.
        hand = () if game.settings.plays_muggins else doubt.hand_laid(deal, turn)
        total = Show(hand, deal.starter).count(SuitPoints()).total if hand else None
        due[f"{turn.seat}-{turn.kind}"] = Due(warning=phrases.order_warning(game, turn), total=total)
    return due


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
