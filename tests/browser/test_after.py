def test_a_match_its_recap_and_a_download_loaded_on_another_install(phone, phones, start_server):
    phone.start(target=61, match_to=3)
    phone.peg(1, 2)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.press("Peg 17")
    phone.sees("Ann’s hand")
    phone.press("Back to the game")
    phone.asks_for("Ann’s hand")
    phone.answer(8, 4)
    phone.peg(0, 49)
    phone.press("Recap")
    phone.sees("Best hand: 17")
    assert " ".join(phone.page.inner_text("tr:has-text('Hands')").split()) == "Hands 8 par 8.0 17 par 8.1"
    phone.press("Rematch")
    phone.sees("Deal 1")
    phone.sees("Bob’s crib")
    assert phone.page.locator(".tally").all_inner_texts() == ["★2", "★0"]
    phone.peg(1, 29, 6)
    phone.peg(0, 61)
    phone.sees("Ann took the match")

    phone.press("Recap", "History", "Your data")
    with phone.page.expect_download() as download:
        phone.press("Games (JSON)")
    other = phones(f"http://table.local:{start_server().port}")
    other.page.goto("/data")
    other.page.set_input_files("[name=file]", download.value.path())
    other.page.get_by_role("button", name="Load", exact=True).click()
    other.sees("Loaded 2 games.")
    other.press("Records")
    other.sees("won 2 of 2")
    other.press("Games", "Delete this game")
    other.page.get_by_role("button", name="Delete").click()
    other.page.wait_for_url("**/history")
    assert other.page.locator(".listed").count() == 1


def test_what_to_throw(phone):
    phone.page.goto("/")
    phone.press("What to throw")
    phone.cards("4C 5D 6H 10S 10C")
    phone.press("Only five were dealt")
    phone.sees("Best to keep")
    assert phone.page.locator(".throws li").count() == 4  # The two tens are one throw.
    phone.press("Empty: card 6")
    phone.cards("JD")
    phone.sees("Hand 10.7 + crib 4.9")
    phone.choose("own_crib", 0)
    phone.sees("Hand 10.7 − crib 4.9")
