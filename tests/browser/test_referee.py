def test_a_short_claim(phone):
    phone.start(muggins="home")
    phone.peg(1, 14)
    phone.press("Muggins!", "Muggins!")
    phone.cards("4C 5D 6H JS 5S")
    phone.press("Reveal")
    phone.sees("Bob claimed 14. The hand is 17. Ann takes 3.")
    phone.press("Back to the board")
    phone.shows(3, 14)
    phone.press("Undo the verdict")
    phone.shows(0, 14)


def test_a_false_call_by_one_of_three_settled_from_a_photo(phone):
    phone.start("3", muggins="tournament")
    phone.peg(1, 17)
    phone.press("Muggins!")
    phone.choose("caller", 2)
    phone.page.select_option("[name=called]", "2")
    phone.press("Muggins!")
    phone.photograph("4C 5D 6H JS 5S")
    phone.touch('.readings li:has(.read [data-card="5S"]) [name=starter]')
    phone.press("Use these cards", "Reveal")
    phone.sees("Bob was right, and takes 2 more for the false call.")


def test_a_too_high_winning_claim_made_cards_first(phone):
    phone.start(muggins="home", target=61)
    phone.peg(1, 29, 22)
    phone.press("Count hands", "Cards")
    phone.cards("10C JD QH QS 2C")
    phone.touch('[name=claim][value="12"]')
    phone.sees("Bob wins")
    phone.press("Call", "Too many", "Reveal")
    phone.sees("Bob goes back to 8.")
    phone.press("Back to the board")
    phone.shows(0, 59)
    phone.sees("Next: Ann’s hand")


def test_a_card_in_the_play_for_which_nothing_was_pegged(phone):
    phone.start(muggins="home")
    phone.press("Muggins!")
    phone.choose("side", 1)
    phone.press("Muggins!")
    for rank in "786":
        phone.touch(f'.ranks [value="{rank}"]')
    phone.page.wait_for_selector('#result [name=play][value="7 8 6"]', state="attached")
    phone.press("Reveal")
    phone.sees("The card scores 3. Ann takes 3.")


def test_a_deal_card_by_card(phone):
    phone.start()
    phone.press("Card by card", "Enter the starter")
    phone.cards("5S")
    phone.sees("Bob to lead")
    phone.cards("5D 10H")
    phone.sees("Ann laid 10♥︎: fifteen for 2")
    phone.cards("JS KC")
    phone.sees("would pass 31. The count stays 25.")
    phone.press("OK", "Ann says go")
    phone.sees("Bob to play")
    phone.cards("4C")
    phone.press("Undo 4♣")
    phone.cards("6H")
    phone.sees("thirty-one for 2")
    phone.cards("KC 4C 7D 7S")
    phone.sees("pair for 2, last card for 1")
    phone.press("Count the hands")
    phone.shows(5, 2)
    phone.press("Peg 17 for Bob’s hand", "Peg 6 for Ann’s hand", "Next: Ann’s crib", "Tap in cards")
    phone.cards("2C 9D QH 8H")
    phone.press("Peg 4 for Ann")
    phone.shows(15, 19)


def test_leaving_the_play_for_the_keys(phone):
    phone.start()
    phone.press("Card by card")
    phone.cards("7H 8C")
    phone.press("Back to the keys")
    phone.sees("Count 15 · Bob to play")
    phone.peg(1, 3)
    phone.press("Count hands")
    phone.sees("Next: Bob’s hand")
    phone.shows(2, 3)


def test_muggins_for_a_real_board(phone):
    phone.page.goto("/")
    phone.press("Settle muggins")
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("Choose how many points were claimed")
    phone.page.select_option("[name=claim]", "14")
    phone.sees("The caller takes 3.")
    phone.press("Copy link")
    phone.sees("Copied")
