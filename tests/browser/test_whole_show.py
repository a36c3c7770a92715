import pytest

from tests.vision.scenes import draw_show

BOB, ANN, CRIB = "4C 5D 6H JS", "7H 8C 8D 9S", "2C 9D QH 8H"


def outline_of(phone, card):
    """Where the group that holds this card is outlined on the picture."""
    phone.settle()
    group = phone.page.get_attribute(f'.slot:has([data-card="{card}"])', "value")
    return f""".picture:has(canvas) [data-presses="[name=tapped][value='{group}']"]"""


def name(phone, card, whose):
    phone.sees(f"Tap {whose}’s hand")
    phone.touch(outline_of(phone, card))


@pytest.mark.parametrize("groups", [(BOB, ANN, "5S", CRIB), (CRIB, "5S", BOB, ANN), (ANN, BOB, CRIB, "5S")])
def test_a_two_player_show_takes_at_most_four_taps_after_the_shutter(phone, groups):
    phone.start()
    phone.peg(0, 7)
    phone.peg(1, 7)
    phone.count(1, "hand")
    phone.photograph(draw_show(*groups, turned=[0], fanned=[1, 2]))
    before = phone.taps
    phone.touch('[name=dealer]:text-is("Ann")')
    name(phone, "4C", "Bob")
    name(phone, "7H", "Ann")
    phone.press("Peg Bob +17, Ann +16")
    phone.shows(23, 24)
    phone.sees("Bob deals")
    assert phone.taps - before <= 4
    phone.page.go_back()
    phone.sees("This show has been pegged already.")


def test_with_no_game_a_card_is_tapped_in_moved_and_changed(phone):
    def totals():
        phone.settle()
        return sorted(map(int, phone.page.locator(".held .total").all_inner_texts()))

    phone.page.goto("/")
    phone.press("Count a hand")
    phone.photograph(draw_show("4C 5D 6H 9S", "7H 8C 8D", "5S", "2C 9D QH 8S"))
    phone.sees("1 card is missing")
    phone.touch('[data-presses*="5S"]')
    phone.press("An empty place")
    phone.cards("JS")
    phone.press("jack of spades", "nine of spades")
    phone.press("eight of spades", "Change it")
    phone.cards("8H")
    assert totals() == [4, 12, 17]
    phone.touch('.group:has(.held [data-card="JS"]) summary')
    phone.sees("and one for his nob is seventeen")


def test_two_quick_taps_on_a_slow_link_name_two_hands(linked):
    phone = linked()
    phone.start()
    phone.count(1, "hand")
    phone.photograph(draw_show(ANN, CRIB, "5S", BOB))
    outlines = [outline_of(phone, card) for card in ("4C", "7H")]
    phone.link.delay = 0.6
    for outline in outlines:
        phone.page.click(outline)
    phone.sees("Peg Bob +17, Ann +16")


def test_a_tap_that_was_lost_with_the_signal_does_not_name_a_hand_later(linked):
    phone = linked()
    phone.start()
    phone.count(1, "hand")
    phone.photograph(draw_show(ANN, CRIB, "5S", BOB))
    phone.link.go_down()
    name(phone, "2C", "Bob")
    phone.sees("cannot be reached")
    phone.link.come_back()
    name(phone, "4C", "Bob")
    name(phone, "7H", "Ann")
    phone.sees("Peg Bob +17, Ann +16")


def test_a_card_that_was_tapped_in_survives_a_reload_and_a_second_photo(phone):
    phone.page.goto(f"{phone.start()}/whole-show")
    phone.photograph(draw_show("4C 5D 6H", ANN, "5S"))
    phone.touch('[data-presses*="5S"]')
    phone.touch('.group:has([data-card="4C"]) .slot:empty')
    phone.cards("JS")
    phone.sees("1 whole hand is missing")
    phone.page.reload()
    phone.press("An empty place")
    phone.photograph(draw_show(CRIB))
    for card in ("4C", "7H"):
        phone.touch(f'.slot:has([data-card="{card}"])')
    phone.press("Peg Bob +17, Ann +16")
    phone.shows(16, 17)


def test_back_returns_to_the_table_that_a_photo_replaced(pad):
    pad.photograph(draw_show(BOB, ANN, "5S", CRIB))
    pad.page.wait_for_selector('.held .total:text-is("17")')
    pad.photograph(draw_show("AC AD 3H 6S", "2H 4H 7C 9H", "KS KC 10D", "3D"))
    pad.sees("1 card is missing")
    assert pad.page.locator(".group").count() == 3 and not pad.page.is_visible('[data-card="5S"]')
    pad.page.go_back()
    pad.page.wait_for_selector('.held .total:text-is("17")')


def test_claims_are_made_in_order_and_pegged_together(phone):
    phone.start(muggins="home")
    phone.count(1, "hand")
    phone.photograph(draw_show(BOB, ANN, "5S", CRIB))
    name(phone, "4C", "Bob")
    name(phone, "7H", "Ann")
    for whose, claim in (("Bob’s hand", 16), ("Ann’s hand", 10), ("Ann’s crib", 4)):
        phone.sees(f"What is claimed for {whose}?")
        phone.touch(f'[name=claim][value="{claim}"]')
    phone.press("Change the claim of 16")
    phone.touch('[name=claim][value="14"]')
    phone.press("Peg Bob +14, Ann +14")
    phone.shows(14, 14)
    phone.press("Muggins")
    phone.press("Earlier")
    phone.touch('summary:has-text("Bob pegged 14 for the hand.")')
    phone.press("Not sure", "Give the verdict")
    phone.sees("The hand is 17. Ann takes 3.")


def test_a_show_pegged_with_no_signal_says_so_in_view_and_counts_once(linked):
    phone = linked()
    phone.page.set_viewport_size({"width": 360, "height": 500})
    phone.page.goto(f"{phone.start()}/whole-show?cards={BOB} {ANN} {CRIB} 5S&turns=0 1 2")
    phone.link.go_down()
    phone.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    phone.press("Peg Bob +17")
    phone.sees("1 tap is kept on this phone")
    assert phone.page.locator(".notice.offline").bounding_box()["y"] >= 0
    phone.link.come_back()
    phone.shows(16, 17)
