"""Reading all the hands from the fields of their page, which is also where a close-up finds them."""

from dataclasses import replace

from ...entering.all_hands import AllHands
from ...errors import CribbageError
from ...typed.grammar import parse_cards
from ..request import forms


def read_all_hands(fields: forms.Fields, players: int | None) -> AllHands:
    """`players` is how many are in the game, if there is one."""
    if not fields.get("cards"):
        return AllHands.of([], players)
    table = AllHands.parse(fields["cards"], fields.get("turns", ""))
    if players not in (None, len(table.hands) - 1):
        raise CribbageError("That show is for another number of players.")
    unsure, claims = parse_cards(fields.get("unsure", "")), forms.number_list("claims", fields)
    return replace(table, unsure=frozenset(unsure), claims=dict(zip(claims[::2], claims[1::2], strict=False)))
