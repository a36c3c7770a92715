import sqlite3
from contextlib import closing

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


@pytest.fixture
def elsewhere(tmp_path):
    """A browser on another install."""
    return Player(create_app(Options(data_dir=tmp_path / "elsewhere", games_per_minute=9999)))


@pytest.fixture
def sql(tmp_path):
    """Runs a statement on the app's database, as another program would."""

    def run(statement, *values):
        with closing(sqlite3.connect(tmp_path / "data" / "cribbage.sqlite3")) as db, db:
            return db.execute(statement, values).fetchall()

    return run
