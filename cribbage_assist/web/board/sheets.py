"""What the gold button offers, and what the count sheet says for each count that a button can open.

Every choice is made here. static/js/board/sheet.js only shows the one that a button names, and its types say
what each field means. A count's key is its kind, its side and, for one partner, the seat: "hand 1 3".
"""

from functools import cached_property
from typing import NamedTuple

from ...game.deal import Turn
from ...game.dealing.knowledge import Knowledge
from ...game.dealing.known_cards import hands_laid
from ...game.events import Pegged, PegKind
from ...game.pegging.endgame import counts_first
from ...game.settings import Seat, Side
from ...game.state import Game
from ...scoring.combinations import HIGHEST_COUNT
from ..table import wording
from ..table.counts import whose_count

Json = dict[str, object]
_KINDS = (PegKind.HAND, PegKind.CRIB)


class Gold(NamedTuple):
    label: str
    said: Pegged
    key: str
    assumes: Seat | None
    """The dealer whom a tap on it names, while the dealer is hidden."""


def _key(count: Pegged) -> str:
    return f"{count.kind} {count.side}{'' if count.seat is None else f' {count.seat}'}"


def _other(side: Side, kind: PegKind) -> Json:
    """The way from a side's hand to its crib, or back."""
    other = PegKind.CRIB if kind is PegKind.HAND else PegKind.HAND
    return {"label": f"{other.capitalize()} instead", "opens": f"{other} {side}"}


class Sheets:
    def __init__(self, game: Game, known: Knowledge) -> None:
        self._game, self._known, self._settings = game, known, game.settings
        self._counts: dict[str, Json] = {}

    @cached_property
    def gold(self) -> Gold | None:
        assumed = self._known.assumed_dealer
        turn = self._known.due if assumed is None else Turn(self._settings.left_of(assumed), PegKind.HAND)
        if turn is None:
            return None
        count, name = turn.as_count(self._settings), wording.turn_name(self._settings, turn)
        still = "" if assumed is None else f"Still {wording.short(self._settings, assumed)}’s deal: "
        return Gold(f"{still}count {name}" if still else f"Count {name}", count, self._add(count), assumed)

    @property
    def now(self) -> Json:
        """The sheets for the game as it stands. They hold until a tap changes the deal."""
        game, deal = self._game, self._known.deal
        due, own, marks = self.gold and self.gold.key, {}, {}
        counts = [peg.event for peg in game.taken if peg.amended.is_peg(*_KINDS)]
        for side in self._settings.sides if game.winner is None else ():
            for kind in _KINDS:
                key = _key(said := Pegged(side, 0, kind))
                pegged = sum(count.side == side and count.kind is kind for count in counts)
                marks[key] = f"{game.deal.number} {pegged}{' called' if game.open_call else ''}"
                if kind is PegKind.HAND or self._may_have_crib(side):
                    own[key] = self._add_own(said)
            own[f"own {side}"] = own[f"{self._next_for(side)} {side}"]
        goes_on = deal.counts and self._known.due and not game.open_call
        places = {"due": self._known.due and due, "next": due if goes_on else None, "counted": len(counts)}
        return {"counts": self._counts, "own": own, "marks": marks} | places

    @property
    def blind(self) -> Json:
        """Each side's own counts, for a phone that knows nothing of the deal because its taps are waiting."""
        sheets: Json = {}
        for side in self._settings.sides:
            name = wording.short_side(self._settings, side)
            choices = [{"label": "Not yet", "opens": ""}, self._anyway(side, "")]
            wins = {
                "title": f"Has everyone before {name} counted?",
                "choices": choices,
                "reach": HIGHEST_COUNT,
            }
            for kind in _KINDS:
                sheets[f"{kind} {side}"] = {
                    "title": f"{name}’s {kind}",
                    "wins": wins,
                    "goesOn": kind is PegKind.HAND,
                    "other": _other(side, kind),
                }
        return sheets

    def _may_have_crib(self, side: Side) -> bool:
        return self._known.deal.dealer is None or side == self._game.deal.dealer_side

    def _next_for(self, side: Side) -> PegKind:
        """A side's own button opens its hand, and after that the crib, if it may have one."""
        due = self._known.due
        if due and self._settings.side_of(due.seat) == side:
            return due.kind
        return PegKind.CRIB if self._may_have_crib(side) and self._game.deal.has_shown(side) else PegKind.HAND

    def _add_own(self, said: Pegged) -> str | Json:
        """What a side's own button opens. For a team's crib, that may be to ask which partner has it."""
        if not self._settings.teams:
            return self._add(said)
        seat = whose_count(self._game, self._known, said).seat
        if seat is not None or said.kind is PegKind.HAND:
            return self._add(Pegged(said.side, 0, said.kind, seat=seat))
        partners = (Turn(seat, PegKind.CRIB) for seat in self._settings.seats_of(said.side))
        choices = [
            self._crib_of(turn.seat) | {"opens": self._add(turn.as_count(self._settings))}
            for turn in partners
        ]
        return {"title": "Whose crib?", "choices": choices}

    def _add(self, count: Pegged) -> str:
        """Draw up this count's sheet, and any that it leads to. Returns its key."""
        game, known, key = self._game, self._known, _key(count)
        if key in self._counts:
            return key
        sheet = self._counts[key] = {"title": whose_count(game, known, count).title}
        turn, is_in_hand = game.turn_of(count), game.deal_of(count).number == game.deal.number
        # Hand or crib is left open only while the dealer is hidden, or the dealer's hand was skipped.
        has_hand = count.kind is PegKind.CRIB and game.deal.turn_of(count.side, PegKind.HAND)
        if known.deal.dealer is None or has_hand:
            sheet["other"] = _other(count.side, count.kind)
        if count.kind is PegKind.HAND and is_in_hand and known.due:
            order = game.deal.order
            following = max(order.index(known.due), order.index(turn) + 1 if turn else 0)
            sheet |= {"goesOn": True, "skip": self._add(order[following].as_count(self._settings))}
            if turn and (hand := hands_laid(game, known).get(turn.seat)):
                basis = f"with no {' or '.join(hand.left_out)}" if hand.left_out else "from the cards laid"
                points, name = hand.count().total, wording.short(self._settings, turn.seat)
                sheet["total"] = {"points": points, "label": f"Peg {points} for {name}, {basis}"}
        firsts = counts_first(game, known.deal, count)
        waits = {
            dealer: None if first is None else self._wait(count, first) for dealer, first in firsts.items()
        }
        if len(waits) == 1:
            sheet |= {"wins": next(iter(waits.values())), "warns": True}
        elif waits:
            choices = [self._crib_of(dealer) | {"asks": wait} for dealer, wait in waits.items()]
            sheet["wins"] = {"title": "Whose crib is it?", "choices": choices}
        return key

    def _wait(self, count: Pegged, first: Seat) -> Json:
        turn = Turn(first, PegKind.HAND)
        wait = {
            "label": f"Count {wording.turn_name(self._settings, turn)} first",
            "opens": self._add(turn.as_count(self._settings)),
        }
        title, rival = wording.order_warning(self._game, first), self._settings.side_of(first)
        return {"title": title, "rival": rival, "choices": [wait, self._anyway(count.side, " anyway")]}

    def _anyway(self, side: Side, ending: str) -> Json:
        return {"label": f"Peg {{points}} for {wording.short_side(self._settings, side)}{ending}"}

    def _crib_of(self, seat: Seat) -> Json:
        return {
            "label": wording.turn_name(self._settings, Turn(seat, PegKind.CRIB)),
            "side": self._settings.side_of(seat),
        }
