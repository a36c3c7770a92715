"""Reading a photo, or a frame of the live camera, and taking its cards to the page that asked for it."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from ...entering.filming import hint
from ...entering.photographed import with_photo
from ...entering.steady_view import MOST_FRAMES, steady_view
from ...entering.suggested import Suggestion
from ...errors import CribbageError
from ...readings.messages import Hints, PhotoReading
from ...scoring.hand import Hand
from ..pad.counter import draw_counter
from ..pad.outlines import card_marks
from ..pad.view import PadView, pad_view
from ..request import forms
from ..request.context import browser_id, client, is_partial, services
from ..request.errors import sentence_of, status_of
from ..request.limits import LARGEST_PHOTO
from ..request.recent_photos import RecentPhoto
from .asking import Asker

blueprint = Blueprint("photos", __name__)

# Enough for a four-player show and a few stray cards. The cards go into an address, so they are limited.
MOST_READINGS = 28


@blueprint.post("/photos")
def read() -> ResponseReturnValue:
    try:
        asker, found = _read()
        if not found.readings:
            raise CribbageError(found.advice)
        photo = _keep(asker, found)
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        refusal = sentence_of(error)
        if is_partial():
            return render_template("request/_refusal.html", refusal=refusal), status_of(error)
        return draw_counter(PadView(Hand(), Suggestion(), refusal)), status_of(error)
    if forms.text("next"):
        # The count is a page of its own, so that neither Back nor a reload sends the photo again.
        return {"address": asker.address(photo)} if is_partial() else redirect(asker.address(photo), 303)
    doubted = [each.card for each in photo.readings if not each.sure]
    hand = with_photo(Hand(), [each.card for each in photo.readings], doubted)
    return draw_counter(pad_view(PadView(hand, Suggestion(), photo_ids=photo.id, photos=[photo])))


@blueprint.post("/photos/frames")
def frame() -> ResponseReturnValue:
    """The `glimpse` names the frames before this one. The phone sends back the one in the last reply."""
    (asker, found), frames = _read(), services().frames
    earlier = frames.of(browser_id(), forms.text("glimpse").split()[: MOST_FRAMES - 1])
    view = steady_view([found, *(PhotoReading(each.readings, each.advice) for each in earlier)])
    readings = view.readings[:MOST_READINGS]
    if said := hint(view, asker.lacks(readings) if readings else None):
        frames.keep(kept := RecentPhoto(browser_id(), found.readings, found.advice))
        marks = render_template("photos/_marks.html", marks=card_marks(readings))
        return {"hint": said, "marks": marks, "glimpse": " ".join(each.id for each in (kept, *earlier))}
    settled = PhotoReading(readings, view.fullest.advice if view.fullest else None)
    return {"address": asker.address(_keep(asker, settled))}


@blueprint.post("/photos/hints")
def hints() -> ResponseReturnValue:
    """For the pocket edition, whose reader runs in the page."""
    return {"hints": Asker.of_request().hints.to_json()}


def _read() -> tuple[Asker, PhotoReading]:
    request.max_content_length = LARGEST_PHOTO
    services().photo_limit.admit(client())
    # Without scripts the camera's field and the library's are both sent, and one is blank.
    asker, upload = Asker.of_request(), max(request.files.getlist("photo"), key=bool, default=None)
    if upload is None:
        raise CribbageError("Take or choose a photo first.")
    if services().options.on_phone:  # The page has read the photo, and sends the result in its place.
        found = PhotoReading.from_json(upload.read().decode())
    else:
        given = asker.hints
        found = services().uploads.run(lambda: _read_here(upload.read(), given))
    return asker, replace(found, readings=found.readings[:MOST_READINGS])


def _read_here(photo: bytes, given: Hints) -> PhotoReading:
    from ...vision import LearnedDeck  # Nothing but photos needs OpenCV.
    from ...vision.reader import read_photo

    return read_photo(
        photo, bank=LearnedDeck.from_bytes(given.deck).bank(), starter=given.starter, seen=given.seen
    )


def _keep(asker: Asker, found: PhotoReading) -> RecentPhoto:
    advice = found.advice or (found.flaw if found.flaw and asker.lacks(found.readings) else None)
    photo = RecentPhoto(browser_id(), found.readings, advice, asker.entered(found.readings))
    services().photos.keep(photo)
    return photo
