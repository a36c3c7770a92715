"""Pegging and the course of a deal. Each function returns the event to append, or refuses."""

from ..cards import Card, Rank
from ..errors import CribbageError, OutOfTurnError
from ..scoring.combinations import Kind
from ..scoring.muggins import check_points, hand_claim
from ..scoring.play import any_card_fits, go_point, score_play
from .deal import HEELS_POINTS
from .disputes import count_of
from .events import (
    CardLaid,
    DealerChosen,
    DealPassed,
    Evidence,
    GoSaid,
    Pegged,
    PegKind,
    ShowBegun,
    StarterCut,
)
from .state import Game


def peg(game: Game, side: int, points: int, kind: PegKind | None = None) -> Pegged:
    """Points from the keys. In the show, those of the side whose count is next are that count."""
    game.settings.check_side(side)
    check_points(points)
    game.check_unfinished()
    deal = game.deal
    kind = kind or deal.kind_of_key(side, points)
    if not kind.is_show:
        return Pegged(side, points, kind)
    hand = deal.known_hand(deal.turn_of(side, kind))
    return Pegged(side, hand_claim(points), kind, hand, deal.starter if hand else None)


def peg_cards(game: Game, side: int, shown: Evidence, claim: int | None) -> Pegged:
    """A hand or crib entered card by card. With muggins the player's claim is pegged, not the count."""
    game.settings.check_side(side)
    game.check_unfinished()
    if not game.settings.plays_muggins:
        return Pegged(side, count_of(shown).total, shown.kind, shown.cards, shown.starter, shown=True)
    if claim is None:
        raise CribbageError("This game is played with muggins, so say what you claim.")
    check_points(claim, "claim")
    return Pegged(side, hand_claim(claim), shown.kind, shown.cards, shown.starter)


def cut(game: Game, starter: Card) -> StarterCut:
    game.check_unfinished()
    if starter in game.deal.play.laid:
        raise CribbageError(f"{starter} was laid in the play, so it cannot be the starter.")
    return StarterCut(starter)


def peg_heels(game: Game, starter: Card) -> Pegged:
    game.check_unfinished()
    if starter.rank is not Rank.JACK:
        raise CribbageError("His heels needs a jack as the starter.")
    deal = game.deal.with_starter(starter)
    if not deal.owes_heels(starter):
        raise OutOfTurnError("His heels has been pegged for this deal already.")
    return Pegged(deal.dealer_side, HEELS_POINTS, PegKind.HEELS, starter=starter)


def choose_dealer(game: Game, seat: int) -> DealerChosen:
    game.check_unfinished()
    game.settings.check_dealer(seat)
    if game.deal.play.laid and not game.deal.keyed:
        raise OutOfTurnError("Cards have been laid in this deal. Undo them to change the dealer.")
    return DealerChosen(seat)


def begin_show(game: Game) -> ShowBegun:
    game.check_unfinished()
    if game.deal.in_show:
        raise OutOfTurnError("The hands are being counted already.")
    return ShowBegun()


def pass_deal(game: Game) -> DealPassed:
    game.check_unfinished()
    return DealPassed()


def lay_card(game: Game, card: Card) -> CardLaid:
    seat, deal = _seat_to_play(game), game.deal
    if card == deal.trusted_starter:
        raise CribbageError(f"{card} is the starter.")
    if card in deal.seen:
        raise CribbageError(f"{card} has been played already in this deal.")
    cards = (*deal.play.cards, card)
    combinations = score_play(cards).combinations
    scored = [("run" if each.kind is Kind.RUN else each.name, each.points) for each in combinations]
    after = deal.play.after_card(seat, card)
    if not after.cards and (point := go_point(cards)):
        scored.append(("last card" if after.is_over else "go", point))
    why = ", ".join(f"{name} for {points}" for name, points in scored)
    return CardLaid(seat, card, sum(points for _, points in scored), why)


def say_go(game: Game, seat: int | None = None) -> GoSaid:
    """The player whose turn it is cannot play. `seat` is who the phone showed that to be."""
    turn, play = _seat_to_play(game), game.deal.play
    name = game.settings.names[turn]
    if seat not in (None, turn):
        raise OutOfTurnError(f"It is {name} to play now.")
    if play.last_to_lay is None or any_card_fits(play.total):
        raise CribbageError(f"Any card fits on {play.total}, so {name} must play.")
    points = 0 if play.after_go(turn).cards else go_point(play.cards)
    return GoSaid(turn, game.settings.side_of(play.last_to_lay), points)


def _seat_to_play(game: Game) -> int:
    game.check_unfinished()
    seat = game.deal.play.turn(game.deal.dealer)
    if seat is None or game.deal.in_show:
        raise OutOfTurnError("The play is over for this deal. Count the hands.")
    return seat
