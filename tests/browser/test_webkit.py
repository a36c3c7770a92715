"""A short game in WebKit, the engine of every iPhone's browser."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.browser.phone import lacking


class WebKit:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, *arguments):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, 40, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda driver: driver.execute_script(f"return {script}", *arguments), script)

    def touch(self, selector, text=""):
        self.until("document.readyState === 'complete' && !document.querySelector('.htmx-request')")
        time.sleep(0.15)  # A sheet takes a moment to rise.
        wanted = "(each) => each.offsetParent && each.textContent.includes(arguments[1])"
        self.until(f"[...document.querySelectorAll(arguments[0])].find({wanted})", selector, text).click()

    def sees(self, text):
        self.until("document.body.innerText.includes(arguments[0])", text)

    def shows(self, *scores):
        sent = "[...document.querySelectorAll('[id^=side-]:not(.unsent) .score')]"
        self.until(f"{sent}.map((each) => each.textContent).join() === arguments[0].join()", scores)

    def play_a_short_game(self):
        self.touch("summary")
        self.touch('label:has([name=target][value="61"])')
        self.touch("#new-game .start")
        self.touch("#ask-dealer button", "Player 1")
        self.touch('#side-0 .key[value="2"]')
        self.touch("#side-1 .counts .hand")
        self.touch("#count-cards")
        for card in ("5H", "5C", "5S", "JD", "5D"):
            self.touch(f'.deck [value="{card}"]')
        self.touch("button", "Peg 29")
        self.sees("Player 1’s hand")
        self.touch("header a")
        self.shows(2, 29)
        self.driver.refresh()
        self.shows(2, 29)
        for _ in range(6):
            self.touch('#side-1 .key[value="6"]')
        self.sees("wins")
        self.shows(2, 61)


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
                yield WebKit(driver)
        finally:
            screen.terminate()


def test_on_a_server_with_a_video_that_has_sound_to_keep_the_screen_on(webkit, server):
    webkit.driver.get(f"http://127.0.0.1:{server.port}")
    webkit.driver.execute_script("delete Navigator.prototype.wakeLock")
    webkit.touch("#new-game .start")
    assert webkit.until("document.querySelector('video')?.audioTracks.length") == 1
    assert webkit.driver.execute_script("return document.querySelector('video').muted") is False
    webkit.driver.get(f"http://localhost:{server.port}")
    webkit.play_a_short_game()


@pytest.mark.parametrize("host", [{}], indirect=True, ids=["localhost"])
def test_in_the_pocket_edition_with_no_host(webkit, host):
    webkit.driver.get(host.url)
    webkit.sees("On this phone")
    host.go_away()
    webkit.driver.get(host.url)
    webkit.play_a_short_game()
    webkit.driver.get(f"{host.url}history")
    webkit.sees("61")
