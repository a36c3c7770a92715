import re
from decimal import Decimal

import pytest

from cribbage_assist import rank_discards
from cribbage_assist.cards import notation
from tests.web.player import fields, refusal, words


def test_a_count_is_a_link(ann):
    page = words(ann.get("/count", query_string={"hand": "5♥ 5♣ 5♠ J♦", "starter": "five of diamonds"}))
    assert "29 Fifteen two" in page and "once in 3,248,700" in page
    assert "in the crib" in words(ann.get("/count?hand=2H+4H+6H+8H&starter=QS&crib=1"))


@pytest.mark.parametrize(
    ("hand", "names"),
    [("5H 5H 6C 7C", "5H is there twice"), ("5H 6C 7C", "has 3"), ("5H 6C 7C 8X", "no suit X")],
)
def test_bad_cards_get_a_sentence_and_stay(ann, hand, names):
    response = ann.get("/count", query_string={"hand": hand, "starter": "KD"})
    assert names in refusal(response)
    assert (fields(response)["hand"], fields(response)["starter"]) == (hand, "KD")


def test_a_run_of_bare_ranks(ann):
    page = words(ann.get("/play?play=7+8+7+7+Q"))
    assert "8 15 Fifteen 2" in page and "7 29 Pair, go 3 Q 10" in page


def test_what_to_throw(ann):
    page = words(ann.get("/throw?hand=4C+5D+6H+10S+10C+JD&own_crib=1"))
    assert (
        "Keep" in page and "Hand 10.7 + crib 3.7" in page and "any 5" in page and "skilled opponent" in page
    )


@pytest.mark.parametrize("own_crib", [0, 1])
@pytest.mark.parametrize("hand", ["4C 5D 6H 10S 10C JD", "5H 5C 6D 7S KD QD", "A 3 7 9 J K", "2 4 8 9 K"])
def test_the_figures_of_each_throw_add_up_and_stay_in_order(ann, hand, own_crib):
    page = words(ann.get("/throw", query_string={"hand": hand, "own_crib": own_crib, "only_five": 1}))
    shown = re.findall(r"(\S+) points on average Hand (\S+) (.) crib (\d+\.\d)", page.replace("−", "-"))
    averages = [Decimal(average) for average, *_ in shown]
    assert averages == [Decimal(held) + Decimal(sign + crib) for _, held, sign, crib in shown]
    assert len(averages) >= 5 and averages == sorted(averages, reverse=True)
    assert ("three skilled players" in page) == (len(hand.split()) == 5)


def test_a_go_is_refused_where_any_card_fits_but_the_last_card_is_not(ann):
    assert "Any card fits on 15" in refusal(ann.get("/muggins?claim=2&play=7+8&go=1"))
    assert "The card scores 3." in words(ann.get("/muggins?claim=2&play=7+8&go=last"))


@pytest.mark.parametrize(
    ("play", "rows"),
    [
        ("K Q J 10 K 9 8 7", "7 15 Fifteen, last card 3"),
        ("K Q J 10 K 9 8 7", "Count 15: peg 3 8 cards end the play for two players."),
        ("K Q J 10 K 9 8 7 2", "7 15 Fifteen 2 2 17"),
        ("7 8 last", "8 15 Fifteen, last card 3"),
        ("7 K 7 2 Go 6", "2 26 Go 1 6 6"),
        ("K 10 7 go 4", "7 27 Go is said at 27, and the next card still fits. 4 31 Thirty-one 2"),
        ("K 10 7 Go Last 4", "7 27 Go 1 4 4"),
        ("K 10 7 Go Last 4", "The four fitted on 27, so it should have been played then."),
        ("K 9 4 5 3 (31-2)", "thirty-one 5 That pegs 5, not the 2 written."),
        ("K Q 10 A last", "A 31 Thirty-one 2"),
        ("K Q 5", "If nobody can play on 25, tap Go."),
        ("7 8 go", "Any card fits on 15"),
    ],
)
def test_the_point_for_a_go_or_the_last_card(ann, play, rows):
    assert rows in words(ann.get("/play", query_string={"play": play}))


def test_equal_throws_are_merged_but_one_that_breaks_a_flush_is_not(ann):
    page = words(ann.get("/throw?hand=4C+5D+6H+10S+10C+JD"))
    assert page.count("points on average") == 11 and "is as good" in page
    flush = words(ann.get("/throw?hand=2H+4H+8H+KH+KS+6D"))
    assert "Best to keep 2H 4H 8H KH" in flush and "Throwing 6♦︎ K♥︎ is as good" not in flush
    assert "six cards you were dealt" in words(ann.get("/throw"))


@pytest.mark.parametrize("own_crib", [0, 1])
def test_a_checked_throw_has_the_place_and_the_cost_that_the_library_gives(ann, own_crib):
    dealt = "AC 3D 5H 7S 9C KD"
    ranked = rank_discards(dealt, own_crib=own_crib)
    for place, throw in enumerate(ranked, start=1):
        asked = {"hand": dealt, "kept": notation(throw.kept), "own_crib": own_crib}
        page = words(ann.get("/throw", query_string=asked))
        cost = round(ranked[0].net, 1) - round(throw.net, 1)
        assert re.search(rf" {place}\w\w best of 15" if place > 1 else "You threw the best", page)
        assert (f"It cost {cost:.1f} points" in page) == (cost > 0)
        assert f"You kept {notation(throw.kept)} Throw {notation(throw.thrown)}" in page
    assert "You kept" not in ann.reads(f"/throw?hand={dealt}&kept=2+4+6+8")


def test_six_typed_cards_less_one_are_asked_for_their_starter(ann):
    assert "Which is the starter?" in words(ann.get("/count?hand=6H+7D+JC+QH+8C+2S&fix=2S%3D"))
