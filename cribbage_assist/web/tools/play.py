"""Score the play: a run of cards, with what each one pegs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...cards import AnyCard, BareRank
from ...entering.written import Ending, Stretch
from ...scoring.play import any_card_fits, check_go, go_point, running_count, score_last, split_counts
from ...scoring.show import HAND_SIZE

_PLAYERS = {2 * HAND_SIZE: "two", 3 * HAND_SIZE: "three", 4 * HAND_SIZE: "four"}
_POINT = {Ending.GO: "go", Ending.END_OF_PLAY: "last card"}


@dataclass(frozen=True, slots=True)
class Laid:
    card: AnyCard
    count: int
    leads_again: bool
    why: str
    points: int


@dataclass(frozen=True, slots=True)
class RunView:
    rows: tuple[Laid, ...]
    note: str


def run_view(stretches: Sequence[Stretch]) -> RunView:
    """Raises CribbageError for a go on a count where any card fits."""
    counts = list(_counts(stretches))
    if not counts:
        return RunView((), "")
    cards, ending = counts[-1]
    laid, note = sum(len(count.cards) for count in counts), ""
    if ending is Ending.MORE_CARDS and go_point(cards):
        if laid in _PLAYERS:
            counts[-1] = Stretch(cards, Ending.END_OF_PLAY)
            note = f"{laid} cards end the play for {_PLAYERS[laid]} players."
            note += " With more players, carry on." if laid < max(_PLAYERS) else ""
        elif not any_card_fits(running_count(cards)):
            note = f"If nobody can play on {running_count(cards)}, tap Go."
    return RunView(tuple(row for at, count in enumerate(counts) for row in _rows(count, at > 0)), note)


def _counts(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """A card that would pass 31 shows that there was a go before it."""
    for cards, ending in stretches:
        *earlier, last = split_counts(cards)
        if ending is Ending.GO:
            check_go(running_count(last))
        yield from (Stretch(tuple(count), Ending.GO) for count in earlier)
        yield Stretch(tuple(last), ending)


def _rows(count: Stretch, leads_again: bool) -> Iterator[Laid]:
    for laid, card in enumerate(count.cards, start=1):
        cards = count.cards[:laid]
        scored = score_last(cards)
        point = go_point(cards) if cards == count.cards and count.ending in _POINT else 0
        why = ", ".join(
            [each.name for each in scored.combinations] + ([_POINT[count.ending]] if point else [])
        )
        yield Laid(
            BareRank(card.rank),
            running_count(cards),
            leads_again and laid == 1,
            why.capitalize(),
            scored.total + point,
        )
