"""The log, and one entry of it."""

from dataclasses import dataclass
from itertools import groupby

from ...game import amend
from ...game.disputes import is_sealed
from ...game.events import Evidence, PegKind, Settled
from ...game.knowledge import Knowledge
from ...game.settings import Side
from ...game.state import Game, Line
from ...scoring.muggins import NINETEEN
from ..pad.itemized import Itemized, itemized
from ..table import phrases


@dataclass(frozen=True, slots=True)
class Row:
    entry: int
    side: Side
    name: str
    what: str
    cards: Evidence | None
    points: int
    score: int
    is_void: bool


@dataclass(frozen=True, slots=True)
class LogView:
    deals: tuple[tuple[str, tuple[Row, ...]], ...]
    """Each heading with its rows, newest first."""
    owing: list[str]


@dataclass(frozen=True, slots=True)
class EntryView:
    title: str
    entry: int
    revision: int
    side: Side
    name: str
    sides: tuple[tuple[Side, str], ...]
    points: int
    kind: PegKind | None
    """None if the kind cannot be changed."""
    nineteen: str
    about: str
    verdict: str
    cards: Evidence | None
    count: Itemized | None
    is_miscounted: bool
    is_sealed: bool
    can_remove: bool
    has_rematch: bool


def log_view(game: Game, known: Knowledge) -> LogView:
    def heading(line: Line) -> tuple[int, str]:
        name = phrases.deal_name(game.settings, known.deal_of(line))
        return (line.deal, name) if name else (0, "Deals not marked")

    by_deal = groupby(sorted(game.lines, key=lambda line: line.deal)[::-1], key=heading)
    deals = tuple((name, tuple(_row(game, line) for line in lines)) for (_, name), lines in by_deal)
    return LogView(deals, phrases.owing(game.settings, game.debts))


def _row(game: Game, line: Line) -> Row:
    what, verdict = phrases.what_scored(line), line.fact.verdict
    if line.is_void:
        what += ", after the win"
    elif verdict:
        what += f", claimed {verdict.claimed}"
    elif line.fact.revision != line.number:
        what += ", corrected"
    cards = line.evidence if line.peg.kind.is_count else None
    # With no suits to look at, a flush and nobs have to be named. That would hint at a sealed total.
    if cards and not is_sealed(game, line):
        what += ", flush" * bool(cards.flush) + ", nobs" * cards.nobs
    name = game.settings.side_name(line.peg.side)
    return Row(line.number, line.peg.side, name, what, cards, line.peg.points, line.score_after, line.is_void)


def entry_view(game: Game, known: Knowledge, number: int) -> EntryView:
    settings, line = game.settings, game.line(number)
    event, peg = line.fact.entry.event, line.peg
    claim = game.line(event.claim) if isinstance(event, Settled) else line
    cards = claim.evidence
    count = itemized(cards) if cards and not is_sealed(game, claim) else None
    verdict = phrases.game_verdict(game, claim) if claim.fact.verdict else ""
    if verdict and game.winner is not None:
        verdict += f" {phrases.short_side(settings, game.winner)} won the game."
    about = [
        phrases.deal_name(settings, known.deal_of(line)),
        phrases.what_scored(line),
        "not taken, since it came after the win" if line.is_void else "",
    ]
    can_be_count = not line.fact.is_award and (peg.kind.is_count or amend.can_change_kind(line))
    return EntryView(
        title="The verdict" if verdict else f"{phrases.short_side(settings, peg.side)} +{peg.points}",
        entry=line.number,
        revision=line.fact.revision,
        side=peg.side,
        name=phrases.short_side(settings, peg.side),
        sides=tuple((side, phrases.short_side(settings, side)) for side in settings.sides),
        points=peg.points,
        kind=peg.kind if amend.can_change_kind(line) else None,
        nineteen=f"{NINETEEN} (a hand or crib pegs 0)" if can_be_count else "",
        about=" · ".join(filter(None, about)),
        verdict=verdict,
        cards=cards if cards and cards.kind.is_count else None,
        count=count,
        is_miscounted=count is not None and not verdict and count.total != peg.points,
        is_sealed=is_sealed(game, claim),
        can_remove=amend.can_remove(line),
        has_rematch=game.has_rematch,
    )
