"""The result of a game that was pegged on a real board. Its log is one `Recorded` entry for each side."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ..errors import CribbageError
from ..game.events import Entry, EntryNumber, Event, Note, Recorded, Renamed
from ..game.settings import Seat, Settings, Side
from ..game.state import Game
from ..ids import just_after
from ..scoring.combinations import HIGHEST_COUNT
from .summary import last_scored

_NUMBER = r"\s*(\d{1,9})\s*"
_MARGIN = re.compile(rf"(?:[+\-–−]|by){_NUMBER}")
_BOTH_SCORES = re.compile(rf"{_NUMBER}(?:[\s\-‐–—−:/,]|to|vs?){_NUMBER}")


def losers_score(typed: str, settings: Settings, winner: Side) -> int | None:
    """Read "97", "121-97", or a margin such as "+24". A blank is a score that nobody remembers."""
    text, target = unicodedata.normalize("NFKC", typed[:40]).strip().lower(), settings.target
    if not text:
        return None
    if margin := _MARGIN.fullmatch(text):
        score = target - int(margin[1])
    elif both := _BOTH_SCORES.fullmatch(text):
        score, won_with = sorted(map(int, both.groups()))
        # Some players write down the whole of the last count, which can pass the end of the board.
        if not target <= won_with < target + HIGHEST_COUNT:
            raise CribbageError(f"In a game to {target} the winner has {target}, not {won_with}.")
        if int(both[1]) == score and winner == 0:
            name = settings.side_name(winner)
            raise CribbageError(f"{typed} reads as a loss for {name}. Check who won, or put {target} first.")
    elif re.fullmatch(_NUMBER, text):
        score = int(text)
    else:
        raise CribbageError(
            f"Give the loser’s score, as in 47, {target}-47 or +{target - 47}, or leave it out."
        )
    if not 0 <= score < target:
        raise CribbageError(f"In a game to {target}, the loser has 0 to {target - 1}.")
    return score


def result_events(
    settings: Settings, winner: Side, typed: Sequence[str], skunk: int, day: date
) -> list[Event]:
    """`typed` is each side's score. For a loser whose score is blank, `skunk` is 0, 1, or 2 for a double."""
    most = (settings.target - 1, *settings.skunk_lines)
    if not 0 <= skunk < len(most):
        raise CribbageError(f"A game to {settings.target} has no such skunk.")
    losers = {side: losers_score(typed[side], settings, winner) for side in settings.sides if side != winner}
    if skunk and all(score is not None and score > most[skunk] for score in losers.values()):
        raise CribbageError(f"That skunk is a score of {most[skunk]} or less. Change one or the other.")
    scores = (*losers.items(), (winner, settings.target))
    return [
        Recorded(side, most[skunk] if score is None else score, score is None, day.isoformat())
        for side, score in scores
    ]


def corrected(
    began_with: Settings, old: Game, settings: Settings, events: Sequence[Event], now: float
) -> tuple[Settings, tuple[Entry, ...]]:
    """The settings and the log that take the place of a result's own.

    A changed name is logged as a `Renamed`, as in any game. When this result meets a copy of it from another
    host, the time of that entry decides which name is the later.
    """
    at = just_after(max(last_scored(old.log), *(entry.at for entry in old.log)), now)
    log = [Entry(EntryNumber(0), event, at) for event in events]
    if settings.seats == began_with.seats:
        names = enumerate(zip(old.settings.names, settings.names, strict=True))
        log += [entry for entry in old.log if isinstance(entry.event, Note)]
        log += [
            Entry(EntryNumber(0), Renamed(Seat(seat), new), at) for seat, (was, new) in names if new != was
        ]
        settings = replace(began_with, teams=settings.teams, target=settings.target)
    return settings, tuple(replace(entry, number=EntryNumber(n)) for n, entry in enumerate(log, start=1))
