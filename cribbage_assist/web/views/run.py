"""Score the play: a run of cards, with what each one pegs."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...cards import Card
from ...scoring.play import any_card_fits, go_point, running_count, score_play, split_counts


@dataclass(frozen=True, slots=True)
class Laid:
    card: Card
    count: int
    leads_again: bool
    why: str
    points: int


@dataclass(frozen=True, slots=True)
class RunView:
    rows: tuple[Laid, ...]
    may_be_go: bool


def run_view(run: Iterable[Card]) -> RunView:
    counts, rows = split_counts(run), list[Laid]()
    for cards in counts:
        for laid, card in enumerate(cards, start=1):
            scored = score_play(cards[:laid])
            # A count is known to have ended only once another has been led.
            go = go_point(cards) if laid == len(cards) and cards is not counts[-1] else 0
            why = ", ".join([each.name for each in scored.combinations] + ["go"] * go).capitalize()
            rows.append(
                Laid(card, running_count(cards[:laid]), laid == 1 and bool(rows), why, scored.total + go)
            )
    return RunView(tuple(rows), bool(rows and go_point(counts[-1]) and not any_card_fits(rows[-1].count)))
