"""Links, forms and Back with a bad signal: no stale page, no endless wait, and no browser error."""

import pytest


@pytest.mark.parametrize("has_worker", [True, False])
def test_every_screen_shows_the_last_board_with_no_signal(phones, server, has_worker):
    """Only localhost is secure enough for a service worker, which keeps each page as it was loaded."""
    phone = phones(f"http://{'localhost' if has_worker else 'table.local'}:{server.port}")
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("7 8")
    phone.sees("fifteen for 2")
    if has_worker:
        phone.until_kept(phone.game, f"{phone.game}/play")
    phone.page.context.set_offline(True)
    phone.press("Back to the board")
    phone.shows(2, 0)
    phone.peg(1, 5)
    phone.sees("1 tap is kept")
    if has_worker:
        phone.page.reload()
        phone.shows(2, 5, sent=False)
        phone.page.goto(f"{phone.game}/play")
        phone.page.wait_for_selector('#scores [data-side="1"] .score:text-is("5")')
    phone.page.context.set_offline(False)
    phone.page.wait_for_selector(".live:not(.is-behind)")
    assert phone.record()["scores"] == [2, 5]


@pytest.mark.parametrize("has_worker", [True, False])
def test_the_count_pad_with_a_tap_waiting_warns_of_a_reload_or_survives_one(phones, server, has_worker):
    phone = phones(f"http://{'localhost' if has_worker else 'table.local'}:{server.port}")
    phone.start()
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("Peg 17")
    if has_worker:
        phone.until_kept(phone.game)
    phone.page.context.set_offline(True)
    phone.press("Peg 17")
    phone.sees(f"1 tap is kept on this phone.{'' if has_worker else ' Do not reload.'}")
    phone.sees("Unsent: Bob’s hand +17.")
    if has_worker:
        phone.page.reload()
        phone.shows(0, 17, sent=False)
    phone.page.context.set_offline(False)
    phone.sees("Ann’s hand")
    assert phone.record()["scores"] == [0, 17]


def test_a_worker_that_installs_after_the_board_was_left_keeps_the_board_too(phones, server):
    phone = phones(f"http://localhost:{server.port}")
    phone.page.add_init_script(
        "const { register } = navigator.serviceWorker;"
        "navigator.serviceWorker.register = async (url) =>"
        "  (window.install = () => register.call(navigator.serviceWorker, url));"
    )
    phone.start()
    phone.press("Menu", "Peg card by card")
    phone.lay("7")
    phone.page.evaluate("install().then(() => true)")
    phone.until_kept(phone.game)
    phone.page.context.set_offline(True)
    phone.page.goto(phone.game)
    phone.shows(0, 0)


def test_a_pad_works_even_if_its_scripts_were_lost_on_the_way_from_the_board(phones):
    phone = phones()
    phone.page.goto(phones().start())
    phone.page.route("**/forms.js", lambda route: route.abort(), times=1)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4 5 6 J 5")
    phone.sees("Peg 16")


def test_back_on_a_stalled_link_gives_up_and_never_replaces_a_later_page(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Correct a score", "Back to the game")
    phone.shows(0, 0)
    phone.link.fate = lambda method: "hang"
    phone.page.evaluate("history.back()")
    phone.sees("The server cannot be reached")
    assert phone.page.url == phone.game

    phone.link.come_back()
    phone.link.delay = 3
    phone.page.evaluate("history.back()")
    phone.page.wait_for_timeout(500)
    phone.link.delay = 0
    phone.press("Menu", "Enter the starter")
    phone.page.wait_for_selector(".deck")
    phone.page.wait_for_timeout(3500)
    assert phone.page.url.endswith("/starter") and phone.page.locator(".deck").count() == 1


def test_home_shows_the_scores_that_waiting_taps_bring(linked):
    phone = linked()
    phone.start()
    phone.link.fate = lambda method: "drop" if method == "POST" else "pass"
    phone.peg(1, 5, 4)
    phone.press("Menu", "Home")
    phone.sees("Resume")
    phone.link.come_back()
    phone.page.wait_for_selector('.resume b:text-is("9")')


@pytest.mark.parametrize("how", ["drop", "lose"])
def test_no_button_leads_to_the_browsers_error_page(linked, how):
    def cut_off(*taps):
        """Each fails with a sentence, and the last then works."""
        phone.settle()
        here, phone.link.fate = phone.page.url, lambda method: how
        for tap in taps:
            phone.press(tap)
            phone.sees("The server cannot be reached")
            assert phone.page.url == here
            assert phone.page.locator("dialog[open]:not(:has(#toast))").count() == 0
        phone.link.come_back()
        phone.press(taps[-1])

    phone = linked()
    phone.start(muggins="home")
    phone.count(1, "hand", 14)
    phone.press("Close")
    phone.shows(0, 14)
    phone.press("Menu")
    cut_off("Peg card by card", "Enter the starter", "Correct a score")
    phone.press("Back to the game")
    cut_off("Muggins")
    cut_off("Not sure")
    phone.photograph("4C 5D 6H JS 5S")
    phone.sees("Which is the starter?")
    cut_off("The starter is the five of spades")
    cut_off("Give the verdict")
    phone.sees("The hand is 17. Ann takes 3.")
    assert phone.record()["scores"] == [3, 14]


def test_a_link_that_hangs_gives_a_sentence_and_muggins_waits_for_the_claim(linked):
    phone = linked()
    phone.start(muggins="home")
    phone.link.spoil_next_taps("hang")
    phone.peg(1, 6)
    phone.press("Muggins")
    phone.sees("The server cannot be reached")
    phone.press("Muggins")
    phone.sees("Bob pegged 6")


def test_a_kept_home_page_starts_a_new_game(phones, server):
    phone = phones(f"http://127.0.0.1:{server.port}", service_workers="block")
    home = phone.page.goto("/").text()
    phone.page.route("**/", lambda route: route.fulfill(body=home, content_type="text/html"))
    assert phone.start() != phone.start()
