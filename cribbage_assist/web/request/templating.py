"""What templates may call."""

from datetime import UTC, datetime, timedelta

import segno
from flask import Flask, request
from markupsafe import Markup

from ... import cards
from ...game.settings import LONGEST_NAME
from ...ids import new_id
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.muggins import hand_claim
from .context import offers, services
from .guards import host_name
from .wording import face, plural

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(face=face, plural=plural, notation=cards.notation, card=cards.Card.parse)
    app.jinja_env.filters.update(
        qr=qr,
        moment=moment,
        shareable=shareable,
        numbered=enumerate,
    )
    app.jinja_env.globals.update(
        new_id=new_id,
        offers=offers,
        is_only_here=is_only_here,
        Card=cards.Card,
        BareRank=cards.BareRank,
        RANKS=list(cards.Rank),
        SUITS=[cards.Suit(suit) for suit in "SHCD"],  # Colours alternate, so that rows are not confused.
        COUNTS={
            number: hand_claim(number) for number in range(HIGHEST_COUNT + 1)
        },  # Each key, and its worth.
        LONGEST_NAME=LONGEST_NAME,
    )


def compile_templates(app: Flask, folders: tuple[str, ...] = ("",)) -> None:
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(folders)):
        app.jinja_env.get_template(name)


def moment(seconds: float) -> datetime:
    # Windows cannot convert a timestamp from before 1970.
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))


def qr(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff"))


def shareable(path: str) -> str:
    """A full link that works on another phone, even when made on the computer that serves."""
    lan_url = services().options.lan_url if host_name() in _THIS_COMPUTER else None
    return (lan_url or request.host_url).removesuffix("/") + path


def is_only_here() -> bool:
    return host_name() in _THIS_COMPUTER and not services().options.lan_url
