"""Carrying what one browser has to another on the same server, and forgetting the first."""

from typing import NamedTuple

from ..errors import OutOfTurnError
from ..history.tallies import Tally
from .browser import Browser
from .database import Database
from .tallies import Clash, Tallies


class OnlyHere(NamedTuple):
    """What one browser has that no other has."""

    games: int
    tallies: int
    has_deck: bool


def copy_browser(database: Database, source: Browser, to: Browser, *, replace_deck: bool) -> list[Clash]:
    """What the private link does: the same as loading the source's download, and copying its deck too."""
    with database.transaction(write=True) as db:
        query = "INSERT OR IGNORE INTO members SELECT ?, game, opened, 1, 1 FROM members WHERE browser = ?"
        db.execute(query, (to.id, source.id))
    if (deck := source.deck()) and (replace_deck or not to.deck()):
        to.keep_deck(deck)
    to.take_deletions(source.deletions())
    return to.tallies.keep(source.tallies.all())


def only_here(database: Database, browser: Browser) -> OnlyHere:
    with database.transaction() as db:
        others = db.execute(
            "SELECT DISTINCT browser FROM tallies WHERE browser != ?", (browser.id,)
        ).fetchall()
        query = "SELECT count(*) FROM decks WHERE glyphs = (SELECT glyphs FROM decks WHERE browser = ?)"
        (decks,) = db.execute(query, (browser.id,)).fetchone()
    elsewhere = [tally for (other,) in others for tally in Tallies(database, other).all()]
    tallies = sum(not any(_holds(other, own) for other in elsewhere) for own in browser.tallies.all())
    return OnlyHere(len(browser.unshared()), tallies, decks == 1)


def _holds(copy: Tally, tally: Tally) -> bool:
    return tally.ids[0] in copy.ids and (copy.written >= tally.written or copy.has_figures_of(tally))


def forget_browser(database: Database, browser: Browser) -> None:
    """Drop a browser from the server. It is refused if that would erase anything that no other has."""
    if any(only_here(database, browser)):
        raise OutOfTurnError("This entry holds something that no other phone has, so it has been kept.")
    with database.transaction(write=True) as db:
        for table in ("members", "tallies", "decks", "deletions"):
            db.execute(f"DELETE FROM {table} WHERE browser = ?", (browser.id,))
