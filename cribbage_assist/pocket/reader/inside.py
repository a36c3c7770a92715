"""The part that runs under Pyodide. It gives the worker's pictures to the reader."""

import gc
from dataclasses import replace
from functools import lru_cache
from typing import Any

import browser
import numpy as np

from ...readings.messages import Hints
from ...vision import LearnedDeck
from ...vision.bank import MEASURES, SHEET, SMEARED_SHEET, Bank, built_in
from ...vision.reader import read_image
from . import cv2, loops


async def read(pixels: Any, width: int, height: int, hints: str) -> str:
    """Read a canvas's RGBA pixels. The hints and the result are the JSON of readings/messages.py."""
    known, image = Hints.from_json(hints), cv2.from_canvas(pixels, width, height)
    browser.release(pixels)
    found = read_image(image, bank=_bank(known.deck), starter=known.starter, seen=known.seen)
    readings = [replace(reading, crop=await _jpeg(reading.crop)) for reading in found.readings]
    return replace(found, readings=tuple(readings)).to_json()


@lru_cache(maxsize=1)
def _bank(deck: bytes) -> Bank:
    return LearnedDeck.from_bytes(deck).bank()


async def _jpeg(crop: bytes) -> bytes:
    """The browser compresses each crop afterwards, since it cannot do so while `cv2.imencode` waits."""
    bgr = cv2.imdecode(crop, cv2.IMREAD_COLOR)
    rgba = np.dstack([bgr[..., ::-1], np.full_like(bgr[..., 0], 255)])
    return bytes((await browser.toJpeg(rgba.tobytes(), rgba.shape[1])).to_bytes())


loops.use(dict(browser.loops.to_py()))
built_in()
# Files are held in memory here, and these have been read for good.
for path in (MEASURES, SHEET, SMEARED_SHEET):
    path.unlink()
# What has been made so far lasts as long as the worker, so the garbage collector need never scan it.
gc.freeze()
