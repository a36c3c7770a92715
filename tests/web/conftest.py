import pytest

from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.web.player import Player


@pytest.fixture
def app(tmp_path):
    return create_app(Options(data_dir=tmp_path / "data"))


@pytest.fixture
def ann(app):
    return Player(app)


@pytest.fixture
def bob(app):
    return Player(app)
