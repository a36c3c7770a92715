"""With a bad signal, what one phone showed as pegged ends up pegged. Ann deals first."""

import random

import pytest

from tests.browser.tapping import card, tap_carelessly, tap_quickly


def test_waiting_taps_are_kept_under_the_name_that_the_manual_gives(phone):
    """The name is worked out from a script's address, so moving that script could strand a phone's taps."""
    phone.start()
    phone.peg(0, 1)
    assert [each["name"] for each in phone.page.evaluate("indexedDB.databases()")] == [
        "cribbage-assist taps /"
    ]


def spoil(link, how):
    if how == "slow":
        link.delay = 2
    elif how == "down":
        link.go_down()
    else:
        link.spoil_next_taps("lose", "drop", "hang")


@pytest.mark.parametrize("how", ["slow", "down", "fitful"])
def test_card_by_card_keeps_its_order_and_shows_no_stale_turn(linked, how):
    phone = linked()
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("10 K 2")
    phone.sees("Count 22")
    spoil(phone.link, how)
    tap_quickly(phone, card("A"), "#go button", card("3"), card("4"))
    phone.sees("Waiting for the count")
    assert "to play" not in phone.page.inner_text("#live") and "22" not in phone.page.inner_text(".running")
    if how == "down":
        phone.link.come_back()
    phone.page.get_by_text("Ann laid 4: run for 4, go for 1").wait_for(timeout=30_000)
    assert phone.record()["scores"] == [8, 0]


def test_a_pair_that_is_tapped_before_the_first_card_is_answered_is_two_cards(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.sees("Bob to lead")
    phone.link.delay = 0.3
    tap_quickly(phone, card("7"), card("7"))
    phone.sees("Ann laid 7: pair for 2")


def test_nothing_that_hangs_on_a_refused_card_is_applied_and_it_can_be_laid_again(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("10 K 5")
    phone.sees("Count 25")
    phone.link.go_down()
    tap_quickly(phone, card("9"), card("5"))
    phone.link.come_back()
    phone.sees("would pass 31. The count stays 25. Nor did: 5")
    assert len(phone.record()["log"]) == 4
    phone.press("OK")
    phone.lay("5")
    phone.sees("Ann laid 5: pair for 2")


def test_with_no_answers_the_cards_lock_and_the_keys_take_over(linked):
    phone = linked()
    phone.start()
    phone.peg(0, 3)
    phone.press("Menu", "Peg card by card")
    phone.lay("7")
    phone.sees("Count 7")
    phone.link.go_down()
    tap_quickly(phone, card("8"))
    phone.page.wait_for_selector('#unscored-cards:text-is("8 will be scored later.")')
    assert phone.page.locator("#cards[inert]").count() == 1
    phone.press("Peg on the board")
    phone.shows(3, 0, sent=False)
    phone.peg(1, 3)
    phone.sees("2 taps are kept on this phone")
    phone.link.come_back()
    phone.shows(5, 3)
    phone.press("Card by card")
    phone.lay("9")
    phone.sees("run for 3")


def test_the_order_of_counting_is_asked_about_with_no_signal(linked):
    phone = linked()
    phone.start(target=61)
    phone.reach(20, 20)
    phone.link.go_down()
    phone.sees("No signal")
    for side, kind, points in ((1, "hand", 20), (0, "hand", 20), (0, "crib", 12)):
        phone.count(side, kind, points)
    phone.peg(0, 2)
    phone.count(1, "hand", 24)
    phone.sees("Has everyone before Bob counted?")
    phone.press("Not yet")
    phone.count(0, "hand", 8)
    phone.press("Peg 8 for Ann")
    phone.link.come_back()
    phone.sees("Ann wins")


STATED = """(css) => [...document.querySelectorAll(css)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => each.textContent)"""


@pytest.mark.parametrize("players", ["2", "3", "teams"])
def test_with_no_signal_a_careless_table_is_shown_nothing_that_the_server_will_not_say(linked, players):
    def stated():
        deal = {phone.token(), *phone.page.evaluate(STATED, "#strip :is(#due, form button)")} - {None}
        return phone.page.evaluate(STATED, ".side .score"), deal

    phone, dice = linked(), random.Random(players)
    phone.start(players)
    for _ in range(9):
        phone.link.go_down()
        for _ in range(dice.choice([1, 1, 2, 8])):
            tap_carelessly(phone, dice, 3 if players == "3" else 2)
        if dice.random() < 0.4:
            phone.touch("#undo button")
        scores, deal = stated()
        phone.link.come_back()
        phone.page.wait_for_selector(".live:not(.is-behind)")
        assert stated()[0] == scores and stated()[1] >= deal


def test_a_slow_reply_rests_the_sheet_so_that_no_count_is_pegged_twice(linked):
    phone = linked()
    phone.start()
    phone.press("Count Bob’s hand")
    phone.link.delay = 1
    tap_quickly(phone, *['#count .key[value="8"]'] * 2)
    phone.sees("Waiting for the next count")
    phone.answer(6, 4)
    phone.shows(10, 8)
    assert [peg["kind"] for peg in phone.record()["pegs"]] == ["hand", "hand", "crib"]


def test_waiting_cards_are_named_once_each(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.sees("Bob to lead")
    phone.link.go_down()
    tap_quickly(phone, card("5"), card("10"))
    phone.page.wait_for_selector('#unscored-cards:text-is("5, 10 will be scored later.")')


def test_taps_that_cannot_be_sent_are_listed_and_can_be_given_up(linked):
    phone = linked()
    phone.start()
    phone.link.go_down()
    phone.peg(1, 2)
    phone.sees("No signal")
    phone.count(0, "hand", 8)
    phone.press("New deal")
    phone.touch('#dealing [value="1"]')
    phone.sees("Unsent: Bob +2, Ann +8 (hand), the new deal by Bob.")
    phone.touch(".offline summary")
    phone.press("I have pegged them again")
    phone.link.come_back()
    phone.page.reload()
    phone.peg(0, 1)
    phone.shows(1, 0)


def test_two_deals_of_counts_pegged_offline_all_arrive(linked):
    phone = linked()
    phone.start()
    phone.link.go_down()
    phone.peg(1, 1)
    phone.sees("No signal")
    phone.press("Count Bob’s hand")
    phone.answer(8)
    assert (phone.token(), phone.page.locator("#due:visible, dialog[open]").count()) == (None, 0)
    phone.count(0, "hand", 6)
    phone.count(0, "crib", 4)
    phone.peg(0, 2)
    for side, kind, points in ((0, "hand", 12), (1, "hand", 7), (1, "crib", 0)):
        phone.count(side, kind, points)
    phone.shows(24, 16, sent=False)
    phone.sees("8 taps are kept on this phone. Do not reload.")
    board, notice = (phone.page.locator(each).bounding_box() for each in ("#board", ".notice.offline"))
    assert board["y"] + board["height"] <= notice["y"] and board["height"] > 120
    phone.link.come_back()
    phone.shows(24, 16)
    phone.sees("Deal 3")
    assert [peg["deal"] for peg in phone.record()["pegs"]] == [1, 1, 1, 1, 2, 2, 2, 2]


def test_taps_kept_in_one_list_by_a_phone_that_thought_it_was_1970_are_sent_in_order(phone):
    game = phone.start().split("/")[-1]
    tap = {"url": f"/games/{game}/pegs", "label": "", "at": 0, "side": 0}
    taps = [tap | {"id": f"tap{n}", "points": n, "fields": {"side": "0", "points": str(n)}} for n in (5, 2)]
    keep = "([key, taps]) => localStorage.setItem(key, JSON.stringify(taps))"
    phone.page.evaluate(keep, [f"waiting:{game}", taps])
    phone.page.reload()
    phone.shows(7, 0)
    assert [peg["points"] for peg in phone.record()["pegs"]] == [5, 2]


def test_a_count_from_the_pad_is_kept_through_a_lost_signal(linked):
    phone = linked()
    phone.start()
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("Peg 17")
    phone.link.go_down()
    phone.press("Peg 17")
    phone.sees("1 tap is kept on this phone")
    phone.link.come_back()
    phone.sees("Ann’s hand")
    assert phone.record()["scores"] == [0, 17]
