"""Pegging and the course of a deal. Each function returns the events to append, or refuses."""

from dataclasses import replace

from ..cards import AnyCard
from ..errors import CribbageError, OutOfTurnError
from ..scoring.hand import Hand
from ..scoring.muggins import check_points
from ..scoring.play import any_card_fits, go_point, reasons_to_peg
from . import events, heels
from .amend import LOCKED
from .deal import Deal
from .events import Event, Evidence, Pegged, PegKind
from .evidence import count_of
from .knowledge import deal_with, know
from .replay import after
from .seen import would_unseal
from .settings import Seat
from .state import Game


def peg(game: Game, said: Pegged) -> list[Event]:
    """Peg points by number. If they are for a hand that was laid in the play, its cards are attached.

    They are not if they lack suits that could change the count, since the log would then miscount them.
    """
    check_points(said.points)
    game.check_unfinished()
    _check_not_locked(game, said)
    if not said.kind.is_count:
        return [Pegged(said.side, said.points, said.kind)]
    count = _as_count(game, said)
    if not game.deal_of(count).play.laid:
        return [count]
    deal = deal_with(game, count)
    hand = deal.hand_laid(game.turn_of(count))
    is_known = hand and deal.starter and Hand(hand, deal.starter).has_one_count
    return [replace(count, cards=hand, starter=deal.starter) if is_known else count]


def _check_not_locked(game: Game, said: Pegged) -> None:
    """A call locks the claim, so its side cannot add to it until the call is settled."""
    call = game.open_call
    claim = game.pegs[-1].event if call and game.pegs[-1].number == call.claim else None
    if claim and claim.side == said.side and said.kind in (PegKind.PLAIN, claim.kind):
        raise OutOfTurnError(LOCKED)


def peg_cards(
    game: Game,
    said: Pegged,
    cards: Evidence,
    claim: int | None,
    answer: heels.Answer | None = None,
    *,
    was_told: bool = False,
) -> list[Event]:
    """Peg a hand or crib from its cards. With muggins the player's claim is pegged, not the true count.

    A player who `was_told` the count by the app makes no claim, so nobody can call muggins on it.
    With an `answer`, his heels is settled first, because it comes before every count and can win.
    """
    game.check_unfinished()
    if was_told and would_unseal(game, cards.hand):
        raise OutOfTurnError("These cards have been claimed already, so their count is hidden.")
    if was_told or not game.settings.plays_muggins:
        said = replace(said, points=count_of(cards).total, counted_by_app=True)
    elif claim is None:
        raise CribbageError("This game is played with muggins, so say what you claim.")
    else:
        check_points(claim, "claim")
        said = replace(said, points=claim)
    count = _as_count(game, said.with_cards(cards))
    if answer and (owed := heels.owed_with(game, count)):
        first = heels.settle(owed, answer)
        return first if after(game, first).winner is not None else [*first, count]
    return [count]


def _as_count(game: Game, said: Pegged) -> Pegged:
    if said.seat not in (None, *game.settings.seats_of(said.side)):
        raise CribbageError("That seat is not on that side.")
    points = said.kind.worth(said.points)
    return replace(said, points=points, nineteen=points != said.points)


def begin_deal(game: Game, dealer: Seat | None = None) -> list[Event]:
    game.check_unfinished()
    return [events.DealBegun(game.deal.passed(dealer).dealer)]


def name_dealer(game: Game, dealer: Seat) -> list[Event]:
    """Say who dealt the cards on the table. If that corrects the dealer, his heels moves to the new one."""
    game.check_unfinished()
    deal, side = know(game).deal, game.settings.side_of(dealer)
    if deal.is_lost and dealer != deal.last_dealer:
        return [events.DealBegun(dealer, presumed=True), events.DealerChosen(dealer)]
    wrong_side = None if deal.dealer is None or game.deal.dealer_side == side else game.deal.dealer_side
    moved = [
        events.Corrected(peg.number, side, peg.event.points)
        for peg in game.pegs
        if peg.amended.is_peg(PegKind.HEELS) and (peg.deal, peg.event.side) == (game.deal.number, wrong_side)
    ]
    return [*moved, events.DealerChosen(dealer)]


def peg_heels(game: Game, starter: AnyCard, answer: heels.Answer) -> list[Event]:
    """Peg his heels. If the dealer is not known, saying who takes the points also says who dealt."""
    owed = know(game).deal.heels
    if game.settings.teams or answer.side is None or not (owed and len(owed.sides) > 1):
        return heels.peg(game, starter, answer)
    named = name_dealer(game, Seat(answer.side))
    return [*named, *heels.peg(after(game, named), starter, answer)]


def lay_card(game: Game, card: AnyCard) -> list[Event]:
    game.check_unfinished()
    deal, known = game.deal, know(game).deal
    if known.is_lost:
        # The players have pegged on with the number keys, so this card must belong to a later deal.
        begun = events.DealBegun(game.deal.passed().dealer, presumed=True)
        return [begun, *lay_card(after(game, [begun]), card)]
    seat = _seat_to_play(deal, known.in_show)
    if card.suit and card == known.starter:
        raise CribbageError(f"{card} is the starter.")
    if card.suit and card in deal.play.laid:
        raise CribbageError(f"{card} has been played already in this deal.")
    if card.rank in known.spent_ranks:
        raise CribbageError(f"This deal has had four of rank {card.rank.symbol}, and a deck has no more.")
    scored = reasons_to_peg((*deal.play.cards, card), deal.play.after_card(seat, card).ending)
    # The log says "run for 3", since the points give a run's length.
    why = ", ".join(f"{name.removesuffix(f' of {points}')} for {points}" for name, points in scored)
    return [events.CardLaid(seat, card, sum(points for _, points in scored), why)]


def say_go(game: Game, seat: int | None = None) -> list[Event]:
    """Say go for the player whose turn it is. `seat` is the player whose turn the phone was showing."""
    game.check_unfinished()
    turn, play = _seat_to_play(game.deal, know(game).deal.in_show), game.deal.play
    name = game.settings.names[turn]
    if seat not in (None, turn):
        raise OutOfTurnError(f"It is {name} to play now.")
    if play.last_to_lay is None or any_card_fits(play.total):
        raise CribbageError(f"Any card fits on {play.total}, so {name} must play.")
    points = 0 if play.after_go(turn).cards else go_point(play.cards)
    return [events.GoSaid(turn, game.settings.side_of(play.last_to_lay), points)]


def _seat_to_play(deal: Deal, in_show: bool) -> Seat:
    seat = deal.play.turn(deal.dealer)
    if seat is None or in_show:
        raise OutOfTurnError("The play is over for this deal. Count the hands.")
    return seat
