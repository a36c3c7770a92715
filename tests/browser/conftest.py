import pytest

from tests.browser.link import Link
from tests.browser.phone import Phone, launch
from tests.server import Server


@pytest.fixture(scope="package")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    with api.sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"))
    yield server
    server.kill()


@pytest.fixture
def phones(chromium, server):
    """Opens phones on an insecure origin, as on a home network, unless given another."""
    opened = []

    def open_phone(origin=f"http://table.local:{server.port}", **options):
        opened.append(Phone(chromium, origin, **options))
        return opened[-1]

    yield open_phone
    for phone in opened:
        phone.page.context.close()
    assert [fault for phone in opened for fault in phone.faults] == []


@pytest.fixture
def phone(phones):
    return phones()


@pytest.fixture
def linked(phones, server):
    """Opens phones that each reach the server through a `link` of their own."""
    links = []

    def open_phone(to=server):
        links.append(Link(to))
        phone = phones(links[-1].origin)
        phone.link = links[-1]
        return phone

    yield open_phone
    for link in links:
        link.close()
