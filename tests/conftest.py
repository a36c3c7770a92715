import gc

import pytest

from tests import rounds
from tests.server import Server


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="play fewer rounds of the long seeded tests")


def pytest_configure(config):
    rounds.is_quick = config.getoption("--quick")
    config.addinivalue_line("markers", "real_disk: a test in tests/web whose commits wait for the disk")


def pytest_collection_finish():
    """What has been imported lasts the whole run, so the garbage collector need not keep looking at it."""
    gc.freeze()


@pytest.fixture
def start_server(tmp_path):
    """Starts real servers on loopback, and ends them with the test."""
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path / "data", *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()
