"""What to throw: the four to keep, best first, with throws that are as good as each other merged."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from ...cards import DECK, AnyCard, Card, could_be, have_suits, without
from ...scoring.discards import Throw, rank_discards
from ...scoring.show import HAND_SIZE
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


@dataclass(frozen=True, slots=True)
class Ranking:
    choices: list[Choice]
    made: Choice | None = None
    """The throw that the player made, if they have said."""
    place: str = ""
    cost: str = ""
    is_best: bool = False


def ranking(dealt: Sequence[AnyCard], kept: Sequence[AnyCard], *, own_crib: bool, is_suited: bool) -> Ranking:
    """`kept` is the hand that the player kept, if they have said, and `is_suited` says that it is a flush."""
    thrown = reduce(without, kept, tuple(dealt))
    is_checked = len(kept) == HAND_SIZE == len(dealt) - len(thrown)
    dealt = (*kept, *thrown) if is_checked else dealt
    stand_ins = _stand_ins(dealt, HAND_SIZE if is_checked and is_suited else 0)
    entered = dict(zip(stand_ins, dealt, strict=True))
    merged, made, made_at = list[Choice](), None, 0
    for throw in rank_discards(entered, own_crib=own_crib):
        choice = _choice(throw, entered, own_crib)
        place = next((at for at, best in enumerate(merged) if _is_as_good(choice, best)), len(merged))
        if place == len(merged):
            merged.append(choice)
        elif have_suits(choice.thrown) and choice.thrown != merged[place].thrown:
            words = " ".join(map(face, choice.thrown))
            merged[place] = replace(merged[place], equals=(*merged[place].equals, words))
        if is_checked and set(throw.kept) == set(stand_ins[:HAND_SIZE]):
            made, made_at = choice, place
    if made is None:
        return Ranking(merged)
    crib = "yours" if own_crib else "theirs"
    if not made_at:
        return Ranking(merged, made, "You threw the best", f"The crib was {crib}.", is_best=True)
    # The cost is the difference of the two averages as they are shown.
    cost = round(merged[0].net, 1) - round(made.net, 1)
    told = f"It cost {cost:.1f} points on average" if cost else "It was all but as good as the best"
    ending = {2: "nd", 3: "rd"}.get(made_at + 1, "th")
    return Ranking(
        merged, made, f"{made_at + 1}{ending} best of {len(merged)}", f"{told}. The crib was {crib}."
    )


def _choice(throw: Throw, entered: Mapping[Card, AnyCard], own_crib: bool) -> Choice:
    kept, thrown = (
        tuple(sorted((entered[card] for card in cards), key=lambda card: card.rank))
        for cards in (throw.kept, throw.thrown)
    )
    has_flush = len({card.suit for card in throw.kept}) == 1
    hand_range = _hand_range(throw) if have_suits(kept + thrown) else ""
    return Choice(kept, thrown, throw.net, *_figures(throw, own_crib), hand_range, has_flush)


def _stand_ins(dealt: Sequence[AnyCard], suited: int) -> list[Card]:
    """Give each bare rank a suit, for ranking only.

    The least used suit is chosen, so that it makes no flush. But the first `suited` cards were said to be a
    flush, so they take one suit.
    """
    taken = [card for card in dealt if isinstance(card, Card)]
    cards = list[Card]()
    for at, card in enumerate(dealt):
        if not isinstance(card, Card):
            used = Counter(each.suit for each in taken)
            if at < suited:
                used = Counter({each.suit: -1 for each in (*cards, *dealt[:suited]) if each.suit})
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
