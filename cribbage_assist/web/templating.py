"""What templates may call."""

from datetime import UTC, datetime

import segno
from flask import Flask, request
from markupsafe import Markup

from .. import cards
from ..game import amend, disputes, guide
from ..game.settings import LONGEST_NAME
from ..scoring.combinations import HIGHEST_COUNT
from ..scoring.muggins import hand_claim
from ..scoring.play import any_card_fits
from ..scoring.rarity import rarity
from ..scoring.show import count_hand, near_misses
from ..store.ids import new_id
from . import drawing, forms, phrases
from .context import services
from .guards import host_name

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        face=phrases.face, short=phrases.short, plural=phrases.plural, notation=cards.notation
    )
    app.jinja_env.filters.update(qr=qr, moment=moment, legible=forms.legible, shareable=shareable)
    app.jinja_env.globals.update(
        amend=amend,
        disputes=disputes,
        drawing=drawing,
        guide=guide,
        phrases=phrases,
        any_card_fits=any_card_fits,
        map=map,
        zip=zip,
        count_hand=count_hand,
        hand_claim=hand_claim,
        near_misses=near_misses,
        rarity=rarity,
        new_id=new_id,
        is_only_here=is_only_here,
        Card=cards.Card,
        RANKS=list(cards.Rank),
        SUITS=[cards.Suit(suit) for suit in "SHCD"],  # Colours alternate, so that rows are not confused.
        HIGHEST_COUNT=HIGHEST_COUNT,
        LONGEST_NAME=LONGEST_NAME,
    )


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


def qr(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff"))


def shareable(path: str) -> str:
    """A full link that works on another phone, even when made on the computer that serves."""
    lan_url = services().options.lan_url if host_name() in _THIS_COMPUTER else None
    return (lan_url or request.host_url).removesuffix("/") + path


def is_only_here() -> bool:
    return host_name() in _THIS_COMPUTER and not services().options.lan_url
