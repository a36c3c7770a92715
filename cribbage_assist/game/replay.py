"""Fold a log into the game as it stands. Nothing here refuses: what is in the log did happen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from .deal import Deal
from .events import (
    Accepted,
    Called,
    CardLaid,
    Corrected,
    DealerChosen,
    DealPassed,
    Entry,
    GoSaid,
    Pegged,
    PegKind,
    Rematched,
    Removed,
    Settled,
    ShowBegun,
    StarterCut,
    Undone,
)
from .settings import Settings
from .state import Game, Line

# These change nothing that came before them.
_ONWARD = (Pegged, StarterCut, DealerChosen, ShowBegun, DealPassed, CardLaid, GoSaid)


def replay(settings: Settings, log: Iterable[Entry]) -> Game:
    entries = tuple(log)
    standing = _standing(entries)
    newest_first = standing[::-1]
    settled = {e.event.claim for e in newest_first if isinstance(e.event, Settled)}
    revealed = {e.event.claim: e.event for e in entries[::-1] if isinstance(e.event, Settled)}
    calls = (e for e in newest_first if isinstance(e.event, Called) and e.event.claim not in settled)
    zeros, deal = tuple(0 for _ in settings.sides), Deal.first(settings)
    unplayed = Game(
        settings=settings,
        log=entries,
        lines=(),
        scores=zeros,
        back_pegs=zeros,
        winner=None,
        deal=deal,
        deals={deal.number: deal},
        open_call=next(calls, None),
        accepted=frozenset(e.event.claim for e in newest_first if isinstance(e.event, Accepted)),
        revealed=revealed,
        latest=next((e for e in newest_first if not isinstance(e.event, (Accepted, Rematched))), None),
        has_rematch=any(isinstance(e.event, Rematched) for e in newest_first),
    )
    return _Fold(unplayed, standing).run()


def advance(game: Game, entry: Entry) -> Game:
    """The same as replaying the log with one more entry, but it carries on from `game` where it can."""
    log = (*game.log, entry)
    if isinstance(entry.event, _ONWARD):
        return _Fold(replace(game, log=log, latest=entry), [entry]).run()
    return replay(game.settings, log)


def _standing(log: Sequence[Entry]) -> list[Entry]:
    """The entries still in force. Later ones cancel earlier ones, so the log is read backwards."""
    cancelled: set[int] = set()
    claims_to_unlock: set[int] = set()
    standing = []
    for entry in reversed(log):
        event = entry.event
        if entry.number in cancelled:
            if isinstance(event, Settled):
                claims_to_unlock.add(event.claim)
        elif isinstance(event, Undone):
            cancelled.add(event.entry)
        # A call and its verdict are one dispute, and go together.
        elif not (isinstance(event, Called) and event.claim in claims_to_unlock):
            standing.append(entry)
            if isinstance(event, Removed):
                cancelled.add(event.entry)
    return standing[::-1]


def _place_in_counting(entry: Entry) -> float:
    """A score that was missed is called later, but belongs where it should have been pegged."""
    event = entry.event
    if isinstance(event, Called) and event.missed and event.missed.before:
        return event.missed.before - 0.5
    return entry.number


class _Fold:
    """The running state, while `entries` are applied to a game."""

    def __init__(self, game: Game, entries: list[Entry]) -> None:
        self.game, self.settings, self.entries = game, game.settings, entries
        self.scores, self.back_pegs, self.winner = list(game.scores), list(game.back_pegs), game.winner
        self.deal, self.deals, self.lines = game.deal, dict(game.deals), list(game.lines)
        self.verdicts: dict[int, Entry] = {}
        self.changes: defaultdict[int, list[Entry]] = defaultdict(list)
        for entry in entries:
            if isinstance(entry.event, Corrected):
                self.changes[entry.event.entry].append(entry)
            elif isinstance(entry.event, Settled):
                self.changes[entry.event.claim].append(entry)
                self.verdicts[entry.event.claim] = entry

    def run(self) -> Game:
        for entry in sorted(self.entries, key=_place_in_counting):
            self._evolve(entry)
        return replace(
            self.game,
            lines=tuple(self.lines),
            scores=tuple(self.scores),
            back_pegs=tuple(self.back_pegs),
            winner=self.winner,
            deal=self.deal,
            deals=self.deals,
        )

    def _evolve(self, entry: Entry) -> None:
        # The crib that passed the deal may since have been removed.
        while self.deal.number < entry.deal and self.winner is None and isinstance(entry.event, _ONWARD):
            self._move_to(self.deal.passed())
        deal, event = self.deal, entry.event
        match event:
            case Pegged():
                self._peg(entry, event)
            case StarterCut():
                self._move_to(deal.after_cut(event.card))
            case DealerChosen():
                self._move_to(deal.after_dealer_chosen(event.seat))
            case ShowBegun():
                self._move_to(deal.after_show_begun())
            case DealPassed():
                self._move_to(deal.passed())
            case CardLaid():
                self._move_to(deal.after_card(event.seat, event.card))
                if event.points:
                    self._score(entry, self.settings.side_of(event.seat), event.points, PegKind.PLAY)
            case GoSaid():
                self._move_to(deal._replace(play=deal.play.after_go(event.seat)))
                if event.points:
                    self._score(entry, event.side, event.points, PegKind.PLAY)
            case Called():
                if event.missed and deal.in_show:
                    self._peg(entry, Pegged(event.missed.side, 0, event.missed.kind))
                elif event.missed:  # It may be from the deal before, so the guide stays where it is.
                    self._score(entry, event.missed.side, 0, event.missed.kind)
            case Settled() | Corrected() | Accepted() | Removed() | Undone() | Rematched():
                pass  # These act on an earlier entry, in that entry's place.
            case _:
                assert_never(event)

    def _move_to(self, deal: Deal) -> None:
        if self.winner is None:
            self.deal = self.deals[deal.number] = deal

    def _peg(self, entry: Entry, peg: Pegged) -> None:
        side = peg.side
        for change in self.changes.get(entry.number, ()):
            if isinstance(change.event, Corrected):
                side = change.event.side
                peg = replace(peg, points=change.event.points, kind=change.event.kind or peg.kind)
        # Giving an old crib to another side must not change who has dealt since.
        self._move_to(self.deal.placing(peg))
        peg = peg if side == peg.side else replace(peg, side=side)
        turn = self.deal.turn_of(peg.side, peg.kind) if peg.kind.is_show else None
        self._score(entry, peg.side, peg.points, peg.kind, turn.seat if turn else None)
        if turn and (verdict := self._verdict(entry)) and verdict.evidence.starter:
            peg = replace(peg, cards=verdict.evidence.cards, starter=verdict.evidence.starter)
        self._move_to(self.deal.after_peg(peg, turn))

    def _verdict(self, claim: Entry) -> Settled | None:
        ruling = self.verdicts.get(claim.number)
        return ruling.event if ruling and isinstance(ruling.event, Settled) else None

    def _as_changed(self, entry: Entry, side: int, points: int) -> tuple[int, int, int]:
        revision = entry.number
        for change in self.changes.get(entry.number, ()):
            revision = change.number
            if isinstance(change.event, Corrected):
                side, points = change.event.side, change.event.points
            elif isinstance(change.event, Settled):
                points = change.event.counter_points
        return side, points, revision

    def _score(self, entry: Entry, side: int, points: int, kind: PegKind, seat: int | None = None) -> None:
        side, points, revision = self._as_changed(entry, side, points)
        verdict = self._verdict(entry)
        if verdict:
            kind = verdict.evidence.kind
        before, is_void = self.scores[side], self.winner is not None
        deal = max(entry.deal, self.deal.number) if is_void else self.deal.number
        after = before if is_void else min(before + points, self.settings.target)
        self.lines.append(
            Line(entry, side, points, kind, deal, before, after, is_void, revision, seat, verdict)
        )
        if after > before:
            self.back_pegs[side], self.scores[side] = before, after
            if after == self.settings.target:
                self.winner = side
        if verdict:
            self._score(self.verdicts[entry.number], verdict.caller, verdict.caller_points, kind)
