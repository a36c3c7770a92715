"""The table of typed hands and plays, through the routes and the command."""

import json
import re

import pytest

from cribbage_assist.cli import main
from tests.shared import OWN_CASES, cases
from tests.web.player import fields, refusal, words

CASES = cases("typed_hands.csv", OWN_CASES)


def of(what):
    return pytest.mark.parametrize("case", [c for c in CASES if c["what"] == what], ids=lambda c: c["typed"])


@of("hand")
def test_a_hand_is_counted_as_meant_or_is_in_doubt(ann, case, capsys):
    page = ann.get("/count", query_string={"hand": case["typed"]})
    if main(["count", "--json", case["typed"]]) == 0:
        printed = json.loads(capsys.readouterr().out)
        assert " ".join([*printed["hand"], printed["starter"]]) == case["cards"]
        assert words(page) == words(ann.get("/count", query_string={"hand": case["cards"]}))
    else:
        assert case["may_refuse"] == "1"
        if "Which is the starter?" not in words(page):
            assert re.search("“(.*?)”", refusal(page))[1] in fields(page)["hand"] == case["typed"]


@of("play")
def test_a_play_is_scored_as_meant_or_the_word_in_doubt_is_named(ann, case):
    page = ann.get("/play", query_string={"play": case["typed"]})
    assert fields(page)["play"] == case["typed"]
    if page.status_code == 200:
        assert words(page) == words(ann.get("/play", query_string={"play": case["cards"]}))
    else:
        assert case["may_refuse"] == "1" and re.search("“(.*?)”", refusal(page))[1] in case["typed"]


def test_a_word_in_doubt_fills_no_place(ann):
    page = ann.get("/count", query_string={"hand": "4 5 at 6 7", "read": "9H", "pad": 1})
    assert sorted(" ".join([fields(page)["hand"], fields(page)["starter"]]).split()) == [*"4567", "9H"]
    assert re.findall(r'data-card="(\w+)"', ann.get("/count?hand=2+7s+2+8s+9").text) == ["9"]
