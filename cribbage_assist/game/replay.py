"""Fold a log into the game as it stands. Nothing here refuses or guesses: it applies what was said."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .corrections import Amended, amended_entries, belongs_before, in_order, standing
from .deal import Deal
from .events import (
    DealBegun,
    DealerChosen,
    Entry,
    EntryNumber,
    Event,
    MugginsChosen,
    Pegged,
    PegKind,
    Renamed,
    TableEvent,
)
from .settings import Seat, Settings
from .state import Game, Peg
from .which_deal import deal_ended, deal_of_count, names_old_dealer


def replay(settings: Settings, log: Iterable[Entry]) -> Game:
    entries = tuple(log)
    settings = as_changed(settings, (entry.event for entry in entries))
    first_deal = Deal.fresh(settings, 1, settings.dealer or Seat(0))
    start = Game(settings, entries, standing(entries), (0,) * len(settings.sides), (first_deal,))
    return _fold(start, amended_entries(settings, in_order(entries, start.standing)))


def as_changed(settings: Settings, events: Iterable[Event]) -> Settings:
    """The settings as last changed. A new name holds for the whole game."""
    names, muggins = list(settings.names), settings.muggins
    for event in events:
        if isinstance(event, Renamed):
            names[event.seat] = event.name
        elif isinstance(event, MugginsChosen):
            muggins = event.muggins
    return replace(settings, names=tuple(names), muggins=muggins)


def advance(game: Game, entries: Sequence[Entry]) -> Game:
    """Append entries to a game. This equals a full replay, but is quicker if they change nothing earlier."""
    log = (*game.log, *entries)
    if not all(isinstance(e.event, TableEvent) and not belongs_before(e) for e in entries):
        return replay(game.settings, log)
    longer = game._replace(log=log, standing=(*game.standing, *entries))
    return _fold(longer, amended_entries(game.settings, entries))


def after(game: Game, events: Sequence[Event]) -> Game:
    """The game as it would stand if these events were appended."""
    numbered = enumerate(events, start=game.version + 1)
    return advance(game, [Entry(EntryNumber(number), event) for number, event in numbered])


def as_of(game: Game, version: int) -> Game:
    """The game as it stood when its log had this many entries."""
    return game if version == game.version else replay(game.settings, game.log[:version])


def _fold(game: Game, entries: Iterable[Amended]) -> Game:
    # These lists grow in place, because copying them for each entry would take quadratic time.
    deals, pegs, timeline = list(game.deals), list(game.pegs), list(game.timeline)
    game = game._replace(deals=deals, pegs=pegs)

    def keep(deal: Deal) -> None:
        deals[deal.number - 1 : deal.number] = [deal]

    for amended in entries:
        event = amended.event
        if isinstance(event, Pegged):
            deal, peg = _pegged(game, amended, event)
            pegs.append(peg)
            if not peg.is_void or peg.repeats:
                keep(deal)
            if not peg.is_void:
                timeline.append((deal.number, peg))
                scores = (*game.scores[: event.side], peg.score_after, *game.scores[event.side + 1 :])
                has_won = peg.score_after == game.settings.target
                game = game._replace(scores=scores, winner=event.side if has_won else None)
        elif game.winner is None:
            deal = game.deal
            if isinstance(event, DealerChosen) and names_old_dealer(game, amended, event):
                continue
            if isinstance(event, DealBegun) and (ended := deal_ended(game, amended, event)):
                keep(ended.ended(amended.entry))
                if ended.number == deal.number:
                    deal = deal.passed(event.dealer)
                elif deal.is_begun or deal.dealer != event.dealer:
                    continue  # Another phone had ended that deal, and the one in hand stays as it is.
            keep(deal.after(amended))
            timeline.append((deal.number, amended))
    return game._replace(deals=tuple(deals), pegs=tuple(pegs), timeline=tuple(timeline))


def _pegged(game: Game, amended: Amended, event: Pegged) -> tuple[Deal, Peg]:
    """Return the event's deal with the event applied, and the `Peg` that the event makes."""
    score, original = game.scores[event.side], None
    if amended.is_award:
        # A caller's points belong to the deal of the claim, even if that claim passed the deal.
        deal = game.deals[game.pegs[-1].deal - 1]
    elif event.kind.is_count:
        deal, original = deal_of_count(game, amended, event)
    else:
        deal = game.deal
    if original:
        repeat = Peg(amended, event, deal.number, None, score, score, True, original.entry.number)
        return deal.ended(amended.entry) if event.kind is PegKind.CRIB else deal, repeat
    if game.winner is not None:
        return deal, Peg(amended, event, deal.number, None, score, score, is_void=True)
    now, reached = deal.after(amended), min(score + event.points, game.settings.target)
    seat = now.counted[-1].seat if now.counted != deal.counted else None
    is_more = amended.is_peg(PegKind.HAND) and not event.cards and deal.has_shown(event.side)
    return now, Peg(amended, event, deal.number, seat, score, reached, is_more=is_more)
