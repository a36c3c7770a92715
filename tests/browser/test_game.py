import pytest


@pytest.mark.parametrize("host", ["localhost", "table.local"])
def test_a_game_to_a_skunk_with_the_keys_the_pad_and_a_photo(phones, server, host):
    phone = phones(f"http://{host}:{server.port}")
    phone.start()
    assert phone.page.evaluate("isSecureContext") == (host == "localhost")
    phone.peg(1, 2, 1)
    phone.peg(0, 3)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("and one for his nob is seventeen")
    phone.press("Run of 3")
    assert phone.page.locator(".slots .lit").count() == 3
    phone.press("Peg 17 for Bob")
    phone.sees("Ann’s hand")
    phone.photograph("7H 8C 8D 9S 5S")
    phone.press("Peg 12 for Ann")
    phone.shows(15, 20)
    phone.asks_for("Ann’s crib")
    phone.touch('#count .key:has-text("19")')
    phone.sees("Deal 2")
    assert phone.crib() == "Bob"

    phone.peg(0, 24, 24)
    phone.peg(1, 29, 29, 29)
    phone.sees("Ann needs 28 to pass the skunk line")
    phone.page.reload()
    phone.count(1, "hand", 14)
    phone.sees("Bob wins")
    phone.sees("Ann is skunked")
    phone.press("Undo Bob +14")
    phone.shows(63, 107)
    phone.peg(1, 14)
    phone.press("Rematch")
    phone.sees("Deal 1 · Ann deals")
    phone.shows(0, 0)


def test_the_tap_counts(phone):
    def taps(action):
        before = phone.taps
        action()
        return phone.taps - before

    phone.page.goto("/")
    assert taps(lambda: phone.press("Start")) == 1
    assert taps(lambda: phone.touch("#ask-dealer button")) == 1
    assert [taps(lambda points=points: phone.peg(0, points)) for points in (2, 5)] == [1, 1]
    phone.count(1, "hand")
    phone.touch("#count-cards")
    assert taps(lambda: phone.cards("4 5 6 J 5")) == 5
    phone.switch("Jack matches")
    phone.press("Peg 17")
    phone.asks_for("Player 1’s hand")
    phone.touch("#count-cards")
    assert taps(lambda: phone.cards("7 8 8 9")) == 4
    phone.sees("Peg 12")


def test_a_game_can_be_played_with_no_scripts(phones):
    phone = phones(java_script_enabled=False)
    phone.start()
    phone.peg(1, 2)
    phone.press("Count Bob’s hand")
    phone.answer(14)
    phone.press("Undo Bob +14")
    phone.shows(0, 2)
    phone.press("New deal by Bob")
    phone.sees("Deal 2 · Bob deals")


def test_a_double_tap_counts_twice_only_on_a_peg_key(phone):
    def double_tap(selector):
        box = phone.page.locator(selector).first.bounding_box()
        # The clock stands still between the two, however slow the machine is.
        phone.page.clock.set_fixed_time(next(seconds))
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            phone.page.wait_for_timeout(200)

    seconds = iter(range(1, 90, 10))
    phone.start()
    double_tap('#side-0 .key[value="2"]')
    phone.shows(4, 0)
    double_tap("#undo button")
    double_tap("#side-1 .own")
    double_tap('#count .key[value="24"]')
    phone.shows(2, 24)
    assert len(phone.record()["log"]) == 5
