"""A count in players' words: "Fifteen two, fifteen four, and a pair is six."."""

from collections.abc import Sequence

from .combinations import Combination, Kind

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TWENTIES = ("twenty", *(f"twenty-{unit}" for unit in _UNITS))
NUMBERS = ("zero", *_UNITS, "ten", "eleven", "twelve", *_TEENS, *_TWENTIES, "thirty", "thirty-one")
_LAST = {Kind.FLUSH: "a flush", Kind.NOBS: "one for his nob", Kind.THIRTY_ONE: "thirty-one for two"}
_RUNS = {1: "a run", 2: "a double run", 3: "a triple run", 4: "a double double run"}
# Five cards can hold only these sets of pairs, so their points tell them apart.
_PAIRS = {
    2: "a pair",
    4: "two pairs",
    6: "a pair royal",
    8: "a pair royal and a pair",
    12: "a double pair royal",
}


def speak(combinations: Sequence[Combination]) -> str:
    total = 0
    said: list[str] = []
    others: dict[Kind, list[Combination]] = {}
    for each in combinations:
        if each.kind is Kind.FIFTEEN:
            total += each.points
            said.append(f"fifteen {NUMBERS[total]}")
        else:
            others.setdefault(each.kind, []).append(each)
    for phrase, points in _phrases(others):
        total += points
        if said:
            said.append(f"and {phrase} is {NUMBERS[total]}")
        else:
            # "One for his nob" and "thirty-one for two" say their own worth.
            said.append(phrase if " for " in phrase else f"{phrase} is {NUMBERS[total]}")
    return (", ".join(said) or "no points").capitalize() + "."


def explain(combination: Combination) -> str:
    """Why a combination of the show scores, for a learner: "6 + 9 = 15"."""
    cards = combination.cards
    match combination.kind:
        case Kind.FIFTEEN | Kind.THIRTY_ONE:
            pips = [card.rank.pips for card in cards]
            return f"{' + '.join(map(str, pips))} = {sum(pips)}"
        case Kind.PAIR:
            return f"{NUMBERS[len(cards)].capitalize()} of a rank"
        case Kind.RUN:
            return f"{', '.join(card.rank.symbol for card in cards)} in a row"
        case Kind.FLUSH:
            return f"{NUMBERS[len(cards)].capitalize()} of a suit"
        case Kind.NOBS:
            return "The jack of the starter’s suit"


def _phrases(by_kind: dict[Kind, list[Combination]]) -> list[tuple[str, int]]:
    phrases = []
    pairs = by_kind.pop(Kind.PAIR, [])
    if runs := by_kind.pop(Kind.RUN, None):
        # A pair that doubles a run is spoken as part of it.
        ranks = {card.rank for card in runs[0].cards}
        doubling = [pair for pair in pairs if pair.cards[0].rank in ranks]
        pairs = [pair for pair in pairs if pair.cards[0].rank not in ranks]
        length = f" of {NUMBERS[len(ranks)]}" if len(runs) == 1 or len(ranks) > 3 else ""
        phrases.append((_RUNS[len(runs)] + length, sum([each.points for each in runs + doubling])))
    if pairs:
        points = sum([pair.points for pair in pairs])
        phrases.append((_PAIRS[points], points))
    return phrases + [(_LAST[kind], only.points) for kind, (only,) in by_kind.items()]
