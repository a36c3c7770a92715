"""The pages that enter the starter, or a hand or crib, in a game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from ...cards import AnyCard, Rank
from ...game.deal import HEELS_POINTS, Turn
from ...game.dealing.knowledge import Knowledge
from ...game.dealing.known_cards import cards_elsewhere, pegged_already
from ...game.dealing.known_deal import Heels
from ...game.events import Evidence, Pegged, PegKind
from ...game.muggins.claims import would_unseal
from ...game.pegging.endgame import counts_first
from ...game.pegging.heels import HeelsAnswer, certain_of_heels, heels_owed_with
from ...game.settings import Seat, Side
from ...game.state import Game, Peg
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.hand import NOBS
from ..pad.itemized import Itemized, itemized
from ..pad.view import PadView
from ..request.forms import heels_fields
from ..request.wording import face
from ..table import wording
from ..table.counts import Whose, whose_count
from ..table.links import Links
from ..table.notices import Action, Notice


@dataclass(frozen=True, slots=True)
class Answers:
    """The table's answers to this page's questions. They stay in its address until the count is pegged."""

    heels: HeelsAnswer | None = None
    dealer: Seat | None = None
    wants_telling: bool = False
    """With muggins, the player has asked for the count instead of claiming."""
    seen: int | None = None
    """The game's version when the pad was opened, since another phone may peg this count meanwhile."""


@dataclass(frozen=True, slots=True)
class CountView:
    whose: Whose
    pad: PadView
    scores: tuple[tuple[Side, str, int], ...]
    numbers: str
    """The way to the number keys for this count."""
    teaches: bool
    kept: Mapping[str, object]
    """The fields that the pad sends along with its cards."""
    pegs: Mapping[str, object] | None = None
    """The fields that peg it, once all five cards are in."""
    count: Itemized | None = None
    """Absent in a muggins game, where the player makes a claim."""
    question: Notice | None = None
    """A question that must be answered first, and so is shown in place of the button that pegs."""
    warning: Notice | None = None
    button: str = ""
    reminder: str = ""
    """Under the button's words, that a jack is held and has not been counted for nobs."""
    tell: str = ""
    """With muggins, the address that gives the count instead of asking for a claim."""
    advice: tuple[str, ...] = ()
    is_repeat: bool = False
    then: str = ""
    dispute: str = ""


@dataclass(frozen=True, slots=True)
class StarterView:
    laid: Collection[AnyCard]
    dealer: str
    heels: Mapping[Rank, str]
    """The address that a jack is sent to, if tapping one pegs his heels."""
    fields: Mapping[str, object]


def starter_view(game: Game, known: Knowledge, link: Links) -> StarterView:
    laid = [card for card in known.deal.play.laid if card.suit and not known.deal.counts]
    side = certain_of_heels(game)
    if side is None:
        return StarterView(laid, "the dealer", {}, {})
    dealer, fields = wording.short_side(game.settings, side), {"heels_for": side, "deal": game.deal.number}
    return StarterView(laid, dealer, {Rank.JACK: link("counting.peg_heels")}, fields)


def count_view(
    game: Game, known: Knowledge, link: Links, said: Pegged, pad: PadView, answers: Answers
) -> CountView:
    settings, whose = game.settings, whose_count(game, known, said)
    is_in_hand = game.deal_of(said).number == game.deal.number
    scores = tuple((side, wording.short_side(settings, side), game.scores[side]) for side in settings.sides)
    numbers = link("board.page", kind=said.kind, **whose.fields)
    kept = {**whose.fields, **heels_fields(answers.heels), "dealer": answers.dealer, "seen": answers.seen}
    view = CountView(whose, pad, scores, numbers, not settings.plays_muggins, kept)
    if (evidence := pad.evidence) is None:
        return view

    repeat, can_tell = pegged_already(game, said.side, pad.hand), not would_unseal(game, pad.hand)
    is_told = answers.wants_telling and can_tell
    count = itemized(evidence) if is_told or not settings.plays_muggins else None
    advice = _advice(game, said, pad, evidence, repeat)
    to_whom = f"for {whose.name}{' again' if repeat else ''}"
    owed = heels_owed_with(game, said.with_cards(evidence))
    answer = owed and (answers.heels or (HeelsAnswer(side=owed.sides[0]) if owed.is_certain else None))
    if answer and not answer.is_keyed and answer.side is not None:
        dealer = wording.short_side(settings, answer.side)
        advice.append(f"The starter is a jack, so {HEELS_POINTS} for his heels is pegged for {dealer} too.")
        to_whom += f", and {HEELS_POINTS} for {dealer}"

    fields = {**whose.fields, **pad.fields, **heels_fields(answer), "tell": 1 if is_told else None}
    fields["seen"] = answers.seen
    most = count.total if count else HIGHEST_COUNT
    deal = known.deal if answers.dealer is None else replace(known.deal, dealer=answers.dealer)
    firsts = counts_first(game, deal, said)
    question = warning = None
    if owed and not answer:
        question = _ask_heels(game, link, owed, fields)
    # With muggins the total is a secret, so any count within reach of the end is taken for one that wins.
    elif len(firsts) > 1 and game.needs(said.side) <= most:
        question = _ask_dealer(game, link, firsts, fields)
    elif len(firsts) == 1 and (first := next(iter(firsts.values()))) is not None:
        warning = _warn(game, link, first)

    # The next count opens on the numbers, so that one count from cards does not commit the table to cards.
    has_next = is_in_hand and said.kind is PegKind.HAND
    return replace(
        view,
        pegs=fields,
        count=count,
        question=question,
        warning=warning,
        kept=kept | {"tell": fields["tell"]},
        button=f"Peg {count.total} {to_whom}" if count else "",
        reminder="with no nobs" if NOBS in pad.hand.left_out else "",
        tell=""
        if count or not can_tell
        else link("counting.count", **fields | {"tell": 1, "dealer": answers.dealer}),
        advice=tuple(advice),
        is_repeat=repeat is not None,
        then=link("board.page", next=1 if has_next else None),
        dispute=link("muggins.page", of=said.side, **pad.fields),
    )


def _advice(game: Game, said: Pegged, pad: PadView, evidence: Evidence, repeat: Peg | None) -> list[str]:
    """Signs that these cards were entered twice, or for the wrong player."""
    if repeat:
        who = wording.short_side(game.settings, repeat.event.side)
        return [f"These cards have been pegged already: {repeat.event.points} for {who}."]
    if not (evidence.starter and pad.likely.starters) or pad.query:
        return []
    elsewhere = cards_elsewhere(game, said)
    seen = [face(card) for card in evidence.cards if card in elsewhere]
    were = "was" if len(seen) == 1 else "were"
    return [f"{' and '.join(seen)} {were} in another hand of this deal."] if seen else []


def _ask_heels(game: Game, link: Links, owed: Heels, fields: Mapping[str, object]) -> Notice:
    sides = sorted(owed.sides)
    choices = {wording.heels_for(game.settings, side, "Add"): HeelsAnswer(side=side) for side in sides}
    choices["Pegged already"] = HeelsAnswer(is_keyed=True)
    actions = (
        Action(label, link("counting.count", **fields, **heels_fields(each)))
        for label, each in choices.items()
    )
    return Notice(wording.ask_heels(owed), tuple(actions))


def _ask_dealer(game: Game, link: Links, dealers: Iterable[Seat], fields: Mapping[str, object]) -> Notice:
    actions = (
        Action(
            wording.turn_name(game.settings, Turn(seat, PegKind.CRIB)),
            link("counting.count", **fields, dealer=seat),
        )
        for seat in dealers
    )
    return Notice("The order of counting could decide the game. Whose crib is it?", tuple(actions))


def _warn(game: Game, link: Links, first: Seat) -> Notice:
    turn = Turn(first, PegKind.HAND)
    count = turn.as_count(game.settings)
    url = link("board.page", side=count.side, kind=count.kind, seat=count.seat)
    action = Action(f"Count {wording.turn_name(game.settings, turn)}", url)
    return Notice(f"{wording.order_warning(game, first)}.", (action,))
