"""What matters near the end of a game. None of it depends on the true count of any hand."""

from ..scoring.combinations import HIGHEST_COUNT
from .state import Game


def counts_first(game: Game, side: int) -> str | None:
    """A warning for a side about to count out, if another counts before it and could get there first."""
    deal = game.deal
    if game.winner is not None:
        return None
    for turn in deal.to_count:
        counter = game.settings.side_of(turn.seat)
        if counter == side:
            break
        if game.needs(counter) <= HIGHEST_COUNT:
            when = "first" if turn == deal.to_count[0] else f"before {game.settings.side_name(side)}"
            return f"{game.settings.names[turn.seat]} counts {when} and needs {game.needs(counter)}"
    return None


def endgame_note(game: Game) -> str | None:
    """Once a single count could end the game: who needs what, to go out or to escape a skunk."""
    settings = game.settings
    if game.winner is not None or min(map(game.needs, settings.sides)) > HIGHEST_COUNT:
        return None
    notes = []
    for side in settings.sides:
        ahead = [line for line in settings.skunk_lines if game.scores[side] <= line]
        if ahead:
            which = "double skunk" if len(ahead) > 1 else "skunk"
            short = ahead[-1] + 1 - game.scores[side]
            notes.append((short, f"{settings.side_does(side, 'need')} {short} to pass the {which} line"))
    racing = [side for side in settings.sides if game.deal.in_show and game.needs(side) <= HIGHEST_COUNT]
    first = next((note for side in racing if (note := counts_first(game, side))), None)
    leader = min(settings.sides, key=game.needs)
    # The strip has room for the order of counting and the side nearest to its line.
    said = ([first] if first else []) + [note for _, note in sorted(notes)[:1]]
    return " · ".join(said) or f"{settings.side_does(leader, 'need')} {game.needs(leader)} to win"
