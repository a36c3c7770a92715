"""A count in players' words: "Fifteen two, fifteen four, and a pair is six."."""

from collections.abc import Iterator, Sequence

from .combinations import Combination, Kind

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_NUMBERS = ("zero", *_UNITS, "ten", "eleven", "twelve", *_TEENS, "twenty", *(f"twenty-{n}" for n in _UNITS))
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
    for phrase, points in _phrases(combinations):
        total += points
        if phrase == "fifteen":
            said.append(f"fifteen {_NUMBERS[total]}")
        elif said:
            said.append(f"and {phrase} is {_NUMBERS[total]}")
        else:
            said.append(phrase if total == 1 else f"{phrase} is {_NUMBERS[total]}")
    return (", ".join(said) or "no points").capitalize() + "."


def _phrases(combinations: Sequence[Combination]) -> Iterator[tuple[str, int]]:
    yield from (("fifteen", each.points) for each in combinations if each.kind is Kind.FIFTEEN)
    runs = [each for each in combinations if each.kind is Kind.RUN]
    pairs = [each for each in combinations if each.kind is Kind.PAIR]
    if runs:
        # A pair that doubles a run is spoken as part of it.
        ranks = {card.rank for card in runs[0].cards}
        doubling = [pair for pair in pairs if pair.cards[0].rank in ranks]
        pairs = [pair for pair in pairs if pair not in doubling]
        length = f" of {_NUMBERS[len(ranks)]}" if len(runs) == 1 or len(ranks) > 3 else ""
        yield _RUNS[len(runs)] + length, sum(each.points for each in runs + doubling)
    if points := sum(pair.points for pair in pairs):
        yield _PAIRS[points], points
    for each in combinations:
        if each.kind is Kind.FLUSH:
            yield "a flush", each.points
        elif each.kind is Kind.NOBS:
            yield "one for his nob", each.points
        elif each.kind is Kind.THIRTY_ONE:
            yield "thirty-one for two" if len(combinations) > 1 else "thirty-one", each.points
