"""The recap of a game, with its match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...game.dealing.knowledge import Knowledge
from ...game.events import Evidence, PegKind
from ...game.state import Game
from ...history.course import running_scores
from ...history.match import Match, next_dealer
from ...history.recap import recap
from ...history.story import chapters
from ...history.summary import Damaged, Summary, best_count, counts_of
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.rarity import rarity
from ..table import wording
from ..table.choices import Choices, rematch_choices
from ..table.scorelines import Banner, Score, banner_of, match_terms, match_title, rematch_label, scoreline
from ..table.story import story_of
from .chances import DealRow, deal_rows, margin_told

_CHART_WIDTH = 236
_ROWS = {PegKind.PLAY: "Play", PegKind.HAND: "Hands", PegKind.CRIB: "Cribs", PegKind.PLAIN: "Number keys"}


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    figures: Sequence[int | None]
    pars: Sequence[float | None] = ()
    game_id: str = ""
    note: str = ""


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
    choices: list[Choices]
    """The terms that can be chosen. There are none once the rematch has begun."""


@dataclass(frozen=True, slots=True)
class RecapView:
    result: Banner | None
    scores: list[Score]
    target: int
    skunk_lines: tuple[int, ...]
    story: str
    deals: list[DealRow]
    chart: list[str]
    margin: str
    split: tuple[Row, ...]
    has_unknown: bool
    has_par: bool
    best: Best | None
    muggins: tuple[Row, ...]
    owing: list[str]
    match: MatchView | None
    rematch: Rematch | None


def recap_view(game: Game, known: Knowledge, match: Match, so_far: Match, *, has_rematch: bool) -> RecapView:
    settings, sides, told = game.settings, recap(game, known), chapters(game, known)
    split = [
        Row(label, [side.holes[kind] for side in sides], [side.par.get(kind) for side in sides])
        for kind, label in _ROWS.items()
        if any(side.holes[kind] for side in sides)
    ]
    won, lost = [side.muggins_won for side in sides], [side.muggins_lost for side in sides]
    if any(won):
        split.append(Row("Muggins", won))
    choices = [] if has_rematch else rematch_choices(replace(settings, dealer=next_dealer(game)))
    rematch = Rematch(rematch_label(so_far, has_begun=has_rematch), choices)
    return RecapView(
        result=banner_of(game, so_far),
        scores=scoreline(game),
        target=settings.target,
        skunk_lines=settings.skunk_lines,
        story=story_of(game, told, sides),
        deals=deal_rows(game, told),
        margin=margin_told(game, sides),
        chart=score_lines(running_scores(game), _CHART_WIDTH),
        split=(*split, Row("Total", game.scores)) if any(game.scores) else (),
        has_unknown=any(side.holes[PegKind.PLAIN] for side in sides),
        has_par=any(any(row.pars) for row in split),
        best=_best(game),
        muggins=(Row("Won", won), Row("Lost", lost)) if any(won) else (),
        owing=wording.owing(settings, game.debts),
        match=None if match.is_single_game else _match(match),
        rematch=None if game.winner is None else rematch,
    )


def _best(game: Game) -> Best | None:
    if (best := best_count(counts_of(game))) is None:
        return None
    name = game.settings.side_name(best.side) if best.seat is None else game.settings.names[best.seat]
    how_rare = rarity(best.points, crib=best.kind is PegKind.CRIB) if best.points <= HIGHEST_COUNT else ""
    return Best(f"Best {best.kind}: {best.points}", name, best.evidence, how_rare)


def _match(match: Match) -> MatchView:
    rows = []
    for number, game in enumerate(match.games, start=1):
        label = f"Game\xa0{number}"
        if isinstance(game, Damaged):
            rows.append(
                Row(label, game.result.scores if game.result else (), game_id=game.id, note="damaged")
            )
        elif isinstance(game, Summary):
            note = "" if game.outcome else "unfinished"
            rows.append(Row(label, [each.score for each in scoreline(game)], game_id=game.id, note=note))
        else:
            rows.append(Row(label, game.scores, note="not kept"))
    owing = wording.owing(match.terms, match.debts)
    rows += [Row("Match points", match.points)] * any(match.points)
    return MatchView(match_title(match), match_terms(match), tuple(rows), owing)


def score_lines(steps: list[tuple[int, ...]], width: int) -> list[str]:
    """An SVG path for each side's score, which steps right at each peg and rises one unit for each point."""
    across = width / max(1, len(steps) - 1)
    return [
        "M0 0" + "".join(f"H{step * across:.1f}V{-score}" for step, score in enumerate(scores))
        for scores in zip(*steps, strict=True)
    ]
