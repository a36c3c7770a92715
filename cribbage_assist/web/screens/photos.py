"""Reading a photo, and taking its cards to the pad that asked for it."""

import re
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from ...cards import Card, notation
from ...errors import CribbageError
from ...game.events import PegKind
from .. import forms, learning
from ..context import browser, client, is_partial, services
from ..entered import EnteredHand
from ..errors import sentence_of, status_of
from ..limits import LARGEST_PHOTO
from ..shots import Shot
from ..slots import Slots
from ..table import Table
from ..views.count import cards_elsewhere, suggested_hand
from ..views.itemized import itemized
from ..views.pad import pad_view

blueprint = Blueprint("photos", __name__)

# Every card of a four-player deal fits.
MOST_READINGS = 24
_PATH_ON_THIS_SITE = re.compile(r"(/[\w-]+)+(\?[\w=&%+.*~-]*)?", re.ASCII)


@blueprint.post("/photos")
def read() -> ResponseReturnValue:
    request.max_content_length = LARGEST_PHOTO
    try:
        services().photos.admit(client())
        path, _, query = _next().partition("?")
        pad = dict(parse_qsl(query, keep_blank_values=True))
        shot = _read(pad)
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        refusal, blank = sentence_of(error), EnteredHand(PegKind.HAND, Slots())
        page = "_refusal.html" if is_partial() else "tools/count.html"
        return render_template(page, refusal=refusal, pad=pad_view(blank, [], refusal)), status_of(error)
    shot_id, cards = services().shots.keep(shot), [each.card for each in shot.readings]
    doubted = tuple(each.card for each in shot.readings if not each.sure)
    if not forms.text("next"):
        slots = Slots(tuple(cards), is_loose=True, unsure=doubted)
        view = pad_view(EnteredHand(PegKind.HAND, slots, shots=(shot_id,)), [shot], None)
        return render_template("tools/count.html", pad=view, count=view.evidence and itemized(view.evidence))
    # The count is a page of its own, so that neither Back nor a reload sends the photo again.
    pad |= {
        "read": notation(cards),
        "doubted": notation(doubted),
        "shots": f"{pad.get('shots', '')} {shot_id}",
    }
    address = f"{path}?{urlencode(pad)}"
    return ("", 204, {"Location": address}) if is_partial() else redirect(address, 303)


def _read(pad: dict[str, str]) -> Shot:
    from ...vision.reader import read_photo  # OpenCV loads only when a photo is read.

    # Without scripts the camera's field and the library's are both sent, and one is blank.
    photo = max(request.files.getlist("photo"), key=bool, default=None)
    if photo is None:
        raise CribbageError("Take or choose a photo first.")
    slots, seen = Slots().legible(pad.get("hand", ""), pad.get("starter", "")), frozenset[Card]()
    if game_id := forms.text("game"):
        game = Table.load(game_id).game
        said = forms.peg(game.settings, PegKind.CRIB if forms.flag("crib") else PegKind.HAND)
        seen = cards_elsewhere(game, said)
        slots = slots if "starter" in pad else suggested_hand(game, said).slots
    deck, starter = learning.deck(), slots.starter if isinstance(slots.starter, Card) else None
    found = services().uploads.run(lambda: read_photo(photo.read(), deck=deck, starter=starter, seen=seen))
    if not found.readings:
        raise CribbageError(found.advice)
    return Shot(browser(), found.readings[:MOST_READINGS], found.advice, frozenset(slots.cards))


def _next() -> str:
    """The page whose pad the photo fills."""
    given = forms.text("next")
    return given if _PATH_ON_THIS_SITE.fullmatch(given) else url_for("tools.count")
