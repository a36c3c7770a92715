"""Settle muggins, for a game on a real board."""

import pytest

from tests.web.player import SEVENTEEN, fields, words


@pytest.mark.parametrize(
    ("asked", "verdict"),
    [
        ({"claim": 14, **SEVENTEEN}, "The hand is 17. The opponent takes 3."),
        ({"claim": 17, "rules": "tournament", "called": 2, **SEVENTEEN}, "takes 2 more for the false call"),
        ({"claim": 20, "crib": 1, **SEVENTEEN}, "The crib is 17. The player pegs 17, not 20."),
        ({"claim": 3, "play": "K 9 4 5 3"}, "The card scores 5. The opponent takes 2."),
        ({"claim": 0, "play": "K 10 7 go 4"}, "The card scores 2. The opponent takes 2."),
        ({"claim": 5, "play": "8 7 6 5 go 4"}, "The card scores 6. The opponent takes 1."),
    ],
)
def test_muggins_with_no_game_open(ann, bob, asked, verdict):
    page = ann.get("/muggins", query_string=asked)
    assert verdict in words(page)
    assert verdict in words(bob.get(fields(page)[None]))


def test_the_hidden_tournament_choices_do_not_count_under_home_rules(ann):
    asked = {"claim": 14, "rules": "home", "call": "too-many", "called": 1, **SEVENTEEN}
    assert "The opponent takes 3." in words(ann.get("/muggins", query_string=asked))
