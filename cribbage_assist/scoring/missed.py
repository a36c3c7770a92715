"""What a short count left out. Only the number is known, so a combination is named only if it must be so."""

from collections.abc import Iterable, Sequence

from .combinations import Combination, Kind
from .count import Count

# By a combination's kind and points, what the shorter ones inside it score: a run of 4 holds a run of 3.
_PARTS = {
    (Kind.RUN, 4): (3,),
    (Kind.RUN, 5): (3, 4),
    (Kind.RUN, 6): (3, 4, 5),
    (Kind.RUN, 7): (3, 4, 5, 6),
    (Kind.FLUSH, 5): (4,),
    (Kind.PAIR, 6): (2, 4),
    (Kind.PAIR, 12): (2, 6),
}


def surely_missed(count: Count, claimed: int) -> list[Combination]:
    """The combinations that every way of reaching this claim leaves out, wholly or in part."""
    found = count.combinations
    if claimed not in _claims(found):
        return []
    return [each for each in found if claimed - each.points not in _claims(c for c in found if c is not each)]


def hint(count: Count, answer: int) -> str:
    """A nudge for a learner whose answer is short, which does not give the total away."""
    kinds = {each.kind: [c for c in count.combinations if c.kind is each.kind] for each in count.combinations}
    is_reachable = answer in _claims(count.combinations)
    # A kind is certainly short if the answer cannot be reached with all of that kind counted.
    for kind, alike in kinds.items():
        others = _claims(each for each in count.combinations if each.kind is not kind)
        if is_reachable and answer - _points(alike) not in others:
            return _nudge(kind, alike, has_found_one=answer not in others)
    names = [f"{kind}s" for kind in kinds if kind in (Kind.FIFTEEN, Kind.PAIR, Kind.RUN)]
    return f"There is more. Look again at the {' and the '.join(names) or 'suits'}."


def _nudge(kind: Kind, alike: Sequence[Combination], *, has_found_one: bool) -> str:
    if kind is Kind.NOBS:
        return "Look at the jack, and at the starter’s suit."
    if kind is Kind.FLUSH:
        return "Look at the suits."
    if has_found_one and (kind, alike[0].points) in _PARTS:
        return "Look at how long a run can be."
    return f"There is {'another' if has_found_one else 'a'} {kind}."


def _points(combinations: Iterable[Combination]) -> int:
    return sum(each.points for each in combinations)


def _claims(combinations: Iterable[Combination]) -> set[int]:
    """Every total that a player could reach by counting some of these, and nothing that is not there."""
    totals = {0}
    for each in combinations:
        counted = (0, *_PARTS.get((each.kind, each.points), ()), each.points)
        totals = {total + points for total in totals for points in counted}
    return totals
