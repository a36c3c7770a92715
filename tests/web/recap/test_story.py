"""The story of a game and of a rivalry, as their pages tell them."""

import re
from datetime import date

from cribbage_assist import win_chance
from tests.web.player import SEVENTEEN, words

# Ann deals first. Each deal has the pone's play and the dealer's, their two hands, and the crib.
COMEBACK = [(2, 1, 16, 2, 0), (1, 3, 4, 4, 2), (2, 1, 4, 20, 12), (2, 1, 24, 0, 0)]


def play(player, deals=COMEBACK, names=("Ann", "Bob")):
    game = player.start(*names, target=61)
    for number, points in enumerate(deals):
        pone, dealer = (number + 1) % 2, number % 2
        turns = zip(
            (pone, dealer, pone, dealer, dealer), ("", "", "hand", "hand", "crib"), points, strict=True
        )
        for side, kind, each in turns:
            if player.record(game)["winner"] is None:
                player.peg(game, side, each, kind=kind)
    return game


def test_the_win_the_share_and_the_recap_tell_one_story(ann):
    game = play(ann)
    story = f"Ann had a {win_chance(68, 87):.0%} chance before deal 3, and then held 20 and a crib of 12."
    board, recap = ann.get(game), ann.reads(f"{game}/recap")
    assert story in words(board) and story in re.search(r'value="(Ann wins[^"]*)"', board.text)[1]
    assert story in recap and f"Deal 1 Ann {win_chance(60, 60):.0%}" in recap
    assert "Deal 3 Turning point" in recap and "Ann went from 8 to 41. Bob went from 27 to 33." in recap
    assert "Ann won by 27: 30 more in hands and cribs, 3 fewer in the play." in recap


def test_a_deal_shows_its_cards_where_they_are_known_but_not_a_sealed_claims(ann):
    for rules, is_shown in (({}, True), ({"muggins": "home"}, False)):
        game = ann.start(**rules)
        for dealer in (1, 0):
            ann.peg(game, 0, 1)
            ann.do(f"{game}/deals", dealer=dealer)
        ann.do(f"{game}/counts", side=1, **SEVENTEEN, **({"claim": 17} if rules else {}))
        recap = ann.reads(f"{game}/recap")
        assert "Bob’s hand: 17" in recap and ("4C 5D 6H JS 5S" in recap) == is_shown


def test_only_a_watching_screen_has_the_chances_and_only_while_the_dealer_is_known(ann):
    game = play(ann, COMEBACK[:2])
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    assert f"began: Ann {win_chance(68, 87):.0%}, Bob {1 - win_chance(68, 87):.0%}" in ann.reads(watch)
    assert "%" not in ann.reads(game)
    ann.peg(game, 0, 14)
    assert "%" not in ann.reads(watch)


def test_other_tables_get_the_chart_of_scores_alone(ann):
    keyed, three = ann.finish(ann.start(), 0), ann.finish(ann.start("Ann", "Bob", "Cy"), 0)
    assert "Ann came back from 100 behind, at 0 to 100." in ann.reads(keyed)
    for game in (keyed, three):
        recap = ann.get(f"{game}/recap")
        assert 'class="race"' in recap.text and "Chances" not in words(recap) and "won by" not in words(recap)


def test_a_pairs_page_adds_up_their_games_and_results_wherever_they_sat(ann):
    first = play(ann)
    second = play(ann, [(1, 1, 2, 28, 28), (5, 1, 0, 0, 0)], ("Bob", "Ann"))
    for day, score in (("2020-03-05", "100"), ("2020-03-06", "")):
        ann.do("/results", name=["Ann", "Bob"], players=2, winner=0, score=score, date=day)
    page = ann.get("/records")
    told = words(page)
    assert "Ann 3 Bob 1" in told and "Mar 2020 2 0" in told and f"{date.today():%b %Y} 1 1" in told
    assert "The spread: Bob is 10 points up over 3 games, or 3.3 a game." in told
    assert f'{first}/recap"><span>The greatest comeback: Ann, from 24 behind.' in page.text
    assert f'{second}/recap"><span>The best count: Bob’s hand of 28.' in page.text
    assert "Pegged in each play 1.2 1.8" in told
