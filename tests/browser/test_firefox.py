"""A short game in Firefox."""

import os
import shutil

import pytest

from tests.browser.driven import Driven
from tests.browser.phone import lacking


@pytest.fixture
def firefox(tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver", reason="Firefox is driven by selenium")
    browser, geckodriver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (browser and geckodriver):
        lacking("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    service = webdriver.FirefoxService(geckodriver, env=os.environ | {"HOME": str(tmp_path), "no_proxy": "*"})
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.set_window_size(500, 900)
        yield Driven(driver)


def test_on_a_server(firefox, server, tmp_path):
    firefox.driver.get(f"http://localhost:{server.port}")
    firefox.play_a_short_game()
    firefox.count_a_picked_photo(f"http://localhost:{server.port}/", tmp_path)


@pytest.mark.parametrize("host", [{}], indirect=True, ids=["localhost"])
def test_in_the_pocket_edition_a_picked_photo_and_then_a_game_with_no_host(firefox, host, tmp_path):
    firefox.count_a_picked_photo(host.url, tmp_path)
    firefox.play_with_the_host_gone(host)
    # Nobody has answered Firefox's question about keeping the site's storage.
    firefox.driver.get(host.url)
    firefox.sees("may clear your games")
