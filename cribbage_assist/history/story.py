"""Why a two-player game was won, as far as its log can show: the chances, the turning point and the cards."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..game.dealing.knowledge import Knowledge
from ..game.events import DealBegun
from ..game.settings import Side
from ..game.state import Game
from ..scoring.chances import GAME, win_chance
from .recap import par_of
from .summary import Counted, counts_of


class Chapter(NamedTuple):
    """A deal whose dealer is known, with how the game stood as it began."""

    deal: int
    """Its place among the deals that the app was told of."""
    number: int | None
    """Its number at the table, if every deal before it is known."""
    dealer: Side
    scores: tuple[int, ...]
    chances: tuple[float, float]
    """Each side's chance of winning the game."""
    pegged: tuple[int, ...]
    """The holes that each side moved in it."""
    counts: Sequence[Counted]


def chapters(game: Game, known: Knowledge) -> list[Chapter]:
    if game.settings.seats != 2:
        return []
    moved = [[0, 0] for _ in known.deals]
    for peg in game.taken:
        moved[peg.deal - 1][peg.event.side] += peg.holes
    found, scores, counts = list[Chapter](), (0, 0), counts_of(game)
    head_start = GAME - game.settings.target
    for deal, (told, pegged) in enumerate(zip(known.deals, moved, strict=True), start=1):
        # A late count can end the game in one deal after the next has begun.
        if (
            told.dealer is not None
            and _has_clean_start(game, known, deal)
            and max(scores) + head_start < GAME
        ):
            dealer = game.settings.side_of(told.dealer)
            chance = win_chance(scores[dealer] + head_start, scores[1 - dealer] + head_start)
            chances = (1 - chance, chance) if dealer else (chance, 1 - chance)
            own = [count for count in counts if count.deal == deal]
            number = told.number if len(found) == deal - 1 else None
            found.append(Chapter(deal, number, dealer, scores, chances, tuple(pegged), own))
        scores = (scores[0] + pegged[0], scores[1] + pegged[1])
    return found


def _has_clean_start(game: Game, known: Knowledge, deal: int) -> bool:
    """Whether the scores as this deal began are known, because the deal before had all been pegged.

    A crib alone does not show that, since a hand may follow it on the number keys. And if the crib went to
    someone other than the dealer who was named, a whole deal may have gone by unnoticed.
    """
    told = (*game.deals, game.deal)[deal - 1]
    if told.dealer != told.named_dealer or deal == 1:
        return told.dealer == told.named_dealer
    before = game.deals[deal - 2]
    was_passed = any(isinstance(by.event, DealBegun) and not by.event.presumed for by in before.ended_by)
    # If the app lost track in that deal, its counts are one show only if no other points came between them.
    is_one_show = not known.deals[deal - 2].is_lost or len(before.showing) == len(before.order)
    return was_passed or (is_one_show and not before.to_count)


def chances_after(game: Game, told: Sequence[Chapter]) -> list[tuple[float, float] | None]:
    """The chances as each of these deals ended, where they are known."""
    after = [later.chances if later.deal == each.deal + 1 else None for each, later in pairwise(told)]
    is_last = bool(told) and game.winner is not None and told[-1].deal == game.deal.number
    return [*after, (float(game.winner == 0), float(game.winner == 1)) if is_last else None][: len(told)]


def turning_point(game: Game, told: Sequence[Chapter]) -> Chapter | None:
    """The deal that did the most for the winner's chance, unless a stretch of unknown deals did more."""
    if (winner := game.winner) is None or not told:
        return None
    chances = [0.5, *(each.chances[winner] for each in told), 1]
    gains = [later - earlier for earlier, later in pairwise(chances)]
    place = max(range(len(told)), key=lambda at: gains[at + 1])
    is_sure = chances_after(game, told)[place] and (told[0].deal == 1 or gains[0] < gains[place + 1])
    return told[place] if is_sure else None


def above_average(game: Game, told: Sequence[Chapter]) -> list[float] | None:
    """How far each side's hands and cribs were above the average, if every count of the game was named."""
    if len(told) != game.deal.number or any(deal.to_count for deal in game.deals[: len(told) - 1]):
        return None
    above = [0.0, 0.0]
    for chapter in told:
        for count in chapter.counts:
            above[count.side] += count.points - par_of(count.kind, is_dealer=count.side == chapter.dealer)
    return above
