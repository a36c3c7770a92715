import shutil

import pytest

from tests.browser.handset import Handset
from tests.browser.host import Host, build_site
from tests.browser.link import Link
from tests.browser.phone import Phone, lacking, launch_options, lean_options
from tests.server import Server


@pytest.fixture(scope="package")
def playwright():
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    with api.sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    return playwright.chromium.launch(**lean_options())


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
def pad(phone):
    phone.page.goto("/count")
    return phone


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


@pytest.fixture(scope="session")
def site(tmp_path_factory, request):
    if not shutil.which("npm"):
        lacking("building the pocket edition needs Node and npm")
    # Parallel workers share the folder above their own, and so one build.
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if hasattr(request.config, "workerinput") else folder
    with pytest.importorskip("filelock").FileLock(folder / "site.lock"):
        return folder / "site" if (folder / "site/worker.js").exists() else build_site(folder / "site")


@pytest.fixture
def host(site, tmp_path, request):
    host = Host(site, **getattr(request, "param", {"keys": tmp_path}))
    yield host
    host.go_away()


@pytest.fixture
def handsets(playwright, host, tmp_path):
    """Opens phones that have not yet been to the host."""
    opened = []

    def open_handset(film=None, whole=False, **options):
        """Only the `whole` browser can install an app, or promise to keep its storage."""
        launch = launch_options() if whole else lean_options(film)
        opened.append(Handset(playwright, tmp_path / f"profile-{len(opened)}", host.url, launch, **options))
        return opened[-1]

    yield open_handset
    for handset in opened:
        handset.context.close()
        shutil.rmtree(handset.profile, ignore_errors=True)
    assert [fault for handset in opened for fault in handset.faults] == []


@pytest.fixture
def handset(handsets, host):
    """A phone that has installed the pocket edition, and has no signal."""
    handset = handsets()
    handset.open()
    host.go_away()
    return handset
