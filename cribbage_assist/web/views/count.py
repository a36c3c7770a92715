"""A count with every point shown, and the page that enters one in a game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate

from ...cards import Card, notation
from ...game import decide, doubt
from ...game.deal import Deal, Turn
from ...game.disputes import count_of, true_points
from ...game.events import Evidence, Pegged, PegKind
from ...game.state import Game
from ...scoring.combinations import Combination
from ...scoring.rarity import rarity
from ...scoring.show import near_misses
from .. import phrases
from ..forms import Typed
from .links import Links
from .notices import Notice, ask_heels

# The counts of a four-player show, and the peg before them.
_RECENT = 6


@dataclass(frozen=True, slots=True)
class Itemized:
    total: int
    spoken: str
    rows: tuple[tuple[Combination, int], ...]
    """Each combination, with the running total."""
    has_suits: bool
    notes: tuple[str, ...] = ()
    rarity: str = ""


@dataclass(frozen=True, slots=True)
class CountView:
    title: str
    name: str
    whose: Mapping[str, object]
    """The fields that say whose count this is."""
    typed: Typed
    refusal: str | None
    entered: Mapping[str, object] | None = None
    """The fields that peg it, once all five cards are in."""
    count: Itemized | None = None
    """Absent in a muggins game, where the player makes a claim."""
    heels: Notice | None = None
    advice: tuple[str, ...] = ()
    is_repeat: bool = False
    then: str = ""


def itemized(evidence: Evidence) -> Itemized:
    count, total = count_of(evidence), true_points(evidence)
    said = [count.spoken] * bool(count.total or not total) + ["One for the go."] * (total > count.total)
    rows = tuple(zip(count.combinations, accumulate(each.points for each in count.combinations), strict=True))
    if evidence.starter is None:  # Suits never score in the play, where cards may be entered by rank.
        return Itemized(total, " ".join(said), rows, has_suits=False)
    crib = evidence.kind is PegKind.CRIB
    notes = tuple(near_misses(evidence.cards, evidence.starter, crib=crib))
    return Itemized(total, " ".join(said), rows, True, notes, rarity(total, crib=crib))


def place_of(game: Game, said: Pegged) -> tuple[Deal, Turn | None]:
    """The deal that a count would go into, and its turn there. A second hand has none."""
    deal = game.deal_of(decide.as_count(game, said))
    return deal, deal.turn_of(said.side, said.kind, said.seat)


def suggestions(game: Game, said: Pegged) -> tuple[Card | None, frozenset[Card]]:
    """The starter for this count, and the cards that it cannot hold, where those are known."""
    deal, turn = place_of(game, said)
    if turn is None:
        return None, frozenset()
    return doubt.starter(deal), deal.cards_elsewhere(turn) if doubt.trusts_cards(deal) else frozenset()


def laid_cards(game: Game) -> frozenset[Card]:
    """The cards that cannot be the starter."""
    return game.deal.play.laid if doubt.trusts_cards(game.deal) else frozenset()


def suggested_cards(game: Game, said: Pegged) -> Typed:
    starter, hand = suggestions(game, said)[0], doubt.hand_laid(*place_of(game, said))
    return Typed(said.kind, notation(hand), str(starter or ""))


def count_view(game: Game, link: Links, said: Pegged, typed: Typed, refusal: str | None) -> CountView:
    settings, (deal, turn) = game.settings, place_of(game, said)
    is_ordered = turn is not None and doubt.known_deals(game)[deal.number].dealer is not None
    seat = turn.seat if turn and is_ordered and said.seat is None else said.seat
    name = phrases.short_side(settings, said.side) if seat is None else phrases.short(settings.names[seat])
    whose = {"side": said.side, "seat": said.seat, "late": 1 if said.late else None}
    evidence, unreadable = typed.attempt()
    view = CountView(f"{name}’s {said.kind}", name, whose, typed, refusal or unreadable)
    if evidence is None:
        return view

    cards = {
        "hand": notation(evidence.cards),
        "starter": evidence.starter,
        "crib": int(said.kind is PegKind.CRIB),
    }
    count = None if settings.plays_muggins else itemized(evidence)
    repeat = next((line for line in game.lines[-_RECENT:] if _are_same(line.evidence, evidence)), None)
    starter, elsewhere = suggestions(game, said)
    advice = []
    if repeat:
        who = phrases.short_side(settings, repeat.peg.side)
        advice.append(f"These cards have been pegged already: {repeat.peg.points} for {who}.")
    elif evidence.starter == starter and (seen := [c for c in evidence.cards if c in elsewhere]):
        were = "was" if len(seen) == 1 else "were"
        advice.append(f"{' and '.join(map(phrases.face, seen))} {were} in another hand of this deal.")
    if deal.number == game.deal.number and (warning := phrases.order_warning(game, turn)):
        advice.append(f"{warning}.")

    goes_on = turn is not None and said.kind is PegKind.HAND and deal.number == game.deal.number
    heels = None
    if is_ordered and deal.number == game.deal.number and doubt.heels_in_question(game, evidence.starter):
        heels = ask_heels(game, link, whose | cards, is_tap=False)
    return replace(
        view,
        entered=whose | cards | {"seen": game.version},
        count=count,
        heels=heels,
        advice=tuple(advice),
        is_repeat=repeat is not None,
        then=link("board.show", next=1 if goes_on else None),
    )


def _are_same(pegged: Evidence | None, entered: Evidence) -> bool:
    return pegged is not None and (set(pegged.cards), pegged.starter) == (set(entered.cards), entered.starter)
