"""The whole show on one page: each group with its count, and what one tap will peg."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...cards import AnyCard, Card, could_be, notation
from ...entering.groups import Spread
from ...game import whole_show
from ...game.deal import Turn
from ...game.events import Evidence, PegKind
from ...game.knowledge import Knowledge, know
from ...game.settings import Seat, Side
from ...game.state import Game
from ...game.whole_show import WholeShow
from ..counting.view import pegged_already
from ..pad.forms import hand_fields
from ..pad.itemized import Itemized, itemized
from ..pad.view import Doubt, doubt_of
from ..request.forms import heels_fields
from ..request.shots import Shot
from ..table import phrases
from ..table.links import Links


@dataclass(frozen=True, slots=True)
class GroupView:
    slots: range
    turn: int
    names: tuple[tuple[int, str], ...]
    """The turns that it can be given."""
    count: Itemized | None = None
    note: str = ""
    claim: int | None = None
    dispute: str = ""


@dataclass(frozen=True, slots=True)
class SpreadView:
    spread: Spread
    groups: tuple[GroupView, ...]
    state: Mapping[str, object]
    """The fields that hold all of the page."""
    doubt: Doubt | None
    advice: tuple[str, ...]
    dealers: tuple[tuple[Seat, str], ...] = ()
    """Who may have dealt, if that has to be asked."""
    heels: tuple[str, str] | None = None
    """The question of his heels, and the answer that adds them. Nothing is pegged until it is answered."""
    claimant: tuple[int, str] | None = None
    """With muggins, the next turn to be claimed and the question for it."""
    button: str = ""
    is_repeat: bool = False
    then: str = ""


def state_of(spread: Spread) -> dict[str, object]:
    return {
        "cards": spread.notation,
        "turns": " ".join(map(str, spread.turns)),
        "unsure": notation(sorted(spread.unsure)) or None,
        "claims": " ".join(f"{turn} {claim}" for turn, claim in spread.claims.items()) or None,
    }


def known_hands(game: Game, known: Knowledge) -> dict[int, frozenset[Card]]:
    """By turn, the cards that were laid or counted. A turn that was counted by number has none."""
    deal, hands = game.deal, {}
    if known.deal.dealer is None:
        return {}
    counted = {Turn(line.seat, line.peg.kind): line for line in known.deal.counts if line.seat is not None}
    for place, turn in enumerate(deal.order):
        laid = deal.play.hands[turn.seat] if turn.kind is PegKind.HAND else ()
        cards = counted[turn].peg.cards or laid if turn in counted else laid
        if cards or turn in counted:
            hands[place] = frozenset(card for card in cards if isinstance(card, Card))
    return hands


def spread_view(spread: Spread, shots: Sequence[Shot]) -> SpreadView:
    """With no game, a group is only a hand or the crib."""
    crib = len(spread.turns) - 1
    groups = tuple(
        GroupView(
            spread.slots_of(group), turn, ((0 if turn == crib else turn, "Hand"), (crib, "Crib")),
            count=itemized(cards) if (cards := _cards(spread, turn)) else None,
        )
        for group, turn in enumerate(spread.turns)
    )  # fmt: skip
    asked = doubt_of(spread.doubtful, spread.cards, shots) if spread.doubtful else None
    return SpreadView(spread, groups, state_of(spread), asked, _missing(spread, shots))


def game_spread_view(
    game: Game, link: Links, spread: Spread, show: WholeShow, shots: Sequence[Shot]
) -> SpreadView:
    settings, view = game.settings, spread_view(spread, shots)
    # With muggins, every count here is one that can still be claimed or called.
    groups = tuple(
        replace(g, names=(), count=None if settings.plays_muggins else g.count) for g in view.groups
    )
    view = replace(
        view, groups=groups, state={**view.state, "dealer": show.dealer, **heels_fields(show.answer)}
    )
    if game.winner is not None:
        return replace(view, advice=("The game is over.",))
    before = whole_show.with_dealer(game, show.dealer)
    known = know(before).deal
    if known.dealer is None:
        names = phrases.short_names(settings.names)
        return replace(view, dealers=tuple((Seat(seat), name) for seat, name in enumerate(names)))

    deal, after = before.deal, whole_show.pegged(before, show)
    is_repeat = (
        all(_is_pegged(game, spread, turn) for turn in show.hands) and bool(show.hands) and not deal.counted
    )
    view = replace(
        view,
        groups=tuple(_in_game(group, before, after, spread, link) for group in groups),
        advice=(
            *view.advice,
            *_queries(known.starter, spread),
            *["This show has been pegged already."] * is_repeat,
        ),
        is_repeat=is_repeat,
    )
    if (owed := whole_show.heels_owed(before, show)) and not (owed.is_sure or show.answer):
        return replace(
            view, heels=(phrases.ask_heels(owed), phrases.heels_for(settings, owed.sides[0], "Add"))
        )
    is_over = after.winner is not None or after.deal.number > deal.number
    due = None if is_over else deal.order.index(after.deal.to_count[0])
    if settings.plays_muggins and show.starter and due is not None and due in show.hands:
        view = replace(
            view, claimant=(due, f"What is claimed for {phrases.turn_name(settings, deal.order[due])}?")
        )
    points = Counter[Side]()
    for line in after.lines[len(before.lines) :]:
        points[line.peg.side] += line.peg.points
    gains = ", ".join(f"{phrases.short_side(settings, side)} +{gain}" for side, gain in points.items())
    button = f"Peg {gains}{' again' * is_repeat}" if points else ""
    return replace(view, button=button, then=link("board.show", next=None if is_over else 1))


def _cards(spread: Spread, turn: int) -> Evidence | None:
    kind, hand = PegKind.CRIB if turn == len(spread.turns) - 1 else PegKind.HAND, spread.hands.get(turn)
    return Evidence(kind, tuple(hand), spread.starter) if hand and spread.starter else None


def _is_pegged(game: Game, spread: Spread, turn: int) -> bool:
    cards = _cards(spread, turn)
    return cards is not None and pegged_already(game, None, cards) is not None


def _in_game(group: GroupView, before: Game, after: Game, spread: Spread, link: Links) -> GroupView:
    settings, deal = before.settings, before.deal
    turn, cards = deal.order[group.turn], _cards(spread, group.turn)
    names = [phrases.short(settings, each.seat) for each in deal.order[:-1]] + ["Crib"]
    lines = (line for line in after.taken if line.deal == deal.number)
    line = next((line for line in lines if (line.seat, line.peg.kind) == turn), None)
    note, dispute = phrases.turn_name(settings, turn), ""
    if line and turn in deal.counted:
        note += f": {line.peg.points} is pegged already"
        if cards:
            dispute = link("disputes.show", of=line.peg.side, **hand_fields(cards))
    elif line and line is after.winning_claim:
        note += " wins the game"
    elif not line and after.winner is not None:
        note += " comes after the win"
    claim = None if turn in deal.counted else spread.claims.get(group.turn)
    return replace(group, names=tuple(enumerate(names)), note=note, claim=claim, dispute=dispute)


def _missing(spread: Spread, shots: Sequence[Shot]) -> tuple[str, ...]:
    """A group with no cards at all was simply not laid out."""
    missing = sum(group.count(None) for group in spread.groups if any(group))
    said = [f"{phrases.plural(missing, 'card is', 'cards are')} missing. Tap an empty place."] * bool(missing)
    if spread.cards and spread.slots[spread.starter_slot] is None:
        said.append("The starter is missing. Tap its place.")
    return (*said, *filter(None, [shots[-1].advice] if said and shots else []))


def _queries(known: AnyCard | None, spread: Spread) -> list[str]:
    starter = spread.starter
    return (
        [phrases.other_starter(known, starter)] if known and starter and not could_be(known, starter) else []
    )
