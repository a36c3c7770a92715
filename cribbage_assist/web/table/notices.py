"""A notice is the one thing that a screen has to tell or ask the table. None has to be answered.

The notices here are about late taps, and every screen of a game shows them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from ...game.events import WinTakenBack
from ...game.mending.race import racers
from ...game.muggins.late_points import added_to_claim
from ...game.settings import Settings, Side
from ...game.state import Game
from .links import Links
from .wording import short_side

# For how many entries the table is still told what a late tap did. The late phone may have more to send.
_STILL_NEWS = 12


@dataclass(frozen=True, slots=True)
class Action:
    """A link, or with `fields` a form."""

    label: str
    url: str
    fields: Mapping[str, object] | None = None
    is_tap: bool = False
    """It goes through the phone's outbox, and the player stays on the screen."""
    effect: Mapping[str, object] = field(default_factory=dict)
    """What the phone should do at once, ahead of the server's reply."""


@dataclass(frozen=True, slots=True)
class Notice:
    text: str
    actions: tuple[Action, ...] = ()
    key: str = ""
    """A notice with a key can be dismissed. It stays dismissed until a notice with another key appears."""
    drawn: Markup | None = None
    """A fragment to show in place of the text."""


def who_went_out(game: Game, link: Links) -> Notice | None:
    sides = () if game.open_call else racers(game)
    answers = tuple(went_out_first(game.settings, side, link, is_tap=True) for side in sides)
    return (
        Notice("Both pegged out while a phone had no signal. Who went out first?", answers) if sides else None
    )


def went_out_first(settings: Settings, side: Side, link: Links, *, is_tap: bool) -> Action:
    return Action(short_side(settings, side), link("board.race"), {"side": side}, is_tap)


def late_news(game: Game, link: Links) -> Notice | None:
    return _win_taken_back(game, link) or arrived_after_call(game, link)


def arrived_after_call(game: Game, link: Links) -> Notice | None:
    """Points may have been paid twice: to the player who pegged them late, and to the caller."""
    late = added_to_claim(game)
    award = late and next((p for p in game.pegs if p.amended.entry.event is late.claim.amended.verdict), None)
    if not (late and award and late.claim.amended.verdict) or late.added.number <= game.version - _STILL_NEWS:
        return None
    name, points = short_side(game.settings, late.added.event.side), late.added.event.points
    actions = (
        Action(
            label,
            link("log.correct", entry=peg.number),
            {"remove": 1, "revision": peg.amended.revision},
            True,
        )
        for label, peg in (("Take back the verdict", award), (f"Take back the {points}", late.added))
    )
    text = f"{name}’s +{points} arrived after the claim of {late.claim.amended.verdict.claimed} was called."
    return Notice(text, tuple(actions), f"added-{late.added.number}")


def _win_taken_back(game: Game, link: Links) -> Notice | None:
    for entry in reversed(game.standing[-_STILL_NEWS:]):
        if isinstance(entry.event, WinTakenBack) and entry.event.side != game.winner:
            text = f"A late tap has taken back the win for {short_side(game.settings, entry.event.side)}."
            return Notice(text, (Action("See the scores", link("log.page")),), f"unwon-{entry.number}")
    return None
