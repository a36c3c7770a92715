import re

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
    assert "with no nobs" in words(reveal) and "twenty" not in words(reveal)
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
    assert "assumes no flush" in words(page) and "♣" not in words(page).partition("Best to keep")[2]
    assert not has_suits(page)


def offered(page):
    """Each button that says what the suits score: its words, and the value that it sends."""
    found = re.findall(r'name="suits" value="([^"]*)"[^>]*>(.*?)</button>', page.text)
    return {" ".join(re.sub(r"<[^>]*>", "", label).split()): value for value, label in found}


@pytest.mark.parametrize(
    ("cards", "crib", "labels"),
    [
        ("4 4 4 3 3", 0, []),
        ("5 5 5 J 5", 0, ["28 for Bob, with no nobs", "29 for Bob, with nobs"]),
        (
            "2 4 6 8 K",
            0,
            ["0 for Bob, with no flush", "4 for Bob, with a flush", "5 for Bob, with a flush of five"],
        ),
        (
            "2 4 6 J K",
            1,
            ["0 for Bob, with no flush or nobs", "1 for Bob, with nobs", "6 for Bob, with a flush and nobs"],
        ),
    ],
)
def test_the_tap_that_pegs_says_whether_there_is_a_flush_or_nobs(ann, cards, crib, labels):
    game = ann.start()
    page = ann.get(f"{game}/count", query_string={"side": 1, "hand": cards, "crib": crib})
    assert list(offered(page)) == [f"Peg {label}" for label in labels]
    assert ("Is there" in words(page)) == bool(labels)
    for label, suits in offered(page).items():
        ann.do(f"{game}/counts", **fields(page) | {"suits": suits, "request_id": ""})
        assert ann.scores(game) == [0, int(label.split()[1])]
        ann.do(f"{game}/undo")


def test_the_tap_that_gives_the_verdict_outranks_what_came_with_the_claim(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=1, hand="246JK", nobs=1)
    page = ann.get(ann.do(f"{game}/calls", caller=0))
    ann.do(f"{game}/disputes", **fields(page), suits=offered(page)["Count it with no flush or nobs"])
    assert ann.scores(game) == [0, 0]


def test_with_no_game_a_verdict_waits_for_the_suits_but_its_link_does_not(ann):
    page = ann.get("/muggins?pad=1&hand=555J5&claim=28")
    assert list(offered(page)) == ["With no nobs", "With nobs"] and "claimed 28" not in words(page)
    assert "The caller takes 1." in ann.reads("/muggins?pad=1&hand=555J5&claim=28&suits=0+1")
    assert "was right" in ann.reads("/muggins?hand=555J5&claim=28")


def test_an_accepted_claim_by_ranks_is_not_called_wrong_for_a_flush_that_it_may_have(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=4, hand="2468K")
    page = words(ann.follow(ann.post(f"{game}/claims/1/acceptance")))
    assert "Counted with no flush." in page and "stands" not in page


def test_a_photo_that_brings_a_fifth_five_gets_a_sentence_on_the_pad(ann):
    page = ann.get("/count?hand=5+5+5&read=5H+5D")
    assert "five times" in refusal(page) and fields(page)["hand"] == "5 5 5 5H 5D"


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
    assert "claimed 19. The hand is 4. The caller takes 4." in words(
        ann.get("/muggins", query_string=cards | {"claim": 19})
    )
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=19, **cards)
    assert ann.scores(game) == [0, 0] and "Bob pegged 19 for the hand." in ann.reads(f"{game}/muggins")
    ann.do(f"{game}/disputes", caller=0)
    assert "Bob claimed 19. The hand is 4. Ann takes 4." in ann.reads(f"{game}/log/1")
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
