"""Fold a log into the game as it stands. Nothing here refuses or guesses: it applies what was said."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .deal import Deal
from .events import DealBegun, Entry, EntryNumber, Event, MugginsChosen, Pegged, PegKind, Renamed, TableEvent
from .facts import Fact, belongs_before, facts_of, in_order, standing
from .settings import Seat, Settings
from .state import Game, Line


def replay(settings: Settings, log: Iterable[Entry]) -> Game:
    entries = tuple(log)
    settings = agreed(settings, (entry.event for entry in entries))
    first_deal = Deal.fresh(settings, 1, settings.dealer or Seat(0))
    start = Game(settings, entries, standing(entries), (0,) * len(settings.sides), (first_deal,))
    return _fold(start, facts_of(settings, in_order(entries, start.standing)))


def agreed(settings: Settings, events: Iterable[Event]) -> Settings:
    """The settings as last changed. A new name holds for the whole game."""
    names, muggins = list(settings.names), settings.muggins
    for event in events:
        if isinstance(event, Renamed):
            names[event.seat] = event.name
        elif isinstance(event, MugginsChosen):
            muggins = event.muggins
    return replace(settings, names=tuple(names), muggins=muggins)


def advance(game: Game, entries: Sequence[Entry]) -> Game:
    """The same as replaying the longer log, but quicker where these entries change nothing earlier."""
    log = (*game.log, *entries)
    if not all(isinstance(e.event, TableEvent) and not belongs_before(e) for e in entries):
        return replay(game.settings, log)
    longer = game._replace(log=log, standing=(*game.standing, *entries))
    return _fold(longer, facts_of(game.settings, entries))


def after(game: Game, events: Sequence[Event]) -> Game:
    """The game as it would stand if these events were appended."""
    numbered = enumerate(events, start=game.version + 1)
    return advance(game, [Entry(EntryNumber(number), event) for number, event in numbered])


def _fold(game: Game, facts: Iterable[Fact]) -> Game:
    # These lists grow in place, because copying them for each fact would take the square of the log's length.
    deals, lines, story = list(game.deals), list(game.lines), list(game.story)
    game = game._replace(deals=deals, lines=lines)

    def keep(deal: Deal) -> None:
        deals[deal.number - 1 : deal.number] = [deal]

    for fact in facts:
        event = fact.event
        if isinstance(event, Pegged):
            deal, line = _pegged(game, fact, event)
            lines.append(line)
            if not line.is_void:
                keep(deal)
                story.append((deal.number, line))
                scores = (*game.scores[: event.side], line.score_after, *game.scores[event.side + 1 :])
                has_won = line.score_after == game.settings.target
                game = game._replace(scores=scores, winner=event.side if has_won else None)
        elif game.winner is None:
            deal = game.deal
            # Naming the dealer of a deal that has not begun says nothing new, as when two phones do it.
            if isinstance(event, DealBegun) and (deal.is_begun or event.dealer != deal.dealer):
                keep(deal)
                deal = deal.passed(event.dealer)
            keep(deal.after(fact))
            story.append((deal.number, fact))
    return game._replace(deals=tuple(deals), lines=tuple(lines), story=tuple(story))


def _pegged(game: Game, fact: Fact, peg: Pegged) -> tuple[Deal, Line]:
    """The peg's line, and its deal with the peg in it."""
    # A caller's points belong to the deal of the claim, even if that claim passed the deal.
    deal = game.deals[game.lines[-1].deal - 1] if fact.is_award else game.deal_of(peg)
    score = game.scores[peg.side]
    if game.winner is not None:
        return deal, Line(fact, peg, deal.number, None, score, score, is_void=True)
    now, reached = deal.after(fact), min(score + peg.points, game.settings.target)
    seat = now.counted[-1].seat if now.counted != deal.counted else None
    is_more = fact.is_peg(PegKind.HAND) and not peg.cards and deal.has_shown(peg.side)
    return now, Line(fact, peg, deal.number, seat, score, reached, is_more=is_more)
