"""The board, for players and for watchers, and the play card by card."""

from dataclasses import dataclass

from ...cards import AnyCard, BareRank
from ...game.dealing.knowledge import Knowledge
from ...game.events import GoSaid, Pegged, SettingChange
from ...game.mending.race import racers
from ...game.pegging.card_by_card import SayGo
from ...game.settings import Seat, Side
from ...game.state import Game
from ...scoring.play import any_card_fits
from ..request.context import services
from ..table import wording
from ..table.links import Links
from ..table.live import LiveView, Screen, board_data, live_view, rematch_to_follow
from ..table.scorelines import rematch_label
from ..table.table import Table
from . import drawing
from .ending import Ending, ending_of
from .notices import for_match, for_players, for_watchers
from .sheets import Sheets
from .wording import chances, goal, heading, last_in_play


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: Seat
    side: Side
    name: str
    heading: str
    is_dealer: bool


@dataclass(frozen=True, slots=True)
class SideView:
    side: Side
    name: str
    score: int
    back: int
    needs: int
    match_points: int
    players: tuple[SeatView, ...]

    @property
    def holes(self) -> dict[str, int]:
        """Where its two pegs are drawn. A lane begins with two starting holes, numbered 0 and 1."""
        return {"front": self.score + 1, "back": self.back + 1 if self.score else 0}


@dataclass(frozen=True, slots=True)
class PlayView:
    heading: str
    turn: Side | None
    count: int
    why: str
    cards: tuple[AnyCard, ...]
    spent: tuple[BareRank, ...]
    """The ranks of which no card is left to lay."""
    go_label: str
    can_go: bool
    is_over: bool
    asks_dealer: bool


@dataclass(frozen=True, slots=True)
class BoardView:
    live: LiveView
    sides: tuple[SideView, ...]
    seats: tuple[SeatView, ...]
    sheets: Sheets
    next_dealer: SeatView | None
    """None if New deal has to ask."""
    asks_first_dealer: bool
    changes_dealer: bool
    """Nothing has been played in this deal, so the button offers to change its dealer and not to end it."""
    note: str
    chances: str
    """For a watching screen, the chances as this deal began."""
    starter: AnyCard | None
    plays_muggins: bool
    ending: Ending | None
    rematch_label: str
    rematch_to_watch: str
    undo_needs_warning: bool
    drawn: drawing.Board
    play: PlayView | None = None


def board_view(table: Table, screen: Screen) -> BoardView:
    game, known, link, stamp = table.game, table.known, table.link, table.stamp
    match = table.match(so_far=True)
    settings, board = game.settings, board_data(game, known, is_watched=screen is Screen.WATCH)
    next_link, to_watch = None, ""
    if screen is Screen.WATCH:
        next_id, is_same_match = services().games.next_game(link.game_id) or ("", False)
        follow = rematch_to_follow(game, to_watch := Links(next_id).watch if is_same_match else "")
        live = live_view(game, screen, link.watch, stamp, for_watchers(table), follow, board=board)
    else:
        next_link = table.next_link
        follow = rematch_to_follow(game, next_link("board.page") if next_link else "") or _redrawn(
            game, link, screen
        )
        # Card by card asks who dealt if that is not known, and his heels can wait for the answer.
        asks_dealer = screen is Screen.PLAY and known.deal.dealer is None
        notice = (table.notice if asks_dealer else for_players(table)) or for_match(
            game, match, link, next_link
        )
        poll = link(f"{screen}.page")
        live = live_view(game, screen, poll, stamp, notice, follow, game_id=link.game_id, board=board)
    dealer = known.deal.dealer if game.winner is None else None
    seats = tuple(
        SeatView(
            seat, settings.side_of(seat), wording.short(settings, seat), heading(settings, seat),
            is_dealer=seat == dealer,
        )
        for seat in map(Seat, range(settings.seats))
    )  # fmt: skip
    sides = tuple(
        SideView(
            side, " & ".join(seat.heading for seat in seats if seat.side == side),
            each["score"], each["back"], game.needs(side),
            0 if match.is_single_game else match.points[side],
            players=tuple(seat for seat in seats if seat.side == side),
        )
        for side, each in zip(settings.sides, board["sides"], strict=True)
    )  # fmt: skip
    last_dealer = known.assumed_dealer if dealer is None else dealer
    is_decided = game.winner is not None and not racers(game)
    return BoardView(
        live=live,
        sides=sides,
        seats=seats,
        sheets=Sheets(game, known),
        next_dealer=None if last_dealer is None else seats[settings.left_of(last_dealer)],
        asks_first_dealer=known.asks_first_dealer,
        changes_dealer=dealer is not None and known.is_untouched,
        note=_note(game, known, is_watched=screen is Screen.WATCH),
        chances=chances(game, known) if screen is Screen.WATCH else "",
        starter=known.deal.starter,
        plays_muggins=settings.plays_muggins,
        ending=ending_of(game, known, match, None if screen is Screen.WATCH else table.rivalry())
        if is_decided
        else None,
        rematch_label=rematch_label(match, has_begun=next_link is not None),
        rematch_to_watch=to_watch,
        undo_needs_warning=game.has_rematch and game.winner is not None,
        drawn=drawing.board(len(sides), settings.target),
        play=_play(game, known) if screen is Screen.PLAY else None,
    )


def _redrawn(game: Game, link: Links, screen: Screen) -> str:
    """An address that changes with each new name or muggins setting, so that the page loads again.

    That is needed because the sheets show both, and lie outside the live part.
    """
    changes = sum(isinstance(entry.event, SettingChange) for entry in game.log)
    return link(f"{screen}.page", changes=changes) if changes else ""


def _note(game: Game, known: Knowledge, *, is_watched: bool) -> str:
    if won := game.winning_claim:
        number = known.deal_of(won).number
        return f"Game over in deal {number}" if number else "Game over"
    deal, turn = known.deal, known.to_play
    if turn is not None and deal.play.laid and game.latest and not isinstance(game.latest.event, Pegged):
        return f"Count {deal.play.total} · {wording.short(game.settings, turn)} to play"
    deals = "" if deal.dealer is None else f"{wording.short(game.settings, deal.dealer)} deals"
    first_step = "" if is_watched or game.pegs or deal.dealer is None else "Tap a number to peg"
    return goal(game) or " · ".join(
        filter(None, [f"Deal {deal.number}" if deal.number else "", deals, first_step])
    )


def _play(game: Game, known: Knowledge) -> PlayView:
    play, turn = known.deal.play, known.to_play
    name = "" if turn is None else wording.short(game.settings, turn)
    why, asks_dealer = last_in_play(game), game.winner is None and known.deal.dealer is None
    if turn is not None:
        heading, why = f"{name} to {'play' if play.cards else 'lead'}", why or "Tap each card as it is laid."
    elif asks_dealer:
        heading, why = "Who dealt?", "The player on their left leads."
    else:
        heading = "The play is over" if game.winner is None else "The game is won"
    can_go = turn is not None and not any_card_fits(play.total)
    go = SayGo().decide(game)[0] if can_go else None
    point = (
        f": {go.points} for {wording.short_side(game.settings, go.side)}"
        if isinstance(go, GoSaid) and go.points
        else ""
    )
    return PlayView(
        heading=heading,
        turn=None if turn is None else game.settings.side_of(turn),
        count=play.total,
        why=why,
        cards=play.cards,
        spent=tuple(map(BareRank, known.deal.spent_ranks)),
        go_label=f"{name} says go{point}",
        can_go=can_go,
        is_over=turn is None and known.due is not None,
        asks_dealer=asks_dealer,
    )
