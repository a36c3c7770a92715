"""Photos from a shaky hand, and from under a bright lamp."""

from collections import Counter
from functools import partial

import cv2
import numpy as np
import pytest

from benchmarks import alterations
from benchmarks.alterations import smeared, streak, to_jpeg
from benchmarks.photos import load, measure
from cribbage_assist.readings.advice import Advice
from cribbage_assist.vision.reader import read_photo
from tests.shared import SHARED, needs_shared

from .scenes import lay_out, names

HAND = "6H 9C 10S QD 3S"


def test_a_smear_of_a_third_of_a_ranks_height_is_read():
    photo = read_photo(to_jpeg(smeared(lay_out(HAND), 0.01)))
    assert (names(photo.readings), photo.flaw) == (HAND, Advice.BLURRED)


@pytest.mark.parametrize("degrees", range(0, 180, 36))
def test_a_shake_in_any_direction_is_named(degrees):
    shaken = cv2.filter2D(lay_out(HAND), -1, streak(36, np.radians(degrees)))
    assert read_photo(to_jpeg(shaken)).advice is Advice.BLURRED


def test_ink_that_a_lamp_has_washed_out_is_read_and_the_lamp_is_named_if_it_is_not():
    def washed(ink):
        return read_photo(to_jpeg(lay_out(HAND, paper=(255,) * 3, black=(ink,) * 3, red=(ink, ink, 255))))

    assert names(washed(225).readings) == HAND
    assert (washed(30).flaw, washed(160).flaw) == (None, Advice.BRIGHT)
    assert washed(253).advice is Advice.BRIGHT


def test_a_good_photo_has_no_flaw():
    assert read_photo(to_jpeg(lay_out(HAND))).flaw is None


@needs_shared
@pytest.mark.parametrize(
    ("alter", "exact"),
    [(alterations.shaken, 0.9), (alterations.badly_shaken, 0.4), (alterations.overexposed, 0.7)],
)
def test_real_photos_are_mostly_read_and_the_rest_are_told_why(alter, exact):
    """A sixth of them, for speed. benchmarks/photos.py reads them all.

    With no allowance for these flaws, 30% of the badly shaken ones are exact, and 65% of the overexposed.
    """
    total = sum((measure(photo, alter=alter).counts for photo in load(SHARED / "photos")[::6]), Counter())
    assert total["exact"] >= exact * total["photos"] and total["sure_wrong"] == 0
    assert total["cause_named"] >= 0.8 * (total["photos"] - total["exact"])


@needs_shared
@pytest.mark.parametrize("name", ["3", "24", "136"])
def test_small_ranks_that_a_shake_has_made_into_others_are_not_sure(name):
    """These are taken from a seat, so the smear is half as long as the far ranks are tall."""
    (photo,) = (each for each in load(SHARED / "photos") if each.path.match(f"predrag/{name}.jpg"))
    for heading in np.arange(6) * np.pi / 6:
        assert measure(photo, alter=partial(smeared, share=0.01, heading=heading)).counts["sure_wrong"] == 0
