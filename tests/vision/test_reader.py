from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.photos import load, measure
from cribbage_assist.cards import DECK, Card, notation
from cribbage_assist.vision import read_cards
from cribbage_assist.vision.reader import read_photo
from scripts.lettering import RANKS
from tests.shared import SHARED, needs_shared

from .scenes import bare_table, draw_card, draw_scene, encode, fan_out, lay_out, names, put

HAND = "6H 9C 10S QD 3S"


def cards_in(image):
    return set(names(read_cards(encode(image))).split())


@pytest.mark.parametrize("first", range(6))
def test_every_card_is_read_surely(first):
    cards = DECK[first::6]
    photo = read_photo(draw_scene(notation(cards)))
    assert sorted(reading.card for reading in photo.readings) == list(cards)
    assert all(reading.sure for reading in photo.readings)
    assert photo.advice is None


def test_readings_run_left_to_right_with_three_alternatives_and_a_small_crop():
    readings = read_cards(draw_scene(HAND))
    assert names(readings) == HAND
    for reading in readings:
        assert len({reading.card, *reading.alternatives}) == 4
        assert cv2.imdecode(np.frombuffer(reading.crop, np.uint8), cv2.IMREAD_COLOR).shape == (108, 72, 3)
        assert len(reading.crop) < 5000 and len(reading.glyphs) < 4000


@pytest.mark.parametrize("degrees", [0, 50, 180, 290])
def test_a_tight_fan_is_read_at_any_turn(degrees):
    view = cv2.getRotationMatrix2D((800, 600), degrees, 1)
    assert cards_in(cv2.warpAffine(fan_out(HAND), view, (1600, 1200))) == set(HAND.split())


def test_a_steep_view_is_read():
    corners = np.float32([(0, 0), (1600, 0), (1600, 1200), (0, 1200)])
    view = cv2.getPerspectiveTransform(
        corners, np.float32([(400, 300), (1500, 350), (1600, 1100), (0, 1000)])
    )
    assert cards_in(cv2.warpPerspective(lay_out(HAND), view, (1600, 1200))) == set(HAND.split())


def test_a_white_table_in_lamplight_and_shadow_is_read():
    light = np.where(np.arange(1600) < 700, 0.4, 1)[:, None] * (0.55, 0.8, 1)
    assert cards_in((lay_out(HAND, table=(235, 240, 240)) * light).astype(np.uint8)) == set(HAND.split())


def test_a_black_deck_is_read():
    image = lay_out("AS 7C KC", table=(200, 200, 200), paper=(25, 25, 25), black=(230, 200, 120))
    assert cards_in(image) == {"AS", "7C", "KC"}


def test_a_close_up_of_one_corner_is_read():
    corner = draw_card(Card.parse("8D"))[:120, :120]
    assert cards_in(cv2.resize(corner, (1600, 1600), interpolation=cv2.INTER_CUBIC)) == {"8D"}


@pytest.mark.parametrize(
    ("start", "end"),
    [
        pytest.param((0, 18), (20, 18), id="rank to edge"),
        pytest.param((30, 78), (110, 78), id="suit to frame"),
        pytest.param((34, 56), (28, 72), id="rank to suit"),
    ],
)
def test_a_glyph_that_runs_into_something_is_still_read(start, end):
    face = draw_card(Card.parse("KS"))[:200]
    cv2.line(face, start, end, (30, 28, 28), 2)
    image = lay_out("2H 4C")
    put(image, face, (1000, 400), 10)
    assert cards_in(image) == {"2H", "4C", "KS"}


def test_a_card_is_never_given_twice():
    image = lay_out("7H")
    put(image, draw_card(Card.parse("7H")), (1200, 800), 70)
    assert names(read_cards(encode(image))) == "7H"


def test_print_and_peg_holes_are_not_cards():
    page = bare_table((225, 235, 240))
    for row in range(10):
        y = 70 + 115 * row
        cv2.putText(
            page, "A 2 3 4 5 6 7 8 9 10 J Q K", (40, y), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (20, 20, 20), 2
        )
        for hole in range(30):
            cv2.circle(page, (55 + 40 * hole, y + 22), 11, (20, 20, 20), -1, cv2.LINE_AA)
    assert cards_in(page) == set()


def test_match_template_decides(monkeypatch):
    real = cv2.matchTemplate
    monkeypatch.setattr(cv2, "matchTemplate", lambda *arguments: real(*arguments) / 2)
    assert read_cards(draw_scene(HAND)) == []


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (bare_table, "No cards"),
        (
            lambda: lay_out(HAND) // 40 + np.random.default_rng(0).integers(0, 20, (1200, 1600, 1), np.uint8),
            "too dark",
        ),
        (lambda: cv2.GaussianBlur(lay_out(HAND), (0, 0), 12), "blurred"),
        (lambda: cv2.resize(lay_out(HAND), (200, 150), interpolation=cv2.INTER_AREA), "closer"),
    ],
)
def test_a_bad_photo_is_told_why(make, why):
    assert why in read_photo(encode(make())).advice


def test_the_stages_are_drawn_without_changing_the_reading(tmp_path):
    photo = draw_scene(HAND)
    assert read_photo(photo, stages=tmp_path / "new") == read_photo(photo)
    assert sorted(path.name[0] for path in (tmp_path / "new").iterdir()) == list("12345678")


def test_threads_do_not_disturb_each_other():
    hands = ["AS 2H", "3C 4D 5S", "KH", "9S 9C"]
    with ThreadPoolExecutor(4) as pool:
        assert [names(readings) for readings in pool.map(read_cards, map(draw_scene, hands))] == hands


@needs_shared
def test_real_photos_are_read_exactly_and_surely():
    """A third of them, for speed. benchmarks/photos.py reads them all."""
    counts = [measure(photo).counts for photo in load(SHARED / "photos")[::3]]
    total = sum(counts[1:], counts[0])
    assert total["exact"] >= 0.95 * total["photos"]
    assert total["sure"] >= 0.9 * total["cards"]
    assert total["sure_wrong"] == total["from_nothing"] == 0


@pytest.mark.parametrize("lay", [lay_out, fan_out])
def test_a_letter_of_no_alphabet_is_not_read_and_is_told(lay, monkeypatch):
    monkeypatch.setitem(RANKS, "F", ("M8 100 L8 0 L56 0 M8 48 L44 48 | M-2 100 L20 100",))
    photo = read_photo(encode(lay("2H 7C JS 9D 4S", letters="AFDR")))
    assert set(names(photo.readings).split()) == {"2H", "7C", "9D", "4S"} and "not read" in photo.advice


def test_cards_lost_to_a_shake_are_told_though_the_rest_are_sure():
    image = lay_out(HAND)
    image[:, 650:] = cv2.filter2D(image, -1, np.eye(21) / 21)[:, 650:]
    photo = read_photo(encode(image))
    assert [(str(each.card), each.sure) for each in photo.readings] == [("6H", True), ("9C", True)]
    assert photo.advice


def test_numpys_threads_are_held_to_one_while_reading_and_then_let_go(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info()}

    during, real = [], cv2.matchTemplate
    monkeypatch.setattr(cv2, "matchTemplate", lambda *given: during.append(threads()) or real(*given))
    with threadpool_limits(2):
        before = threads()
        read_cards(draw_scene("5H"))
        assert during[0] <= {1} and threads() == before


@needs_shared
def test_other_alphabets_and_whole_tables_in_real_photos():
    total = sum((measure(photo).counts for photo in load(SHARED / "photos-more")), Counter())
    assert total["exact"] >= 0.9 * total["photos"] and total["grouped"] >= 0.9 * total["tables"]
    assert total["sure_wrong"] == 0
