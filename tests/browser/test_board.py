"""The keys, the sheet and the marker. Ann deals first."""

import random

import pytest

from tests.browser.habits import Taps
from tests.dealing import Habit


def stated_crib(phone):
    phone.page.wait_for_selector(".live:not(.is-behind)")
    return phone.page.locator("#marker .pass:visible").all_inner_texts()


@pytest.mark.parametrize(
    ("habit", "players"),
    [("told", "2"), ("keys", "2"), ("marker", "3"), ("told", "teams"), ("mixed", "2"), ("mixed", "4")],
)
def test_real_deals_as_careless_tables_peg_them(phone, habit, players):
    phone.start(players, target=61)
    seats = 4 if players == "teams" else int(players)
    table = Habit(
        habit, random.Random(f"{habit}{players}"), Taps(phone), seats, players == "teams", target=61
    )

    def at_cut(was_told):
        right = [f"{('Ann', 'Bob', 'Cy', 'Di')[table.dealer]}’s crib"]
        assert stated_crib(phone) in ([right] if was_told else [right, []])

    table.play_game(at_cut)
    phone.shows(*table.scores)
    pegs = phone.record()["pegs"]
    assert [
        (peg["side"], peg["kind"], peg["points"]) for peg in pegs if peg["kind"] != "unknown"
    ] == table.counts


def test_a_show_is_four_taps_with_the_scores_in_view(phone):
    phone.start()
    before = phone.taps
    phone.count(1, "hand", 8)
    phone.asks_for("Ann’s hand")
    assert phone.page.locator("#count .score").all_inner_texts() == ["0", "8"]
    phone.answer(12)
    phone.asks_for("Ann’s crib")
    phone.touch('#count .key:has-text("19")')
    phone.sees("Deal 2")
    assert (phone.taps - before, stated_crib(phone)) == (4, ["Bob’s crib"])
    assert phone.page.locator("dialog[open]").count() == 0


def test_the_sheet_follows_another_phone_skips_and_goes_back_with_undo(phones):
    ann, bob = phones(), phones()
    bob.page.goto(ann.start("3"))
    ann.count(1, "hand")
    bob.count(1, "hand", 8)
    ann.asks_for("Cy’s hand")
    bob.touch("#count-undo")
    for phone in (ann, bob):
        phone.asks_for("Bob’s hand")
    bob.answer(6)
    bob.press("Skip")
    bob.asks_for("Ann’s hand")
    bob.answer(4, 2)
    ann.page.wait_for_selector("#count", state="hidden")
    ann.sees("Cy’s hand has not been pegged")
    ann.press("Peg it")
    ann.asks_for("Cy’s hand")
    ann.answer(7)
    bob.shows(6, 6, 7)
    assert {peg["deal"] for peg in ann.record()["pegs"]} == {1}


def test_a_second_hand_asks_whether_it_is_a_new_deal_and_the_show_goes_on(phone):
    phone.start()
    phone.count(1, "hand", 8, 6)
    phone.press("Close")
    phone.peg(0, 3)
    phone.count(0, "hand", 4)
    phone.sees("Is this a new deal?")
    phone.press("New deal")
    phone.asks_for("Bob’s hand")
    phone.answer(2)
    phone.asks_for("Bob’s crib")
    phone.answer(5)
    phone.sees("Deal 3")


def test_quick_taps_are_one_growing_move_and_the_back_peg_stays(phone):
    phone.start()
    phone.peg(1, 1)
    phone.peg(0, 1)
    tap_and_look = """() => [1, 2, 3].map(() => {
      document.querySelector('#side-1 .key[value="2"]').click();
      return document.querySelector("#side-1 .last").textContent;
    })"""
    assert phone.page.evaluate(tap_and_look) == ["+2", "+4", "+6"]
    phone.shows(1, 7)
    phone.page.reload()
    holes = "[...document.querySelectorAll('#board .pin.side-1')].map((peg) => peg.dataset.hole - 1)"
    assert (phone.page.evaluate(holes), phone.page.inner_text("#side-1 .last")) == ([1, 7], "+6")
    assert len(phone.record()["pegs"]) == 5


def test_only_a_count_out_of_order_is_ever_interrupted(phone):
    phone.start(target=61)
    phone.reach(58, 55)
    phone.count(0, "hand", 4)
    assert phone.page.inner_text("#order-title") == "Bob counts first and needs 6"
    phone.press("Wait")
    phone.asks_for("Bob’s hand")
    phone.press("Close")
    phone.count(0, "crib", 4)
    phone.press("Peg anyway")
    phone.sees("Ann wins")
    phone.press("Undo Ann +4")
    phone.peg(0, 4)
    phone.sees("Ann wins")


def test_the_marker_a_jack_at_the_cut_and_a_correction(phone):
    phone.start()
    phone.press("Ann’s crib. Pass it to Bob", "Enter the starter")
    phone.cards("JD")
    phone.sees("Two for his heels: pegged for Bob")
    phone.press("Log", "His heels")
    phone.choose("side", 0)
    phone.press("Save")
    phone.shows(2, 0)
    phone.reach(117, 120)
    phone.press("Enter the starter")
    phone.cards("JS")
    phone.sees("Ann wins")


def test_moves_are_spoken_only_when_asked_for(phone):
    phone.page.add_init_script("window.said = []; speechSynthesis.speak = ({text}) => said.push(text)")
    phone.start()
    phone.peg(1, 34)
    phone.page.wait_for_timeout(1500)
    assert phone.page.evaluate("said") == []
    phone.press("Menu")
    phone.touch("[name=speaks]")
    phone.press("Close")
    phone.page.reload()
    phone.page.evaluate("[2, 4].forEach((n) => document.querySelector(`#side-1 .key[value='${n}']`).click())")
    phone.page.wait_for_function("() => said.length === 1")
    phone.count(0, "crib", 2)
    phone.page.wait_for_function("() => said.length === 2")
    assert phone.page.evaluate("said") == ["Bob, 6, 40.", "Ann, 2, 2. Bob’s crib."]


def test_on_a_tablet_the_sheet_faces_the_player_it_is_for(phones):
    tablet = phones(size=(768, 1024))
    tablet.start()
    tablet.press("Menu")
    tablet.touch("[name=turned]")
    tablet.press("Close")
    turn = "getComputedStyle(document.getElementById('count')).rotate"
    tablet.count(1, "hand")
    assert tablet.page.evaluate(turn) == "none"
    tablet.answer(4)
    assert tablet.page.evaluate(turn) == "180deg"


def test_back_and_a_reload_repeat_nothing(phone):
    game = phone.start(muggins="home")
    phone.peg(1, 6)
    phone.press("Muggins!")
    phone.touch('[name=called][value="2"]')
    phone.press("Agreed")
    phone.shows(2, 6)
    for _ in range(3):
        phone.page.go_back()
        phone.settle()
    phone.shows(2, 6)
    phone.peg(0, 1)
    phone.page.reload()
    phone.shows(3, 6)
    assert (phone.page.url, len(phone.record()["log"])) == (game, 4)
