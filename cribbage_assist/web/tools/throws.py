"""What to throw: the four to keep, best first, with throws that are as good as each other merged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...cards import DECK, AnyCard, Card, could_be, have_suits
from ...scoring.discards import Throw, rank_discards
from ..request.wording import face

# Throws of the same ranks differ by less than this, unless one keeps a flush or a better jack.
_AS_GOOD = 0.1


@dataclass(frozen=True, slots=True)
class Choice:
    kept: tuple[AnyCard, ...]
    thrown: tuple[AnyCard, ...]
    net: float
    average: str
    working: str
    """How the hand and the crib make up the average."""
    hand_range: str
    has_flush: bool
    equals: tuple[str, ...] = ()
    """The other throws that are worth the same."""


def choices(dealt: Sequence[AnyCard], *, own_crib: bool) -> list[Choice]:
    entered = dict(zip(_stand_ins(dealt), dealt, strict=True))
    merged = list[Choice]()
    for throw in rank_discards(entered, own_crib=own_crib):
        kept = tuple(sorted((entered[card] for card in throw.kept), key=lambda card: card.rank))
        thrown = tuple(sorted((entered[card] for card in throw.thrown), key=lambda card: card.rank))
        has_flush = len({card.suit for card in throw.kept}) == 1
        hand_range = _hand_range(throw) if have_suits(dealt) else ""
        choice = Choice(kept, thrown, throw.net, *_figures(throw, own_crib), hand_range, has_flush)
        place = next((at for at, best in enumerate(merged) if _is_as_good(choice, best)), None)
        if place is None:
            merged.append(choice)
        elif have_suits(thrown) and thrown != merged[place].thrown:
            words = " ".join(map(face, thrown))
            merged[place] = replace(merged[place], equals=(*merged[place].equals, words))
    return merged


def _stand_ins(dealt: Sequence[AnyCard]) -> list[Card]:
    """Give each bare rank a suit, for ranking only.

    The least used suit is chosen, so that it makes no flush.
    """
    taken = [card for card in dealt if isinstance(card, Card)]
    cards = []
    for card in dealt:
        if not isinstance(card, Card):
            used = Counter(each.suit for each in taken)
            free = [each for each in DECK if could_be(each, card) and each not in taken]
            taken.append(card := min(free, key=lambda each: used[each.suit]))
        cards.append(card)
    return cards


def _is_as_good(choice: Choice, best: Choice) -> bool:
    is_alike = [card.rank for card in choice.thrown] == [card.rank for card in best.thrown]
    return is_alike and (best.net - choice.net < _AS_GOOD or choice.thrown == best.thrown)


def _figures(throw: Throw, own_crib: bool) -> tuple[str, str]:
    """The average and its working, to a tenth of a point.

    Three figures that are each rounded may not add up. The crib is shown as the difference of the other two,
    because it is an estimate anyway, and the averages must stay in order.
    """
    net, hand = round(throw.net, 1), round(throw.hand, 1)
    working = f"Hand {hand:.1f} {'+' if own_crib else '−'} crib {abs(net - hand):.1f}"
    return f"{net:z.1f}".replace("-", "−"), working


def _hand_range(throw: Throw) -> str:
    best = _starters(throw.best_starters, throw.kept + throw.thrown)
    return f"The hand makes {throw.lowest} to {throw.highest}, and most with {best}."


def _starters(best: Sequence[Card], dealt: Sequence[Card]) -> str:
    """The cards, with a whole rank named once: "any 5, J♦"."""
    others = {card.rank for card in DECK if card not in best and card not in dealt}
    return ", ".join(dict.fromkeys(face(c) if c.rank in others else f"any {c.rank.symbol}" for c in best))
