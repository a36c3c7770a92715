"""The one thing that a screen has to tell or ask the table. None of them has to be answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...game import doubt
from ...game.deal import HEELS_POINTS
from ...game.disputes import concedable, is_sealed
from ...game.events import Corrected, Pegged, PegKind, Settled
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


def for_table(game: Game, link: Links) -> Notice | None:
    """The most pressing, for the board and for card by card."""
    kinds = (_race, _dispute, _twin, _second_hand, _heels, _late_hand, _claim, _no_points)
    return next(filter(None, (kind(game, link) for kind in kinds)), None)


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


def for_other_pages(game: Game, link: Links) -> Notice | None:
    return _race(game, link) or _dispute(game, link)


def for_watchers(game: Game, link: Links) -> Notice | None:
    notice = for_other_pages(game, link)
    return notice and replace(notice, actions=(), key="")


def _dispute(game: Game, link: Links) -> Notice | None:
    if call := game.open_call_entry:
        actions = [Action("Show cards", link("disputes.show"))]
        if missed := concedable(game):
            actions.insert(
                0, Action("Agreed", link("disputes.settle"), {"open_call": call.number, "agreed": missed})
            )
        return Notice(phrases.open_call(game), tuple(actions))
    latest = game.latest
    if latest is None or not isinstance(latest.event, Settled):
        return None
    claim = next((line for line in game.lines if line.fact.verdict is latest.event), None)
    return claim and Notice(phrases.game_verdict(game, claim), key=f"verdict-{latest.number}")


def _race(game: Game, link: Links) -> Notice | None:
    sides = [] if game.open_call else sorted(line.peg.side for line in doubt.race_to_finish(game) or ())
    url = link("board.race")
    answers = tuple(Action(short_side(game.settings, side), url, {"side": side}, True) for side in sides)
    return (
        Notice("Both pegged out while a phone had no signal. Who went out first?", answers) if sides else None
    )


def _twin(game: Game, link: Links) -> Notice | None:
    if (twin := doubt.twin(game)) is None:
        return None
    url, fields = link("log.correct", entry=twin.number), {"remove": 1, "revision": twin.fact.revision}
    text = f"Two phones pegged {twin.peg.points} for {short_side(game.settings, twin.peg.side)}."
    return Notice(text, (Action("Take one back", url, fields, True),), f"twin-{twin.number}")


def _second_hand(game: Game, link: Links) -> Notice | None:
    second = doubt.second_hand(game.deal)
    if second is None or game.winner is not None or not isinstance(second.event, Pegged):
        return None
    url, side = link("board.second_hand", entry=second.entry.number), second.event.side
    answers = (
        Action("New deal", url, {"new_deal": 1}, True, {"resumes": True}),
        Action("Same hand", url, {"new_deal": 0}, True, {"resumes": True}),
    )
    return Notice(f"{short_side(game.settings, side)} had counted already. Is this a new deal?", answers)


def ask_heels(game: Game, link: Links, cards: Mapping[str, object], *, is_tap: bool) -> Notice:
    """`cards` are the fields that name the jack, and any count that is being entered with it."""
    deal = game.deal
    url, fields = link("hands.heels"), {**cards, "deal": deal.number}
    effect = {"side": deal.dealer_side, "points": HEELS_POINTS} if is_tap else {}
    answers = (
        Action("Yes", url, fields | {"keyed": 1}, is_tap),
        Action("No, peg 2", url, fields, is_tap, effect),
    )
    return Notice(phrases.ask_heels(game), answers)


def _heels(game: Game, link: Links) -> Notice | None:
    deal, starter = game.deal, doubt.starter(game.deal)
    if doubt.heels_in_question(game):
        return ask_heels(game, link, {"starter": starter}, is_tap=True)
    if (last := game.latest_line) and last.fact.is_peg(PegKind.HEELS):
        text = f"Two for his heels: pegged for {short_side(game.settings, last.peg.side)}."
        return Notice(text, key=f"heels-{last.number}")
    if doubt.owes_heels(deal, starter) and game.winner is None and doubt.known(game).dealer is None:
        return Notice("A jack is two for his heels. Say whose crib it is.", key=f"jack-{deal.number}")
    return None


def _late_hand(game: Game, link: Links) -> Notice | None:
    if not (late := doubt.late_hands(game)):
        return None
    turn = late[0]
    count = {"side": game.settings.side_of(turn.seat), "seat": turn.seat, "kind": turn.kind, "late": 1}
    action = Action("Peg it", link("board.show", **count), effect={"count": count})
    text = f"{phrases.turn_name(game.settings, turn)} has not been pegged."
    return Notice(text, (action,), f"late-{game.deal.number}-{turn.seat}")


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


def _no_points(game: Game, link: Links) -> Notice | None:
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
