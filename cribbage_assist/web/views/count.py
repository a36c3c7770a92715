"""The page that enters a hand or crib in a game, and pegs it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...cards import AnyCard, Card, have_suits
from ...game import decide, doubt
from ...game.deal import Deal, Turn
from ...game.disputes import show_of
from ...game.events import Evidence, Pegged, PegKind
from ...game.settings import Side
from ...game.state import Game, Line
from .. import phrases
from ..entered import EnteredHand
from ..slots import Slots
from .itemized import Itemized, itemized
from .links import Links
from .notices import Notice, ask_heels
from .pad import PadView

# The counts of a four-player show, and the peg before them.
_RECENT = 6


@dataclass(frozen=True, slots=True)
class Whose:
    """Whose count it is."""

    name: str
    kind: PegKind
    fields: Mapping[str, object]

    @property
    def title(self) -> str:
        return f"{self.name}’s {self.kind}"


@dataclass(frozen=True, slots=True)
class CountView:
    whose: Whose
    pad: PadView
    scores: tuple[tuple[Side, str, int], ...]
    back: str
    teaches: bool
    pegs: Mapping[str, object] | None = None
    """The fields that peg it, once all five cards are in."""
    count: Itemized | None = None
    """Absent in a muggins game, where the player makes a claim."""
    heels: Notice | None = None
    advice: tuple[str, ...] = ()
    is_repeat: bool = False
    then: str = ""
    dispute: str = ""


def place_of(game: Game, said: Pegged) -> tuple[Deal, Turn | None]:
    """The deal that a count would go into, and its turn there. A second hand has none."""
    deal = game.deal_of(decide.as_count(game, said))
    return deal, deal.turn_of(said.side, said.kind, said.seat)


def cards_elsewhere(game: Game, said: Pegged) -> frozenset[Card]:
    """The cards that this count cannot hold, where those are known."""
    deal, turn = place_of(game, said)
    return deal.cards_elsewhere(turn) if turn and doubt.trusts_cards(deal) else frozenset()


def laid_cards(game: Game) -> frozenset[Card]:
    """The cards that cannot be the starter."""
    return game.deal.play.laid if doubt.trusts_cards(game.deal) else frozenset()


def likely_hand(kind: PegKind, starters: tuple[AnyCard, ...], held: tuple[AnyCard, ...] = ()) -> EnteredHand:
    return EnteredHand(kind, Slots(held, starters[0] if len(starters) == 1 else None), starters)


def suggested_hand(game: Game, said: Pegged) -> EnteredHand:
    deal, turn = place_of(game, said)
    hand = likely_hand(said.kind, doubt.possible_starters(deal) if turn else (), doubt.hand_laid(deal, turn))
    # Asking for the starter only where it matters would hint at a flush or nobs that is still to be claimed.
    return replace(hand, wants_starter=game.settings.plays_muggins)


def whose_count(game: Game, said: Pegged) -> Whose:
    settings, (deal, turn) = game.settings, place_of(game, said)
    seat = turn.seat if turn and _is_ordered(game, deal) and said.seat is None else said.seat
    name = phrases.short_side(settings, said.side) if seat is None else phrases.short(settings.names[seat])
    return Whose(name, said.kind, {"side": said.side, "seat": said.seat, "late": 1 if said.late else None})


def next_count(game: Game, link: Links) -> str:
    """The pad for the count that follows the latest, or the board where that is not known."""
    deal, settings = game.deal, game.settings
    if game.winner is not None or not deal.counted or doubt.second_hand(deal):
        return link("board.show")
    if doubt.known(game).dealer is None:
        return link("board.show", next=1)
    turn = next(turn for turn in deal.order[deal.order.index(deal.counted[-1]) :] if turn in deal.to_count)
    seat, crib = turn.seat if settings.teams else None, int(turn.kind is PegKind.CRIB)
    return link("hands.count", side=settings.side_of(turn.seat), seat=seat, crib=crib, onward=1)


def count_view(game: Game, link: Links, said: Pegged, pad: PadView) -> CountView:
    settings, (deal, turn), whose = game.settings, place_of(game, said), whose_count(game, said)
    is_this_deal = deal.number == game.deal.number
    scores = tuple((side, phrases.short_side(settings, side), game.scores[side]) for side in settings.sides)
    is_due = turn is not None and is_this_deal
    back = link("board.show", side=said.side, kind=said.kind) if is_due else link("board.show")
    view = CountView(whose, pad, scores, back, teaches=not settings.plays_muggins)
    if (evidence := pad.evidence) is None:
        return view

    repeat = pegged_already(game, said.side, evidence)
    advice = []
    if repeat:
        who = phrases.short_side(settings, repeat.peg.side)
        advice.append(f"These cards have been pegged already: {repeat.peg.points} for {who}.")
    elif evidence.starter and not pad.query:
        elsewhere = cards_elsewhere(game, said)
        if pad.starters and (seen := [card for card in evidence.cards if card in elsewhere]):
            were = "was" if len(seen) == 1 else "were"
            advice.append(f"{' and '.join(map(phrases.face, seen))} {were} in another hand of this deal.")
    if is_this_deal and (warning := phrases.order_warning(game, turn)):
        advice.append(f"{warning}.")

    fields = {**whose.fields, **pad.fields}
    asks_heels = is_due and evidence.starter is not None and doubt.heels_in_question(game, evidence.starter)
    then = link("board.show")
    if is_due and said.kind is PegKind.HAND:
        # The board's sheet has the camera and the Muggins button, so only a player of the pad skips it.
        then = link("board.show", next=1) if pad.shots or settings.plays_muggins else link("hands.onward")
    return replace(
        view,
        pegs=fields | {"seen": game.version},
        count=None if settings.plays_muggins else itemized(evidence),
        heels=ask_heels(game, link, fields, is_tap=False) if asks_heels and not pad.query else None,
        advice=tuple(advice),
        is_repeat=repeat is not None,
        then=then,
        dispute=link("disputes.show", of=said.side, **pad.fields),
    )


def _is_ordered(game: Game, deal: Deal) -> bool:
    return doubt.known_deals(game)[deal.number].dealer is not None


def pegged_already(game: Game, side: Side | None, entered: Evidence) -> Line | None:
    """Two players may well hold the same ranks, so without suits only a side's own count is a repeat."""
    for line in game.lines[-_RECENT:]:
        pegged, is_own = line.evidence, (line.peg.side, line.peg.kind) == (side, entered.kind)
        is_same = pegged and sorted(map(str, show_of(pegged).cards)) == sorted(
            map(str, show_of(entered).cards)
        )
        if is_same and (is_own or have_suits(entered.cards)):
            return line
    return None
