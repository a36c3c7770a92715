"""What a photo does to all the hands on the table. A card that has no certain place is left over.

1. A photo of nine cards or more is the table. It replaces the last one, so a retake corrects it and the next
   deal starts afresh.
2. A photo of fewer is a close-up of one hand, and joins that hand as it would on a pad. It never makes a
   new hand.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..cards import AnyCard
from ..readings.groups import GAP, clusters, group_loosely, step_of
from ..readings.reading import Reading
from ..scoring.show import HAND_SIZE
from .all_hands import PLAYERS, AllHands
from .photographed import with_photo

# Two hands and the starter.
FEWEST_CARDS = 2 * HAND_SIZE + 1
# Four cards are not one hand if a gap of this many steps (see `step_of`) divides them. A group of fewer cards
# may have such a gap, where a card was missed.
_WIDE_GAP = 1.6


def table_in(readings: Sequence[Reading], players: int | None, starter: AnyCard | None) -> AllHands:
    """`players` and `starter` are what the game knows, if there is one."""
    known = starter if starter and starter.suit else None
    others = [each for each in readings if each.card != known]
    is_in_view = len(others) < len(readings)
    table = AllHands.of(_groups(others, players, has_starter=is_in_view), players)
    left = [each.card for each in others if each.card not in table.cards]
    unsure = frozenset(each.card for each in others if not each.sure)
    if known and (is_in_view or not left):
        return replace(table, starter=known, left_over=tuple(left), unsure=unsure)
    # A card by itself may be all that was read of a hand, so it is the starter only if every hand is whole.
    alone = [each.card for each, *near in clusters(others, GAP * step_of(others)) if not near]
    if len(left) == 1 and left[0] in alone and not (table.short or known):
        return replace(table, starter=left[0], unsure=unsure)
    return replace(table, left_over=(*filter(None, [known]), *left), unsure=unsure)


def _groups(readings: Sequence[Reading], players: int | None, *, has_starter: bool) -> list[list[AnyCard]]:
    """The groups of two to four cards that lie together."""
    step = step_of(readings)
    # With no game, each cluster is taken to hold as few hands as it can, and perhaps the starter.
    fewest = sum((len(each) + 2) // HAND_SIZE for each in clusters(readings, GAP * step))
    count = players + 1 if players else min(max(PLAYERS) + 1, fewest)
    singles = max(len(readings) - HAND_SIZE * count, 0 if has_starter else 1)
    groups = group_loosely(readings, [HAND_SIZE] * count + [1] * singles)
    hands = (clusters(each, _WIDE_GAP * step) if len(each) == HAND_SIZE else [each] for each in groups)
    return [[each.card for each in readings if each in hand] for hand, *_ in hands if len(hand) > 1]


def with_close_up(table: AllHands, readings: Sequence[Reading], place: int | None) -> AllHands:
    """Add a close-up to the table. `place` is the empty place that the player tapped to take it, if any."""
    # A close-up may also catch the starter, or cards of a hand that is whole already. Those are ignored.
    elsewhere = [card for card in table.cards if table.place_of(card) not in table.short]
    seen = [each.card for each in readings if each.card not in elsewhere]
    new = [card for card in seen if card not in (*table.cards, *table.left_over)]
    unsure = table.unsure.union(new) - {each.card for each in readings if each.sure}
    table = replace(table, left_over=(*table.left_over, *new), unsure=unsure)
    if place == table.starter_place and len(seen) == 1:
        return table.moved(seen[0], place)
    if place is None and table.starter and len(table.short) == 1:
        # Only one hand can be meant, so the cards go there if they are just what it lacks.
        (only,) = table.short
        place = only if len({*table.hands[only].held, *seen}) == HAND_SIZE else None
    if place is None or place not in table.short:
        return table
    held = with_photo(replace(table.hands[place], dealt=HAND_SIZE), seen).held
    return table.with_hand(place, held) if len(held) <= HAND_SIZE else table
