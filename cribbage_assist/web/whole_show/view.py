"""The whole show on one page: each group with its count, and what one tap will peg."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...cards import AnyCard, could_be
from ...entering.all_hands import AllHands
from ...entering.places import hand_fields
from ...entering.whose_hands import recognized, to_ask
from ...game.dealing.knowledge import know
from ...game.dealing.known_cards import known_hands, pegged_already
from ...game.events import Evidence, PegKind
from ...game.pegging import whole_show
from ...game.pegging.whole_show import WholeShow
from ...game.settings import Seat, Side
from ...game.state import Game
from ...scoring.hand import Hand
from ...scoring.show import HAND_SIZE
from ..pad.itemized import Itemized, itemized
from ..pad.outlines import Picture
from ..pad.view import Doubt, doubt_of, other_starter
from ..request.forms import heels_fields
from ..request.recent_photos import RecentPhoto
from ..request.wording import plural
from ..table import wording
from ..table.links import Links
from .group_outlines import pictures_of


@dataclass(frozen=True, slots=True)
class GroupView:
    number: int
    turn: int | None
    name: str = ""
    count: Itemized | None = None
    note: str = ""
    claim: int | None = None
    dispute: str = ""

    @property
    def label(self) -> str:
        """What is written over the group in the picture."""
        return f"{self.name} {self.count.total if self.count else ''}".strip()


@dataclass(frozen=True, slots=True)
class WholeShowView:
    table: AllHands
    groups: tuple[GroupView, ...]
    photos: Sequence[RecentPhoto]
    answers: Mapping[str, object] = field(default_factory=dict)
    """The fields that hold what the table has said of the dealer and his heels."""
    can_rename: bool = False
    """The player named some group. A name that came from cards the game has seen would only come back."""
    counted: Sequence[int] = ()
    """The turns that have been pegged already."""
    asked: Sequence[int] = ()
    """The turns whose groups the player is to tap, in order."""
    wanted: str = ""
    """The name of the first of those."""
    queries: tuple[str, ...] = ()
    dealers: tuple[tuple[Seat, str], ...] = ()
    """Who may have dealt, if that has to be asked."""
    heels: tuple[str, str] | None = None
    """The question about his heels, and the button that adds them. Nothing is pegged until it is answered."""
    claimant: tuple[int, str] | None = None
    """With muggins, the next turn to be claimed and the question for it."""
    button: str = ""
    then: str = ""

    @property
    def state(self) -> Mapping[str, object]:
        """The fields that hold all of the page."""
        return {**self.table.fields, **self.answers}

    @property
    def doubt(self) -> Doubt | None:
        doubtful = self.table.doubtful
        return doubt_of(doubtful, self.table.cards, self.photos) if doubtful else None

    @property
    def asks_starter(self) -> bool:
        return self.table.starter is None

    @property
    def advice(self) -> tuple[str, ...]:
        """A hand that has been counted may have been picked up, so it is not said to be missing."""
        groups = zip(self.table.hands, self.table.turns, strict=True)
        return (
            *_missing([group.held for group, turn in groups if turn not in self.counted], self.photos),
            *self.queries,
        )

    @property
    def pictures(self) -> list[Picture]:
        return pictures_of(self.table, self.photos, [each.label for each in self.groups], self.naming)

    @property
    def naming(self) -> list[int]:
        """The groups that a tap would name. The starter is asked for first."""
        is_asked = self.asked and not self.asks_starter
        return [each.number for each in self.groups if each.turn is None and is_asked]

    @property
    def listed(self) -> list[GroupView]:
        """The groups in the order of counting. They stay as they are while the player is tapping them."""
        return sorted(self.groups, key=lambda each: 0 if self.asked else each.turn or 0)


def whole_show_view(table: AllHands, photos: Sequence[RecentPhoto]) -> WholeShowView:
    """With no game, only the crib need be known, and only if that changes a count."""
    crib = len(table.turns) - 1
    groups = tuple(
        GroupView(number, turn, "Crib" if turn == crib else "", _count(table, number))
        for number, turn in enumerate(table.turns)
    )
    is_needed = any(table.to_count(each.number) and not each.count for each in groups)
    view = WholeShowView(table, groups, photos, can_rename=crib in table.turns)
    return replace(view, asked=[crib] if is_needed else [], wanted="the crib")


def in_game_view(
    game: Game, link: Links, table: AllHands, show: WholeShow, photos: Sequence[RecentPhoto]
) -> WholeShowView:
    settings, before = game.settings, whole_show.with_dealer(game, show.dealer)
    deal, known = before.deal, know(before)
    seen = {} if known.deal.dealer is None else known_hands(before, known)
    table = recognized(table, seen)
    show = replace(show, hands=table.by_turn)
    # With muggins, every count here is one that can still be claimed or called.
    groups = tuple(
        GroupView(number, turn, count=None if settings.plays_muggins else _count(table, number))
        for number, turn in enumerate(table.turns)
    )
    view = WholeShowView(table, groups, photos, {"dealer": show.dealer, **heels_fields(show.answer)})
    if game.winner is not None:
        return replace(view, queries=("The game is over.",))
    if known.deal.dealer is None:
        names = wording.short_names(settings.names)
        return replace(view, dealers=tuple((Seat(seat), name) for seat, name in enumerate(names)))

    after, is_repeat = whole_show.pegged(before, show), not deal.counted and _is_pegged(game, table)
    view = replace(
        view,
        groups=tuple(_in_game(group, before, after, table, link) for group in groups),
        can_rename=table != recognized(table.unnamed(), seen),
        counted=[place for place, turn in enumerate(deal.order) if turn in deal.counted],
        queries=tuple(_queries(known.deal.starter, table, is_repeat=is_repeat)),
    )
    if asked := to_ask(table, view.counted):
        return replace(view, asked=asked, wanted=wording.turn_name(settings, deal.order[asked[0]]))
    if (owed := whole_show.heels_owed(before, show)) and not (owed.is_certain or show.answer):
        return replace(
            view, heels=(wording.ask_heels(owed), wording.heels_for(settings, owed.sides[0], "Add"))
        )
    is_over = after.winner is not None or after.deal.number > deal.number
    due = None if is_over else deal.order.index(after.deal.to_count[0])
    if settings.plays_muggins and show.starter and due is not None and due in show.hands:
        view = replace(
            view, claimant=(due, f"What is claimed for {wording.turn_name(settings, deal.order[due])}?")
        )
    points = Counter[Side]()
    for peg in after.pegs[len(before.pegs) :]:
        points[peg.event.side] += peg.event.points
    gains = ", ".join(f"{wording.short_side(settings, side)} +{gain}" for side, gain in points.items())
    button = f"Peg {gains}{' again' if is_repeat else ''}" if points else ""
    return replace(view, button=button, then=link("board.page", next=None if is_over else 1))


def _count(table: AllHands, place: int) -> Itemized | None:
    """A group that may yet be either a hand or the crib is counted only if both give the same total."""
    hand, may_be_crib = table.to_count(place), len(table.turns) - 1 not in table.turns
    if hand is None or (may_be_crib and table.turns[place] is None and not _is_same_as_crib(hand)):
        return None
    return itemized(Evidence.of(hand))


def _is_same_as_crib(hand: Hand) -> bool:
    return hand.count().total == replace(hand, is_crib=True).count().total


def _is_pegged(game: Game, table: AllHands) -> bool:
    whole = list(filter(None, map(table.to_count, range(len(table.hands)))))
    return bool(whole) and all(pegged_already(game, None, hand) for hand in whole)


def _in_game(group: GroupView, before: Game, after: Game, table: AllHands, link: Links) -> GroupView:
    if group.turn is None:
        return group
    settings, deal = before.settings, before.deal
    turn = deal.order[group.turn]
    name = "Crib" if turn.kind is PegKind.CRIB else wording.short(settings, turn.seat)
    pegs = (peg for peg in after.taken if peg.deal == deal.number)
    peg = next((peg for peg in pegs if (peg.seat, peg.event.kind) == turn), None)
    note, dispute = wording.turn_name(settings, turn), ""
    if peg and turn in deal.counted:
        note += f": {peg.event.points} is pegged already"
        if hand := table.to_count(group.number):
            dispute = link("muggins.page", of=peg.event.side, **hand_fields(hand))
    elif peg and peg is after.winning_claim:
        note += " wins the game"
    elif not peg and after.winner is not None:
        note += " comes after the win"
    claim = None if turn in deal.counted else table.claims.get(group.turn)
    return replace(group, name=name, note=note, claim=claim, dispute=dispute)


def _missing(groups: list[tuple[AnyCard, ...]], photos: Sequence[RecentPhoto]) -> tuple[str, ...]:
    """What the show still lacks. The starter has a question of its own."""
    absent = groups.count(())
    short = sum(HAND_SIZE - len(group) for group in groups if group)
    lacks = [
        plural(absent, "whole hand", "whole hands") if absent else "",
        plural(short, "card", "cards") if short else "",
    ]
    advice = photos[-1].advice if photos else None
    if not any(lacks):
        return (advice,) if advice and advice.may_mean_a_missed_card else ()
    said = f"{' and '.join(filter(None, lacks))} {'is' if absent + short == 1 else 'are'} missing."
    return (f"{said} Tap an empty place to fill it, or take the photo again.", *filter(None, [advice]))


def _queries(known: AnyCard | None, table: AllHands, *, is_repeat: bool) -> Iterator[str]:
    if known and table.sure_starter and not could_be(known, table.sure_starter):
        yield other_starter(known, table.sure_starter)
    if is_repeat:
        yield "This show has been pegged already."
