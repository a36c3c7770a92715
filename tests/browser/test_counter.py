"""The one screen for players who peg on a real board."""

from itertools import combinations_with_replacement

from cribbage_assist.cards import BareRank, Rank, notation
from cribbage_assist.scoring.hand import Hand
from tests.browser.test_looks import faults

SMALL = (390, 664)


def taken_for(phone):
    phone.settle()
    return phone.page.inner_text("[name=crib]:checked + span")


def test_next_hand_keeps_the_starter_through_two_hands_and_a_crib(pad):
    pad.cards("2H 4H 8H 10H KS")
    pad.counts(4)
    pad.press("Next hand")
    pad.holds("KS")
    assert taken_for(pad) == "Second hand"
    pad.cards("2C 4C 8C 10C")
    pad.counts(4)
    pad.press("Next hand or crib")
    pad.holds("KS")
    assert taken_for(pad) == "Crib"
    pad.cards("2D 4D 8D 10D")
    pad.counts(0)
    assert not pad.page.get_by_text("Check my throw").count()
    pad.choose("crib", 0)
    pad.counts(4)
    assert taken_for(pad) == "Another hand"
    pad.press("Next hand or crib")
    pad.holds("KS")
    pad.cards("2S 4S 8S 10S")
    pad.counts(5)
    pad.press("New deal")
    pad.holds("")
    assert taken_for(pad) == "Hand"


def test_a_throw_is_checked_with_the_flush_that_was_counted_and_the_deal_goes_on(pad):
    pad.cards("2 4 8 K 9")
    pad.switch("All one suit")
    pad.counts(6)
    pad.press("Check my throw")
    pad.sees("Tap the two cards that you threw.")
    pad.cards("10 Q")
    pad.sees("You threw the best")
    pad.press("Remove the ten")
    pad.cards("A")
    pad.sees("The crib was theirs")
    pad.choose("own_crib", 1)
    pad.sees("The crib was yours")
    pad.press("Next hand")
    pad.holds("9")
    assert taken_for(pad) == "Second hand"


def test_a_throw_from_cards_in_no_order_asks_for_the_starter_first(phone):
    phone.page.goto("/count?hand=2C+4D+8H+KS+9S&loose=1")
    phone.press("Check my throw", "The starter is the nine", "Check my throw")
    phone.holds("2C 4D 8H KS")


def test_a_claim_after_a_count_gets_its_verdict_and_the_deal_goes_on(pad):
    pad.cards("4 5 6 J 5")
    pad.press("Someone claimed")
    pad.touch('[name=claim][value="14"]')
    pad.sees("The opponent takes 2.")
    pad.switch("Jack matches")
    pad.sees("The opponent takes 3.")
    pad.press("Next hand")
    pad.holds("5")


def test_a_dispute_asks_for_the_claim_first_and_changing_it_keeps_the_cards(phone):
    phone.page.goto("/")
    phone.press("Settle muggins", "Crib")
    phone.touch('[name=claim][value="12"]')
    phone.cards("4 5 6")
    phone.press("Claimed 12")
    phone.touch('[name=claim][value="14"]')
    phone.holds("4 5 6")
    phone.cards("K 5")
    phone.sees("The player claimed 14. The crib is 16.")
    assert phone.page.locator("select, .total").count() == 0
    phone.press("The play")
    phone.type("7 8\n", "play")
    phone.sees("The card scores 2.")
    phone.press("Claimed 14")
    phone.touch('[name=claim][value="0"]')
    phone.sees("The opponent takes 2.")


def test_a_card_of_the_play_is_disputed_from_its_tab(pad):
    pad.press("The play")
    pad.type("K Q 9 7 8\n", "play")
    pad.sees("Count 15: peg 2")
    pad.press("Someone claimed")
    pad.touch('[name=claim][value="0"]')
    pad.sees("The card scores 2. The opponent takes 2.")


def fullest_hands():
    """Those with the most combinations, and those with the most among hands that need two switches."""
    fives = (five for five in combinations_with_replacement(map(BareRank, Rank), 5) if five[0] != five[4])
    hands = {Hand((*five[:at], *five[at + 1 :]), five[at]) for five in fives for at in (0, 2, 4)}
    hands = sorted((hand.outcomes[-1] for hand in hands), key=lambda hand: notation(hand.cards))
    hands.sort(key=lambda hand: -sum(3 + len(each.cards) for each in hand.count().combinations))
    return hands[:8] + [hand for hand in hands[:1500] if hand.flush][:8]


def test_a_count_and_a_dispute_need_no_scrolling(phones):
    phone = phones(size=SMALL, reduced_motion="reduce")
    paths = ["/count", "/muggins", "/muggins?claim=2", "/muggins?claim=2&rules=tournament&hand=4+5+6+J+5"]
    paths += ["/muggins?claim=2&play=A+2+3+4+5+6+7&go=1", "/throw?hand=4+5+6+J+5+K&kept=4+5+6+J"]
    paths += ["/count?hand=AH+KH+QH+5S&starter=JH", "/count?hand=5+5+5+J+5&nobs=1"]
    for hand in fullest_hands():
        cards = f"hand={notation(hand.cards)}&flush={hand.flush}&nobs={hand.nobs:d}"
        paths += [f"/count?{cards}", f"/muggins?{cards}&claim=2"]
    found = [(path, fault) for path in paths for fault in phone.page.goto(path) and faults(phone, fits=True)]
    assert found == []


def test_the_pad_has_one_camera_button_and_typing_is_one_link_away(phones, chromium):
    phone = phones()
    phone.page.goto("/count")
    assert phone.page.locator(".shoot .button:visible, .typed:visible").all_inner_texts() == ["Camera"]
    with phone.page.expect_file_chooser():
        phone.touch(".camera")
    phone.sees("Saved photo")
    phone.press("Type")
    phone.page.wait_for_selector("[name=hand]:focus")
    with chromium.new_context() as with_a_mouse:
        page = with_a_mouse.new_page()
        page.goto(phone.page.url)
        assert page.is_visible("[name=hand]") and not page.is_visible("[data-types]")


def test_choosing_a_house_rule_says_nothing_aloud(phone):
    phone.page.add_init_script("window.said = []; speechSynthesis.speak = ({text}) => said.push(text)")
    phone.page.goto("/")
    phone.touch(".folded summary")
    phone.choose("muggins", "home")
    assert phone.page.evaluate("said") == []
