"""A game for other programs: its record as JSON, and logs as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...cards import notation
from ...game.events import PegKind
from ...game.knowledge import Knowledge, know
from ...game.state import Game, Line
from ...store.codec import converter
from ..request.templating import moment
from ..table.phrases import what_scored

_COLUMNS = (
    "game",
    "time_utc",
    "deal",
    "entry",
    "side",
    "kind",
    "points",
    "score",
    "cards",
    "starter",
    "note",
)
# A spreadsheet runs a cell that begins with one of these. Some locales also split cells at semicolons.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


def record(game: Game) -> dict[str, object]:
    deal_of = {
        (said.fact if isinstance(said, Line) else said).entry.number: deal for deal, said in game.story
    }
    known = know(game)
    log, deal = [converter.unstructure(entry) for entry in game.log], 1
    for entry in log:
        del entry["phone"]
        deal = entry["deal"] = deal_of.get(entry["number"], deal)
    return {
        "settings": converter.unstructure(game.settings),
        "version": game.version,
        "deal": game.deal.number,
        "dealer": game.deal.dealer,
        "dealer_known": known.deal.dealer is not None,
        "scores": game.scores,
        "winner": game.winner,
        "skunks": game.outcome.skunks if game.outcome else [0] * len(game.scores),
        "pegs": [_peg(known, line) for line in game.lines],
        "log": log,
    }


def _peg(known: Knowledge, line: Line) -> dict[str, object]:
    cards, starter = _cards(line)
    placed = {"entry": line.number, "deal": line.deal, "side": line.peg.side, "points": line.peg.points}
    placed["deal_known"] = known.deal_of(line).number is not None
    return placed | {"kind": line.peg.kind, "void": line.is_void, "cards": cards, "starter": starter}


def _cards(line: Line) -> tuple[str, str]:
    evidence = line.evidence
    if evidence is None:
        return "", ""
    if evidence.kind is PegKind.PLAY:  # Suits never matter in the play.
        return " ".join(card.rank.symbol for card in evidence.cards), ""
    return notation(evidence.cards), str(evidence.starter or "")


def spreadsheet(games: Iterable[Game]) -> Iterator[str]:
    # The byte-order mark tells Excel that names are UTF-8.
    yield "\ufeff" + _rows([_COLUMNS])
    for place, game in enumerate(games, start=1):
        known = know(game)
        yield _rows(_row(place, game, line, known.deal_of(line).number) for line in game.lines)


def _row(place: int, game: Game, line: Line, deal: int | None) -> tuple[object, ...]:
    time = f"{moment(line.fact.entry.at):%Y-%m-%d %H:%M:%S}"
    kind = "muggins" if line.fact.is_award else line.peg.kind
    note = "Void: after the win" if line.is_void else what_scored(line).replace("\ufe0e", "")
    who = game.settings.side_name(line.peg.side)
    return (
        place,
        time,
        deal or "",
        line.number,
        who,
        kind,
        line.peg.points,
        line.score_after,
        *_cards(line),
        note,
    )


def _rows(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in rows)
    return out.getvalue()
