"""The photo reader on the phone alone, as static/js/photos/reader.js offers it."""

import io
import re
from dataclasses import replace

import cv2
import numpy as np
import PIL.Image
import pytest

from benchmarks.alterations import overexposed, shaken, to_jpeg
from cribbage_assist.cards import Card
from cribbage_assist.pocket.reader import filters
from cribbage_assist.vision import LearnedDeck
from cribbage_assist.vision.reader import read_photo
from cribbage_assist.web import PACKAGE
from tests.browser.loops import assert_loops_match_numpy
from tests.browser.reading import NO_HINTS, Reader
from tests.vision.scenes import draw_scene, encode, fan_out, lay_out, names, with_smudged_fifth
from tests.vision.test_learned import odd_deck
from tests.vision.test_views import FROM_A_SEAT, IN_A_MIRROR, seen_through

HAND = "5H 5C 5S JD 5D"
KEPT = """async () => {
  const requests = await (await caches.open((await caches.keys())[0])).keys();
  return requests.filter(({ url }) => url.includes("pocket/reader/")).length;
}"""
# With this, the browser seems to refuse Python its memory.
REFUSE_MEMORY = "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError());"


def summary(found):
    return [(each.card, each.sure) for each in found.readings], found.advice


def pixels(jpeg):
    return np.asarray(PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]), float)


def woken(phone):
    """The reader's worker, once it is ready."""
    reader = Reader(phone.page)
    with phone.page.expect_worker(timeout=60_000) as started:
        phone.page.evaluate("reader.wake()")
    assert reader.read(encode(np.zeros((16, 16, 3), np.uint8))).readings == ()
    return reader, started.value


def test_an_interrupted_fetch_carries_on_and_then_it_reads_as_the_server_does_with_no_signal(handsets, host):
    host.withheld = ["opencv.wasm"]
    phone = handsets()
    phone.open()
    reader = Reader(phone.page)
    assert re.search("needs a signal.*tap the cards in", reader.read(draw_scene(HAND)))
    host.withheld, host.asked = [], []
    assert names(reader.read(draw_scene(HAND)).readings) == HAND
    shares = phone.page.evaluate("shares")
    assert 0 < shares[0] < shares[-1] == 1 and shares == sorted(shares)
    assert [path for path in host.asked if "numpy" in path] == []

    host.go_away()
    phone.context.close()
    phone.open_browser()
    phone.open()
    reader, worker = woken(phone)
    for photo in (
        encode(cv2.resize(fan_out("AS 7C 10D QH"), (800, 600), interpolation=cv2.INTER_AREA)),
        encode(lay_out("AS 7C KC", table=(200, 200, 200), paper=(25, 25, 25), black=(230, 200, 120))),
        to_jpeg(shaken(lay_out(HAND))),
        to_jpeg(overexposed(lay_out(HAND))),
        seen_through(IN_A_MIRROR @ FROM_A_SEAT),
        with_smudged_fifth("5H 5C 5S JD", "6D", "8D"),
    ):
        here, there = reader.read(photo), read_photo(photo)
        assert here.readings and summary(here) == summary(there)
        for ours, theirs in zip(here.readings, there.readings, strict=True):
            assert np.abs(pixels(ours.crop) - pixels(theirs.crop)).mean() < 10
            assert np.allclose(ours.outline, theirs.outline, atol=0.02)
    assert phone.page.evaluate("shares") == []

    doubted = here.readings[-1]
    hints = replace(NO_HINTS, seen=frozenset([doubted.card]))
    assert not doubted.sure and reader.read(photo, hints).readings[-1].card != doubted.card

    deck, cards = LearnedDeck(), [Card.parse(card) for card in ("KH", "2D", "3C")]
    for degrees in (0, 35):
        deck.learn_readings(reader.read(odd_deck(degrees)).readings, cards)
    hints = replace(NO_HINTS, deck=deck.to_bytes())
    assert names(reader.read(odd_deck(80), hints).readings) == "KH 2D 3C"
    assert names(reader.read(odd_deck(80)).readings) == "KH 2D 8C"
    assert_loops_match_numpy(worker)


def test_a_worker_that_hangs_fails_or_idles_is_ended_and_holds_up_no_peg(handsets):
    phone = handsets()
    phone.open()
    phone.page.clock.install()
    phone.start()
    reader, worker = woken(phone)
    worker.evaluate("() => { onmessage = () => { for (;;); } }")
    reader.draw(draw_scene(HAND))
    reader.begin()
    phone.peg(0, 2)
    phone.shows(2, 0)
    phone.page.clock.fast_forward("01:01")
    assert re.search("stopped.*tap the cards in", reader.outcome())

    reader, worker = woken(phone)
    worker.evaluate("() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError() } }")
    noise = np.random.default_rng(0).integers(0, 256, (400, 400, 3), np.uint8)
    busy = encode(cv2.resize(noise, (1600, 1600), interpolation=cv2.INTER_NEAREST))
    assert re.search("too little memory.*tap the cards in", reader.read(busy))

    reader, worker = woken(phone)
    with worker.expect_event("close"):
        phone.page.clock.fast_forward("02:01")
    reader.prefix("worker.js", REFUSE_MEMORY)
    assert "too little memory" in reader.read(busy)
    phone.peg(1, 3)
    phone.shows(2, 3)


def test_a_phone_with_room_for_only_part_of_the_reader_keeps_that_room_for_its_games(handsets, host):
    host.withheld = ["pocket/reader/"]
    phone = handsets()
    phone.open()
    # Chromium remembers for half a minute how much room it had, unless it is started again.
    used = phone.page.evaluate("navigator.storage.estimate()")["usage"]
    phone.context.close()
    phone.open_browser()
    phone.limit_storage(quotaSize=used + 10**7)
    host.withheld = []
    phone.open()
    assert re.search("no room.*tap the cards in", Reader(phone.page).read(draw_scene(HAND)))
    assert any("opencv.wasm" in path for path in host.asked) and phone.page.evaluate(KEPT) == 0
    phone.start()
    phone.peg(0, 2)
    phone.shows(2, 0)


def test_the_phones_cv2_has_every_function_that_the_reader_calls():
    """This covers the paths through the reader that the drawn scenes above do not take."""
    sources = [path for path in (PACKAGE / "vision").glob("*.py") if path.name != "decode.py"]
    called = set(re.findall(r"cv2\.(\w+)\(", "".join(path.read_text(encoding="utf-8") for path in sources)))
    adapter = (PACKAGE / "pocket/reader/cv2.py").read_text(encoding="utf-8")
    offered = set(re.findall(r'(?:def |_plain\("|= filters\.)(\w+)', adapter))
    assert called - offered == {"cvtColor", "polylines", "putText"}, "only stage pictures need these"


@pytest.mark.parametrize("shape", [(1, 1), (2, 9), (37, 50)])
def test_the_phones_filters_give_the_same_pixels_as_opencvs(shape):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert np.array_equal(filters.median_of_nine(image), cv2.medianBlur(image, 3))
    for kernel in (np.ones((8, 8), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))):
        assert np.array_equal(filters.dilate(image, kernel), cv2.dilate(image, kernel))
        assert np.array_equal(filters.erode(image, kernel), cv2.erode(image, kernel))


def test_the_phones_template_matching_gives_opencvs_scores():
    image, template = np.split(np.random.default_rng(0).standard_normal((70, 96), np.float32), [54])
    image[20:36] += template
    expected = cv2.matchTemplate(image, template, cv2.TM_CCOEFF_NORMED)
    assert np.allclose(filters.correlations_down(image, template), expected, atol=1e-5)
