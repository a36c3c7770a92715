"""The live camera, which Chromium feeds from a film, on a server and in the pocket edition."""

import pytest

from tests.browser.phone import Phone, lean_options
from tests.shared import SHARED, needs_shared
from tests.vision.films import write_film
from tests.vision.scenes import bare_table, draw_scene, draw_show, encode, with_smudged_fifth

BOB, ANN, CRIB = "4C 5D 6H JS", "7H 8C 8D 9S", "2C 9D QH 8H"
# Notes each camera that is opened, and the most frames that were ever on their way at once.
WATCH = """window.tracks = []; window.frames_ = { now: 0, most: 0, sent: 0 };
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await ask(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
const { send } = XMLHttpRequest.prototype;
XMLHttpRequest.prototype.send = function (body) {
  frames_.sent += 1;
  frames_.most = Math.max(frames_.most, ++frames_.now);
  this.addEventListener("readystatechange", () => this.readyState === 4 && frames_.now--);
  send.call(this, body);
}"""


@pytest.fixture
def film(tmp_path):
    return tmp_path / "film.mjpeg"


@pytest.fixture
def phone(playwright, server, film):
    """It reaches the server as localhost, which is secure enough for a camera."""
    write_film(film, encode(bare_table()))
    browser = playwright.chromium.launch(**lean_options(film))
    phone = Phone(browser, f"http://localhost:{server.port}")
    phone.page.add_init_script(WATCH)
    phone.page.set_default_timeout(40_000)
    yield phone
    browser.close()
    assert phone.faults == []


def camera_has_stopped(phone):
    phone.page.wait_for_function(
        "() => tracks.length && tracks.every((track) => track.readyState === 'ended')"
    )


def test_one_tap_counts_a_hand_and_its_picture_stays_beside_the_count(phone, film):
    write_film(film, draw_scene(BOB))
    phone.start()
    phone.send("starter", card="5S")
    phone.count(1, "hand")
    phone.touch(".camera")
    phone.sees("Peg 17 for Bob")
    assert phone.page.locator(".picture:has(canvas) polygon").count() == 4
    assert phone.record()["scores"] == [0, 0] and phone.page.evaluate("frames_.most") == 1
    camera_has_stopped(phone)


def test_a_card_of_the_starters_rank_is_asked_about(phone, film):
    write_film(film, draw_scene("5S 7H 8C 8D"))
    phone.page.goto("/count?starter=5")
    phone.touch(".camera")
    phone.sees("Is the 5♠︎ the starter?")
    phone.press("Yes")
    phone.cards("9")
    phone.counts(12)


def test_five_cards_for_a_throw_settle(phone, film):
    write_film(film, draw_scene(f"{BOB} KD"))
    phone.page.goto("/throw")
    phone.touch(".camera")
    phone.press("Only five were dealt")
    phone.sees("Best to keep")


def test_a_whole_show_is_waited_for_and_not_taken_for_a_hand(phone, film):
    write_film(film, draw_show(BOB, ANN, "5S", CRIB))
    phone.start()
    phone.count(1, "hand")
    phone.touch(".camera")
    phone.sees("Tap Bob’s hand")
    assert phone.page.locator(".picture:has(canvas) [data-presses]").count() == 3


@needs_shared
def test_a_film_of_real_cards(phone, film):
    write_film(film, (SHARED / "photos/alkenderesi/5.jpg").read_bytes())
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.counts(4)


def test_when_it_is_stuck_it_says_why_and_the_shutter_takes_what_there_is(phone, film):
    write_film(film, draw_scene(BOB))
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.sees("4 of 5 cards")
    assert phone.page.locator(".viewfinder polygon").count() == 4
    phone.press("Take photo")
    phone.sees("One card is missing")
    camera_has_stopped(phone)


@pytest.mark.parametrize("leave", ["close", "escape", "hide", "another page"])
def test_with_no_cards_it_waits_and_leaving_stops_the_camera_and_loses_nothing(phone, leave):
    phone.page.goto("/count")
    phone.cards("4C 5D")
    phone.touch(".camera")
    phone.page.wait_for_function("() => frames_.sent > 1")
    phone.sees("Point at one hand, or at all the hands")
    if leave == "close":
        phone.press("Take photo")
        phone.sees("No cards were found")
        phone.press("Close")
    elif leave == "escape":
        phone.page.keyboard.press("Escape")
    elif leave == "hide":
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        phone.page.evaluate("htmx.ajax('GET', location.href, { target: document.body })")
    camera_has_stopped(phone)
    phone.holds("4C 5D")
    phone.page.wait_for_selector("#photo[open]", state="detached")


def test_a_refused_camera_gives_way_to_the_phones_own(phone):
    phone.page.add_init_script("navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error())")
    phone.page.goto("/count")
    for _ in range(2):
        with phone.page.expect_file_chooser() as chooser:
            phone.page.click(".camera")
        assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": draw_scene(f"{ANN} 5S")})
    phone.counts(12)


def test_the_library_can_be_reached_from_the_view(phone):
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.page.wait_for_function("() => tracks.length")
    with phone.page.expect_file_chooser() as chooser:
        phone.page.click(".viewfinder :text('Saved photo')")
    assert chooser.value.element.get_attribute("capture") is None
    camera_has_stopped(phone)


def test_in_the_pocket_edition_with_no_signal(handsets, host, film):
    write_film(film, draw_show(BOB, ANN, "5S", CRIB))
    phone = handsets(film=film)
    phone.page.set_default_timeout(90_000)
    phone.open()
    phone.open("throw")
    phone.photograph("4C 5D 6H 10S 10C JD")
    phone.sees("Best to keep")
    host.go_away()

    phone.start()
    phone.count(1, "hand")
    phone.touch(".camera")
    for card, whose in (("4C", "Bob"), ("7H", "Ann")):
        phone.sees(f"Tap {whose}’s hand")
        phone.touch(f'.slot:has([data-card="{card}"])')
    phone.press("Peg Bob +17, Ann +16")
    phone.shows(16, 17)

    phone.open("muggins?claim=10")
    phone.photograph(b"not a photo")
    phone.sees("cannot open that file as a photo")
    phone.photograph(f"{ANN} 5S")
    phone.sees("The caller takes 2.")

    # This comes last, because a deck that has learned a smudge as a six rightly doubts its fives.
    phone.open("data")
    phone.press("Forget the deck")
    phone.sees("It has learned nothing yet")
    phone.open("count")
    phone.photograph(with_smudged_fifth("7H 8C 8D 9H", "5S", "6S"))
    phone.page.wait_for_function("() => document.querySelector('.doubt img')?.naturalWidth > 0")
    phone.touch('.doubt [value$="=6S"]')
    phone.counts(16)
    phone.open("data")
    phone.sees("Forget the deck")
