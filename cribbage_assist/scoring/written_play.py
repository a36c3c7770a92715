"""A play that is written down with no players named, so that its gos and its end must be worked out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import AnyCard
from .play import LIMIT, Ending, any_card_fits, check_go, go_point, reasons_to_peg, running_count
from .show import HAND_SIZE

# How many are playing, by the number of cards in a whole play.
_PLAYERS = {players * HAND_SIZE: players for players in (2, 3, 4)}


class Stretch(NamedTuple):
    """Consecutive cards of the play, up to a written "go" or "last", or to the end of the text."""

    cards: tuple[AnyCard, ...]
    ending: Ending


class Laid(NamedTuple):
    card: AnyCard
    running_count: int
    leads_again: bool
    reasons: list[tuple[str, int]]


class WrittenPlay(NamedTuple):
    cards: list[Laid]
    players: int | None = None
    """The number of players, if the play was taken to be over because it has four cards for each."""
    may_be_go: bool = False
    """Nothing says that the last count has ended, but it is high enough that it may have."""


def score_written(stretches: Sequence[Stretch]) -> WrittenPlay:
    """Raises CribbageError for a go on a count where any card fits."""
    counts = list(_counts(stretches))
    players, may_be_go = None, False
    if counts and counts[-1].ending is Ending.MORE_CARDS and go_point(last := counts[-1].cards):
        if players := _PLAYERS.get(sum(len(count.cards) for count in counts)):
            counts[-1] = Stretch(last, Ending.END_OF_PLAY)
        may_be_go = not players and not any_card_fits(running_count(last))
    laid = []
    for place, (cards, ending) in enumerate(counts):
        for size, card in enumerate(cards, start=1):
            reasons = reasons_to_peg(cards[:size], ending if size == len(cards) else Ending.MORE_CARDS)
            laid.append(Laid(card, running_count(cards[:size]), place > 0 and size == 1, reasons))
    return WrittenPlay(laid, players, may_be_go)


def _counts(stretches: Sequence[Stretch]) -> Iterator[Stretch]:
    """Split the stretches into counts. A card that would pass 31 shows that there was a go before it."""
    for cards, ending in stretches:
        count: tuple[AnyCard, ...] = ()
        for card in cards:
            if running_count((*count, card)) > LIMIT:
                yield Stretch(count, Ending.GO)
                count = ()
            count = (*count, card)
        if ending is Ending.GO:
            check_go(running_count(count))
        yield Stretch(count, ending)
