"""Photos that are mirrored, recoloured or taken from a seat."""

import cv2
import numpy as np
import pytest

from benchmarks.alterations import mirrored, sepia, shaken_in_a_curve, tilted, to_jpeg
from benchmarks.photos import load, measure
from cribbage_assist.vision import read_cards
from cribbage_assist.vision.reader import read_photo
from tests.shared import SHARED, needs_shared

from .scenes import encode, fan_out, lay_out, names

HAND = "9H 4C 2S 10D JS"
TABLE = f"{HAND} 6H KC 3D 7S QH"
FRAME = np.float32([(0, 0), (1600, 0), (1600, 1200), (0, 1200)])
FROM_A_SEAT = cv2.getPerspectiveTransform(FRAME, np.float32([(420, 400), (1180, 400), (1600, 760), (0, 760)]))
IN_A_MIRROR = np.array([(-1, 0, 1599), (0, 1, 0), (0, 0, 1.0)])


def seen_through(view):
    large = cv2.warpPerspective(lay_out(TABLE), np.diag([2, 2, 1]) @ view, (3200, 2400))
    return encode(cv2.resize(large, (1600, 1200), interpolation=cv2.INTER_AREA))


def sure_cards(photo):
    return {str(reading.card) for reading in read_cards(photo) if reading.sure}


@pytest.mark.parametrize("lay", [lay_out, fan_out])
def test_a_mirrored_photo_is_read_surely(lay):
    assert sure_cards(encode(mirrored(lay(HAND)))) == set(HAND.split())


@pytest.mark.parametrize("card", ["2S", "4C", "5D", "6H", "9H", "AS"])
def test_so_is_one_mirrored_card_alone(card):
    assert sure_cards(encode(mirrored(lay_out(card)))) == {card}


def test_a_mirrored_photo_is_listed_from_its_own_left():
    assert names(read_cards(encode(mirrored(lay_out(HAND))))).split() == HAND.split()[::-1]


def test_red_cards_are_read_in_a_photo_that_shows_no_red(monkeypatch):
    photo = to_jpeg(sepia(cv2.GaussianBlur(lay_out("7D 4D KD 2H 9S") // 2, (0, 0), 2)))
    assert sure_cards(photo) == {"7D", "4D", "KD", "2H", "9S"}
    monkeypatch.setattr("cribbage_assist.vision.corners._SHOWS_RED", (-2, -1))
    assert "7D" not in sure_cards(photo)


def test_the_far_row_is_read_from_a_seat(monkeypatch):
    photo = seen_through(FROM_A_SEAT)
    assert set(names(read_cards(photo)).split()) == set(TABLE.split())
    monkeypatch.setattr("cribbage_assist.vision.reader._is_slanted", lambda _: False)
    assert set(names(read_cards(photo)).split()) != set(TABLE.split())


@pytest.mark.parametrize("view", [np.eye(3), IN_A_MIRROR, FROM_A_SEAT, IN_A_MIRROR @ FROM_A_SEAT])
def test_places_and_outlines_are_in_the_photo_as_it_was_given(view):
    readings = read_cards(seen_through(view))
    assert len(readings) == 10
    for reading in readings:
        row, column = divmod(TABLE.split().index(str(reading.card)), 5)
        points = np.vstack([reading.place[:2], np.multiply(reading.outline, (1600, 1200))])
        middle, *corners = cv2.perspectiveTransform(points[None], np.linalg.inv(view))[0]
        assert middle == pytest.approx((200 + 300 * column, 380 + 440 * row), abs=15)
        assert np.abs(corners - middle) == pytest.approx(np.tile((125, 175), (4, 1)), abs=55)


def test_a_photo_from_above_gets_one_look_and_the_others_get_more(tmp_path):
    for name, view in (("plain", np.eye(3)), ("both", IN_A_MIRROR @ FROM_A_SEAT)):
        read_photo(seen_through(view), stages=tmp_path / name)
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*") if path.is_dir()} == {
        "both/mirrored",
        "both/from-above",
    }


@needs_shared
@pytest.mark.parametrize("alter", [mirrored, sepia, shaken_in_a_curve, tilted])
def test_altered_real_photos_are_read_and_never_surely_wrong(alter):
    counts = [measure(photo, alter=alter).counts for photo in load(SHARED / "photos")[::6]]
    total = sum(counts[1:], counts[0])
    assert total["exact"] >= 0.9 * total["photos"] and total["sure_wrong"] == 0


@needs_shared
def test_the_hard_photos_are_mostly_read_and_never_surely_wrong():
    counts = [measure(photo).counts for photo in load(SHARED / "photos-hard")]
    assert sum(each["exact"] for each in counts) >= 3 and not any(each["sure_wrong"] for each in counts)


@needs_shared
@pytest.mark.parametrize("alter", [shaken_in_a_curve, mirrored])
def test_a_nine_that_is_a_queen_in_the_mirror_is_never_surely_one(alter):
    photos = [photo for photo in load(SHARED / "photos") if photo.source == "leoraclet"]
    assert [measure(photo, alter=alter).counts["sure_wrong"] for photo in photos] == [0, 0, 0]
