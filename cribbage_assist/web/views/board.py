"""The board, for players and for watchers, and the play card by card."""

from dataclasses import dataclass

from ...cards import AnyCard, Card
from ...game import doubt
from ...game.events import Agreement, Pegged, StarterCut
from ...game.settings import Seat, Side
from ...game.state import Game
from ...history.match import Match
from ...scoring.play import any_card_fits
from .. import drawing, phrases
from .links import Links
from .live import LiveView, live_view, rematch_to_follow
from .notices import for_match, for_table, for_watchers
from .results import Banner, banner_of


@dataclass(frozen=True, slots=True)
class SideView:
    side: Side
    name: str
    score: int
    back: int
    needs: int
    match_points: int | None
    may_have_crib: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: Seat
    side: Side
    name: str
    left: Seat
    left_name: str


@dataclass(frozen=True, slots=True)
class PlayView:
    heading: str
    turn: Side | None
    count: int
    why: str
    cards: tuple[Card, ...]
    taken: frozenset[AnyCard]
    go_label: str
    can_go: bool
    is_over: bool


@dataclass(frozen=True, slots=True)
class BoardView:
    live: LiveView
    sides: tuple[SideView, ...]
    seats: tuple[SeatView, ...]
    dealer: SeatView | None
    note: str
    starter: AnyCard | None
    offers_cards: bool
    """The starter and card by card keep their place even while the marker needs room to ask."""
    plays_muggins: bool
    result: Banner | None
    rematch_label: str
    rematch_to_watch: str
    undo_needs_warning: bool
    drawn: drawing.Board
    play: PlayView | None = None


def board_view(game: Game, match: Match, link: Links, screen: str, stamp: str) -> BoardView:
    """`screen` is "board", "play" or "watch". `match` is as far as this game."""
    settings, deal, known = game.settings, game.deal, doubt.known(game)
    if screen == "watch":
        follow = rematch_to_follow(game, link.rematch.watch)
        live = live_view(game, screen, link.watch, stamp, for_watchers(game, link), follow)
    else:
        follow = rematch_to_follow(game, link.rematch("board.show")) or _redrawn(game, link, screen)
        notice = for_table(game, link) or for_match(game, match, link)
        live = live_view(game, screen, link(f"{screen}.show"), stamp, notice, follow, game_id=link.game_id)
    assert live.board is not None
    sides = tuple(
        SideView(
            side, settings.side_name(side), each["score"], each["back"], game.needs(side),
            None if match.is_single_game else match.tally[side],
            known.dealer is None or side == deal.dealer_side,
        )
        for side, each in zip(settings.sides, live.board["sides"], strict=True)
    )  # fmt: skip
    names = list(map(phrases.short, settings.names))
    seats = tuple(
        SeatView(seat, settings.side_of(seat), names[seat], left := settings.left_of(seat), names[left])
        for seat in map(Seat, range(settings.seats))
    )
    is_decided = game.winner is not None and doubt.race_to_finish(game) is None
    return BoardView(
        live=live,
        sides=sides,
        seats=seats,
        dealer=None if known.dealer is None else seats[known.dealer],
        note=_note(game, known),
        starter=doubt.starter(deal),
        offers_cards=any(
            each.play.laid or isinstance(f.event, StarterCut) for each in game.deals for f in each.facts
        ),
        plays_muggins=settings.plays_muggins,
        result=banner_of(game, match) if is_decided else None,
        rematch_label=rematch_label(game, match),
        rematch_to_watch=link.rematch.watch if screen == "watch" and game.has_rematch else "",
        undo_needs_warning=game.has_rematch and game.winner is not None,
        drawn=drawing.board(len(sides), settings.target),
        play=_play(game, known) if screen == "play" else None,
    )


def _redrawn(game: Game, link: Links, screen: str) -> str:
    """The sheets lie outside what follows the game, so a new name or muggins needs the page afresh."""
    changes = sum(isinstance(entry.event, Agreement) for entry in game.log)
    return link(f"{screen}.show", changes=changes) if changes else ""


def rematch_label(game: Game, match: Match) -> str:
    if game.has_rematch:
        return "Go to the rematch"
    return "New match" if match.winner is not None else "Rematch"


def _note(game: Game, known: doubt.Known) -> str:
    if won := game.winning_claim:
        number = doubt.known_deals(game)[won.deal].number
        return f"Game over in deal {number}" if number else "Game over"
    deal, turn = game.deal, _to_play(game, known)
    if turn is not None and deal.play.laid and not isinstance(deal.facts[-1].entry.event, Pegged):
        return f"Count {deal.play.total} · {phrases.short(game.settings.names[turn])} to play"
    due = deal.to_count[0] if known.dealer is not None and doubt.is_in_show(deal) else None
    where = f"Next: {phrases.turn_name(game.settings, due)}" if due else ""
    return phrases.goal(game) or " · ".join(
        filter(None, [f"Deal {known.number}" if known.number else "", where])
    )


def _to_play(game: Game, known: doubt.Known) -> Seat | None:
    deal = game.deal
    is_on = game.winner is None and known.dealer is not None and not doubt.is_in_show(deal)
    return deal.play.turn(deal.dealer) if is_on else None


def _play(game: Game, known: doubt.Known) -> PlayView:
    deal, turn = game.deal, _to_play(game, known)
    play = deal.play if doubt.trusts_cards(deal) else deal.passed().play
    name = "" if turn is None else phrases.short(game.settings.names[turn])
    why = phrases.last_in_play(game)
    if turn is not None:
        heading, why = f"{name} to {'play' if play.cards else 'lead'}", why or "Tap each card as it is laid."
    elif game.winner is not None:
        heading = "The game is won"
    elif known.dealer is None:
        heading, why = "Who leads?", "Say whose crib it is."
    else:
        heading = "The play is over"
    return PlayView(
        heading=heading,
        turn=None if turn is None else game.settings.side_of(turn),
        count=play.total,
        why=why,
        cards=play.cards,
        taken=frozenset(filter(None, [*play.laid, doubt.starter(deal)])),
        go_label=f"{name} says go",
        is_over=turn is None and game.winner is None and known.dealer is not None,
        can_go=not any_card_fits(play.total),
    )
