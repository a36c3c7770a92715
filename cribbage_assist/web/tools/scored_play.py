"""Score the play: a run of cards, with what each one pegs."""

from typing import NamedTuple

from ...cards import BareRank, notation
from ...scoring.play import Ending, any_card_fits, reasons_to_peg, running_count
from ...scoring.written_play import Laid, WrittenPlay

_PLAYERS = {2: "two", 3: "three", 4: "four"}


class Row(NamedTuple):
    card: BareRank
    running_count: int
    leads_again: bool
    why: str
    points: int
    remark: str
    """How the words or points that follow the card were read, if they do not show in what it pegs."""


class PlayView(NamedTuple):
    rows: list[Row]
    notes: list[str]
    last_count: dict[str, str]
    """The form fields that put the last card in dispute."""

    @property
    def latest(self) -> str:
        row = self.rows[-1]
        return f"Count {row.running_count}" + (f": peg {row.points}" if row.points else "")


def play_view(play: WrittenPlay) -> PlayView:
    rows, notes = [_row(laid, is_first=place == 0) for place, laid in enumerate(play.cards)], []
    if any(_went_on(laid) and not any_card_fits(running_count(laid.cards)) for laid in play.cards):
        notes.append(
            "A card that fits must be played. If it led a new count anyway, put Last card before it."
        )
    if play.held_back:
        card, count = play.held_back
        notes.append(f"The {card.name} fitted on {count}, so it should have been played then.")
    if play.players:
        more = " With more players, carry on." if play.players < max(_PLAYERS) else ""
        notes.append(f"{len(rows)} cards end the play for {_PLAYERS[play.players]} players.{more}")
    elif play.may_be_go:
        notes.append(f"If nobody can play on {rows[-1].running_count}, tap Go.")
    last = play.cards[-1] if play.cards else None
    return PlayView(rows, notes, {"play": notation(last.cards), "go": str(last.ending)} if last else {})


def _row(laid: Laid, *, is_first: bool) -> Row:
    reasons, count = reasons_to_peg(laid.cards, laid.ending), running_count(laid.cards)
    why, points = ", ".join(name for name, _ in reasons).capitalize(), sum(points for _, points in reasons)
    remarks = []
    if laid.written.points not in (None, points):
        remarks.append(f"That pegs {points}, not the {laid.written.points} written.")
    if _went_on(laid):
        remarks.append(f"Go is said at {count}, and the next card still fits.")
    leads_again = len(laid.cards) == 1 and not is_first
    return Row(BareRank(laid.written.card.rank), count, leads_again, why, points, " ".join(remarks))


def _went_on(laid: Laid) -> bool:
    return laid.written.go and laid.ending is Ending.MORE_CARDS
