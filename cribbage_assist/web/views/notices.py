"""The one thing that a screen has to tell or ask the table. None of them has to be answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...game.deal import HEELS_POINTS
from ...game.disputes import concession, is_sealed
from ...game.events import Corrected, PegKind, Settled
from ...game.knowledge import Knowledge
from ...game.state import Game
from ...history.match import Match
from .. import phrases
from ..phrases import short_side
from .links import Links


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
    """If it has one, it can be dismissed, and stays so while its key is the same."""


def for_table(game: Game, known: Knowledge, link: Links) -> Notice | None:
    """The most pressing, for the board and for card by card."""
    return (
        for_other_pages(game, known, link)
        or _twin(game, known, link)
        or _heels(game, known, link)
        or _claim(game, link)
        or _no_points(game)
    )


def for_match(game: Game, match: Match, link: Links) -> Notice | None:
    """A win has been taken back since the next game began. Both games say so."""
    if game.has_rematch and game.winner is None:
        action = Action("Next game", link.rematch("board.show"))
        return Notice("The next game has begun. This one counts once it is won.", (action,), "reopened")
    if reopened := match.reopened:
        number, earlier = reopened
        action = Action("Open it", Links(earlier.id)("board.show"))
        return Notice(
            f"Game {number}’s win was taken back, so it has no ★ yet.", (action,), f"reopened-{number}"
        )
    return None


def for_other_pages(game: Game, known: Knowledge, link: Links) -> Notice | None:
    return _race(game, known, link) or _dispute(game, link)


def for_watchers(game: Game, known: Knowledge, link: Links) -> Notice | None:
    notice = for_other_pages(game, known, link)
    return notice and replace(notice, actions=(), key="")


def _dispute(game: Game, link: Links) -> Notice | None:
    if call := game.open_call_entry:
        actions = [Action("Show cards", link("disputes.show"))]
        if verdict := concession(game):
            fields = {"open_call": call.number, "agreed": verdict.called}
            actions.insert(0, Action(phrases.agreed(game, verdict), link("disputes.settle"), fields))
        return Notice(phrases.open_call(game), tuple(actions))
    latest = game.latest
    if latest is None or not isinstance(latest.event, Settled):
        return None
    claim = next((line for line in game.lines if line.fact.verdict is latest.event), None)
    return claim and Notice(phrases.game_verdict(game, claim), key=f"verdict-{latest.number}")


def _race(game: Game, known: Knowledge, link: Links) -> Notice | None:
    sides = [] if game.open_call else sorted(line.peg.side for line in known.race or ())
    url = link("board.race")
    answers = tuple(Action(short_side(game.settings, side), url, {"side": side}, True) for side in sides)
    return (
        Notice("Both pegged out while a phone had no signal. Who went out first?", answers) if sides else None
    )


def _twin(game: Game, known: Knowledge, link: Links) -> Notice | None:
    if (twin := known.twin) is None:
        return None
    url, fields = link("log.correct", entry=twin.number), {"remove": 1, "revision": twin.fact.revision}
    text = f"Two phones pegged {twin.peg.points} for {short_side(game.settings, twin.peg.side)}."
    return Notice(text, (Action("Take one back", url, fields, True),), f"twin-{twin.number}")


def _heels(game: Game, known: Knowledge, link: Links) -> Notice | None:
    if (owed := known.deal.heels) and game.winner is None:
        url, jack = link("hands.peg_heels"), {"starter": owed.starter, "deal": game.deal.number}
        pegs = (
            Action(
                phrases.heels_for(game.settings, side, "Peg"), url, jack | {"heels_for": side},
                is_tap=True, effect={"side": side, "points": HEELS_POINTS},
            )
            for side in sorted(owed.sides)
        )  # fmt: skip
        return Notice(
            phrases.ask_heels(owed), (*pegs, Action("Pegged already", url, jack | {"keyed": 1}, True))
        )
    if (last := game.latest_line) and last.fact.is_peg(PegKind.HEELS):
        text = f"Two for his heels: pegged for {short_side(game.settings, last.peg.side)}."
        return Notice(text, key=f"heels-{last.number}")
    return None


def _claim(game: Game, link: Links) -> Notice | None:
    last = game.latest_line
    if last is None or not is_sealed(game, last):
        return None
    answers = (
        Action("Accept", link("disputes.accept", entry=last.number), {}),
        Action("Call", link("disputes.show")),
    )
    text = f"{short_side(game.settings, last.peg.side)} claimed {last.peg.points}."
    return Notice(text, answers, f"claim-{last.number}")


def _no_points(game: Game) -> Notice | None:
    """A count that is corrected to 19 pegs nothing, which could pass for a fault."""
    latest = game.latest
    line = next((line for line in game.lines if latest and line.fact.revision == latest.number), None)
    if (
        not (line and latest and isinstance(latest.event, Corrected) and line.peg.kind.is_count)
        or line.peg.points
    ):
        return None
    text = (
        f"{short_side(game.settings, line.peg.side)}’s {line.peg.kind} now pegs 0. Nineteen means no points."
    )
    return Notice(text, key=f"nothing-{latest.number}")
