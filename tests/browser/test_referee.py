import pytest


def taps_to(phone, *selectors):
    before = phone.taps
    for selector in selectors:
        phone.touch(selector)
    return phone.taps - before


MUGGINS, AGREED = '#footer :text-is("Muggins")', 'button:has-text("Agreed: Ann")'


def missed(points, caller=0):
    return f'.caller.side-{caller} [name=called][value="{points}"]'


@pytest.mark.parametrize(("players", "muggins"), [("2", "home"), ("3", "tournament"), ("teams", "home")])
def test_a_conceded_call_is_three_taps_and_no_cards(phone, players, muggins):
    phone.start(players, muggins=muggins)
    phone.count(1, "hand", 14)
    assert taps_to(phone, '#count :text-is("Muggins")') == 1
    assert phone.page.inner_text(".move h2") == "Bob pegged 14 for the hand."
    assert taps_to(phone, missed(3), AGREED) == 2
    phone.shows(3, 14)
    phone.sees("’s score: 0 → 3")
    phone.press("Undo the verdict")
    phone.shows(0, 14)


def test_a_card_for_which_nothing_was_pegged_is_conceded_in_four(phone):
    phone.start(muggins="home")
    phone.peg(0, 2)
    assert taps_to(phone, MUGGINS, ':text("Forgot to peg")', missed(2), AGREED) == 4
    phone.sees("Agreed: Bob missed 2. Ann takes 2.")


def test_a_contested_move_of_three_taps_is_one_claim_settled_in_three_taps_beside_the_cards(phone):
    phone.start(muggins="home")
    phone.page.evaluate(
        "[6, 6, 2].forEach((n) => document.querySelector(`#side-1 .key[value='${n}']`).click())"
    )
    before = phone.taps
    phone.press("Muggins", "Not sure")
    phone.cards("4 5 6 J 5")
    phone.switch("Jack matches")
    phone.press("Give the verdict")
    phone.sees("Bob claimed 14. The hand is 17. Ann takes 3.")
    assert phone.taps - before == 3 + 5 + 1  # The five cards, and the switch for nobs.


def test_players_can_change_which_taps_are_in_the_claim(phone):
    phone.start(muggins="home")
    for points, waited in ((1, 60), (6, 30), (6, 3), (2, 2)):
        phone.send("pegs", side=1, points=points, waited=waited)
    phone.press("Muggins")
    phone.sees("Bob pegged 8")
    phone.touch(".taps summary")
    phone.touch('.taps [value="3"]')
    phone.sees("Bob pegged 14")
    phone.press("Not sure")
    phone.cards("4C 5D 6H JS 5S")
    phone.press("Give the verdict", "Back to the board")
    phone.shows(3, 15)


def test_a_false_call_by_one_of_three_settled_from_a_photo(phone):
    phone.start("3", muggins="tournament")
    phone.count(1, "hand", 17)
    phone.press("Close")
    taps_to(phone, MUGGINS, missed(2, caller=2))
    phone.photograph("4C 5D 6H JS 5S")
    phone.press("The starter is the five of spades", "Give the verdict")
    phone.sees("Bob was right, and takes 2 more for the false call.")


def test_a_too_high_winning_claim_made_cards_first(phone):
    phone.start(muggins="home", target=61)
    phone.reach(0, 51)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("10C JD QH QS 2C")
    phone.touch('[name=claim][value="12"]')
    phone.sees("Bob wins")
    phone.press("Call muggins", "too many", "Give the verdict")
    phone.sees("Bob pegs 8, not 12.")
    phone.press("Back to the board")
    phone.shows(0, 59)


def test_a_card_in_the_play_for_which_nothing_was_pegged(phone):
    phone.start(muggins="home")
    taps_to(phone, MUGGINS, 'summary:has-text("Bob pegged nothing")')
    phone.press("Not sure")
    for rank in "786":
        phone.touch(f'.ranks [value="{rank}"]')
    phone.press("Give the verdict")
    phone.sees("The card scores 3. Ann takes 3.")


def test_every_screen_follows_a_call_its_verdict_and_the_rematch(phones, linked):
    ann, slow, player, reader, watcher, counter = phones(), linked(), *(phones() for _ in range(4))
    game = ann.start(muggins="home", target=61)
    ann.reach(58, 0)
    ann.press("Menu", "Add a phone")
    watcher.page.goto(ann.page.locator(".copy input").last.input_value())
    player.page.goto(f"{game}/play")
    reader.page.goto(f"{game}/log")
    counter.page.goto(game)
    counter.count(0, "hand")
    ann.send("counts", side=1, claim=14, hand="4C 5D 6H JS", starter="5S")
    ann.press("Back to the game", "Muggins", "Not sure")
    for phone in (player, reader, watcher, counter):
        phone.sees("Bob pegged 14 for the hand. Ann called muggins.")
    assert counter.page.locator("dialog[open]").count() == 0
    slow.page.goto(game[game.index("/games") :] + "/muggins")
    slow.link.fate = lambda method: "pass" if method == "POST" else "drop"
    ann.press("Give the verdict")
    ann.sees("Ann won the game")
    slow.press("Give the verdict")
    slow.link.come_back()
    for phone in (slow, player, reader, watcher):
        phone.sees("The hand is 17. Ann takes 3.")
    ann.press("Back to the board", "Rematch")
    for phone in (ann, slow, player, reader, watcher):
        phone.shows(0, 0)


def test_a_deal_card_by_card(phone):
    phone.start()
    phone.press("Menu", "Peg card by card", "Enter the starter")
    phone.cards("5S")
    phone.sees("Bob to lead")
    phone.lay("5 10")
    phone.sees("Ann laid 10: fifteen for 2")
    phone.lay("J K")
    phone.sees("would pass 31. The count stays 25.")
    phone.press("OK", "Ann says go")
    phone.sees("Bob to play")
    phone.lay("4")
    phone.press("Undo the 4")
    phone.lay("6")
    phone.sees("thirty-one for 2")
    phone.lay("K 4 7 7")
    phone.sees("pair for 2, last card for 1")
    phone.press("Count Bob’s hand")
    phone.shows(5, 2)
    phone.sees("Peg 16 for Bob, with no flush or nobs")
    phone.answer(17)
    phone.press("Peg 6 for Ann, from the cards laid")
    phone.asks_for("Ann’s crib")
    phone.touch("#count-cards")
    phone.cards("2C 9D QH 8H")
    phone.press("Peg 4 for Ann")
    phone.shows(15, 19)


def test_leaving_the_play_for_the_keys(phone):
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("7 8")
    phone.press("Back to the board")
    phone.sees("Count 15 · Bob to play")
    phone.peg(1, 3)
    phone.shows(2, 3)


def test_a_verdict_lights_what_was_missed_and_is_not_repeated_on_the_board(phone):
    phone.start(muggins="home")
    phone.send("counts", side=1, claim=16, hand="4C 5D 6H JS", starter="5S")
    phone.press("Call muggins", "Not sure", "Give the verdict")
    phone.sees("Missed: his nob")
    assert phone.page.locator(".slots .lit").get_attribute("data-card") == "JS"
    phone.press("Back to the board")
    phone.shows(1, 16)
    assert phone.page.locator(".notice:visible").count() == 0


def test_muggins_for_a_real_board(phone):
    phone.page.goto("/")
    phone.press("Settle muggins")
    phone.sees("How many points were claimed?")
    phone.touch('.key[value="14"]')
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("The opponent takes 3.")
    phone.press("Copy link")
    phone.sees("Copied")


def test_with_no_game_open_tournament_rules_can_be_left_and_the_claim_survives_a_switch(phone):
    phone.page.goto("/muggins")
    phone.choose("rules", "tournament")
    phone.touch('[name=claim][value="2"]')
    phone.press("too many", "Claimed 2")
    phone.choose("rules", "home")
    phone.touch('[name=claim][value="2"]')
    phone.press("The play")
    for rank in "786":
        phone.touch(f'.ranks [value="{rank}"]')
    phone.sees("The player claimed 2. The card scores 3. The opponent takes 1.")
    phone.choose("go", 1)
    phone.sees("Any card fits on 21")


def test_a_key_leaves_a_typed_play_as_it_was_written(phone):
    phone.page.goto("/play")
    phone.type("7 7-2", "play")
    phone.touch('#run .card[value="9"]')
    phone.sees("“7-2” could be two cards, or a card and its score")
    phone.page.fill("#run [name=play]", "7 8 (15 for two)")
    phone.press("Take back the last card")
    assert phone.page.input_value("#run [name=play]") == "7 8"
