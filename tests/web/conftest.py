import sqlite3
from contextlib import closing

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from cribbage_assist.options import Options
from cribbage_assist.store import database
from cribbage_assist.web import create_app
from tests.web.player import Player

_url_builders = {}


@pytest.fixture(autouse=True)
def compile_once(monkeypatch, tmp_path_factory):
    """Each test has new apps, and compiling their templates and URLs would take longer than most tests.

    Only compiled code is shared. Every app still has its own template globals, routes and database.
    """
    (folder := tmp_path_factory.getbasetemp() / "templates").mkdir(exist_ok=True)
    monkeypatch.setitem(Flask.jinja_options, "bytecode_cache", FileSystemBytecodeCache(folder))

    # Werkzeug compiles two functions for each route, for `url_for`, and has no public way to keep them.
    compile_builder = Rule._compile_builder

    def kept_builder(rule, append_unknown):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in _url_builders:
            _url_builders[key] = compile_builder(rule, append_unknown)
        return _url_builders[key]

    monkeypatch.setattr(Rule, "_compile_builder", kept_builder)


@pytest.fixture(autouse=True)
def skip_waiting_for_the_disk(request, monkeypatch):
    """Commits do not wait for fsync, unless the test is marked `real_disk`.

    This holds in tests/web alone. Durability is tested on the real server, in tests/test_server.py.
    """
    if not request.node.get_closest_marker("real_disk"):
        monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous = OFF"))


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
