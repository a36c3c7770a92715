"""Fold a log into the game as it stands. Nothing here refuses or guesses: it applies what was said."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from .deal import Deal
from .events import DealBegun, Entry, Event, MugginsChosen, Pegged, Renamed, TableEvent
from .facts import Fact, belongs_before, facts_of, standing
from .settings import Settings
from .state import Game, Line


def replay(settings: Settings, log: Iterable[Entry]) -> Game:
    entries = tuple(log)
    settings = agreed(settings, (entry.event for entry in entries))
    first_deal = Deal.fresh(settings, 1, settings.dealer)
    start = Game(settings, entries, standing(entries), (0,) * len(settings.sides), (first_deal,))
    return reduce(evolve, facts_of(settings, start.standing), start)


def agreed(settings: Settings, events: Iterable[Event]) -> Settings:
    """The settings as last changed. A new name holds for the whole game."""
    names, muggins = list(settings.names), settings.muggins
    for event in events:
        if isinstance(event, Renamed):
            names[event.seat] = event.name
        elif isinstance(event, MugginsChosen):
            muggins = event.muggins
    return replace(settings, names=tuple(names), muggins=muggins)


def as_it_was(game: Game, entry: int) -> Game:
    """The game just before that entry was made."""
    return replay(game.settings, game.log[: entry - 1])


def advance(game: Game, entries: Sequence[Entry]) -> Game:
    """The same as replaying the longer log, but quicker where these entries change nothing earlier."""
    log = (*game.log, *entries)
    if not all(isinstance(e.event, TableEvent) and not belongs_before(e) for e in entries):
        return replay(game.settings, log)
    longer = game._replace(log=log, standing=(*game.standing, *entries))
    return reduce(evolve, facts_of(game.settings, entries), longer)


def evolve(game: Game, fact: Fact) -> Game:
    event, deal = fact.event, game.deal
    if isinstance(event, Pegged):
        return _after_peg(game, fact, event)
    if game.winner is not None:
        return game
    # After a crib, naming the next dealer says nothing that the crib had not.
    if isinstance(event, DealBegun) and (deal.facts or event.dealer != deal.dealer):
        game, deal = _with(game, deal), deal.passed(event.dealer)
    return _with(game, deal.after(fact))


def _after_peg(game: Game, fact: Fact, peg: Pegged) -> Game:
    # A caller's points belong to the deal of the claim, even if that claim passed the deal.
    deal = game.deals[game.lines[-1].deal - 1] if fact.is_award else game.deal_of(peg)
    score = game.scores[peg.side]
    if game.winner is not None:
        return game._replace(lines=(*game.lines, Line(fact, peg, deal.number, None, score, score, True)))

    after, reached = deal.after(fact), min(score + peg.points, game.settings.target)
    seat = after.counted[-1].seat if after.counted != deal.counted else None
    return _with(game, after)._replace(
        lines=(*game.lines, Line(fact, peg, deal.number, seat, score, reached, False)),
        scores=(*game.scores[: peg.side], reached, *game.scores[peg.side + 1 :]),
        winner=peg.side if reached == game.settings.target else None,
    )


def _with(game: Game, deal: Deal) -> Game:
    return game._replace(deals=(*game.deals[: deal.number - 1], deal, *game.deals[deal.number :]))
