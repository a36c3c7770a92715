"""The log, and one entry of it."""

from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from ...game.dealing.knowledge import Knowledge
from ...game.events import Evidence, PegKind, Settled
from ...game.mending.scores import can_change_kind, can_remove
from ...game.muggins.claims import is_sealed
from ...game.settings import Side
from ...game.state import Game, Peg
from ..pad.itemized import Itemized, itemized
from ..table import wording
from ..table.table import Table
from ..table.wiring import wiring
from .wording import deal_name, what_scored, why_void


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
    is_count: bool
    about: str
    verdict: Markup | None
    cards: Evidence | None
    count: Itemized | None
    is_miscounted: bool
    is_sealed: bool
    can_remove: bool
    has_rematch: bool


def log_view(game: Game, known: Knowledge) -> LogView:
    def heading(peg: Peg) -> tuple[int, str]:
        name = deal_name(game.settings, known.deal_of(peg))
        return (peg.deal, name) if name else (0, "Deals not marked")

    by_deal = groupby(sorted(game.pegs, key=lambda peg: peg.deal)[::-1], key=heading)
    deals = tuple((name, tuple(_row(game, peg) for peg in pegs)) for (_, name), pegs in by_deal)
    return LogView(deals, wording.owing(game.settings, game.debts))


def _cards(peg: Peg) -> Evidence | None:
    """A claim by ranks that nobody called is taken at its word, if a flush or nobs would make it right."""
    cards = peg.evidence
    is_open = cards and cards.kind.is_count and cards.hand.lacks_suits and not peg.amended.verdict
    return Evidence.of(cards.hand.as_claimed(peg.event.points)) if cards and is_open else cards


def _row(game: Game, peg: Peg) -> Row:
    what, verdict = what_scored(peg), peg.amended.verdict
    if peg.is_void:
        what += f", {why_void(peg)}"
    elif verdict:
        what += f", claimed {peg.event.as_said(verdict.claimed)}"
    elif peg.amended.revision != peg.number:
        what += ", corrected"
    cards = _cards(peg) if peg.event.kind.is_count else None
    # Cards with no suits cannot show a flush or nobs, so those are named. They are not named while the total
    # is hidden, since that would hint at it.
    if cards and not is_sealed(game, peg):
        what += (", flush" if cards.flush else "") + (", nobs" if cards.nobs else "")
    name = game.settings.side_name(peg.event.side)
    return Row(peg.number, peg.event.side, name, what, cards, peg.event.points, peg.score_after, peg.is_void)


def entry_view(table: Table, number: int) -> EntryView:
    game, known = table.game, table.known
    settings, peg = game.settings, game.peg(number)
    logged, event = peg.amended.entry.event, peg.event
    claim = game.peg(logged.claim) if isinstance(logged, Settled) else peg
    cards = _cards(claim)
    settled = claim.amended.verdict
    claimed = settled.claimed if settled else None
    count = itemized(cards, claimed) if cards and not is_sealed(game, claim) else None
    verdict = wiring().verdict_panel(table, claim) if settled else None
    about = [
        deal_name(settings, known.deal_of(peg)),
        what_scored(peg),
        f"not taken: {why_void(peg)}" if peg.is_void else "",
    ]
    return EntryView(
        title="The verdict" if verdict else f"{wording.short_side(settings, event.side)} +{event.points}",
        entry=peg.number,
        revision=peg.amended.revision,
        side=event.side,
        name=wording.short_side(settings, event.side),
        sides=tuple((side, wording.short_side(settings, side)) for side in settings.sides),
        points=event.points,
        kind=event.kind if can_change_kind(peg) else None,
        is_count=event.kind.is_count and not peg.amended.is_award,
        about=" · ".join(filter(None, about)),
        verdict=verdict,
        cards=cards if cards and cards.kind.is_count else None,
        count=count,
        is_miscounted=count is not None and not (verdict or count.left_out) and count.total != event.points,
        is_sealed=is_sealed(game, claim),
        can_remove=can_remove(peg),
        has_rematch=game.has_rematch,
    )
