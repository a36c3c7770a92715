"""The recap of a game, with its match."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...game.events import Evidence, PegKind
from ...game.settings import Seat, Settings
from ...game.state import Game
from ...history.match import Match, next_dealer
from ...history.recap import race, recap
from ...history.summary import best_count, counts_of
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.rarity import rarity
from ...store.games import Listed
from .. import drawing, phrases
from .board import rematch_label
from .results import Result, Score, result_of, scoreline

_CHART_WIDTH = 236
_ROWS = {PegKind.PLAY: "Play", PegKind.HAND: "Hands", PegKind.CRIB: "Cribs", PegKind.PLAIN: "Kind unknown"}


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    figures: Sequence[int]
    pars: Sequence[float | None] = ()
    game_id: str = ""


@dataclass(frozen=True, slots=True)
class Best:
    title: str
    name: str
    cards: Evidence | None
    rarity: str


@dataclass(frozen=True, slots=True)
class MatchView:
    title: str
    terms: str
    rows: tuple[Row, ...]
    owing: list[str]


@dataclass(frozen=True, slots=True)
class Rematch:
    label: str
    dealer: Seat
    terms: Settings | None
    """None once it has begun."""


@dataclass(frozen=True, slots=True)
class RecapView:
    result: Result | None
    scores: list[Score]
    target: int
    skunk_lines: tuple[int, ...]
    race: list[str]
    split: tuple[Row, ...]
    has_unknown: bool
    has_par: bool
    best: Best | None
    muggins: tuple[Row, ...]
    owing: list[str]
    match: MatchView | None
    rematch: Rematch | None


def recap_view(game: Game, match: Match | None, games: Sequence[Listed]) -> RecapView:
    settings, sides = game.settings, recap(game)
    split = [
        Row(label, [side.holes[kind] for side in sides], [side.par.get(kind) for side in sides])
        for kind, label in _ROWS.items()
    ]
    won, lost = [side.muggins_won for side in sides], [side.muggins_lost for side in sides]
    rematch = Rematch(rematch_label(game, match), next_dealer(game), None if game.has_rematch else settings)
    return RecapView(
        result=result_of(game),
        scores=scoreline(game),
        target=settings.target,
        skunk_lines=settings.skunk_lines,
        race=drawing.race_lines(race(game), _CHART_WIDTH),
        split=(*split, *[Row("Muggins", won)] * any(won), Row("Total", game.scores)),
        has_unknown=any(side.holes[PegKind.PLAIN] for side in sides),
        has_par=any(side.par for side in sides),
        best=_best(game),
        muggins=(Row("Won", won), Row("Lost", lost)) if settings.plays_muggins else (),
        owing=phrases.owing(settings, game.debts),
        match=_match(settings, match, games) if match else None,
        rematch=None if game.winner is None else rematch,
    )


def _best(game: Game) -> Best | None:
    if (best := best_count(counts_of(game))) is None:
        return None
    name = game.settings.side_name(best.side) if best.seat is None else game.settings.names[best.seat]
    how_rare = rarity(best.points, crib=best.kind is PegKind.CRIB) if best.points <= HIGHEST_COUNT else ""
    return Best(f"Best {best.kind}: {best.points}", name, best.evidence, how_rare)


def _match(settings: Settings, match: Match, games: Sequence[Listed]) -> MatchView:
    title = "The match" if match.winner is None else f"{settings.side_name(match.winner)} took the match"
    terms = phrases.plural(match.games, "game") + (f", to {settings.match_to}" if settings.match_to else "")
    rows = [
        Row(f"Game\xa0{n}", each.summary.scores, game_id=each.id) for n, each in enumerate(games, start=1)
    ]
    return MatchView(
        title, terms, (*rows, Row("Match points", match.tally)), phrases.owing(settings, match.debts)
    )
