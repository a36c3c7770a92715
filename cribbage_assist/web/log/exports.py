"""A game for other programs: its record as JSON, and logs as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...cards import notation
from ...game.dealing.knowledge import Knowledge, know
from ...game.events import PegKind
from ...game.state import Game, Peg
from ...history.summary import recorded_day, unsaid_sides
from ...store.codec import converter
from ...store.saved import Opened
from ..request.templating import moment
from .wording import what_scored, why_void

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
        (said.amended if isinstance(said, Peg) else said).entry.number: deal for deal, said in game.timeline
    }
    known, unsaid = know(game), unsaid_sides(game)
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
        "scores": [None if side in unsaid else score for side, score in enumerate(game.scores)],
        "winner": game.winner,
        "skunks": game.outcome.skunks if game.outcome else [0] * len(game.scores),
        "pegs": [_peg(known, peg) for peg in game.pegs if peg.event.side not in unsaid],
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


def spreadsheet(games: Iterable[Opened]) -> Iterator[str]:
    # The byte-order mark tells Excel that names are UTF-8.
    yield "\ufeff" + _written([_COLUMNS])
    for place, (saved, game) in enumerate(games, start=1):
        yield _written(_rows(place, game, recorded_day(game, saved.started)))


def _rows(place: int, game: Game, day: str) -> Iterator[tuple[object, ...]]:
    """A recorded result has its `day` for a time. Of the cells, only names and notes hold free text."""
    names = [_FORMULA.sub(r"\1'", game.settings.side_name(side)) for side in game.settings.sides]
    deals, unsaid = [deal.number for deal in know(game).deals], unsaid_sides(game)
    for peg in game.pegs:
        event, entry = peg.event, peg.amended.entry
        time = day or moment(entry.at).isoformat(" ")[:19]
        kind = "muggins" if peg.amended.is_award else event.kind
        note = f"Void: {why_void(peg)}" if peg.is_void else what_scored(peg).replace("\ufe0e", "")
        note = _FORMULA.sub(r"\1'", note)
        points = ("", "") if event.side in unsaid else (event.points, peg.score_after)
        yield (
            place,
            time,
            deals[peg.deal - 1],
            entry.number,
            names[event.side],
            kind,
            *points,
            *_cards(peg),
            note,
        )


def _written(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()
