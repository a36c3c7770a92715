"""Pegging every count of a show at once, in the order of counting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..cards import Card
from ..errors import CribbageError, OutOfTurnError
from . import decide, doubt
from .events import Entry, EntryNumber, Event, Evidence, Pegged
from .replay import advance
from .settings import Seat
from .state import Game


class Heels(StrEnum):
    KEYED = "keyed"
    OWED = "owed"


@dataclass(frozen=True, slots=True)
class WholeShow:
    """Its counts are known by their places in the order of counting, from 0."""

    starter: Card | None
    hands: Mapping[int, Sequence[Card]]
    claims: Mapping[int, int]
    dealer: Seat | None = None
    """Who dealt, if the table has just said."""
    heels: Heels | None = None


def with_dealer(game: Game, dealer: Seat | None) -> Game:
    """The game as it will stand once that dealer has been named."""
    if dealer is None or dealer == doubt.known(game).dealer:
        return game
    return _after(game, decide.name_dealer(game, dealer))


def pegged(game: Game, show: WholeShow) -> Game:
    """A game whose dealer is known, after the counts up to a win, or up to one that is not ready."""
    if show.starter is None:
        return game
    if show.heels and doubt.heels_in_question(game, show.starter):
        game = _after(game, decide.answer_heels(game, show.starter, was_keyed=show.heels is Heels.KEYED))
    deal, settings = game.deal, game.settings
    for place, turn in enumerate(deal.order):
        if turn in deal.counted:
            continue
        is_unclaimed = settings.plays_muggins and place not in show.claims
        if game.winner is not None or place not in show.hands or is_unclaimed:
            break
        said = Pegged(settings.side_of(turn.seat), 0, turn.kind, seat=turn.seat if settings.teams else None)
        cards = Evidence(turn.kind, tuple(show.hands[place]), show.starter)
        game = _after(game, decide.peg_cards(game, said, cards, show.claims.get(place)))
    return game


def peg(game: Game, show: WholeShow) -> list[Event]:
    game.check_unfinished()
    named = with_dealer(game, show.dealer)
    if doubt.known(named).dealer is None:
        raise CribbageError("Say whose crib it is.")
    after = pegged(named, show)
    if len(after.lines) == len(game.lines):
        raise OutOfTurnError("Those counts have been pegged already, or the first is not complete.")
    return [entry.event for entry in after.log[game.version :]]


def _after(game: Game, events: Sequence[Event]) -> Game:
    numbered = enumerate(events, start=game.version + 1)
    return advance(game, [Entry(EntryNumber(number), event) for number, event in numbered])
