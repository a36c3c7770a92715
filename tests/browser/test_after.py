import re
from datetime import UTC, datetime


def test_a_match_its_recap_and_a_download_loaded_on_another_install(phone, phones, start_server):
    phone.start(target=61, match_to=3)
    phone.peg(1, 2)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.press("Peg 17")
    phone.asks_for("Ann’s hand")
    phone.answer(8, 4)
    phone.peg(0, 49)
    phone.press("Recap")
    phone.sees("Best hand: 17")
    assert " ".join(phone.page.inner_text("tr:has-text('Hands')").split()) == "Hands 8 par 8.0 17 par 8.1"
    phone.press("Rematch")
    phone.sees("Deal 1 · Bob deals")
    assert phone.page.locator(".tally").all_inner_texts() == ["2 match points"]
    phone.peg(1, 29, 6)
    phone.peg(0, 61)
    phone.sees("Ann took the match")

    phone.press("Recap", "History", "Your data")
    with phone.page.expect_download() as download:
        phone.press("Back up games")
    other = phones(f"http://table.local:{start_server().port}")
    other.page.goto("/data")
    other.page.set_input_files("[name=file]", download.value.path())
    other.page.get_by_role("button", name="Load", exact=True).click()
    other.sees("Loaded 2 games.")
    other.press("Records")
    other.touch('summary:text("All the figures")')
    other.sees("2 of 2")
    other.press("Games", "Delete this game")
    other.page.get_by_role("button", name="Delete").click()
    other.page.wait_for_url("**/history")
    assert other.page.locator(".listed").count() == 1


def test_a_win_takes_over_the_screen_and_shares_the_result_without_the_link(phone):
    phone.page.add_init_script("window.sent = []; navigator.share = async (data) => sent.push(data)")
    phone.start()
    phone.reach(120, 88)
    phone.peg(0, 1)
    for words in ("Bob is skunked", "This win is worth 2 match points", "Games won: Ann 1, Bob 0"):
        phone.sees(words)
    assert phone.page.locator(".key:visible").count() == 0
    assert phone.page.locator("#live .button:visible").first.inner_text() == "Rematch"
    phone.press("Share")
    line = "Ann wins at cribbage: Ann 121, Bob 88. Bob is skunked. Ann was never behind. "
    line += "Games won: Ann 1, Bob 0."
    assert phone.page.evaluate("sent") == [{"text": re.sub(r" (?=\d)", "\xa0", line)}]
    phone.page.evaluate("delete navigator.share")  # As over plain http.
    phone.press("Share")
    phone.sees("Copied")
    assert phone.page.evaluate("document.activeElement.id") == "share"
    phone.page.goto("/count")
    phone.press("Type")
    phone.page.press("#pad [name=hand]", "ControlOrMeta+V")
    assert phone.page.input_value("#pad [name=hand]").replace("\xa0", " ") == line


def test_undoing_a_win_with_no_signal_brings_the_keys_back(linked):
    phone = linked()
    phone.start(target=61)
    phone.reach(60)
    phone.peg(0, 1)
    phone.sees("Rematch")
    phone.link.go_down()
    phone.press("Undo Ann +1")
    phone.peg(1, 2)
    phone.link.come_back()
    phone.shows(60, 2)


def test_what_to_throw(phone):
    phone.page.goto("/")
    phone.press("More", "What to throw")
    phone.cards("4C 5D 6H 10S 10C")
    phone.press("Only five were dealt")
    phone.sees("Best to keep")
    assert phone.page.locator(".throws li").count() == 4  # The two tens are one throw.
    phone.press("Empty: card 6")
    phone.cards("JD")
    phone.sees("Hand 10.7 + crib 3.7")
    phone.choose("own_crib", 0)
    phone.sees("Hand 10.7 − crib 5.3")


def test_a_rivalry_from_the_notebook_to_play_again(phone):
    phone.page.goto("/records")
    phone.press("Add earlier wins")
    phone.page.wait_for_selector(".typed input")
    for box, typed in zip(
        phone.page.locator(".typed input").all(), ("Ann", "40", "", "Bob", "38", ""), strict=True
    ):
        box.fill(typed)
    phone.press("Save")
    phone.sees("Add another pair")
    phone.page.goto("/")
    phone.press("Play again")
    phone.peg(0, 121)
    phone.press("Menu", "Home")
    assert phone.page.get_by_role("heading", name=re.compile(r"Ann 41\W+Bob 38")).bounding_box()["y"] < 200
    phone.press("Play again")
    phone.sees("Bob deals")


def test_a_result_takes_the_phones_date_and_is_corrected_on_its_own_form(phones):
    phone = phones(timezone_id="Pacific/Pago_Pago")
    phone.page.clock.set_fixed_time(datetime(2026, 3, 2, 3, tzinfo=UTC))
    phone.page.goto("/")
    record_a_result(phone)
    phone.page.goto("/history")
    phone.press("01 Mar 2026 · recorded")
    phone.page.get_by_label("Player 1 won").check()
    phone.page.get_by_label("Loser’s score").fill("121-97")
    phone.press("Save")
    phone.sees("97")
    assert phone.page.locator(".listed").count() == 1 and "Ann" in phone.page.inner_text(".won")


def record_a_result(phone):
    phone.press("More", "History", "Record a result")
    for seat, name in enumerate(("Ann", "Bob"), start=1):
        phone.page.get_by_label(f"Player {seat}'s name").fill(name)
    phone.page.get_by_label("Player 2 won").check()
    phone.page.get_by_label("Loser’s score").fill("88")
    phone.press("Save")
    phone.sees("skunked")
    phone.press("Records")
    phone.sees("Head to head")


def test_a_phone_that_lost_its_cookie_gets_a_recorded_result_back_from_the_computer(phones, start_server):
    server = start_server()
    old, computer = phones(f"http://table.local:{server.port}"), phones(f"http://127.0.0.1:{server.port}")
    old.page.goto("/")
    record_a_result(old)
    old.page.context.clear_cookies()
    old.page.goto("/")
    old.press("Played here before? Get your games back")
    old.sees("To give a phone its games back")
    computer.page.goto(re.search(r"To give a phone its games back, open (\S+)", server.said)[1])
    computer.page.get_by_role("link", name=re.compile("Bob, Ann|Ann, Bob")).click()
    link = computer.page.get_by_role("textbox", name="This phone’s private link").input_value()
    old.page.goto(link.replace("127.0.0.1", "table.local"))
    old.press("Add to this browser")
    old.sees("skunked")


def test_a_new_game_shows_two_names_and_its_rules_as_they_are_chosen(phone):
    phone.page.goto("/")
    boxes = phone.page.locator(".names input:visible")
    for players, shown in (("3", 3), ("teams", 4), ("2", 2)):
        phone.choose("players", players)
        assert boxes.count() == shown
    phone.touch(".folded summary")
    phone.choose("target", 61)
    phone.choose("muggins", "home")
    assert phone.page.inner_text("summary small") == "To 61 · muggins"
    boxes.first.click()
    phone.page.keyboard.type("Ann\nann\n")
    phone.sees("Two players are called Ann")
    boxes.last.fill("Ann B")
    phone.press("Start")
    phone.sees("61 to go")


def test_a_new_name_and_muggins_reach_the_other_phone_and_its_sheet(phone, phones):
    other = phones()
    other.page.goto(phone.start())
    other.press("Menu")
    other.choose("near", 0)
    other.press("Close")
    phone.press("Menu", "Names and muggins")
    phone.page.locator(".names input").last.fill("Robert")
    phone.choose("muggins", "home")
    phone.press("Save")
    other.page.wait_for_selector("#count .scores :text('Robert')", state="attached")
    other.page.wait_for_selector("#count :text('Muggins')", state="attached")
    ann, robert = (other.page.locator(f"#side-{side}").bounding_box()["y"] for side in (0, 1))
    assert ann > robert


def test_a_win_undone_after_the_rematch_began_is_warned_of_and_shown_on_both_games(phone, phones):
    first, other = phone.start(), phones()
    other.page.goto(first)
    phone.reach(120, 120)
    phone.peg(0, 1)
    phone.press("Rematch")
    other.page.wait_for_url(lambda url: url != first)
    phone.sees("Deal 1")
    phone.page.go_back()
    phone.sees("Go to the rematch")
    phone.press("Undo Ann +1")
    phone.sees("The next game has begun.")
    phone.press("Undo Ann +1")
    other.sees("Game 1’s win was taken back")
    phone.peg(1, 1)
    other.page.wait_for_selector('#side-1 .tally:text-is("1 match point")')
    phone.sees("Bob wins")
    assert phone.page.url == first


def test_back_after_removing_an_entry_and_after_deleting_the_game(phone):
    phone.start()
    phone.peg(0, 2)
    phone.press("Menu", "Correct a score", "+2", "Remove")
    phone.shows(0, 0)
    phone.page.go_back()
    phone.sees("no longer on the board")
    phone.press("Back to the game", "Menu", "Recap so far", "Delete")
    phone.page.get_by_role("button", name="Delete").click()
    phone.sees("No games yet")
    for _ in range(2):
        phone.settle()
        phone.page.go_back()
        phone.page.wait_for_load_state("networkidle")
        assert "did not work" not in phone.page.inner_text("body")
    phone.sees("No game here")
