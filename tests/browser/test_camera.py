"""The live camera, which Chromium feeds from a film, on a server and in the pocket edition."""

import pytest

from benchmarks.alterations import smeared
from tests.browser.phone import Phone, lean_options
from tests.browser.test_looks import faults
from tests.shared import SHARED, needs_shared
from tests.vision.films import write_film
from tests.vision.scenes import bare_table, draw_scene, draw_show, encode, lay_out, with_smudged_fifth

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
WATCH_CANVASES = """window.canvases = [];
const create = document.createElement.bind(document);
document.createElement = (tag) =>
  (tag === "canvas" ? canvases[canvases.push(create(tag)) - 1] : create(tag));"""
PICKS_ONLY_IN_A_TAP = """const { click } = HTMLElement.prototype;
HTMLElement.prototype.click = function () {
  if (window.event?.isTrusted && window.event.type === "click") click.call(this);
};"""
# The browser picks the first, and the second will not open.
THREE_CAMERAS = """window.opened = [];
const devices = navigator.mediaDevices, real = devices.getUserMedia;
devices.enumerateDevices = async () =>
  ["wide", "busy", "main"].map((deviceId) => ({ deviceId, kind: "videoinput" }));
devices.getUserMedia = async ({ video: { deviceId: { exact: deviceId = "wide" } = {} } }) => {
  opened.push(deviceId);
  if (deviceId === "busy") throw new DOMException("", "NotReadableError");
  const stream = await real({ video: true });
  stream.getTracks()[0].getSettings = () => ({ deviceId });
  return stream;
};"""
# The camera shows the first frame, and the second from the moment before the shutter is tapped. The page's
# clock stops then, so that a slow machine does not make the first frame too old.
PAINTED_CAMERA = """const shots = [];
const scene = Object.assign(document.createElement("canvas"), { width: 1600, height: 1200 });
setInterval(() => shots[0] && scene.getContext("2d").drawImage(shots[0], 0, 0), 100);
navigator.mediaDevices.getUserMedia = async () => scene.captureStream();
window.addFrame = async (bytes) => shots.push(await createImageBitmap(new Blob([new Uint8Array(bytes)])));
window.shakeAndShoot = async () => {
  const now = performance.now();
  performance.now = () => now;
  await new Promise((resolve) => setTimeout(resolve, 600));
  shots.shift();
  await new Promise((resolve) => setTimeout(resolve, 600));
  document.querySelector(".viewfinder .primary").click();
};"""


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


@pytest.mark.parametrize("uses_up_the_tap", [False, True], ids=["Chrome", "Safari"])
def test_a_refused_camera_gives_way_to_the_phones_own(phone, uses_up_the_tap):
    phone.page.add_init_script("navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error())")
    if uses_up_the_tap:
        phone.page.add_init_script(PICKS_ONLY_IN_A_TAP)
    phone.page.goto("/count")
    if uses_up_the_tap:
        phone.touch(".camera")
        phone.sees("The live view is not available")
    for control in (".viewfinder .primary" if uses_up_the_tap else ".camera", ".camera"):
        with phone.page.expect_file_chooser() as chooser:
            phone.page.click(control)
        assert chooser.value.element.get_attribute("capture") == "environment"
        phone.page.keyboard.press("Escape")
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": draw_scene(f"{ANN} 5S")})
    phone.counts(12)


@pytest.mark.parametrize(("way", "capture"), [("Saved photo", None), ("Use the camera app", "environment")])
def test_the_phones_own_photos_and_camera_can_be_reached_from_the_view(phone, way, capture):
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.page.wait_for_function("() => frames_.sent")
    assert not phone.page.get_by_text("Switch camera").is_visible()
    with phone.page.expect_file_chooser() as chooser:
        phone.page.click(f".viewfinder :text('{way}')")
    assert chooser.value.element.get_attribute("capture") == capture
    camera_has_stopped(phone)


def test_switch_camera_reaches_each_camera_and_is_remembered(phone):
    def opens(*ids):
        phone.page.wait_for_function(f"() => opened.join() === '{','.join(ids)}'")

    phone.page.add_init_script(THREE_CAMERAS)
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.press("Switch camera", "Switch camera")
    opens("wide", "busy", "wide", "main")
    phone.page.wait_for_function(
        "() => tracks.map((track) => track.readyState).join() === 'ended,ended,live'"
    )
    assert faults(phone) == []
    phone.page.reload()
    phone.touch(".camera")
    opens("main")


def test_the_shutter_takes_the_sharp_frame_from_before_the_tap_shook_the_phone(phone):
    phone.page.add_init_script(PAINTED_CAMERA)
    phone.page.goto("/count")
    sharp = lay_out(BOB)
    for image in (sharp, smeared(sharp, 0.03).astype("uint8")):
        phone.page.evaluate("(photo) => addFrame(photo)", list(encode(image)))
    phone.touch(".camera")
    phone.sees("4 of 5 cards")
    phone.page.evaluate("shakeAndShoot()")
    phone.sees("One card is missing")
    assert phone.page.locator(".slots .card").count() == 4


def test_filming_uses_a_few_canvases_and_frees_them(phone):
    phone.page.add_init_script(WATCH_CANVASES)
    phone.page.goto("/count")
    phone.touch(".camera")
    phone.page.wait_for_function("() => frames_.sent > 5")
    assert phone.page.evaluate("canvases.length") == 3
    phone.press("Close")
    phone.page.wait_for_function("() => canvases.every(({ width }) => !width)")
    for _ in range(5):
        phone.photograph(BOB)
    assert phone.page.evaluate("canvases.filter(({ width }) => width).length") <= 4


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
    phone.sees("The opponent takes 2.")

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
