import html
import re
from urllib.parse import urlencode

import pytest

from tests.vision.scenes import draw_show
from tests.web.player import fields, refusal, words

BOB, ANN, CRIB = "4C 5D 6H JS", "7H 8C 8D 9S", "2C 9D QH 8H"  # With the 5S: 17, 12 and 4.
SHOW = {"cards": f"{BOB} {ANN} {CRIB} 5S", "turns": "0 1 2"}


def photograph(player, game, *groups, **pad):
    page = f"{game}/count?side=1&{urlencode(pad)}" if game else f"/count?{urlencode(pad)}"
    context = {"game": game[7:], "side": 1} if game else {}
    return player.follow(player.upload("/photos", "photo", draw_show(*groups), next=page, **context))


def add_photo(player, page, *groups):
    sent = dict(re.findall(r'name="(next|game)" value="([^"]*)"', html.unescape(page.text)))
    return player.follow(player.upload("/photos", "photo", draw_show(*groups), **sent))


def state(page):
    form = re.search(r'<form id="groups".*?</form>', page.text, re.S)[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def laid_out(page):
    """Each group's cards with its turn, and then the starter and what is left over."""
    cards, turns = state(page)["cards"].split(), state(page)["turns"].split()
    return {" ".join(cards[4 * at : 4 * at + 4]): turn for at, turn in enumerate(turns)}, cards[
        4 * len(turns) :
    ]


def tap(player, page, *groups, **button):
    tapped = [list(laid_out(page)[0]).index(group) for group in groups]
    return player.get(page.request.path, query_string=state(page) | {"tapped": tapped} | button)


def look(player, game, **changes):
    return player.get(f"{game}/whole-show", query_string=SHOW | changes)


def test_one_tap_pegs_in_order_passes_the_deal_and_one_undo_takes_it_all_back(ann):
    game = ann.start()
    page = look(ann, game)
    assert "Peg Bob +17, Ann +16" in words(page)
    for _ in range(2):
        ann.do(f"{game}/whole-show", **fields(page))
    record = ann.record(game)
    assert [(peg["side"], peg["kind"], peg["points"]) for peg in record["pegs"]] == [
        (1, "hand", 17), (0, "hand", 12), (0, "crib", 4)
    ]  # fmt: skip
    assert (record["deal"], record["dealer"], record["dealer_known"]) == (2, 1, True)
    assert "moved on" in refusal(
        ann.post(f"{game}/whole-show", **fields(page) | {"request_id": "another phone"})
    )
    assert "This show has been pegged already." in words(look(ann, game))
    assert "Undo all the hands" in words(ann.get(game))
    ann.do(f"{game}/undo")
    assert ann.record(game)["pegs"] == []


def test_it_stops_at_a_win(ann):
    game = ann.start(target=61)
    ann.peg(game, 0, 29, 29)
    ann.peg(game, 1, 29, 15)
    assert "Whose crib?" in words(look(ann, game)) and "Peg" not in words(look(ann, game))
    assert "whose crib" in refusal(ann.post(f"{game}/whole-show", **SHOW))
    page = look(ann, game, dealer=0)
    assert "Bob’s hand wins the game" in words(page) and "Ann’s crib comes after the win" in words(page)
    ann.do(f"{game}/whole-show", **fields(page))
    assert (ann.scores(game), ann.record(game)["pegs"][-1]["kind"]) == ([58, 61], "hand")


def test_his_heels_comes_before_every_count(ann):
    game = ann.start(target=61)
    ann.peg(game, 0, 29, 29, 1)
    ann.peg(game, 1, 29, 29, 2)
    ann.do(f"{game}/deals", dealer=0)
    jack = {"cards": f"{BOB} {ANN} {CRIB} JD"}
    assert words(look(ann, game, **jack)).endswith("Peg Ann +2")
    ann.do(f"{game}/whole-show", **fields(look(ann, game, **jack)))
    assert ann.scores(game) == [61, 60]


def test_a_doubtful_starter_pegs_no_heels_and_queries_no_other_starter(ann):
    game, jack = ann.start(), {"cards": f"{BOB} {ANN} {CRIB} JD", "unsure": "JD"}
    page = words(look(ann, game, **jack))
    assert "Which card is this?" in page and "Peg " not in page
    ann.post(f"{game}/whole-show", **SHOW | jack)
    assert ann.scores(game) == [0, 0]
    ann.do(f"{game}/starter", card="KD")
    assert "was K♦︎" not in words(look(ann, game, **jack))


@pytest.mark.parametrize(("answer", "button"), [("owed", "Peg Ann +"), ("keyed", "Peg Bob +")])
def test_where_his_heels_may_be_on_the_keys_nothing_is_pegged_until_that_is_answered(ann, answer, button):
    game, jack = ann.start(), {"cards": f"{BOB} {ANN} {CRIB} JD"}
    ann.peg(game, 0, 2)
    asked = words(look(ann, game, **jack))
    assert "Add 2 for Ann Pegged already" in asked and "Peg " not in asked
    page = look(ann, game, heels=answer, **jack)
    assert button in words(page)
    ann.do(f"{game}/whole-show", **fields(page))
    assert [peg["kind"] for peg in ann.record(game)["pegs"]].count("heels") == (answer == "owed")


def test_a_hand_that_is_pegged_meanwhile_is_not_pegged_again_and_a_gap_stops_the_rest(ann):
    game = ann.start()
    page = look(ann, game, cards=f"{BOB} {ANN} 2C 9D QH _ 5S")
    ann.peg(game, 1, 16, kind="hand")
    ann.do(f"{game}/whole-show", **fields(page))
    assert (ann.scores(game), ann.record(game)["deal"]) == ([12, 16], 1)


@pytest.mark.parametrize("rules", [{}, {"teams": 1}])
def test_four_players(ann, rules):
    game = ann.start("Ann", "Bob", "Cy", "Di", **rules)
    page = photograph(ann, game, BOB, ANN, CRIB, "AC AD 3H 6S", "5S", "2H 4H 7C 9H")
    assert laid_out(page) == (dict.fromkeys([BOB, ANN, CRIB, "AC AD 3H 6S", "2H 4H 7C 9H"], "_"), ["5S"])
    ann.do(f"{game}/whole-show", cards=f"{BOB} {ANN} {CRIB} AC 2D 6S 7S 2H 4H 7C 9H 5S", turns="0 1 2 3 4")
    assert [peg["side"] for peg in ann.record(game)["pegs"]] == (
        [1, 0, 1, 0, 0] if rules else [1, 2, 3, 0, 0]
    )
    assert ann.record(game)["dealer"] == 1


def test_with_muggins_nothing_is_given_away_and_the_claims_can_be_called(ann):
    game = ann.start(muggins="home")
    ann.peg(game, 1, 14, kind="hand")
    for page in (look(ann, game), look(ann, game, claims="1 10 2 2")):
        text = words(page)
        assert not re.search(r"fifteen|\bpair\b|\bnob", page.text, re.I) and 'b class="total' not in page.text
        assert "14 is pegged already" in text
    assert "Peg Ann +12" in text and "What is claimed for Ann’s hand?" in words(look(ann, game))
    ann.do(f"{game}/whole-show", **fields(page))
    assert all("count is hidden" in ann.reads(f"{game}/log/{entry}") for entry in (2, 3))
    ann.do(f"{game}/disputes", caller=1, entry=2)
    assert ann.scores(game) == [12, 16]
    assert "hand=4C+5D+6H+JS" in html.unescape(page.text)


@pytest.mark.parametrize("groups", [(BOB, ANN, "5S", CRIB), (CRIB, "5S", BOB, ANN)])
def test_nothing_can_be_pegged_until_the_player_has_tapped_the_hands_in_order(ann, groups):
    game = ann.start()
    page = photograph(ann, game, *groups)
    assert set(laid_out(page)[0].values()) == {"_"} and page.text.count("<polygon") == 4
    assert "first is not complete" in refusal(ann.post(f"{game}/whole-show", **state(page)))
    for hand, asked in ((BOB, "Tap Bob’s hand"), (ANN, "Tap Ann’s hand")):
        assert asked in words(page) and "Peg " not in words(page)
        page = tap(ann, page, hand, hand)
    assert words(page).endswith("Peg Bob +17, Ann +16") and "Tap Ann" not in words(page)
    again = tap(ann, tap(ann, page, unname=1), ANN, CRIB)
    assert words(again).endswith("Peg Bob +12, Ann +21")


def test_a_tap_names_the_hand_that_was_asked_for_even_if_that_is_pegged_meanwhile(ann):
    game = ann.start()
    page = photograph(ann, game, BOB, ANN, "5S", CRIB)
    ann.peg(game, 1, 17, kind="hand")
    assert laid_out(tap(ann, page, BOB))[0] == {BOB: "0", ANN: "_", CRIB: "_"}


def test_a_missed_hand_is_named_and_the_crib_does_not_take_its_place(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="5S")
    page = tap(ann, photograph(ann, game, BOB, "5S", CRIB), BOB)
    assert "1 whole hand is missing" in words(page) and "Ann’s hand is not in the photo" in words(page)
    page = tap(ann, page, "_ _ _ _")
    assert words(page).endswith("Peg Bob +17")
    assert words(add_photo(ann, page, ANN)).endswith("Peg Bob +17, Ann +16")


def test_cards_that_the_game_knows_say_whose_a_group_is(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, hand=BOB, starter="5S")
    for groups in ((BOB, ANN, "5S", CRIB), (CRIB, BOB, ANN), (f"{ANN} 5S", CRIB, BOB)):
        assert laid_out(photograph(ann, game, *groups)) == ({BOB: "0", ANN: "_", CRIB: "_"}, ["5S"])
    picked_up = photograph(ann, game, ANN, CRIB, "5S")
    assert words(tap(ann, picked_up, ANN)).endswith("Peg Ann +16") and "missing" not in words(picked_up)


def test_naming_the_groups_again_is_offered_only_once_the_player_has_named_one(ann):
    game, offer = ann.start(), "Change whose hand is which"
    ann.do(f"{game}/counts", side=1, hand=BOB, starter="5S")
    for where in (game, None):
        page = photograph(ann, where, BOB, ANN, "2D 4D 10D QD", "5S")
        assert offer not in words(page) and offer in words(tap(ann, page, ANN))
    ann.do(f"{game}/counts", side=0, hand=ANN, starter="5S")
    page = photograph(ann, game, BOB, ANN, CRIB, "5S")
    assert words(page).endswith("Peg Ann +4") and offer not in words(page)


@pytest.mark.parametrize(
    ("groups", "says", "rest"),
    [
        ((BOB, ANN, CRIB), "Tap the starter", ["_"]),
        ((BOB, "7H 8C 8D", CRIB, "5S"), "1 card is missing", ["_", "5S"]),
        ((BOB, ANN, CRIB, "5S", "KD"), "Left over", ["_", "5S", "KD"]),
    ],
)
def test_with_no_game_what_is_missing_or_left_over_is_said(ann, groups, says, rest):
    page = photograph(ann, None, *groups)
    hands, others = laid_out(page)
    assert says in words(page) and sorted(others) == sorted(rest) and {BOB, CRIB} <= set(hands)


def test_with_no_game_the_crib_is_asked_for_only_if_that_changes_a_count(ann):
    assert "Tap the crib" not in words(photograph(ann, None, BOB, ANN, CRIB, "5S"))
    page = photograph(ann, None, BOB, ANN, "2D 4D 10D QD", "3S")
    assert "Tap the crib" in words(page)
    totals = (
        re.findall(r'<b class="total">(\d+)', tap(ann, page, crib).text) for crib in (ANN, "2D 4D 10D QD")
    )
    assert [sum(map(int, each)) for each in totals] == [9 + 12 + 11, 9 + 12 + 7]


@pytest.mark.parametrize("has_game", [True, False])
def test_a_retake_or_the_next_deal_replaces_the_table(ann, has_game):
    page = photograph(ann, has_game and ann.start(), "4C 5D 7H 8C", "6H JS 8D 9S", "2C 9D QH KH", "5S")
    page = add_photo(ann, page, BOB, ANN, CRIB, "5S")
    assert laid_out(page) == (dict.fromkeys([BOB, ANN, CRIB], "_"), ["5S"])
    later = ("AC AD 3H 6S", "2H 4H 7C 9H", "KS KC 10D")
    hands, others = laid_out(add_photo(ann, page, *later, "3D"))
    assert (set(hands), others) == ({*later[:2], "KS KC 10D _"}, ["_", "3D"])


def test_with_no_game_two_missed_cards_make_no_fourth_hand(ann):
    page = photograph(ann, None, BOB, "7H 8C", CRIB, "5S")
    for before in (page, tap(ann, page, starter="5S")):
        assert len(laid_out(after := add_photo(ann, before, "8D 9S"))[0]) == 3
    assert laid_out(after) == (dict.fromkeys([BOB, ANN, CRIB], "_"), ["5S"])


def test_with_no_game_a_hand_that_is_emptied_goes(ann):
    page = ann.get(
        "/whole-show", query_string={"cards": f"{BOB} {ANN} {CRIB} KD _ _ _ 5S", "turns": "_ _ _ _"}
    )
    assert set(laid_out(tap(ann, page, fix="KD="))[0]) == {BOB, ANN, CRIB}


def test_a_starter_that_differs_from_the_games_is_asked_about(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="KD")
    page = photograph(ann, game, BOB, ANN, CRIB, "5S")
    assert "Tap the starter" in words(page) and laid_out(page)[1] == ["_", "KD", "5S"]


def test_a_doubtful_card_holds_up_its_count_and_a_starter_that_differs_is_queried(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="KD")
    page = words(look(ann, game, unsure="7H"))
    assert "Which card is this?" in page and page.endswith("Peg Bob +17") and "was K♦︎, not 5♠︎" in page
    assert "Ann +16" in words(look(ann, game, unsure="7H", fix="7H=7H"))


@pytest.mark.parametrize(
    "changes",
    [
        {"turns": "0 1 1"},
        {"turns": "0 _ x"},
        {"turns": "0 1 2 3"},
        {"cards": "5S"},
        {"cards": f"{BOB} {BOB} {CRIB} 5S"},
        {"claims": "0 30"},
    ],
)
def test_a_mangled_link_gets_a_sentence(ann, changes):
    assert refusal(look(ann, ann.start(), **changes)).endswith(".")
