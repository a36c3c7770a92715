"""A game for other programs: its record as JSON, and logs as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...cards import notation
from ...game.events import PegKind
from ...game.knowledge import Knowledge, know
from ...game.state import Game, Peg
from ...store.codec import converter
from ..request.templating import moment
from .phrases import what_scored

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
        (said.amended if isinstance(said, Peg) else said).entry.number: deal for deal, said in game.story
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
        "pegs": [_peg(known, peg) for peg in game.pegs],
        "log": log,
    }


def _peg(known: Knowledge, peg: Peg) -> dict[str, object]:
    cards, starter = _cards(peg)
    placed = {"entry": peg.number, "deal": peg.deal, "side": peg.event.side, "points": peg.event.points}
    placed["deal_known"] = known.deal_of(peg).number is not None
    return placed | {"kind": peg.event.kind, "void": peg.is_void, "cards": cards, "starter": starter}


def _cards(peg: Peg) -> tuple[str, str]:
    evidence = peg.evidence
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
        yield _rows(_row(place, game, peg, known.deal_of(peg).number) for peg in game.pegs)


def _row(place: int, game: Game, peg: Peg, deal: int | None) -> tuple[object, ...]:
    time = f"{moment(peg.amended.entry.at):%Y-%m-%d %H:%M:%S}"
    kind = "muggins" if peg.amended.is_award else peg.event.kind
    note = "Void: after the win" if peg.is_void else what_scored(peg).replace("\ufe0e", "")
    who = game.settings.side_name(peg.event.side)
    return (
        place,
        time,
        deal or "",
        peg.number,
        who,
        kind,
        peg.event.points,
        peg.score_after,
        *_cards(peg),
        note,
    )


def _rows(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in rows)
    return out.getvalue()
