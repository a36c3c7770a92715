"""The whole show on one page: each group with its count, and what one tap will peg."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...cards import AnyCard, could_be
from ...entering.entered import hand_fields
from ...entering.groups import GroupedShow, show_fields
from ...game import whole_show
from ...game.events import Evidence, PegKind
from ...game.knowledge import know
from ...game.seen import pegged_already
from ...game.settings import Seat, Side
from ...game.state import Game
from ...game.whole_show import WholeShow
from ..pad.itemized import Itemized, itemized
from ..pad.view import Doubt, doubt_of, other_starter
from ..request.forms import heels_fields
from ..request.recent_photos import PhotoReading
from ..request.wording import plural
from ..table import phrases
from ..table.links import Links


@dataclass(frozen=True, slots=True)
class GroupView:
    slots: range
    turn: int
    names: tuple[tuple[int, str], ...]
    """Each turn in the show that this group could be, with its label."""
    count: Itemized | None = None
    note: str = ""
    claim: int | None = None
    dispute: str = ""


@dataclass(frozen=True, slots=True)
class WholeShowView:
    grouped: GroupedShow
    groups: tuple[GroupView, ...]
    state: Mapping[str, object]
    """The fields that hold all of the page."""
    doubt: Doubt | None
    advice: tuple[str, ...]
    dealers: tuple[tuple[Seat, str], ...] = ()
    """Who may have dealt, if that has to be asked."""
    heels: tuple[str, str] | None = None
    """The question about his heels, and the button that adds them. Nothing is pegged until it is answered."""
    claimant: tuple[int, str] | None = None
    """With muggins, the next turn to be claimed and the question for it."""
    button: str = ""
    is_repeat: bool = False
    then: str = ""


def whole_show_view(grouped: GroupedShow, photos: Sequence[PhotoReading]) -> WholeShowView:
    """With no game, a group is only a hand or the crib."""
    crib = len(grouped.turns) - 1
    groups = tuple(
        GroupView(
            grouped.slots_of(group), turn, ((0 if turn == crib else turn, "Hand"), (crib, "Crib")),
            count=itemized(cards) if (cards := _cards(grouped, turn)) else None,
        )
        for group, turn in enumerate(grouped.turns)
    )  # fmt: skip
    asked = doubt_of(grouped.doubtful, grouped.cards, photos) if grouped.doubtful else None
    return WholeShowView(grouped, groups, show_fields(grouped), asked, _missing(grouped, photos))


def in_game_view(
    game: Game, link: Links, grouped: GroupedShow, show: WholeShow, photos: Sequence[PhotoReading]
) -> WholeShowView:
    settings, view = game.settings, whole_show_view(grouped, photos)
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
        all(_is_pegged(game, grouped, turn) for turn in show.hands) and bool(show.hands) and not deal.counted
    )
    view = replace(
        view,
        groups=tuple(_in_game(group, before, after, grouped, link) for group in groups),
        advice=(*view.advice, *_queries(known.starter, grouped, is_repeat=is_repeat)),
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
    for peg in after.pegs[len(before.pegs) :]:
        points[peg.event.side] += peg.event.points
    gains = ", ".join(f"{phrases.short_side(settings, side)} +{gain}" for side, gain in points.items())
    button = f"Peg {gains}{' again' if is_repeat else ''}" if points else ""
    return replace(view, button=button, then=link("board.page", next=None if is_over else 1))


def _cards(grouped: GroupedShow, turn: int) -> Evidence | None:
    kind, hand = PegKind.CRIB if turn == len(grouped.turns) - 1 else PegKind.HAND, grouped.hands.get(turn)
    return Evidence(kind, tuple(hand), grouped.starter) if hand and grouped.starter else None


def _is_pegged(game: Game, grouped: GroupedShow, turn: int) -> bool:
    cards = _cards(grouped, turn)
    return cards is not None and pegged_already(game, None, cards) is not None


def _in_game(group: GroupView, before: Game, after: Game, grouped: GroupedShow, link: Links) -> GroupView:
    settings, deal = before.settings, before.deal
    turn, cards = deal.order[group.turn], _cards(grouped, group.turn)
    names = [phrases.short(settings, each.seat) for each in deal.order[:-1]] + ["Crib"]
    pegs = (peg for peg in after.taken if peg.deal == deal.number)
    peg = next((peg for peg in pegs if (peg.seat, peg.event.kind) == turn), None)
    note, dispute = phrases.turn_name(settings, turn), ""
    if peg and turn in deal.counted:
        note += f": {peg.event.points} is pegged already"
        if cards:
            dispute = link("muggins.page", of=peg.event.side, **hand_fields(cards))
    elif peg and peg is after.winning_claim:
        note += " wins the game"
    elif not peg and after.winner is not None:
        note += " comes after the win"
    claim = None if turn in deal.counted else grouped.claims.get(group.turn)
    return replace(group, names=tuple(enumerate(names)), note=note, claim=claim, dispute=dispute)


def _missing(grouped: GroupedShow, photos: Sequence[PhotoReading]) -> tuple[str, ...]:
    """Advice about missing cards. A group with no cards at all was not laid out, and is not counted."""
    missing = sum(group.count(None) for group in grouped.groups if any(group))
    said = [f"{plural(missing, 'card is', 'cards are')} missing. Tap an empty place."] if missing else []
    if grouped.cards and grouped.slots[grouped.starter_slot] is None:
        said.append("The starter is missing. Tap its place.")
    return (*said, *filter(None, [photos[-1].advice] if said and photos else []))


def _queries(known: AnyCard | None, grouped: GroupedShow, *, is_repeat: bool) -> Iterator[str]:
    if known and grouped.starter and not could_be(known, grouped.starter):
        yield other_starter(known, grouped.starter)
    if is_repeat:
        yield "This show has been pegged already."
