"""A photo on the pad: what it fills in, and what is then asked."""

import pytest

from tests.vision.scenes import draw_scene, with_smudged_fifth


@pytest.mark.parametrize("path", ["/count", "/muggins?claim=2", "/throw", "count?side=1", "muggins"])
def test_a_tap_typing_and_a_photo_add_up_on_every_pad(phone, path):
    if not path.startswith("/"):
        path = f"{phone.start(muggins='home')}/{path}"
        phone.send("pegs", side=0, points=8, kind="hand")
        if path.endswith("muggins"):
            phone.send("calls", caller=1)
    phone.page.goto(path)
    phone.cards("4C")
    phone.type(" 5♦")
    phone.cards("6H")
    phone.holds("4C 5D 6H")
    phone.photograph(b"\0\0\0\x18ftypheic" + bytes(64))
    phone.sees("HEIC")
    phone.type(" js ")
    phone.photograph("5S")
    phone.page.wait_for_selector('.slots [data-card="5S"]')
    assert phone.page.locator(".slots .card").count() == 5


@pytest.mark.parametrize("fifth", ["cards", "type", "photograph"])
def test_a_missing_card_is_asked_for_and_never_taken_for_the_starter(pad, fifth):
    pad.photograph("6H 7D JC 8C")
    pad.sees("One card is missing")
    getattr(pad, fifth)(" QH \n" if fifth == "type" else "QH")
    pad.sees("Which is the starter?")
    assert pad.page.locator(".total").count() == 0
    pad.press("The starter is the eight of clubs")
    pad.counts(6)


def test_the_starters_mark_goes_on_and_comes_off(pad):
    pad.photograph("6H 7D JC 8C")
    pad.press("Mark card 1 as the starter")
    pad.holds("7D JC 8C 6H")
    pad.press("Change which card is the starter")
    pad.press("Mark card 3 as the starter")
    pad.cards("QH")
    pad.counts(6)
    pad.press("Change which card is the starter", "The starter is the queen")
    pad.counts(5)


def test_a_sure_photo_is_counted_with_no_tap_fixed_in_two_and_never_sent_again(phone):
    posts = []
    phone.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    phone.page.goto("/")
    phone.press("Count a hand")
    phone.photograph("7H 8C 8D 9S 5S")
    phone.counts(12)
    phone.press("Remove the five of spades")
    phone.cards("7S")
    phone.counts(24)
    phone.press("New deal")
    phone.holds("")
    phone.page.go_back()
    phone.counts(24)
    phone.page.reload()
    phone.holds("7H 8C 8D 9S 7S")
    phone.page.go_back()
    phone.sees("What to throw")
    assert len(posts) == 1
    phone.page.goto("/data")
    phone.sees("Forget the deck")


def test_with_no_scripts_a_photo_leads_to_a_page_that_back_can_show(phones):
    phone = phones(java_script_enabled=False)
    phone.page.goto("/count")
    phone.pick(draw_scene("4C 5D 6H JS 5S"))
    phone.press("Read the chosen photo", "The starter is the five of spades")
    phone.counts(17)
    assert phone.page.go_back().request.method == "GET"
    phone.sees("Which is the starter?")


@pytest.mark.parametrize("answer", ["an option", "another card"])
def test_a_doubtful_card_is_asked_about_before_any_total(pad, answer):
    pad.photograph(with_smudged_fifth("7H 8C 8D 9H", "5S", "6S"))
    pad.sees("Which card is this?")
    assert (pad.page.locator(".total").count(), pad.page.locator(".doubt img").count()) == (0, 1)
    if answer == "an option":
        pad.touch('.doubt [data-card="6S"]')
    else:
        pad.press("None of these")
        pad.sees("One card is missing")
        pad.cards("6S")
    pad.counts(16)


def test_a_starter_that_differs_is_queried_and_the_known_one_stays_on_offer(phone):
    game = phone.start()
    phone.send("starter", card="5S")
    phone.page.goto(f"{game}/count?side=1")
    phone.press("Remove the five of spades")
    phone.sees("Use 5♠")
    phone.cards("9D 4C 5D 6H JS")
    phone.sees("This deal’s starter was 5♠︎, not 9♦︎.")
    phone.press("Use 5♠")
    phone.counts(17)
    phone.page.goto(f"{game}/count?side=1")
    phone.photograph("4C 5D 6H JS 5C")
    phone.sees("This deal’s starter was 5♠︎, and here are five other cards")
    phone.press("Remove the five of clubs")
    phone.counts(17)


def test_a_photo_in_a_muggins_game_shows_no_total(phone):
    phone.start(muggins="home")
    phone.send("starter", card="5S")
    phone.count(1, "hand")
    phone.photograph("4C 5D 6H JS")
    phone.sees("What does Bob claim?")
    assert "fifteen" not in phone.page.content().lower() and "Quiz me" not in phone.page.content()
    phone.touch('[name=claim][value="14"]')
    phone.asks_for("Ann’s hand")
