"""The keys, the sheet and who deals. Ann deals first."""

import random

import pytest

from tests.browser.habits import NAMES, Taps
from tests.dealing import Habit


@pytest.mark.parametrize(
    ("habit", "players"),
    [
        ("named", "2"),
        ("keys", "2"),
        ("keys and New deal", "3"),
        ("named", "teams"),
        ("named and keyed", "2"),
        ("careless", "2"),
        ("careless", "4"),
    ],
)
def test_real_deals_as_careless_tables_peg_them(phone, habit, players):
    phone.start(players, dealer=None, target=61)
    seats = 4 if players == "teams" else int(players)
    table = Habit(
        habit, random.Random(f"{habit}{players}"), Taps(phone), seats, players == "teams", target=61
    )

    def after_peg():
        # What the phone shows before the server's reply must be as true as what it shows after.
        assert {phone.token(), phone.crib()} <= {NAMES[table.next_crib], None}
        assert phone.page.locator(".notice:visible :is(form, a), #ask-dealer").count() == 0

    table.play_game(after_peg)
    phone.shows(*table.scores)
    pegs = phone.record()["pegs"]
    assert [
        (peg["side"], peg["kind"], peg["points"]) for peg in pegs if peg["kind"] in ("hand", "crib")
    ] == table.counts


def test_a_show_is_four_taps_with_the_scores_in_view(phone):
    phone.start()
    before = phone.taps
    phone.press("Count Bob’s hand")
    phone.answer(8)
    phone.asks_for("Ann’s hand")
    assert phone.page.locator("#count .score").all_inner_texts() == ["0", "8"]
    phone.answer(12)
    phone.asks_for("Ann’s crib")
    phone.touch('#count .key:has-text("19")')
    phone.sees("Deal 2")
    assert (phone.taps - before, phone.crib(), phone.page.inner_text("#due")) == (
        4,
        "Bob",
        "Count Ann’s hand",
    )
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
    ann.count(2, "hand", 7)
    ann.page.wait_for_selector("#count", state="hidden")
    bob.shows(6, 6, 7)
    assert {peg["deal"] for peg in ann.record()["pegs"]} == {1}


def test_the_first_dealer_is_asked_for_while_the_keys_work_and_one_tap_changes_it(phone):
    phone.start(dealer=None)
    phone.sees("Who deals first?")
    assert (
        phone.crib(),
        phone.page.locator("#due:visible, #new-deal:visible, #ask-deal:visible").count(),
    ) == (None, 0)
    phone.peg(0, 2)
    phone.shows(2, 0)
    assert phone.record()["settings"]["dealer"] is None
    phone.touch('#ask-dealer button:text-is("Bob")')
    phone.sees("Count Ann’s hand")
    phone.press("New deal by Ann", "Change dealer to Bob")
    phone.sees("Deal 2 · Bob deals")
    phone.peg(0, 1)
    phone.press("Menu")
    phone.touch('#menu .dealers button:text-is("Ann")')
    phone.sees("Deal 2 · Ann deals")


def test_a_table_on_the_keys_is_asked_nothing_until_it_passes_the_deal(phone):
    phone.start()
    places = [phone.page.locator(each).bounding_box() for each in ("#change-dealer", "#due")]
    phone.peg(1, 13)
    phone.peg(0, 12)
    for side, points in ((0, 4), (0, 2), (0, 2), (1, 2), (0, 1)):
        assert (phone.crib(), phone.page.locator(".primary:visible, .notice:visible").count()) == (None, 0)
        assert phone.page.locator(".own:visible").count() == 2
        phone.peg(side, points)
    phone.shows(21, 15)
    now = [phone.page.locator(each).bounding_box() for each in ("#ask-deal", "#resting")]
    assert [(box["x"], box["width"]) for box in now] == [(box["x"], box["width"]) for box in places]
    phone.press("New deal")
    phone.touch('#dealing button:text-is("Ann")')
    assert (phone.crib(), phone.page.inner_text("#due")) == ("Ann", "Count Bob’s hand")


def test_a_hand_on_the_keys_is_never_offered_again(phone):
    phone.start()
    phone.peg(1, 8)
    phone.count(0, "hand", 4)
    phone.asks_for("Ann’s crib")
    phone.answer(2)
    phone.shows(6, 8)
    assert (phone.crib(), phone.page.locator(".notice:visible").count()) == ("Bob", 0)


def test_the_gold_button_stays_through_a_long_play_and_says_what_it_assumes(phone):
    phone.start()
    phone.peg(0, 11)
    phone.peg(1, 9)
    assert (phone.crib(), phone.page.inner_text("#due")) == (None, "Still Ann’s deal: count Bob’s hand")
    before = phone.taps
    phone.touch("#due")
    phone.answer(8, 6, 4)
    phone.sees("Deal 2 · Bob deals")
    phone.shows(21, 17)
    assert phone.taps - before == 4


def test_a_sides_own_hand_button_says_nothing_of_a_hidden_dealer(phone):
    phone.start()
    phone.peg(0, 9, 3)
    phone.peg(1, 6, 4)
    phone.crib()
    phone.count(1, "hand", 8)
    assert (phone.crib(), phone.page.locator("dialog[open], #due").count()) == (None, 0)
    assert "Deal" not in phone.page.inner_text(".note") and phone.page.is_visible("#ask-deal")


@pytest.mark.parametrize("dealer", ["Ann", "Bob"])
def test_a_count_that_would_win_asks_for_a_hidden_dealer(phone, dealer):
    phone.start(target=61)
    phone.reach(45, 48)
    phone.peg(0, 7)
    phone.peg(1, 6)
    phone.shows(52, 54)
    phone.count(0, "hand", 12)
    phone.sees("Whose crib is it?")
    phone.touch(f'#order button:has-text("{dealer}")')
    if dealer == "Bob":
        return phone.sees("Ann wins")
    phone.sees("Bob counts first and needs 7")
    phone.press("Count Bob’s hand first")
    phone.answer(4)
    phone.crib()
    phone.count(0, "hand", 12)
    return phone.shows(61, 58)


def test_the_keyboard_keeps_a_useful_place(phone):
    def after(key_on):
        phone.page.locator(key_on).first.press("Enter")
        phone.page.wait_for_selector(".live:not(.is-behind)")
        return lambda selector: phone.page.wait_for_selector(f"{selector}:focus")

    phone.start(dealer=None, target=61)
    after('#ask-dealer [value="0"]')("#due")
    after("#undo button")("#undo button")
    after('#ask-dealer [value="0"]')("#due")
    after("#side-0 .own")("#count")
    after("#count-skip")("#count")
    after('#count .key[value="4"]')("#side-0 .own")
    after("#side-0 .key")("#side-0 .key")
    after("#due")("#count")
    after("#count-skip")("#count-skip")
    after("#count-skip")("#count")
    after("#count [data-close]")("#due")
    phone.send("heels", starter="JH")
    after("[data-dismiss]")("#due")
    phone.reach(55)
    after('#side-0 .key[value="2"]')("#rematch button")
    after("#undo button")("#undo button")


@pytest.mark.parametrize(
    "names",
    [
        ("Christopher Robinson", "Christopher Robertson"),
        ("Grandma Josephine", "Grandma Joanna"),
        ("W" * 59 + "a", "W" * 59 + "b"),
    ],
)
def test_long_names_that_begin_alike_differ_on_every_button(phone, names):
    phone.start(names=names, dealer=None)
    first, second = phone.page.locator("#ask-dealer button").all_inner_texts()
    phone.peg(0, 13)
    phone.shows(13, 0)
    assert first != second
    assert phone.page.locator(".side h2 > bdi").all_inner_texts() == [first, second]
    assert phone.page.locator("#dealing button").all_text_contents() == [first, second]
    phone.sees(f"Undo {first} +1")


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


@pytest.mark.parametrize(("motion", "hops"), [("no-preference", 1), ("reduce", 0)])
def test_the_back_peg_leapfrogs_the_front(phones, motion, hops):
    phone = phones(reduced_motion=motion)
    phone.start()
    peg_and_look = """(points) => {
      document.querySelector(`#side-1 .key[value="${points}"]`).click();
      const pegs = [...document.querySelectorAll("#board .pin.side-1")];
      const hops = pegs.flatMap((peg) => peg.getAnimations()).length;
      const seen = [pegs.map((peg) => peg.dataset.hole - 1), hops];
      document.querySelector("#side-0 .key").click();
      document.getAnimations().forEach((each) => each.finish());
      return seen;
    }"""
    moves = [phone.page.evaluate(peg_and_look, points) for points in (2, 3, 1)]
    assert moves == [[[2, 0], hops], [[2, 5], hops], [[6, 5], hops]]


def test_facing_each_other_is_offered_with_a_new_game_and_remembered(phone):
    phone.page.goto("/")
    phone.page.get_by_label("We sit face to face").check()
    phone.start()
    turns = "[...document.querySelectorAll('.side')].map((side) => getComputedStyle(side).rotate)"
    assert phone.page.evaluate(turns) == ["180deg", "0deg"]


def test_only_a_count_out_of_order_is_ever_interrupted(phone):
    phone.start(target=61)
    phone.reach(58, 55)
    phone.count(0, "hand", 4)
    assert phone.page.inner_text("#order-title") == "Bob counts first and needs 6"
    phone.press("Count Bob’s hand first")
    phone.asks_for("Bob’s hand")
    phone.press("Close")
    phone.count(0, "crib", 4)
    phone.press("Peg 4 for Ann anyway")
    phone.sees("Ann wins")
    phone.press("Undo Ann +4")
    phone.peg(0, 4)
    phone.sees("Ann wins")


def test_a_jack_at_the_cut_and_a_correction(phone):
    phone.start()
    phone.press("Change dealer to Bob", "Menu", "Enter the starter")
    phone.cards("JD")
    phone.sees("Two for his heels: pegged for Bob")
    phone.press("Menu", "Correct a score", "His heels")
    phone.choose("side", 0)
    phone.press("Save")
    phone.shows(2, 0)
    phone.reach(117, 120)
    phone.press("Menu", "Enter the starter")
    phone.cards("JS")
    phone.sees("Ann wins")


def test_a_tap_on_a_score_leads_to_correcting_it(phone):
    phone.start()
    phone.count(1, "hand", 6, 8, 2)
    phone.shows(10, 6)
    phone.touch("#side-1 .last")
    phone.press("+6")
    phone.touch('.key[value="9"]')
    phone.shows(10, 9)
    phone.press("Undo and put back Bob +6")
    phone.shows(10, 6)


def test_moves_are_spoken_only_when_asked_for(phone):
    phone.page.add_init_script(
        "window.said = []; speechSynthesis.speak = ({text}) => text && said.push(text)"
    )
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
    tablet.touch("#facing")
    tablet.press("Close")
    turn = "getComputedStyle(document.getElementById('count')).rotate"
    tablet.count(1, "hand")
    assert tablet.page.evaluate(turn) == "none"
    tablet.answer(4)
    tablet.asks_for("Ann’s hand")
    assert tablet.page.evaluate(turn) == "180deg"


def test_back_and_a_reload_repeat_nothing(phone):
    game = phone.start(muggins="home")
    phone.peg(1, 6)
    phone.press("Muggins")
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
    assert (phone.page.url, len(phone.record()["log"])) == (game, 5)
