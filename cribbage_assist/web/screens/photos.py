"""Reading a photo, and confirming what was read. The photo itself is never kept."""

import base64
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from ...cards import Card, distinct, notation
from ...errors import CribbageError
from ...game.events import PegKind
from ...scoring.show import HAND_SIZE
from ...store.database import StorageError
from .. import forms
from ..context import client, has_cookie, is_partial, services, shelf
from ..errors import sentence_of, status_of
from ..limits import LARGEST_PHOTO
from ..table import Table
from ..views.count import suggestions

if TYPE_CHECKING:
    from ...vision import LearnedDeck

blueprint = Blueprint("photos", __name__)

# Every card of a four-player deal fits, and the form stays well inside its size limit.
MOST_READINGS = 24
DEALT = 6


@dataclass(frozen=True, slots=True)
class Offered:
    """One reading on the confirming form, which carries its crop and glyphs there and back."""

    options: list[Card]
    chosen: Card | None
    is_sure: bool
    crop: str
    glyphs: str


@blueprint.post("/photos")
def read() -> ResponseReturnValue:
    request.max_content_length = LARGEST_PHOTO
    try:
        services().photos.admit(client())
        readings, starter, advice = _read()
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        template = "_refusal.html" if is_partial() else "tools/count.html"
        typed = forms.Typed(PegKind.HAND, "")
        return render_template(template, refusal=sentence_of(error), typed=typed), status_of(error)
    cards = [each.chosen for each in readings]
    if _is_for_a_throw() or starter is None or (starter not in cards and len(cards) > HAND_SIZE):
        return _form(readings, "", None, advice=advice)
    if starter in cards:
        return _form(readings, str(cards.index(starter)), None, advice=advice)
    return _form(readings, "remembered", starter, advice=advice)


def _read() -> tuple[list[Offered], Card | None, str | None]:
    from ...vision.reader import read_photo  # OpenCV loads only when a photo is read.

    # Without scripts the camera's field and the library's are both sent, and one is blank.
    photo = max(request.files.getlist("photo"), key=bool, default=None)
    if photo is None:
        raise CribbageError("Take or choose a photo first.")
    starter = next(iter(forms.legible(forms.cards_text("starter"))), None)
    seen: frozenset[Card] = frozenset()
    if game_id := forms.text("game"):
        game = Table.load(game_id).game
        said = forms.peg(game.settings, PegKind.CRIB if forms.flag("crib") else PegKind.HAND)
        remembered, seen = suggestions(game, said)
        starter = starter if "starter" in request.form else remembered
    deck = _deck()
    found = services().uploads.run(lambda: read_photo(photo.read(), deck=deck, starter=starter, seen=seen))
    if not found.readings:
        raise CribbageError(found.advice)
    readings = [
        Offered([each.card, *each.alternatives], each.card, each.sure, _text(each.crop), _text(each.glyphs))
        for each in found.readings[:MOST_READINGS]
    ]
    return readings, starter, found.advice


@blueprint.post("/photos/confirm")
def confirm() -> ResponseReturnValue:
    readings = [_returned(place) for place in range(MOST_READINGS) if f"options-{place}" in request.form]
    remembered = forms.card("remembered") if forms.text("remembered") else None
    choice = forms.text("starter")
    picks = {str(place): each.chosen for place, each in enumerate(readings)} | {"remembered": remembered}
    starter = picks.get(choice)
    try:
        hand = [card for card in distinct(each.chosen for each in readings if each.chosen) if card != starter]
        _check_number(len(hand), starter)
    except CribbageError as error:
        return _form(readings, choice, remembered, refusal=str(error)), 422
    _learn(readings)

    path, _, query = _next().partition("?")
    fields = dict(parse_qsl(query)) | {"hand": notation(hand)}
    if not _is_for_a_throw():
        fields["starter"] = str(starter or "")
    if not (len(hand) >= DEALT - 1 if _is_for_a_throw() else starter and len(hand) == HAND_SIZE):
        fields["partial"] = "1"
    return redirect(f"{path}?{urlencode(fields)}", 303)


def _check_number(held: int, starter: Card | None) -> None:
    most = DEALT if _is_for_a_throw() else HAND_SIZE
    if most == HAND_SIZE and starter is None:
        if held == HAND_SIZE + 1:
            raise CribbageError("Which one is the starter? Tap Starter beside it.")
        most += 1
    if held > most:
        raise CribbageError(f"That is {held - most} too many. Tap a card to leave it out.")


def _returned(place: int) -> Offered:
    pick = next((name for name in (f"other-{place}", f"card-{place}") if forms.text(name)), None)
    chosen = forms.card(pick) if pick else None
    options = forms.legible(forms.cards_text(f"options-{place}"))
    options += [chosen] if chosen and chosen not in options else []
    crop, glyphs = forms.text(f"crop-{place}"), forms.text(f"glyphs-{place}")
    return Offered(options, chosen, forms.flag(f"sure-{place}"), crop, glyphs)


def _form(readings: list[Offered], starter: str, remembered: Card | None, **values: object) -> str:
    return render_template(
        "photo/_confirm.html" if is_partial() else "photo/confirm.html",
        readings=readings,
        starter=starter,
        remembered=remembered,
        next=_next(),
        throw=_is_for_a_throw(),
        **values,
    )


def _next() -> str:
    """The page whose pad the photo fills. Only a path on this site will do."""
    given = forms.text("next")
    return given if re.fullmatch(r"(/[\w-]+)+(\?[\w=&%+.-]*)?", given, re.ASCII) else url_for("tools.count")


def _is_for_a_throw() -> bool:
    return _next().partition("?")[0] == url_for("tools.throw")


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _deck() -> "LearnedDeck":
    from ...vision import LearnedDeck

    # A deck is only a help, so a photo is still read when it cannot be loaded.
    with suppress(StorageError, CribbageError):
        if stored := shelf().deck():
            return LearnedDeck.from_bytes(stored)
    return LearnedDeck()


def _learn(readings: list[Offered]) -> None:
    """The count goes ahead even if nothing can be learned."""
    if has_cookie():
        with suppress(ValueError, StorageError, TooManyRequests):
            services().lessons.admit(client())
            deck = _deck()
            deck.confirm([(base64.b64decode(each.glyphs), each.chosen) for each in readings if each.chosen])
            shelf().keep_deck(deck.to_bytes() if len(deck) else None)
