import re
from types import SimpleNamespace

import pytest

from tests.web.player import fields, refusal, words

TWENTY_NINE = {"hand": "5 5 5 J", "starter": "5", "nobs": 1}


def has_suits(response):
    """Anywhere but on the pad's 52 keys."""
    return bool(re.search(r'data-card="\w+[CDHS]"', response.text))


@pytest.mark.parametrize(
    ("hand", "starter", "total"),
    [
        ("4-4-4-3", "3", 12),
        ("0♦J♥Q♠A♣9♦", "", 4),
        ("5♥5♦5♠J♣5♣", "", 29),
        ("5♥5♦5♠J♣5♣", "5", 29),
        ("5♣5♥5♦5♠J♣", "5C", 29),
        ("555j5", "", 28),
    ],
)
def test_hands_from_players_posts(ann, hand, starter, total):
    assert (
        f'<p class="total">{total}</p>'
        in ann.get("/count", query_string={"hand": hand, "starter": starter}).text
    )


def test_two_starters_get_a_sentence_and_lose_no_card(ann):
    page = ann.get("/count?hand=5H+5D+5S+JC+5C&starter=9D")
    assert "has 5" in refusal(page) and page.text.count('aria-label="Remove the') == 6


def test_ranks_are_pegged_logged_and_carried_to_another_browser_without_suits(ann, bob):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, **TWENTY_NINE)
    peg = ann.record(game)["pegs"][0]
    assert (peg["points"], peg["cards"], peg["starter"]) == (29, "5 5 5 J", "5")
    assert "Hand, nobs" in words(ann.get(f"{game}/log")) and ",5 5 5 J,5," in ann.get(f"{game}/log.csv").text
    assert "twenty-nine" in words(ann.get(f"{game}/log/1"))
    assert fields(ann.get(f"{game}/count?side=0"))["starter"] == "5"
    ann.win(game, 0)
    for page in (f"{game}/log", f"{game}/log/1", f"{game}/recap", game, "/records"):
        assert ann.get(page).status_code == 200 and not has_suits(ann.get(page))
    download = ann.get("/data/games.json").data
    ann.do(f"{game}/deletion")
    assert "Loaded 1 game" in words(bob.upload("/data/games", "file", download))
    assert "twenty-nine" in words(bob.get(f"{game}/log/1"))


def test_a_rank_neither_begins_a_new_deal_nor_takes_a_known_suit_away(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="5S")
    ann.do(f"{game}/counts", side=1, hand="2 3 4 4", starter="5")
    assert "Peg 17" in words(ann.get(f"{game}/count?side=0&hand=4C+5D+6H+JS"))


def test_a_bare_jack_pegs_his_heels_once(ann):
    game = ann.start()
    ann.do(f"{game}/heels", starter="J")
    assert "A jack is" not in words(ann.get(f"{game}/count?side=1&hand=2C+3C+4D+4H&starter=JS"))
    assert ann.scores(game) == [2, 0]


def test_two_players_may_hold_the_same_ranks(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, hand="2 3 4 9", starter="K")
    assert "pegged already" not in words(ann.get(f"{game}/count?side=0&hand=2349K"))
    assert "pegged already" in words(ann.get(f"{game}/count?side=1&hand=2349K"))


def test_a_dispute_by_ranks_says_what_it_assumed(ann):
    game = ann.start(muggins="home")
    ann.peg(game, 1, 26, kind="hand")
    verdict = ann.get(ann.do(f"{game}/disputes", caller=0, hand="555J5"))
    assert "The hand is 28. Ann takes 2." in words(verdict) and "with no nobs" in words(verdict)
    assert not has_suits(verdict)


def test_a_claim_by_ranks_is_sealed_and_its_caller_can_still_point_to_nobs(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=28, **TWENTY_NINE)
    assert "nobs" not in ann.reads(f"{game}/log") + ann.reads(f"{game}/log/1")
    ann.do(f"{game}/undo")
    ann.do(f"{game}/counts", side=1, claim=28, hand="555J5")
    reveal = ann.get(ann.do(f"{game}/calls", caller=0))
    assert switches(reveal) == {"Jack": False} and "twenty" not in words(reveal)
    ann.do(f"{game}/disputes", **fields(ann.get(f"{game}/muggins?hand=555J5&nobs=1")))
    assert ann.scores(game) == [1, 28]


def test_a_disputed_play_is_stored_by_rank_and_only_its_last_count_is_kept(ann):
    game = ann.start(muggins="home")
    ann.peg(game, 1, 1, kind="play")
    ann.do(f"{game}/disputes", caller=0, play="7 K 7 2 Go 6 6")
    assert ann.scores(game) == [1, 1]
    assert ann.record(game)["log"][-1]["event"]["evidence"]["cards"] == ["6", "6"]


def test_what_to_throw_by_ranks(ann):
    page = ann.get("/throw?hand=4+5+6+10+10+J")
    assert "taken to make no flush" in words(page) and "♣" not in words(page).partition("Best to keep")[2]
    assert not has_suits(page)


SWITCH = r'name="suits" value="([^"]*)" role="switch" aria-checked="(\w+)"><span>(\w+)'


def switches(page):
    """Whether each switch is on, by the first word of its label."""
    return {word: state == "true" for _, state, word in re.findall(SWITCH, page.text)}


def send_pad(player, page, **changes):
    pad = SimpleNamespace(text=re.search(r'<form id="pad".*?</form>', page.text, re.S)[0])
    return player.get(page.request.path, query_string=fields(pad) | changes)


def flip(player, page, *labels):
    for label in labels:
        (value,) = (value for value, _, word in re.findall(SWITCH, page.text) if word == label)
        page = send_pad(player, page, suits=value)
    return page


def total(page):
    return int(re.search(r'<p class="total">(\d+)', page.text)[1])


@pytest.mark.parametrize(
    ("cards", "crib", "shown", "flips", "points"),
    [
        ("4 4 4 3 3", 0, [], [], 12),
        ("4C 5D 6H JS 5S", 0, [], [], 17),
        ("5 5 5 J 5", 0, ["Jack"], [], 28),
        ("5 5 5 J 5", 0, ["Jack"], ["Jack"], 29),
        ("2 4 6 8 K", 0, ["All"], ["All"], 4),
        ("2 4 6 8 K", 0, ["All"], ["All", "The"], 5),
        ("2 4 6 8 K", 0, ["All"], ["All", "The", "All"], 0),
        ("2H 4H 6H 8H K", 0, ["The"], ["The"], 5),
        ("2 4 6 J K", 0, ["All", "Jack"], ["All", "Jack"], 6),
        ("2 4 6 J K", 0, ["All", "Jack"], ["Jack", "All"], 6),
        ("2 4 6 J K", 0, ["All", "Jack"], ["Jack", "All", "Jack"], 4),
        ("2 4 6 J K", 1, ["All", "Jack"], ["All"], 6),
        ("2 4 6 J K", 1, ["All", "Jack"], ["All", "All"], 0),
    ],
)
def test_one_total_and_one_button_follow_the_switches(ann, cards, crib, shown, flips, points):
    game = ann.start()
    page = ann.get(f"{game}/count", query_string={"side": 1, "hand": cards, "crib": crib})
    assert switches(page) == dict.fromkeys(shown, False)
    page = flip(ann, page, *flips)
    assert re.findall(r"Peg (\d+) for Bob", words(page)) == [str(total(page))] == [str(points)]
    ann.do(f"{game}/counts", **fields(page))
    assert ann.scores(game) == [0, points]


def test_an_answer_that_no_longer_applies_is_cleared_for_good(ann):
    flush = flip(ann, ann.get("/count?pad=1&hand=2468K"), "All")
    crib = send_pad(ann, flush, crib=1)
    assert (total(flush), total(crib), total(send_pad(ann, crib, crib=0))) == (4, 0, 0)
    nobs = flip(ann, ann.get("/count?pad=1&hand=246JK"), "Jack")
    assert total(send_pad(ann, nobs, crib=1)) == 1
    assert total(send_pad(ann, nobs, fix="K=Q")) == total(send_pad(ann, nobs, mark="2")) == 0


def test_a_count_that_release_3_left_waiting_on_a_phone_lands_with_its_flush(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, hand="2 4 6 J", starter="K", crib=0, suits="5 1")
    assert ann.scores(game) == [0, 6]


def test_the_caller_can_switch_off_what_came_with_the_claim_and_the_verdict_says_so(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=1, hand="246JK", nobs=1)
    page = ann.get(ann.do(f"{game}/calls", caller=0))
    assert switches(page) == {"All": False, "Jack": True}
    ann.do(f"{game}/disputes", **fields(flip(ann, page, "Jack")))
    assert ann.scores(game) == [0, 0]
    assert ann.reads(game).count("Counted with no flush or nobs.") == 1
    assert ann.reads(f"{game}/log/1").count("Counted with no flush or nobs.") == 1


def test_with_no_game_a_verdict_follows_the_switches(ann):
    page = ann.get("/muggins?pad=1&hand=555J5&claim=28")
    assert "was right. Counted with no nobs." in words(page)
    assert "The opponent takes 1." in words(send_pad(ann, flip(ann, page, "Jack"), claim=28))


def test_the_switches_of_a_sealed_claim_go_by_its_ranks_alone(ann):
    game = ann.start(muggins="home")
    for cards in ("2H 4H 6H JH K", "2H 4S 6 JD KC", "2 4 6 J K"):
        page = ann.get(f"{game}/count?side=1&hand={cards}")
        assert switches(page) == {"All": False, "Jack": False} and 'class="total"' not in page.text
        assert switches(flip(ann, page, "All"))["All"]


@pytest.mark.parametrize(("claim", "counted"), [(4, 4), (5, 5), (0, 0), (2, 0)])
def test_a_claim_by_ranks_that_stands_is_taken_to_have_the_flush_that_makes_it_right(ann, claim, counted):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=claim, hand="2468K")
    assert "flush" not in ann.reads(f"{game}/log")
    page = ann.follow(ann.post(f"{game}/claims/1/acceptance"))
    assert total(page) == counted and ("Hand, flush" in ann.reads(f"{game}/log")) == bool(counted)


@pytest.mark.parametrize(
    "again", ["side=1&hand=456J5", "side=0&hand=456J5", "side=0&crib=1&hand=5H5C6C4C&starter=JC"]
)
def test_a_sealed_hand_is_not_told_however_it_is_entered_again(ann, again):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=14, hand="4C 5D 6H JS", starter="5S")
    assert "Just tell me" not in ann.reads(f"{game}/count?{again}")
    assert "ifteen" not in ann.reads(f"{game}/count?{again}&tell=1")
    assert "hidden" in refusal(ann.post(f"{game}/counts?{again}&tell=1"))
    assert "Just tell me" in ann.reads(f"{game}/count?side=0&hand=78895")


def test_a_flush_among_partly_suited_cards_is_counted_for_a_throw_and_said_to_be(ann):
    best = ann.reads("/throw?hand=2h+6h+8h+qh+9+k").partition("Best to keep")[2].split("Keep")
    (flush,) = (each for each in best if "2H 6H 8H QH" in each)
    assert "includes its flush" in flush and "".join(best).count("includes its flush") == 1


def test_a_hand_that_was_laid_with_no_starter_is_filled_in_and_the_starter_is_asked_for(ann):
    game = ann.start()
    for rank in "2A4A6283":
        ann.do(f"{game}/cards", card=rank)
    page = ann.get(f"{game}/count?side=1")
    assert (page.status_code, fields(page)["hand"]) == (200, "2 4 6 8") and "Add the starter." in words(page)
    assert "for Bob, " not in ann.get(game).text
    assert total(send_pad(ann, page, read="7D")) == 7


def test_a_rank_key_answers_which_is_the_starter(ann):
    page = ann.get("/count?pad=1&loose=1&hand=4C+5D+6H+JS+5S")
    assert "Tap the four cards" not in words(page) and re.search(r'value="9"[^>]* disabled', page.text)
    assert total(send_pad(ann, page, cut="4")) == 16
    page = send_pad(ann, page, cut="5")
    assert "Which 5 is the starter?" in words(page) and total(send_pad(ann, page, mark="5S")) == 17


def test_a_first_card_set_off_by_a_gap_is_asked_about_only_if_that_changes_the_total(ann):
    def count(hand, starter=""):
        return words(ann.get("/count", query_string={"hand": hand, "starter": starter}))

    assert "Which is the starter?" in count("5D  JD 5C 5S 5H") and "twenty" not in count("5D  JD 5C 5S 5H")
    assert "Which is the starter?" in count("5D  JD 5C 5S 5H", "5")
    assert "twenty-nine" in count("5D  JD 5C 5S 5H", "5D")
    assert "twenty-four" in count("4D  4H 5C 5S 6H")
    game = ann.start()
    assert "which card is the starter" in refusal(ann.post(f"{game}/counts", side=1, hand="5D  JD 5C 5S 5H"))


def test_a_claim_of_nineteen_is_quoted_as_nineteen_and_pegs_nothing(ann):
    cards = {"hand": "2C 9D QH 8H", "starter": "5S"}
    assert 'name="claim" value="19"' in ann.get("/muggins", query_string=cards).text
    assert "claimed 19, meaning nothing. The hand is 4. The opponent takes 4." in words(
        ann.get("/muggins", query_string=cards | {"claim": 19})
    )
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=19, **cards)
    assert ann.scores(game) == [0, 0] and "Bob pegged 19 for the hand." in ann.reads(f"{game}/muggins")
    ann.do(f"{game}/disputes", caller=0)
    assert "Bob claimed 19, meaning nothing. The hand is 4. Ann takes 4." in ann.reads(f"{game}/log/1")
    assert "claimed 19" in ann.reads(f"{game}/log") and ann.scores(game) == [4, 0]


def test_the_play_is_followed_by_ranks_and_a_flush_that_they_cannot_show_is_not_taken_for_a_miscount(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="A")
    for rank in "2AAA":
        ann.do(f"{game}/cards", card=rank)
    assert "four of rank A" in refusal(ann.post(f"{game}/cards", card="AH"))
    assert re.search(r'value="A"[^>]* disabled', ann.get(f"{game}/play").text)
    game = ann.start()
    ann.do(f"{game}/starter", card="K")
    for rank in "2A4A6283":
        ann.do(f"{game}/cards", card=rank)
    assert "Peg 0 for Bob, with no flush" in ann.get(game).text
    ann.peg(game, 1, 4, kind="hand")
    entry = ann.record(game)["pegs"][-1]["entry"]
    assert "stands" not in ann.reads(f"{game}/log/{entry}")
    ann.do(f"{game}/calls", entry=entry, call="check")
    assert fields(ann.get(f"{game}/muggins"))["hand"] == "2 4 6 8"


def test_each_pair_lights_its_own_two_cards_when_tapped_typed_or_stored(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, hand="4 4 4 3 3")
    for page in ("/count?hand=4+4+4+3+3", "/count?hand=three+fours+two+threes", f"{game}/log/1"):
        assert re.findall(r'data-lights="([^"]*)"', ann.get(page).text)[-4:] == ["3 4", "0 1", "0 2", "1 2"]
