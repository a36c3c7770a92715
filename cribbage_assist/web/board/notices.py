"""The notices that only the board shows, and which of all the notices is the most pressing."""

from dataclasses import replace

from ...game.deal import HEELS_POINTS
from ...game.dealing.knowledge import Knowledge
from ...game.events import PegKind
from ...game.mending.doubtful_counts import doubtful_count
from ...game.mending.race import after_the_win
from ...game.mending.twins import twins
from ...game.muggins.claims import is_sealed
from ...game.state import Game
from ...history.match import Match
from ...history.summary import Summary
from ..table import wording
from ..table.links import Links
from ..table.notices import Action, Notice, late_news, went_out_first, who_went_out
from ..table.table import Table
from ..table.wiring import wiring
from ..table.wording import short_side


def for_players(table: Table) -> Notice | None:
    """The most pressing notice, for the board and for card by card."""
    game, known, link = table.game, table.known, table.link
    return (
        who_went_out(game, link)
        or wiring().dispute_notice(table)
        or _doubtful_count(game, known, link)
        or _heels(game, known, link)
        or _claim(game, link)
        or late_news(game, link)
        or _twins(game, link)
        or _after_the_win(game)
    )


def for_match(game: Game, match: Match, link: Links, next_link: Links | None) -> Notice | None:
    """This game is not the version that counts, or a result has changed since the next game began."""
    if any(spare.id == link.game_id for spare in match.spares):
        action = Action("See both", link.history)
        return Notice("This game was also played on elsewhere, and that version counts.", (action,), "spare")
    if next_link and game.winner is None:
        action = Action("Next game", next_link("board.page"))
        return Notice("The next game has begun. This one counts once it is won.", (action,), "reopened")
    if reopened := match.reopened:
        number, earlier = reopened
        action = Action("Open it", Links(earlier.id)("board.page"))
        return Notice(
            f"Game {number}’s win was taken back, so it earns no match points yet.",
            (action,),
            f"reopened-{number}",
        )
    for number in match.unknown:
        action = Action("See why", Links(match.games[number - 1].id)("board.page"))
        text = f"Game {number} is damaged, so the match points are incomplete."
        return Notice(text, (action,), f"damaged-{number}")
    for number, last in reversed(list(enumerate(match.games[:-1], start=1))):
        if isinstance(last, Summary) and last.racers:
            answers = tuple(
                went_out_first(last.settings, side, Links(last.id), is_tap=False) for side in last.racers
            )
            return Notice(f"A late tap has put game {number} in doubt. Who went out first?", answers)
        if isinstance(last, Summary) and last.is_overturned and last.outcome and last is match.games[-2]:
            text = f"{short_side(last.settings, last.outcome.winner)} won game {number} after all."
            return Notice(text, (Action("Open it", Links(last.id)("board.page")),), f"overturned-{number}")
    return None


def for_watchers(table: Table) -> Notice | None:
    notice = table.notice
    return notice and replace(notice, actions=(), key="")


def _doubtful_count(game: Game, known: Knowledge, link: Links) -> Notice | None:
    if (peg := doubtful_count(game)) is None:
        return None
    count, first = peg.event, game.peg(peg.repeats or peg.number).event
    whose = f"{short_side(game.settings, count.side)}’s {count.kind}"
    answers: dict[str, int | None]
    if not peg.repeats:
        text = f"{whose} of {count.points} came from a phone that was behind. Which deal was it in?"
        number = known.deal_of(peg).number
        answers = {f"Deal {number}" if number else "The earlier": count.points, "A later deal": None}
    elif first.points == count.points:
        text = f"Two phones pegged {count.points} for {whose}. It has been taken once."
        answers = {"Once is right": count.points, f"There were two {count.kind}s": None}
    else:
        text = f"Two phones pegged {whose}, as {first.points} and as {count.points}. Which is right?"
        answers = {str(each.points): each.points for each in (first, count)} | {
            f"Both: two {count.kind}s": None
        }
    url = link("board.place_count", entry=peg.number)
    return Notice(text, tuple(Action(label, url, {"stands": each}, True) for label, each in answers.items()))


def _twins(game: Game, link: Links) -> Notice | None:
    if not (extras := twins(game)):
        return None
    pegs = [f"{twin.event.points} for {short_side(game.settings, twin.event.side)}" for twin in extras]
    listed = ", ".join(pegs[:3]) + (f" and {len(pegs) - 3} more" if pegs[3:] else "")
    action = Action(
        "Take one of each back" if pegs[1:] else "Take one back", link("board.remove_twins"), {}, True
    )
    return Notice(f"Two phones pegged {listed}.", (action,), f"twin-{extras[-1].number}")


def _after_the_win(game: Game) -> Notice | None:
    void = [peg for peg in after_the_win(game) if peg.event.side != game.winner]
    pegs = ", ".join(f"{short_side(game.settings, peg.event.side)} +{peg.event.points}" for peg in void[:3])
    text = f"Pegged after the win, and so not counted: {pegs}{'…' if void[3:] else '.'}"
    return Notice(text, key=f"void-{void[-1].number}") if void else None


def _heels(game: Game, known: Knowledge, link: Links) -> Notice | None:
    if (owed := known.deal.heels) and game.winner is None:
        url, jack = link("counting.peg_heels"), {"starter": owed.starter, "deal": game.deal.number}
        pegs = (
            Action(
                wording.heels_for(game.settings, side, "Peg"), url, jack | {"heels_for": side},
                is_tap=True, effect={"side": side, "points": HEELS_POINTS},
            )
            for side in sorted(owed.sides)
        )  # fmt: skip
        return Notice(
            wording.ask_heels(owed), (*pegs, Action("Pegged already", url, jack | {"keyed": 1}, True))
        )
    if (last := game.latest_peg) and last.amended.is_peg(PegKind.HEELS):
        text = f"Two for his heels: pegged for {short_side(game.settings, last.event.side)}."
        return Notice(text, key=f"heels-{last.number}")
    return None


def _claim(game: Game, link: Links) -> Notice | None:
    last = game.latest_peg
    if last is None or not is_sealed(game, last):
        return None
    answers = (
        Action("Let it stand", link("muggins.accept", entry=last.number), {}),
        Action("Call muggins", link("muggins.page")),
    )
    text = f"{short_side(game.settings, last.event.side)} claimed {last.event.points}."
    return Notice(text, answers, f"claim-{last.number}")
