"""Reading a photo, taking its cards to the pad that asked for it, and forgetting what photos taught."""

import re
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from ...cards import Card, notation
from ...entering.groups import FEWEST_CARDS, Spread, laid_out, players_for
from ...entering.slots import Slots
from ...errors import CribbageError
from ...game.events import PegKind
from ..counting.view import cards_elsewhere, suggested_hand
from ..history import data
from ..pad import learning
from ..pad.forms import EnteredHand
from ..pad.itemized import itemized
from ..pad.view import pad_view
from ..request import forms
from ..request.context import browser, client, is_partial, services, shelf
from ..request.errors import sentence_of, status_of
from ..request.limits import LARGEST_PHOTO
from ..request.shots import Shot
from ..table.table import Table
from ..whole_show.view import known_hands, state_of

blueprint = Blueprint("photos", __name__)

# Every card of a four-player show, and a few strays. It keeps the address of a page short.
MOST_READINGS = 28
_PATH_ON_THIS_SITE = re.compile(r"(/[\w-]+)+(\?[\w=&%+.*~-]*)?", re.ASCII)


@blueprint.post("/photos")
def read() -> ResponseReturnValue:
    request.max_content_length = LARGEST_PHOTO
    try:
        services().photos.admit(client())
        path, _, query = _next().partition("?")
        pad = dict(parse_qsl(query, keep_blank_values=True))
        table = Table.load(forms.text("game")) if forms.text("game") else None
        shot = _read(pad, table)
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        refusal, blank = sentence_of(error), EnteredHand(PegKind.HAND, Slots())
        page = "request/_refusal.html" if is_partial() else "pad/count_a_hand.html"
        return render_template(page, refusal=refusal, pad=pad_view(blank, [], refusal)), status_of(error)
    shot_id, cards = services().shots.keep(shot), [each.card for each in shot.readings]
    doubted = tuple(each.card for each in shot.readings if not each.sure)
    if not forms.text("next"):
        slots = Slots(tuple(cards), is_loose=True, unsure=doubted)
        view = pad_view(EnteredHand(PegKind.HAND, slots, shots=(shot_id,)), [shot], None)
        return render_template(
            "pad/count_a_hand.html", pad=view, count=view.evidence and itemized(view.evidence)
        )

    whole, one = (
        (table.link("spread.show"), table.link("hands.count"))
        if table
        else (url_for("spread.count"), url_for("tools.count"))
    )
    if path == whole or (path == one and len(cards) >= FEWEST_CARDS):
        path, fields = whole, state_of(_laid_out(shot, table)) | {"shots": shot_id}
    else:
        shots = f"{pad.get('shots', '')} {shot_id}".strip()
        fields = {**pad, "read": notation(cards), "doubted": notation(doubted), "shots": shots}
    # The count is a page of its own, so that neither Back nor a reload sends the photo again.
    address = f"{path}?{urlencode({name: value for name, value in fields.items() if value is not None})}"
    return ("", 204, {"Location": address}) if is_partial() else redirect(address, 303)


@blueprint.post("/data/deck/deletion")
def forget_deck() -> str:
    shelf().keep_deck(None)
    return data.show(done="The learned deck has been forgotten.")


def _read(pad: dict[str, str], table: Table | None) -> Shot:
    from ...vision.reader import read_photo  # Nothing but photos needs OpenCV.

    # Without scripts the camera's field and the library's are both sent, and one is blank.
    photo = max(request.files.getlist("photo"), key=bool, default=None)
    if photo is None:
        raise CribbageError("Take or choose a photo first.")
    slots, seen = Slots().legible(pad.get("hand", ""), pad.get("starter", "")), frozenset[Card]()
    if table and forms.text("side"):
        said = forms.count(table.game.settings)
        seen = cards_elsewhere(table.game, said)
        slots = slots if "starter" in pad else suggested_hand(table.game, said).slots
    deck, starter = learning.deck(), slots.starter if isinstance(slots.starter, Card) else None
    found = services().uploads.run(
        lambda: read_photo(photo.read(), bank=deck.bank(), starter=starter, seen=seen)
    )
    if not found.readings:
        raise CribbageError(found.advice)
    return Shot(browser(), found.readings[:MOST_READINGS], found.advice, frozenset(slots.cards))


def _laid_out(shot: Shot, table: Table | None) -> Spread:
    if table is None:
        return laid_out(shot.readings, players_for(len(shot.readings)), None, {})
    game, starter = table.game, table.known.deal.starter
    hands = known_hands(game, table.known)
    return laid_out(shot.readings, game.settings.seats, starter if isinstance(starter, Card) else None, hands)


def _next() -> str:
    """The page whose pad the photo fills."""
    given = forms.text("next")
    return given if _PATH_ON_THIS_SITE.fullmatch(given) else url_for("tools.count")
