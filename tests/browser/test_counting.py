"""Getting the cards in, by any way and in any order, and what a count then offers."""

import pytest

SHOW = [
    ("Bob’s hand", "4C 5D 6H JS", 17),
    ("Ann’s hand", "7H 8C 8D 9S", 12),
    ("Ann’s crib", "2C 9D QH 8H", 4),
]


def ranks(cards):
    return " ".join(card[:-1] for card in cards.split())


@pytest.mark.parametrize("text", [1, 2])
@pytest.mark.parametrize(("way", "taps"), [("suits", 21), ("ranks", 21), ("typing", 10), ("photo", 5)])
def test_a_whole_show_by_each_way_in(phones, way, taps, text):
    phone = phones(size=(360, 640), text=text)
    phone.start()
    before = phone.taps
    phone.count(1, "hand")
    for place, (whose, held, total) in enumerate(SHOW):
        phone.asks_for(whose)
        if way != "photo":
            phone.touch("#count-cards")
        cards = held if place else f"{held} 5S"
        if way == "photo":
            phone.photograph(cards)
            phone.press(*["The starter is the five of spades"] * (not place))
        elif way == "typing":
            phone.type(f"{cards.lower()}\n")
        elif way == "suits":
            phone.cards(cards)
        else:
            phone.cards(ranks(cards))
            phone.switch(*["Jack matches"] * (not place))
        phone.press(f"Peg {total}")
    phone.shows(16, 17)
    phone.sees("Bob deals")
    assert phone.taps - before == taps


def test_the_pad_takes_cards_back_and_typing(pad):
    pad.cards("5H 5C 5S 9D 9D JD 6D")
    pad.press("Remove the six of diamonds")
    assert pad.page.locator(".total").count() == 0
    pad.cards("5D")
    pad.counts(29)
    assert "starter=5D" in pad.page.url
    pad.press("Next hand")
    pad.page.wait_for_url("**/count?starter=5D&counted=1")
    pad.page.keyboard.type("2h 2h 3c 4c\n")
    pad.sees("2H is there twice")
    assert pad.page.input_value("[name=hand]") == "2h 2h 3c 4c"
    pad.cards("9S")
    pad.holds("2H 3C 4C 9S 5D")
    pad.press("Remove the nine", "Clear")
    pad.holds("")


def test_the_numbers_are_one_tap_from_the_cards_and_follow_a_count_from_them(phone):
    phone.start()
    phone.press("Count Bob’s hand", "from the cards")
    phone.cards("4 5 6")
    phone.press("Peg a number instead")
    phone.asks_for("Bob’s hand")
    phone.press("from the cards")
    phone.cards("2 4 6 8 K")
    phone.switch("All one suit")
    phone.press("Peg 4 for Bob")
    phone.asks_for("Ann’s hand")
    phone.sees("Undo Bob +4")
    phone.answer(8, 4)
    phone.shows(12, 4)


def test_ranks_are_the_default_and_what_the_suits_score_belongs_to_those_cards(pad):
    assert not pad.page.is_visible('.deck [value="5H"]')
    pad.cards("4 4 4 3 3")
    pad.counts(12)
    assert pad.page.locator("[role=switch]").count() == 0
    pad.touch(".combinations li:last-child button")
    assert pad.page.locator(".slots .lit").count() == 2
    pad.press("New deal")
    pad.cards("2 4 6 J K")
    for label, total in (("Jack matches", 1), ("All one suit", 6), ("Jack matches", 4)):
        pad.switch(label)
        pad.counts(total)
    pad.choose("crib", 1)
    pad.counts(0)
    pad.switch("All five one suit")
    pad.counts(6)
    pad.press("Remove the king")
    pad.cards("Q")
    pad.counts(0)
    pad.press("New deal", "Suits")
    pad.page.reload()
    pad.page.wait_for_selector('.deck [value="5H"]')


@pytest.mark.parametrize(
    ("hand", "starter", "total"), [("4-4-4-3", "3", 12), ("0♦J♥Q♠A♣9♦", "", 4), ("5♥5♦5♠J♣5♣", "", 29)]
)
def test_typing_as_players_write(pad, hand, starter, total):
    pad.type(hand)
    pad.type(f"{starter}\n", "starter")
    pad.counts(total)


def test_a_count_is_spoken(phone):
    phone.page.add_init_script("window.said = []; speechSynthesis.speak = ({text}) => said.push(text)")
    phone.page.goto("/count?hand=6+9+2+2+K")
    phone.press("Say it aloud")
    assert phone.page.evaluate("said") == ["Fifteen two, and a pair is four."]


def test_the_quiz_gives_a_hint_and_a_second_try_before_the_answer(phone):
    game = phone.start()
    phone.page.goto(f"{game}/count?side=1")
    phone.press("Quiz me")
    phone.cards("6H 9C 2D 2S KH")
    phone.sees("What do you count?")
    assert not {"Fifteen", "Bob"} & set(phone.page.inner_text("main").split())
    phone.touch('[name=answer][value="6"]')
    phone.sees("Not 6: that is too many. Try again.")
    assert not phone.page.is_visible(".total")
    phone.touch('[name=answer][value="2"]')
    phone.sees("6 + 9 = 15")
    assert phone.page.locator(".slots .lit").count() == 2 and not phone.page.is_visible(".total")
    phone.press("Next")
    phone.sees("Pair for 2, which makes 4")
    phone.press("The total")
    phone.counts(4)
    phone.press("Peg 4 for Bob")
    phone.asks_for("Ann’s hand")
    phone.press("from the cards")
    phone.cards("2C 4D 6S 8H")
    phone.touch('#lesson .key:has-text("19")')
    phone.sees("19 is right!")
    phone.sees("Peg 0 for Ann")


def test_deal_me_a_hand_quizzes_with_no_cards_and_keeps_its_hand_through_a_reload(phone):
    phone.page.goto("/")
    phone.press("More", "Deal me a hand")
    phone.sees("What do you count?")
    first = phone.page.url
    phone.page.reload()
    phone.touch("[data-right]")
    phone.sees("is right!")
    assert phone.page.url == first
    phone.press("Deal me another")
    phone.sees("What do you count?")
    assert phone.page.url != first
    phone.page.goto("/practice?hand=5H+10C+KD+2S+9H")
    phone.touch('[name=answer][value="2"]')
    phone.sees("Not 2. There is another fifteen.")
    phone.touch('[name=answer][value="4"]')
    phone.sees("4 is right!")


def test_a_count_carries_its_cards_into_a_dispute(pad):
    pad.type("555j5\n")
    pad.switch("Jack matches")
    pad.counts(29)
    pad.press("Someone claimed")
    pad.touch('.key[name=claim][value="28"]')
    pad.sees("The hand is 29. The opponent takes 1.")

    game = pad.start(muggins="home")
    pad.send("pegs", side=1, points=14, kind="hand")
    pad.send("pegs", side=0, points=8, kind="hand")
    pad.page.goto(f"{game}/count?side=1")
    pad.cards("4C 5D 6H JS 5S")
    pad.press("Dispute a claim", "Not sure", "Give the verdict")
    pad.sees("Bob claimed 14. The hand is 17. Ann takes 3.")


def test_score_the_play_to_a_go_and_the_last_card(phone):
    def last_row():
        phone.settle()
        return " ".join(phone.page.locator(".laid tr").last.inner_text().split())

    phone.page.goto("/play")
    phone.type("7 K 7 2 (26) Go 3\n", "play")
    phone.sees("Go is said at 26")
    assert last_row() == "3 29 Go 1"
    for key in ["", "Last", "3"]:
        phone.touch(f'#run button[value="{key}"]')
    assert last_row() == "3 3"
    phone.touch('#run [value="Last"]')
    assert last_row() == "3 3 Last card 1"
    phone.press("Start again")
    for key in ["K", "Q", "J", "Go", "10", "K", "9", "8", "7"]:
        phone.touch(f'#run button[value="{key}"]')
    assert last_row() == "7 15 Fifteen, last card 3"


def test_five_cards_for_a_throw_are_asked_about(phone):
    phone.page.goto("/throw")
    phone.sees("six cards you were dealt")
    phone.photograph("4C 5D 6H 10S 10C")
    phone.sees("Add the sixth, unless three or four are playing.")
    assert phone.page.locator(".throws").count() == 0
    phone.press("Only five were dealt")
    phone.sees("points on average")
    phone.choose("own_crib", 0)
    phone.sees("− crib")
    assert phone.page.locator(".kept").first.locator(".card").count() == 4


def test_a_hidden_total_does_not_show_while_the_scripts_are_loading(phone):
    phone.page.goto("/count")
    phone.press("Quiz me")
    phone.page.goto("/count?hand=5H+5C+5S+JD&starter=5D")
    held = []
    phone.page.route("**/page.js", lambda route: held.append(route))
    phone.page.reload(wait_until="commit")
    phone.holds("5H 5C 5S JD 5D")
    phone.page.wait_for_function(
        "() => document.styleSheets.length === 5 && document.querySelector('.total')"
    )
    assert "29" not in phone.page.inner_text("main")
    held[0].continue_()
    phone.sees("What do you count?")


def test_cards_that_were_tapped_in_survive_a_reload(phone):
    phone.page.goto(f"{phone.start()}/count?side=1")
    phone.cards("4C 5D 6H")
    phone.page.reload()
    phone.holds("4C 5D 6H")
    assert not phone.page.locator("[data-refusal]").count()
    phone.cards("JS 5S")
    phone.sees("Peg 17 for Bob")


def test_a_rank_key_marks_the_starter_of_a_photo(pad):
    pad.photograph("4C 5D 6H JS 9S")
    pad.sees("Which is the starter?")
    pad.cards("9")
    pad.holds("4C 5D 6H JS 9S")
    pad.counts(10)


def test_an_answer_to_the_quiz_switches_nobs_on_and_the_quiz_stays_over(pad):
    pad.press("Quiz me")
    pad.cards("4 5 6 J 5")
    pad.touch('[name=answer][value="17"]')
    pad.sees("17 is right, with nobs!")
    pad.counts(17)
    pad.switch("Jack matches")
    pad.counts(16)
    pad.press("Remove the four")
    pad.cards("3")
    pad.sees("What do you count?")


def test_a_slip_can_be_mended_while_the_starter_is_asked_for(phone):
    phone.page.goto("/count")
    phone.type("5D  JD 5C 5S 6H\n")
    phone.sees("Which is the starter?")
    phone.press("Remove the six of hearts")
    phone.holds("5D JD 5C 5S")
    phone.cards("5H")
    phone.press("The starter is the five of diamonds")
    phone.counts(29)


def test_nineteen_is_no_points_even_before_it_is_sent(linked):
    phone = linked()
    phone.start()
    phone.link.go_down()
    phone.count(1, "hand", 19)
    phone.page.wait_for_selector("#count", state="hidden")
    phone.count(0, "hand", 4)
    phone.shows(4, 0, sent=False)
    phone.link.come_back()
    phone.shows(4, 0)
