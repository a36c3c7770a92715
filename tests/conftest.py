import pytest

from tests.server import Server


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
