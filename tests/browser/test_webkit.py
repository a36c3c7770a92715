"""A short game in WebKit, the engine of every iPhone's browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.driven import Driven
from tests.browser.phone import lacking


@pytest.fixture
def webkit(tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver", reason="WebKit is driven by selenium")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        lacking("needs Debian's webkit2gtk-driver and xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            own = {"DISPLAY": display, "HOME": str(tmp_path), "no_proxy": "*"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | own)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                driver.set_window_size(450, 900)
                yield Driven(driver)
        finally:
            screen.terminate()


def test_on_a_server_with_a_video_that_has_sound_to_keep_the_screen_on(webkit, server, tmp_path):
    webkit.driver.get(f"http://127.0.0.1:{server.port}")
    webkit.driver.execute_script("delete Navigator.prototype.wakeLock")
    webkit.touch("#new-game .start")
    assert webkit.until("document.querySelector('video')?.audioTracks.length") == 1
    assert webkit.driver.execute_script("return document.querySelector('video').muted") is False
    webkit.driver.get(f"http://localhost:{server.port}")
    webkit.play_a_short_game()
    webkit.count_a_picked_photo(f"http://localhost:{server.port}/", tmp_path)


@pytest.mark.parametrize("host", [{}], indirect=True, ids=["localhost"])
def test_in_the_pocket_edition_a_picked_photo_and_then_a_game_with_no_host(webkit, host, tmp_path):
    webkit.count_a_picked_photo(host.url, tmp_path)
    webkit.play_with_the_host_gone(host)
