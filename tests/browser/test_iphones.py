"""What an iPhone needs. Chromium stands in, with the names and the faults that only Safari has."""

import os

import pytest

from tests.browser.test_looks import faults
from tests.vision.scenes import draw_scene

AGENT = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
WAKE_LOCK = "navigator.wakeLock.request = async () => (window.isLocked = { release() {} });"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) =>
  (window.shared = [file.name, JSON.parse(await file.text())]);"""
# Speech is dropped until the page has spoken during a tap.
SPEECH = """window.heard = [];
let isAllowed = false;
speechSynthesis.speak = ({ text }) => {
  isAllowed ||= Boolean(window.event?.isTrusted && ["click", "change"].includes(window.event.type));
  if (isAllowed && text) heard.push(text);
};"""
# A form that holds a picked file is sent empty. A picked file is known by its date, which `picked` sets.
EMPTY_BODIES = """const isPicked = (value) => value.lastModified === 1000;
const sent = (body) => (body instanceof FormData && [...body.values()].some(isPicked) ? "" : body);
const [{ send }, network] = [XMLHttpRequest.prototype, fetch];
XMLHttpRequest.prototype.send = function (body) { send.call(this, sent(body)) };
window.fetch = (url, options) => network(url, { ...options, body: sent(options?.body) });"""


def picked(path, contents):
    path.write_bytes(contents)
    os.utime(path, (1, 1))
    return path


@pytest.mark.parametrize(
    ("version", "has_lock"), [("17_7_2", False), ("18_3", False), ("18_4", True), ("18_4_1", True)]
)
def test_before_ios_18_4_the_video_keeps_the_screen_on(phones, server, version, has_lock):
    phone = phones(f"http://localhost:{server.port}", user_agent=AGENT.format(version))
    phone.page.add_init_script(f"navigator.standalone = true; {WAKE_LOCK}")
    phone.start()
    phone.peg(0, 1)
    assert phone.page.evaluate("Boolean(window.isLocked)") == has_lock
    assert phone.page.locator("video").count() == (not has_lock)


def test_a_download_goes_to_the_share_sheet_and_never_leaves_the_app(phone):
    phone.page.add_init_script("navigator.standalone = true")
    phone.start()
    phone.page.goto("/data")
    phone.press("Back up games")
    phone.sees(".json is ready")
    assert phone.page.get_attribute("dialog[open] a", "target") == "_blank"
    phone.page.wait_for_timeout(200)
    assert faults(phone) == []
    phone.press("Close")
    phone.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    phone.press("Back up games", "Save or send")
    phone.page.wait_for_selector("dialog[open]", state="detached")
    name, download = phone.page.evaluate("window.shared")
    assert name.endswith(".json") and len(download["games"]) == 1
    assert phone.page.url.endswith("/data")


def test_moves_are_still_spoken_after_a_page_load(phone):
    phone.page.add_init_script(SPEECH)
    phone.start()
    phone.press("Menu")
    phone.touch("[name=speaks]")
    phone.page.reload()
    phone.peg(1, 2)
    phone.page.wait_for_function("() => heard.length")
    assert phone.page.evaluate("heard") == ["Bob, 2, 2."]


@pytest.mark.parametrize(
    "why_unshrunk",
    [
        "HTMLCanvasElement.prototype.toBlob = (done) => done({size: Infinity})",
        "window.createImageBitmap = () => Promise.reject(new Error())",
    ],
    ids=["small already", "not decoded"],
)
def test_a_photo_that_is_sent_unshrunk_arrives_whole(phone, tmp_path, why_unshrunk):
    phone.page.add_init_script(f"{EMPTY_BODIES} {why_unshrunk}")
    phone.page.goto("/count")
    phone.page.set_input_files(".library input", picked(tmp_path / "hand.jpg", draw_scene("5H JD")))
    phone.page.wait_for_selector('.slots [data-card="JD"]')
    assert phone.page.locator('.slots [data-card="5H"]').count() == 1


def test_a_download_that_is_picked_arrives_whole(phone, tmp_path):
    phone.start()
    games = phone.page.evaluate("fetch('/data/games.json').then((reply) => reply.text())")
    phone.page.add_init_script(EMPTY_BODIES)
    phone.page.goto("/data")
    phone.page.set_input_files("[name=file]", picked(tmp_path / "games.json", games.encode()))
    phone.touch('button:text-is("Load")')
    phone.sees("1 was here already")
