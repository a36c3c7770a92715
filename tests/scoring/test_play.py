import pytest

from cribbage_assist import CribbageError, parse_cards, score_play
from cribbage_assist.scoring.play import score_last
from cribbage_assist.typed.grammar import parse_any
from tests.shared import cases, needs_shared


@needs_shared
def test_plays_from_other_scorers_tests():
    for case in cases("peer_pegging.csv"):
        assert score_play(parse_cards(case["cards"])).total == int(case["points_for_last_card"]), case


@pytest.mark.parametrize(
    ("ranks", "scored"),
    [
        ("K 9 4 5 3", [("run", 3), ("thirty-one", 2)]),
        ("K Q 10 A", [("thirty-one", 2)]),
        ("7 6 8 6", []),
        ("5 5 5", [("fifteen", 2), ("pair", 6)]),
        ("3 7 7 7 7", [("pair", 12), ("thirty-one", 2)]),
        ("A 3 5 7 2 4 6", [("run", 7)]),
        ("K Q", []),
    ],
)
def test_what_the_last_card_scores(ranks, scored):
    assert [(each.kind, each.points) for each in score_last(parse_any(ranks)).combinations] == scored


def test_a_card_past_31_is_refused_and_the_count_stays():
    with pytest.raises(CribbageError, match="stays 25"):
        score_last(parse_any("K Q 5 7"))
