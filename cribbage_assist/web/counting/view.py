"""The page that enters a hand or crib in a game, and pegs it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ...cards import AnyCard, Card, have_suits
from ...entering.slots import Slots
from ...game.deal import HEELS_POINTS, Turn
from ...game.disputes import five_cards_of
from ...game.endgame import counts_first
from ...game.events import Evidence, Pegged, PegKind
from ...game.heels import Answer, owed_with
from ...game.knowledge import Knowledge, deal_with
from ...game.known_deal import Heels
from ...game.settings import Seat, Side
from ...game.state import Game, Peg
from ...scoring.combinations import HIGHEST_COUNT
from ..pad.forms import EnteredHand
from ..pad.itemized import Itemized, itemized
from ..pad.view import PadView
from ..request.forms import heels_fields
from ..table import phrases
from ..table.links import Links
from ..table.notices import Action, Notice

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
class Answers:
    """What the page has asked and been told. They travel in its address until the count is pegged."""

    heels: Answer | None = None
    dealer: Seat | None = None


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
    question: Notice | None = None
    """It stands in place of the button that pegs, so that it cannot be passed by."""
    warning: Notice | None = None
    button: str = ""
    advice: tuple[str, ...] = ()
    is_repeat: bool = False
    then: str = ""
    dispute: str = ""


def _turn_of(game: Game, said: Pegged) -> Turn | None:
    return game.deal_of(said).turn_of(said.side, said.kind, said.seat)


def cards_elsewhere(game: Game, said: Pegged) -> frozenset[Card]:
    """The cards that this count cannot hold: those counted in this show, or laid by another player."""
    deal, turn = deal_with(game, said), _turn_of(game, said)
    if turn is None:
        return frozenset()
    counted = (card for peg in deal.counts for card in peg.event.cards if isinstance(card, Card))
    own = deal.play.hands[turn.seat] if turn.kind is PegKind.HAND else ()
    return deal.play.laid.union(counted).difference(own)


def likely_hand(kind: PegKind, starters: tuple[AnyCard, ...], held: tuple[AnyCard, ...] = ()) -> EnteredHand:
    return EnteredHand(kind, Slots(held, starters[0] if len(starters) == 1 else None), starters)


def suggested_hand(game: Game, said: Pegged) -> EnteredHand:
    deal = deal_with(game, said)
    hand = likely_hand(said.kind, deal.starters, deal.hand_laid(_turn_of(game, said)))
    # Asking for the starter only where it matters would hint at a flush or nobs that is still to be claimed.
    return replace(hand, wants_starter=game.settings.plays_muggins)


def whose_count(game: Game, known: Knowledge, said: Pegged) -> Whose:
    settings, turn = game.settings, _turn_of(game, said)
    is_ordered = known.deals[game.deal_of(said).number - 1].dealer is not None
    seat = turn.seat if turn and is_ordered and said.seat is None else said.seat
    name = phrases.short_side(settings, said.side) if seat is None else phrases.short(settings, seat)
    return Whose(name, said.kind, {"side": said.side, "seat": said.seat})


def next_count(game: Game, known: Knowledge, link: Links) -> str:
    """The pad for the count that is due in a show that has begun, or else the board."""
    turn, settings = known.due, game.settings
    if turn is None or not known.deal.counts:
        return link("board.page")
    seat, crib = turn.seat if settings.teams else None, int(turn.kind is PegKind.CRIB)
    return link("counting.count", side=settings.side_of(turn.seat), seat=seat, crib=crib, onward=1)


def count_view(
    game: Game, known: Knowledge, link: Links, said: Pegged, pad: PadView, answers: Answers
) -> CountView:
    settings, whose = game.settings, whose_count(game, known, said)
    is_in_hand = game.deal_of(said).number == game.deal.number
    scores = tuple((side, phrases.short_side(settings, side), game.scores[side]) for side in settings.sides)
    back = link("board.page", side=said.side, kind=said.kind) if is_in_hand else link("board.page")
    view = CountView(whose, pad, scores, back, teaches=not settings.plays_muggins)
    if (evidence := pad.evidence) is None:
        return view

    count = None if settings.plays_muggins else itemized(evidence)
    repeat = pegged_already(game, said.side, evidence)
    advice = _advice(game, said, pad, evidence, repeat)
    button = f"Peg {count.total} for {whose.name}{' again' if repeat else ''}" if count else ""
    owed = owed_with(game, said.with_cards(evidence))
    answer = owed and (answers.heels or (Answer(side=owed.sides[0]) if owed.is_sure else None))
    if answer and not answer.is_keyed and answer.side is not None:
        dealer = phrases.short_side(settings, answer.side)
        advice.append(f"The starter is a jack, so {HEELS_POINTS} for his heels is pegged for {dealer} too.")
        button += f", and {HEELS_POINTS} for {dealer}"

    fields = {**whose.fields, **pad.fields, **heels_fields(answer)}
    deal = known.deal if answers.dealer is None else replace(known.deal, dealer=answers.dealer)
    firsts = counts_first(game, deal, said)
    question = warning = None
    if owed and not answer:
        question = _ask_heels(game, link, owed, fields)
    # With muggins the total is a secret, so any count within reach of the end is taken for one that wins.
    elif len(firsts) > 1 and game.needs(said.side) <= (count.total if count else HIGHEST_COUNT):
        question = _ask_dealer(game, link, firsts, fields)
    elif len(firsts) == 1 and (first := next(iter(firsts.values()))) is not None:
        warning = _warn(game, link, first)

    # The board's sheet has the camera and the Muggins button, so only a player of the pad skips it.
    onward = link("board.page", next=1) if pad.photos or settings.plays_muggins else link("counting.onward")
    return replace(
        view,
        pegs=fields,
        count=count,
        question=question,
        warning=warning,
        button=button,
        advice=tuple(advice),
        is_repeat=repeat is not None,
        then=onward if is_in_hand and said.kind is PegKind.HAND else link("board.page"),
        dispute=link("muggins.page", of=said.side, **pad.fields),
    )


def _advice(game: Game, said: Pegged, pad: PadView, evidence: Evidence, repeat: Peg | None) -> list[str]:
    """Signs that these cards were entered twice, or for the wrong player."""
    if repeat:
        who = phrases.short_side(game.settings, repeat.event.side)
        return [f"These cards have been pegged already: {repeat.event.points} for {who}."]
    if not (evidence.starter and pad.starters) or pad.query:
        return []
    elsewhere = cards_elsewhere(game, said)
    seen = [phrases.face(card) for card in evidence.cards if card in elsewhere]
    were = "was" if len(seen) == 1 else "were"
    return [f"{' and '.join(seen)} {were} in another hand of this deal."] if seen else []


def _ask_heels(game: Game, link: Links, owed: Heels, fields: Mapping[str, object]) -> Notice:
    sides = sorted(owed.sides)
    choices = {phrases.heels_for(game.settings, side, "Add"): Answer(side=side) for side in sides}
    choices["Pegged already"] = Answer(is_keyed=True)
    actions = (
        Action(label, link("counting.count", **fields, **heels_fields(each)))
        for label, each in choices.items()
    )
    return Notice(phrases.ask_heels(owed), tuple(actions))


def _ask_dealer(game: Game, link: Links, dealers: Iterable[Seat], fields: Mapping[str, object]) -> Notice:
    actions = (
        Action(
            phrases.turn_name(game.settings, Turn(seat, PegKind.CRIB)),
            link("counting.count", **fields, dealer=seat),
        )
        for seat in dealers
    )
    return Notice("The order of counting could decide the game. Whose crib is it?", tuple(actions))


def _warn(game: Game, link: Links, first: Seat) -> Notice:
    settings = game.settings
    url = link("board.page", side=settings.side_of(first), kind=PegKind.HAND, seat=first)
    action = Action(f"Count {phrases.turn_name(settings, Turn(first, PegKind.HAND))}", url)
    return Notice(f"{phrases.order_warning(game, first)}.", (action,))


def pegged_already(game: Game, side: Side | None, entered: Evidence) -> Peg | None:
    """Two players may well hold the same ranks, so without suits only a side's own count is a repeat."""
    for peg in game.pegs[-_RECENT:]:
        pegged, is_own = peg.evidence, (peg.event.side, peg.event.kind) == (side, entered.kind)
        is_same = pegged and sorted(map(str, five_cards_of(pegged).cards)) == sorted(
            map(str, five_cards_of(entered).cards)
        )
        if is_same and (is_own or have_suits(entered.cards)):
            return peg
    return None
