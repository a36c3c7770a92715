"""Reading a photo, and taking its cards to the pad that asked for it."""

import re
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from ...cards import Card, notation
from ...entering.entered import EnteredHand, suggested_hand
from ...entering.groups import FEWEST_CARDS, GroupedShow, laid_out, players_for, show_fields
from ...entering.slots import Slots
from ...errors import CribbageError
from ...game.events import PegKind
from ...game.seen import cards_elsewhere, known_hands
from ..pad import learning
from ..pad.itemized import itemized
from ..pad.view import pad_view
from ..request import forms
from ..request.context import browser_id, client, is_partial, services
from ..request.errors import sentence_of, status_of
from ..request.limits import LARGEST_PHOTO
from ..request.recent_photos import PhotoReading
from ..table.table import Table

blueprint = Blueprint("photos", __name__)

# Enough for a four-player show and a few stray cards. The cards go into an address, so they are limited.
MOST_READINGS = 28
_PATH_ON_THIS_SITE = re.compile(r"(/[\w-]+)+(\?[\w=&%+.*~-]*)?", re.ASCII)


@blueprint.post("/photos")
def read() -> ResponseReturnValue:
    request.max_content_length = LARGEST_PHOTO
    try:
        services().photo_limit.admit(client())
        path, _, query = _next().partition("?")
        pad = dict(parse_qsl(query, keep_blank_values=True))
        table = Table.load(forms.text("game")) if forms.text("game") else None
        photo = _read(pad, table)
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        refusal, blank = sentence_of(error), EnteredHand(PegKind.HAND, Slots())
        page = "request/_refusal.html" if is_partial() else "pad/count_a_hand.html"
        return render_template(page, refusal=refusal, pad=pad_view(blank, [], refusal)), status_of(error)
    photo_id, cards = services().photos.keep(photo), [each.card for each in photo.readings]
    doubted = tuple(each.card for each in photo.readings if not each.sure)
    if not forms.text("next"):
        slots = Slots(tuple(cards), is_loose=True, unsure=doubted)
        view = pad_view(EnteredHand(PegKind.HAND, slots, photos=(photo_id,)), [photo], None)
        return render_template(
            "pad/count_a_hand.html", pad=view, count=view.evidence and itemized(view.evidence)
        )

    whole, one = (
        (table.link("whole_show.page"), table.link("counting.count"))
        if table
        else (url_for("whole_show.count"), url_for("tools.count"))
    )
    if path == whole or (path == one and len(cards) >= FEWEST_CARDS):
        path, fields = whole, show_fields(_laid_out(photo, table)) | {"photos": photo_id}
    else:
        photos = f"{pad.get('photos', '')} {photo_id}".strip()
        fields = {**pad, "read": notation(cards), "doubted": notation(doubted), "photos": photos}
    # The count is a page of its own, so that neither Back nor a reload sends the photo again.
    address = f"{path}?{urlencode({name: value for name, value in fields.items() if value is not None})}"
    return ("", 204, {"Location": address}) if is_partial() else redirect(address, 303)


def _read(pad: dict[str, str], table: Table | None) -> PhotoReading:
    from ...vision.reader import read_photo  # Nothing but photos needs OpenCV.

    # Without scripts the camera's field and the library's are both sent, and one is blank.
    upload = max(request.files.getlist("photo"), key=bool, default=None)
    if upload is None:
        raise CribbageError("Take or choose a photo first.")
    slots, seen = Slots().legible(pad.get("hand", ""), pad.get("starter", "")), frozenset[Card]()
    if table and forms.text("side"):
        said = forms.count(table.game.settings)
        seen = cards_elsewhere(table.game, said)
        slots = slots if "starter" in pad else suggested_hand(table.game, said).slots
    deck, starter = learning.deck(), slots.starter if isinstance(slots.starter, Card) else None
    found = services().uploads.run(
        lambda: read_photo(upload.read(), bank=deck.bank(), starter=starter, seen=seen)
    )
    if not found.readings:
        raise CribbageError(found.advice)
    return PhotoReading(browser_id(), found.readings[:MOST_READINGS], found.advice, frozenset(slots.cards))


def _laid_out(photo: PhotoReading, table: Table | None) -> GroupedShow:
    if table is None:
        return laid_out(photo.readings, players_for(len(photo.readings)), None, {})
    game, starter = table.game, table.known.deal.starter
    hands = known_hands(game, table.known)
    return laid_out(
        photo.readings, game.settings.seats, starter if isinstance(starter, Card) else None, hands
    )


def _next() -> str:
    """The page whose pad the photo fills."""
    given = forms.text("next")
    return given if _PATH_ON_THIS_SITE.fullmatch(given) else url_for("tools.count")
