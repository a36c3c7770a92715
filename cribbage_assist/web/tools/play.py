"""Score the play: a run of cards, with what each one pegs."""

from typing import NamedTuple

from ...cards import BareRank
from ...scoring.written_play import WrittenPlay

_PLAYERS = {2: "two", 3: "three", 4: "four"}


class Row(NamedTuple):
    card: BareRank
    running_count: int
    leads_again: bool
    why: str
    points: int


class PlayView(NamedTuple):
    rows: list[Row]
    note: str


def play_view(play: WrittenPlay) -> PlayView:
    rows, note = [], ""
    for card, count, leads_again, reasons in play.cards:
        why = ", ".join(name for name, _ in reasons).capitalize()
        rows.append(Row(BareRank(card.rank), count, leads_again, why, sum(points for _, points in reasons)))
    if play.players:
        note = f"{len(rows)} cards end the play for {_PLAYERS[play.players]} players."
        note += " With more players, carry on." if play.players < max(_PLAYERS) else ""
    elif play.may_be_go:
        note = f"If nobody can play on {rows[-1].running_count}, tap Go."
    return PlayView(rows, note)
