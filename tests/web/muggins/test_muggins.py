import html
import re

import pytest

from tests.web.player import PARTIAL, SEVENTEEN, fields, link_named, refusal, words


def test_the_public_route_settles_a_claim_in_one_step(ann):
    game = ann.start(muggins="home", pennies=1)
    ann.peg(game, 1, 14)
    verdict = ann.follow(ann.post(f"{game}/disputes", caller=0, request_id="d", **SEVENTEEN))
    assert "Bob claimed 14. The hand is 17. Ann takes 3. Bob owes 3 pennies." in words(verdict)
    ann.do(f"{game}/disputes", caller=0, request_id="d", **SEVENTEEN)
    assert "settled already" in refusal(ann.post(f"{game}/disputes", caller=0, **SEVENTEEN))
    assert ann.scores(game) == [3, 14]
    assert "Bob owes Ann 3 pennies" in words(ann.get(f"{game}/recap"))
    ann.do(f"{game}/undo")
    assert ann.scores(game) == [0, 14]


def test_a_disputed_crib_is_counted_as_a_crib_with_its_own_deals_starter(ann):
    game = ann.start(muggins="tournament")
    ann.do(f"{game}/starter", card="QS")
    ann.peg(game, 0, 4, kind="crib")
    assert "how many" in refusal(ann.post(f"{game}/calls", call="muggins"))
    reveal = ann.follow(ann.post(f"{game}/calls", call="too-many"))
    assert (fields(reveal)["starter"], fields(reveal)["crib"]) == ("QS", "1")
    ann.do(f"{game}/disputes", hand="2H 4H 6H 8H", starter="QS")
    assert ann.scores(game) == [0, 4]


def test_bad_cards_keep_the_call_and_the_entry(ann):
    game = ann.start(muggins="home")
    ann.peg(game, 1, 14)
    ann.do(f"{game}/calls", call="muggins")
    response = ann.post(f"{game}/disputes", hand="4C 5D 6H 6H", starter="5S")
    assert "6H is there twice" in refusal(response)
    assert fields(response)["hand"] == "4C 5D 6H 6H"


def everything_sent(player, game, cards):
    watch = re.search(r"/watch/[\w-]+", player.get(f"{game}/share").text)[0]
    paths = [game, watch, "/", "/history", "/records", f"{game}.json"]
    paths += [f"{game}/{page}" for page in ("log", "log/1", "log.csv", "muggins", "recap", "play")]
    pages = [player.get(path).text for path in paths]
    pages += [player.get(path, headers=PARTIAL).text for path in (game, watch)]
    entry = player.get(f"{game}/count", query_string={"side": 0, **cards}).text
    # What differs between any two games is blanked: ids and times.
    blank = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])|<time.*?</time>|\d{4}-\d\d-\d\d [\d:]+|\"at\":[\d.]+")
    # So is the rank of the one card that differs, since counted cards lie face up.
    return [re.sub(r"\b[JQ](?=S?\b)|\b(jack|queen)\b", "", blank.sub("", page)) for page in pages], entry


def test_no_response_holds_the_count_or_a_hint_of_it_before_the_reveal(ann, bob):
    """Two games differ only in one card, which makes one claim right. All else must look exactly alike."""
    hands = (SEVENTEEN, {"hand": "4C 5D 6H QS", "starter": "5S"})
    games = [player.start(muggins="home") for player in (ann, bob)]
    for step in ("counts", "calls"):
        seen = []
        for player, game, cards in zip((ann, bob), games, hands, strict=True):
            player.do(f"{game}/{step}", side=1, claim=16, **cards)
            pages, entry = everything_sent(player, game, cards)
            seen.append(pages)
            assert "fifteen" not in entry.lower() and "random cards" not in entry and "Peg 17" not in entry
        assert seen[0] == seen[1]
    assert "The hand is 17" in words(ann.follow(ann.post(f"{games[0]}/disputes")))


def test_accepting_a_claim_shows_its_count_for_good(ann):
    game = ann.start(muggins="home")
    assert "what you claim" in refusal(ann.post(f"{game}/counts", side=1, **SEVENTEEN))
    ann.do(f"{game}/counts", side=1, claim=14, **SEVENTEEN)
    assert "14 stands, but the cards count 17" in words(ann.follow(ann.post(f"{game}/claims/1/acceptance")))
    assert "has shown" in refusal(ann.post(f"{game}/disputes", caller=0, **SEVENTEEN))


def test_after_the_play_a_muggins_game_waits_for_claims_and_a_challenge_needs_no_entry(ann):
    boards = {}
    for muggins in ("off", "home"):
        game = ann.start(muggins=muggins)
        ann.do(f"{game}/starter", card="5S")
        for card in ["4C", "AH", "5D", "AD", "6H", "2C", "JS", "go", "KC"]:
            ann.do(f"{game}/go") if card == "go" else ann.do(f"{game}/cards", card=card)
        boards[muggins] = ann.get(game, headers=PARTIAL).text
    assert "Peg 17 for Bob, from the cards laid" in boards["off"]
    assert "Count Bob’s hand" in boards["home"] and '"total"' not in boards["home"]
    ann.peg(game, 1, 16, kind="hand")
    assert "The hand is 17. Ann takes 1." in words(ann.follow(ann.post(f"{game}/disputes", caller=0)))


def test_a_claims_cards_can_be_entered_again_and_no_rematch_starts_until_it_is_settled(ann):
    game = ann.start(muggins="home", target=61)
    ann.peg(game, 1, 29, 20)
    ann.do(f"{game}/counts", side=1, claim=12, hand="2C 9D KH 7H", starter="5S")
    ann.do(f"{game}/calls", call="too-many")
    assert ann.do(f"{game}/rematch") == f"{game}/muggins"
    form = fields(ann.get(f"{game}/muggins", query_string=SEVENTEEN))
    assert "The hand is 17" in words(ann.follow(ann.post(f"{game}/disputes", **form)))


def test_a_claims_cards_are_no_secret_but_their_total_is(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=14, **SEVENTEEN)
    assert (
        ann.record(game)["pegs"][0]["cards"] == "4C 5D 6H JS"
        and "4C 5D 6H JS" in ann.get(f"{game}/log.csv").text
    )
    page = ann.get(f"{game}/log/1")
    assert (
        "jack of spades" in page.text
        and "count is hidden" in words(page)
        and "fifteen" not in words(page).lower()
    )


NOTHING = {"entry": "missed", "side": 1, "kind": "hand"}


@pytest.mark.parametrize(
    ("first", "between", "again"),
    [
        (NOTHING, [], NOTHING),
        (NOTHING, [], NOTHING | {"kind": "play"}),
        (NOTHING, [("pegs", {"side": 1, "points": 0, "kind": "hand"})], {}),
        (NOTHING, [("pegs", {"side": 1, "points": 1})], NOTHING),
        ({"entry": [1, 2]}, [], {"entry": 1}),
        ({"entry": 2}, [("undo", {}), ("pegs", {"side": 1, "points": 6})], {}),
    ],
)
def test_in_a_tournament_an_undone_verdict_allows_no_better_number_by_any_way(ann, first, between, again):
    ann.peg(game := ann.start(muggins="tournament"), 1, 2, 6)
    ann.do(f"{game}/calls", called=2, **first)
    ann.do(f"{game}/disputes", **SEVENTEEN)
    for route, sent in [("undo", {}), *between]:
        ann.do(f"{game}/{route}", **sent)
    assert "only the same call" in refusal(ann.post(f"{game}/calls", called=9, **again))
    ann.do(f"{game}/calls", called=2, **again)


def test_an_undone_verdict_does_not_bind_a_call_on_another_count(ann):
    game = ann.start(muggins="tournament")
    ann.do(f"{game}/calls", called=2, **NOTHING)
    ann.do(f"{game}/disputes", **SEVENTEEN)
    ann.do(f"{game}/undo")
    ann.peg(game, 0, 4, kind="crib")
    ann.do(f"{game}/calls", called=9, **NOTHING | {"kind": "crib"})


def test_several_entries_are_one_claim_and_with_none_it_is_the_latest_alone(ann):
    for entries, scores in (([1, 2, 3], [3, 14]), ([], [15, 14])):
        game = ann.start(muggins="home")
        ann.peg(game, 1, 6, 6, 2)
        ann.do(f"{game}/disputes", entry=entries, **SEVENTEEN)
        assert ann.scores(game) == scores


@pytest.mark.parametrize("muggins", ["home", "tournament"])
def test_agreed_points_need_no_cards(ann, muggins):
    game = ann.start(muggins=muggins, pennies=1)
    ann.peg(game, 1, 14, kind="hand")
    board = ann.follow(ann.post(f"{game}/disputes", caller=0, agreed=3))
    assert "Agreed: Bob missed 3. Ann takes 3. Bob owes 3 pennies." in words(board)
    assert "Best hand: 17" in words(ann.get(f"{game}/recap"))


def test_every_route_wants_a_tournament_callers_number(ann):
    game = ann.start(muggins="tournament")
    ann.peg(game, 1, 14)
    for response in (
        ann.post(f"{game}/disputes", caller=0, **SEVENTEEN),
        ann.post(f"{game}/calls", entry="missed", side=1),
    ):
        assert "how many points were missed" in refusal(response)
    page = words(ann.get("/muggins", query_string={"claim": 14, "rules": "tournament", **SEVENTEEN}))
    assert "Muggins for how many?" in page and "17." not in page


def test_every_screen_shows_a_call_and_then_its_verdict_even_one_that_wins(ann, bob):
    game = ann.start(muggins="home", target=61)
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    pages = [
        watch,
        *(game + page for page in ("", "/play", "/log", "/recap", "/count?side=0", "/starter", "/muggins")),
    ]
    ann.peg(game, 0, 29, 29)
    ann.peg(game, 1, 14, kind="hand")
    ann.do(f"{game}/calls", called=3)
    assert all(
        "Bob pegged 14 for the hand. Ann called muggins for 3." in words(bob.get(page)) for page in pages
    )
    form = fields(ann.get(f"{game}/muggins", query_string=SEVENTEEN)) | {"agreed": ""}
    for phone in (ann, bob):  # The slower of the two is shown the same verdict.
        verdict = phone.follow(phone.post(f"{game}/disputes", **form | {"request_id": ""}))
        assert "The hand is 17. Ann takes 3. Ann won the game." in words(verdict)
    assert all("The hand is 17. Ann takes 3." in words(bob.get(page)) for page in pages)
    assert ann.scores(game) == [61, 14]


def test_muggins_opens_on_the_last_move_alone_and_links_to_the_others(ann):
    game = ann.start(muggins="home")
    assert "Ann pegged nothing." in ann.reads(f"{game}/muggins")
    ann.peg(game, 1, 8, kind="hand")
    ann.peg(game, 0, 6, kind="hand")
    page = ann.get(f"{game}/muggins")
    assert "Ann pegged 6 for the hand." in words(page) and "Bob pegged 8" not in words(page)
    assert "Bob pegged 8 for the hand." in ann.reads(link_named(page, "Earlier"))
    assert "Ann pegged nothing for the crib." in ann.reads(link_named(page, "Forgot to peg"))


def test_without_muggins_the_button_offers_to_switch_it_on_or_only_to_check(ann):
    game = ann.start()
    ann.peg(game, 1, 14, kind="hand")
    page = ann.reads(f"{game}/muggins")
    assert "Switch muggins on" in page and "Only check the count" in page and "how many" not in page
    for _ in range(2):
        assert "Ann, how many did Bob miss?" in words(ann.follow(ann.post(f"{game}/muggins", calling=1)))
    assert (ann.record(game)["settings"]["muggins"], len(ann.record(game)["log"])) == ("home", 2)
    strict = ann.start(muggins="tournament")
    assert ann.do(f"{strict}/muggins") == strict
    assert ann.record(strict)["settings"]["muggins"] == "tournament"


def test_just_tell_me_gives_the_count_and_closes_it_to_calls(ann):
    game = ann.start(muggins="home")
    asked = ann.get(f"{game}/count", query_string={"side": 1, **SEVENTEEN})
    told = ann.get(html.unescape(re.search(r'href="([^"]*)">Just tell me', asked.text)[1]))
    assert "Peg 17 for Bob" in words(told) and "Peg 17" not in words(asked)
    ann.do(f"{game}/counts", **fields(told))
    assert ann.scores(game) == [0, 17]
    assert "has shown that count" in refusal(ann.post(f"{game}/calls", called=2))
    assert "Bob pegged 17 for the hand. The app has shown that count" in ann.reads(f"{game}/muggins")


def test_just_tell_me_does_not_give_away_a_claim_that_can_still_be_called(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=14, **SEVENTEEN)
    page = words(ann.get(f"{game}/count", query_string={"side": 0, "tell": 1, **SEVENTEEN}))
    assert "Just tell me" not in page and "fifteen" not in page.lower()


@pytest.mark.parametrize(
    ("claim", "told", "missed"),
    [
        (16, "Ann takes 1. Ann’s score: 30 → 31", 1),
        (0, "Missed: fifteen, fifteen, fifteen, fifteen, run of 3, run of 3, pair", 8),
        (15, "Ann takes 2. Ann’s score: 30 → 32", 0),  # Any fifteen, or the pair, could be the one.
        (20, "Bob pegs 17, not 20. Bob’s score: 60 → 57", 0),
        (17, "Bob was right. 4C", 0),
    ],
)
def test_a_verdict_gives_scores_before_and_after_and_marks_only_what_was_surely_missed(
    ann, claim, told, missed
):
    game = ann.start(muggins="home")
    ann.peg(game, 0, 15, 15)
    ann.peg(game, 1, 20, 20, claim)
    address = ann.do(f"{game}/disputes", caller=0, **SEVENTEEN)
    ann.peg(game, 0, 5)  # A later peg must not change what the verdict says.
    page = ann.get(address)
    assert told in words(page)
    assert page.text.count('class="missed"') == missed


def test_a_hand_and_points_added_to_it_on_the_keys_can_be_one_claim(ann):
    game = ann.start(muggins="home")
    ann.peg(game, 1, 12, kind="hand")
    ann.peg(game, 1, 2)
    assert re.search(r"Bob pegged 2\..* one go\? \+12 \+2", ann.reads(f"{game}/muggins"))
    assert "Bob pegged 14 for the hand." in words(ann.follow(ann.post(f"{game}/calls", entry=[1, 2])))
    verdict = words(ann.follow(ann.post(f"{game}/disputes", **SEVENTEEN)))
    assert verdict.count("Bob claimed 14. The hand is 17. Ann takes 3.") == 1


@pytest.mark.parametrize(
    ("kind", "is_asked"), [("hand", False), ("crib", False), ("play", False), ("", True)]
)
def test_hand_or_crib_is_asked_only_if_the_game_does_not_know(ann, kind, is_asked):
    game = ann.start(muggins="home")
    assert 'type="radio"' not in ann.get(f"{game}/count?side=0&crib=1").text
    ann.peg(game, 0, 8, kind=kind)
    page = ann.follow(ann.post(f"{game}/calls", caller=1))
    assert ("Hand Crib The play" in words(page)) == is_asked
    assert fields(page).get("crib") == {"crib": "1", "play": None}.get(kind, "0")
