"""How rare a count is, among all 12,994,800 ways to hold four cards with a starter."""

# How many make each score from 0 to 29. The tests count them all again with the scorer.
# fmt: off
HANDS = (
    1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224, 388740, 51680,
    317340, 19656, 90100, 9168, 58248, 11196, 2708, 0, 8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4,
)
CRIBS = (
    1022208, 99792, 2839800, 508908, 2868960, 703496, 1787176, 755320, 1118336, 358368, 378240, 43880,
    310956, 16548, 88132, 9072, 57288, 11196, 2264, 0, 7828, 2472, 444, 356, 3680, 0, 0, 0, 76, 4,
)
# fmt: on

# Players keep their best four cards, so they reach a high count several times as often as chance would. Only
# from this count up is it rare for them too.
_RARE = 24


def rarity(total: int, *, crib: bool) -> str:
    """A sentence on how seldom cards drawn at random count this much, or nothing if that is not rare."""
    if total < _RARE:
        return ""
    table = CRIBS if crib else HANDS
    or_more = " or more" if any(table[total + 1 :]) else ""
    return f"Five random cards count {total}{or_more} once in {sum(table) / sum(table[total:]):,.0f}."
