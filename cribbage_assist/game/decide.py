"""Pegging and the course of a deal. Each function returns the events to append, or refuses."""

from collections.abc import Callable
from dataclasses import replace

from ..cards import AnyCard, Card, Rank
from ..errors import CribbageError, OutOfTurnError
from ..scoring.combinations import Kind
from ..scoring.muggins import check_points, hand_claim
from ..scoring.play import any_card_fits, go_point, score_play
from . import doubt, events
from .deal import HEELS_POINTS, Deal
from .disputes import count_of
from .events import Event, Evidence, Pegged, PegKind
from .facts import belongs_before
from .replay import as_it_was
from .settings import Seat, Side
from .state import Game


def peg(game: Game, said: Pegged) -> list[Event]:
    """Points by number. A hand whose cards were laid in the play keeps them."""
    check_points(said.points)
    game.check_unfinished()
    if not said.kind.is_count:
        # A program that announces the show sends its counts as plain pegs, with 19 for no points.
        recent = game.deal.facts[-len(game.deal.order) :]
        is_claim = said.kind is PegKind.PLAIN and any(fact.event == events.ShowBegun() for fact in recent)
        return [Pegged(said.side, hand_claim(said.points) if is_claim else said.points, said.kind)]
    count = as_count(game, said)
    deal = game.deal_of(count)
    hand = doubt.hand_laid(deal, deal.turn_of(count.side, count.kind, count.seat))
    return [replace(count, cards=hand, starter=deal.starter) if hand else count]


def peg_cards(game: Game, said: Pegged, cards: Evidence, claim: int | None) -> list[Event]:
    """A hand or crib by its cards. With muggins the player's claim is pegged, not the count."""
    game.check_unfinished()
    said = said.with_cards(cards)
    if not game.settings.plays_muggins:
        return [as_count(game, replace(said, points=count_of(cards).total, counted_by_app=True))]
    if claim is None:
        raise CribbageError("This game is played with muggins, so say what you claim.")
    check_points(claim, "claim")
    return [as_count(game, replace(said, points=claim))]


def as_count(game: Game, said: Pegged) -> Pegged:
    """A hand or crib as it would be logged."""
    if said.seat not in (None, *game.settings.seats_of(said.side)):
        raise CribbageError("That seat is not on that side.")
    is_late = said.late or (said.kind is PegKind.HAND and doubt.is_late(game, said.side))
    return replace(said, points=hand_claim(said.points), late=is_late)


def check_not_counted_since(game: Game, said: Pegged, version: int) -> None:
    """Entering cards takes a while, in which another phone may peg the same count."""
    for line in game.lines:
        is_same = (line.peg.side, line.peg.seat) == (said.side, said.seat) and line.fact.is_peg(said.kind)
        if is_same and line.number > version:
            raise OutOfTurnError(f"That {said.kind} has been pegged meanwhile. This is the board now.")


def check_unmoved(game: Game, deal: int | None, played: int | None) -> None:
    """A tap can name the deal that it was made in, and how many cards and goes came before it."""
    if deal not in (None, game.deal.number) or played not in (None, game.deal.played):
        raise OutOfTurnError("The game had moved on before that arrived.")


def delayed(game: Game, made_at: float, pegging: Callable[[Game], list[Event]]) -> list[Event]:
    """A peg that was made before the winning one, and held up by a bad signal, goes ahead of it."""
    won = game.winning_claim
    if won is None or made_at >= won.fact.entry.at:
        return pegging(game)
    before = belongs_before(won.fact.entry) or won.number
    return [replace(e, before=before) for e in pegging(game._replace(winner=None)) if isinstance(e, Pegged)]


def decide_race(game: Game, first: Side) -> list[Event]:
    race = doubt.race_to_finish(game)
    if race is None:
        raise OutOfTurnError("That has been answered already.")
    return [events.RaceDecided(race[0].number, was_first=race[0].peg.side == first)]


def begin_deal(game: Game, dealer: Seat | None = None) -> list[Event]:
    game.check_unfinished()
    return [events.DealBegun(game.deal.passed(dealer).dealer)]


def name_dealer(game: Game, dealer: Seat) -> list[Event]:
    """The crib marker: it is this seat's crib now."""
    game.check_unfinished()
    deal = game.deal
    if not doubt.is_same_deal(game, dealer):
        began = (
            doubt.where_new_deal_began(deal) if doubt.second_hand(deal) in (None, deal.facts[-1]) else None
        )
        return [events.DealBegun(dealer, before=began), *[events.DealerChosen(dealer)] * bool(began)]
    side = game.settings.side_of(dealer)
    heels = [fact for fact in deal.facts if fact.is_peg(PegKind.HEELS) and side != deal.dealer_side]
    return [
        *(events.Corrected(fact.entry.number, side, fact.points) for fact in heels),
        events.DealerChosen(dealer),
    ]


def place_second_hand(game: Game, entry: int, *, is_new_deal: bool) -> list[Event]:
    """The answer to whether a side's second hand belongs to a new deal."""
    game.check_unfinished()
    second, began = doubt.second_hand(game.deal), doubt.where_new_deal_began(game.deal)
    if second is None or began is None or second.entry.number != entry:
        raise OutOfTurnError("That has been answered already.")
    if not is_new_deal:
        return [events.Joined(second.entry.number)]
    last_dealer = doubt.known(as_it_was(game, began)).dealer
    return [events.DealBegun(game.deal.passed().dealer, presumed=last_dealer is None, before=began)]


def cut(game: Game, starter: AnyCard, *, with_heels: bool = False) -> list[Event]:
    """The starter. `with_heels` pegs a jack's two points too, and a jack that wins always does."""
    game.check_unfinished()
    begun, deal = _deal_in_hand(game, has_ended=doubt.is_new_starter(game.deal, starter))
    if starter in deal.play.laid:
        raise CribbageError(f"{starter} was laid in the play, so it cannot be the starter.")
    if with_heels and starter.rank is not Rank.JACK:
        # With nothing else pegged yet, the jack that this replaces was a slip, and so were its points.
        is_pegged_on = sum(fact.points for fact in deal.facts) > HEELS_POINTS
        slips = (
            fact for fact in deal.facts if fact.is_peg(PegKind.HEELS) and deal.starter and not is_pegged_on
        )
        begun += [events.Removed(fact.entry.number) for fact in slips]
    is_sure = not begun and doubt.known(game).dealer is not None and not doubt.may_have_keyed_heels(deal)
    wins = game.needs(deal.dealer_side) <= HEELS_POINTS
    if doubt.owes_heels(deal, starter) and is_sure and (with_heels or wins):
        return [_heels(deal.dealer_side, starter)]
    return [*begun, events.StarterCut(starter)]


def answer_heels(game: Game, starter: AnyCard, *, was_keyed: bool = False) -> list[Event]:
    """Peg his heels, unless it has been: by the app, or as the table now says, on the keys."""
    if starter.rank is not Rank.JACK:
        raise CribbageError("His heels needs a jack as the starter.")
    is_next = not game.deal.has_starter(starter) and doubt.is_new_starter(game.deal, starter)
    begun, deal = _deal_in_hand(game, has_ended=is_next)
    if deal.has_heels:
        return []
    game.check_unfinished()
    return [*begun, events.HeelsKeyed() if was_keyed else _heels(deal.dealer_side, starter)]


def begin_show(game: Game) -> list[Event]:
    game.check_unfinished()
    begun, deal = _deal_in_hand(
        game, has_ended=doubt.is_in_show(game.deal) and doubt.is_played_out(game.deal)
    )
    return [] if doubt.is_in_show(deal) else [*begun, events.ShowBegun()]


def lay_card(game: Game, card: Card) -> list[Event]:
    game.check_unfinished()
    begun, deal = _deal_in_hand(game, has_ended=doubt.is_played_out(game.deal))
    seat = _seat_to_play(deal)
    if card == doubt.starter(deal):
        raise CribbageError(f"{card} is the starter.")
    if card in deal.play.laid:
        raise CribbageError(f"{card} has been played already in this deal.")
    cards = (*deal.play.cards, card)
    combinations = score_play(cards).combinations
    scored = [("run" if each.kind is Kind.RUN else each.name, each.points) for each in combinations]
    after = deal.play.after_card(seat, card)
    if not after.cards and (point := go_point(cards)):
        scored.append(("last card" if after.is_over else "go", point))
    why = ", ".join(f"{name} for {points}" for name, points in scored)
    return [*begun, events.CardLaid(seat, card, sum(points for _, points in scored), why)]


def say_go(game: Game, seat: int | None = None) -> list[Event]:
    """The player whose turn it is cannot play. `seat` is who the phone showed that to be."""
    game.check_unfinished()
    turn, play = _seat_to_play(game.deal), game.deal.play
    name = game.settings.names[turn]
    if seat not in (None, turn):
        raise OutOfTurnError(f"It is {name} to play now.")
    if play.last_to_lay is None or any_card_fits(play.total):
        raise CribbageError(f"Any card fits on {play.total}, so {name} must play.")
    points = 0 if play.after_go(turn).cards else go_point(play.cards)
    return [events.GoSaid(turn, game.settings.side_of(play.last_to_lay), points)]


def _deal_in_hand(game: Game, *, has_ended: bool) -> tuple[list[Event], Deal]:
    """The deal that new cards are from, with the event that begins it if the last one has ended."""
    if not has_ended:
        return [], game.deal
    deal = game.deal.passed()
    return [events.DealBegun(deal.dealer, presumed=True)], deal


def _heels(side: Side, starter: AnyCard) -> Pegged:
    return Pegged(side, HEELS_POINTS, PegKind.HEELS, starter=starter)


def _seat_to_play(deal: Deal) -> Seat:
    seat = deal.play.turn(deal.dealer)
    if seat is None or doubt.is_in_show(deal):
        raise OutOfTurnError("The play is over for this deal. Count the hands.")
    return seat
