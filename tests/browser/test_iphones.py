"""What an iPhone's home screen needs. Chromium stands in, with the names that only Safari has."""

import pytest

from tests.browser.test_looks import faults

AGENT = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
WAKE_LOCK = "navigator.wakeLock.request = async () => (window.isLocked = { release() {} });"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) =>
  (window.shared = [file.name, JSON.parse(await file.text())]);"""


@pytest.mark.parametrize(("version", "has_lock"), [("17_7_2", False), ("18_3", False), ("18_4", True)])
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
    phone.press("Games (JSON)")
    phone.sees(".json is ready")
    assert phone.page.get_attribute("dialog[open] a", "target") == "_blank"
    phone.page.wait_for_timeout(200)
    assert faults(phone) == []
    phone.press("Close")
    phone.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    phone.press("Games (JSON)", "Save or send")
    phone.page.wait_for_selector("dialog[open]", state="detached")
    name, download = phone.page.evaluate("window.shared")
    assert name.endswith(".json") and len(download["games"]) == 1
    assert phone.page.url.endswith("/data")
