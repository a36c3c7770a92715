"""What a phone showed as pegged ends up pegged, or the players are asked. Ann deals first."""

import random
import shutil
from urllib.parse import urlsplit

import pytest

from tests.browser.habits import Taps
from tests.dealing import Habit


def join(phone, other):
    phone.page.goto(urlsplit(other.game).path)
    phone.game = phone.page.url


def spoil(link, how):
    if how == "slow":
        link.delay = 2
    elif how == "down":
        link.go_down()
    else:
        link.spoil_next_taps("lose", "drop", "hang")


def tap_quickly(phone, *selectors):
    """All before the pad can lock, however slow this machine is."""
    phone.page.evaluate("(all) => all.forEach((css) => document.querySelector(css).click())", selectors)


def card(name):
    return f'#cards [value="{name}"]'


@pytest.mark.parametrize("how", ["slow", "down", "fitful"])
def test_card_by_card_keeps_its_order_and_shows_no_stale_turn(linked, how):
    phone = linked()
    phone.start()
    phone.press("Menu", "Card by card")
    phone.cards("10H KH 2H")
    phone.sees("Count 22")
    spoil(phone.link, how)
    tap_quickly(phone, card("AS"), "#go button", card("3S"), card("4D"))
    phone.sees("Waiting for the count")
    assert "to play" not in phone.page.inner_text("#live") and "22" not in phone.page.inner_text(".running")
    if how == "down":
        phone.link.come_back()
    phone.page.get_by_text("Ann laid 4♦︎: run for 4, go for 1").wait_for(timeout=30_000)
    assert phone.record()["scores"] == [8, 0]


def test_nothing_that_hangs_on_a_refused_card_is_applied_and_it_can_be_laid_again(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Card by card")
    phone.cards("10H KH 5H")
    phone.sees("Count 25")
    phone.link.go_down()
    tap_quickly(phone, card("9S"), card("5S"))
    phone.link.come_back()
    phone.sees("would pass 31. The count stays 25. Nor did: 5♠")
    assert len(phone.record()["log"]) == 4
    phone.press("OK")
    phone.cards("5S")
    phone.sees("Ann laid 5♠︎: pair for 2")


def test_with_no_answers_the_cards_lock_and_the_keys_take_over(linked):
    phone = linked()
    phone.start()
    phone.peg(0, 3)
    phone.press("Menu", "Card by card")
    phone.cards("7H")
    phone.sees("Count 7")
    phone.link.go_down()
    tap_quickly(phone, card("8C"))
    phone.sees("8♣︎ will be scored later. Peg the rest of this play on the keys.")
    assert phone.page.locator("#cards[inert]").count() == 1
    phone.press("Use the keys")
    phone.shows(3, 0, sent=False)
    phone.peg(1, 3)
    phone.sees("2 taps are kept on this phone")
    phone.link.come_back()
    phone.shows(5, 3)
    phone.press("Card by card")
    phone.cards("9D")
    phone.sees("run for 3")


@pytest.mark.parametrize("has_worker", [True, False])
def test_every_screen_shows_the_last_board_with_no_signal(phones, server, has_worker):
    """Only localhost is secure enough for a service worker, which keeps each page as it was loaded."""
    phone = phones(f"http://{'localhost' if has_worker else 'table.local'}:{server.port}")
    phone.start()
    phone.press("Menu", "Card by card")
    phone.cards("7H 8C")
    phone.sees("fifteen for 2")
    phone.page.context.set_offline(True)
    phone.press("Back to the keys")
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


def test_the_order_of_counting_is_asked_about_with_no_signal(linked):
    phone = linked()
    phone.start(target=61)
    phone.reach(20, 20)
    phone.link.go_down()
    phone.count(1, "hand", 20, 20, 12)
    phone.peg(0, 2)
    phone.count(1, "hand", 24)
    phone.sees("Ann counts first and needs 7")
    phone.press("Count Ann’s hand first")
    phone.answer(8)
    phone.link.come_back()
    phone.sees("Ann wins")


def test_back_on_a_stalled_link_gives_up_and_never_replaces_a_later_page(linked):
    phone = linked()
    phone.start()
    phone.press("Menu", "Log", "Back to the game")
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
    phone.press("Menu", "The starter")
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


# Each plays a tap as a careless player might, if the screen offers it, and says what that adds.
CARELESS_TAP = """([side, kind, points]) => {
  const tap = (css) => {
    const isSeen = (each) => each.checkVisibility({ visibilityProperty: true });
    const control = [...document.querySelectorAll(css)].find(isSeen);
    if (control && !control.disabled) control.click();
    return Boolean(control && !control.disabled);
  };
  if (kind === "deal") return tap("#new-deal button") && 0;
  if (kind === "key") return tap(`#side-${side} .key[value="${points}"]`) && points;
  if (!tap(`#side-${side} .counts .${kind}`)) return 0;
  tap("#whose-crib button");
  tap(`#count .key[value="${points}"]`);
  tap("#order-dealers button");
  tap("#order-peg");
  document.getElementById("count").close();
  return points;
}"""
STATED = """() => [...document.querySelectorAll(".side .score, .token, #strip :is(a, button), .counts a")]
  .map((each) => each.checkVisibility({ visibilityProperty: true }) && each.textContent)"""


def tap_carelessly(phone, dice, sides):
    side, points = dice.randrange(sides), dice.randint(1, 6)
    kind = dice.choices(["key", "hand", "crib", "deal"], [6, 4, 3, 1])[0]
    return side, phone.page.evaluate(CARELESS_TAP, [side, kind, points]) or 0


@pytest.mark.parametrize("players", ["2", "3", "teams"])
def test_with_no_signal_a_careless_table_is_shown_what_the_server_will_say(linked, players):
    phone, dice = linked(), random.Random(players)
    phone.start(players)
    for _ in range(7):
        phone.link.go_down()
        for _ in range(dice.randint(2, 8)):
            tap_carelessly(phone, dice, 3 if players == "3" else 2)
        if dice.random() < 0.4:
            phone.touch("#undo button")
        offline = phone.page.evaluate(STATED)
        phone.link.come_back()
        phone.page.wait_for_selector(".live:not(.is-behind)")
        assert phone.page.evaluate(STATED) == offline


@pytest.mark.parametrize("seed", range(3))
def test_phones_that_come_and_go_end_with_the_game_that_was_played(linked, seed):
    phones, dice = [linked() for _ in range(2 + seed % 2)], random.Random(seed)
    phones[0].start(target=61)
    for phone in phones[1:]:
        join(phone, phones[0])
    played, totals = [], [0, 0]
    while max(totals) < 61:
        phone = dice.choice(phones)
        if dice.random() < 0.25:
            dice.choice([phone.link.go_down, phone.link.go_down, phone.link.come_back])()
        side, points = tap_carelessly(phone, dice, 2)
        played += [(side, points)] * bool(points)
        totals[side] += points
        phone.page.wait_for_timeout(400)  # Taps closer than the network's own delay have no sure order.
    for phone in reversed(phones):
        phone.link.come_back()
    for phone in phones:
        phone.shows(*(min(total, 61) for total in totals))
    assert [(peg["side"], peg["points"]) for peg in phones[0].record()["pegs"]] == played


def test_two_deals_of_counts_pegged_offline_all_arrive(linked):
    phone = linked()
    phone.start()
    phone.link.go_down()
    phone.peg(1, 1)
    phone.count(1, "hand", 8, 6, 4)
    phone.sees("Count Ann’s hand")
    phone.peg(0, 2)
    phone.count(0, "hand", 12)
    phone.asks_for("Bob’s hand")
    phone.answer(7, 0)
    phone.shows(24, 16, sent=False)
    phone.sees("8 taps are kept on this phone. Do not reload.")
    board, notice = (phone.page.locator(each).bounding_box() for each in ("#board", ".notice.offline"))
    assert board["y"] + board["height"] <= notice["y"] and board["height"] > 120
    phone.link.come_back()
    phone.shows(24, 16)
    phone.sees("Deal 3")
    assert [peg["deal"] for peg in phone.record()["pegs"]] == [1, 1, 1, 1, 2, 2, 2, 2]


@pytest.mark.parametrize(("first", "scores"), [("Bob", (119, 121)), ("Ann", (121, 119))])
def test_two_phones_that_both_peg_out_offline_ask_who_was_first(linked, first, scores):
    ann, bob = linked(), linked()
    ann.start()
    ann.reach(119, 119)
    join(bob, ann)
    for phone in (ann, bob):
        phone.link.go_down()
    bob.peg(1, 2)
    bob.sees("Bob: 121. The win is not sent yet.")
    assert bob.page.locator(".keys .key:enabled, .counts a:visible").count() == 0
    bob.page.wait_for_timeout(3000)
    ann.peg(0, 2)
    ann.link.come_back()
    ann.sees("Ann wins")
    bob.link.come_back()
    for phone in (ann, bob):
        phone.sees("Who went out first?")
        assert phone.page.locator(".victory").count() == 0
    ann.touch(f'.notice button:text-is("{first}")')
    bob.sees(f"{first} wins")
    bob.shows(*scores)


def test_a_phone_with_the_earlier_win_asks_before_it_follows_the_rematch(linked):
    ann, bob = linked(), linked()
    ann.start()
    ann.reach(119, 119)
    join(bob, ann)
    bob.link.go_down()
    bob.peg(1, 2)
    bob.page.wait_for_timeout(1000)
    ann.peg(0, 2)
    ann.press("Rematch")
    ann.shows(0, 0)
    bob.link.come_back()
    ann.sees("A late tap has put game 1 in doubt. Who went out first?")
    bob.touch('.notice button:text-is("Bob")')
    bob.sees("Bob wins")
    ann.sees("Bob won game 1 after all.")
    bob.press("Rematch")
    bob.shows(0, 0)
    assert bob.page.url.split("/")[-1] == ann.page.url.split("/")[-1]
    assert bob.record()["winner"] == 1


def test_taps_kept_in_one_list_by_a_phone_that_thought_it_was_1970_are_sent_in_order(phone):
    game = phone.start().split("/")[-1]
    tap = {"url": f"/games/{game}/pegs", "label": "", "at": 0, "side": 0}
    taps = [tap | {"id": f"tap{n}", "points": n, "fields": {"side": "0", "points": str(n)}} for n in (5, 2)]
    keep = "([key, taps]) => localStorage.setItem(key, JSON.stringify(taps))"
    phone.page.evaluate(keep, [f"waiting:{game}", taps])
    phone.page.reload()
    phone.shows(7, 0)
    assert [peg["points"] for peg in phone.record()["pegs"]] == [5, 2]


def test_a_peg_made_after_the_win_is_told_and_counts_if_the_win_is_taken_back(linked):
    ann, bob = linked(), linked()
    ann.start(target=61)
    ann.reach(58, 40)
    join(bob, ann)
    bob.link.go_down()
    ann.peg(0, 6)
    ann.sees("Ann wins")
    bob.peg(1, 4)
    bob.link.come_back()
    bob.sees("Pegged after the win, and so not counted: Bob +4.")
    ann.press("Menu", "Log", "+6", "Remove")
    bob.shows(58, 44)


def test_a_card_that_crossed_another_phones_is_shown_as_refused_and_can_be_laid_in_one_tap(linked):
    ann, bob = linked(), linked()
    ann.start()
    join(bob, ann)
    bob.press("Menu", "Card by card")
    bob.sees("Bob to lead")
    bob.link.go_down()
    tap_quickly(bob, card("8C"))
    ann.send("cards", card="7H")
    bob.link.come_back()
    bob.sees("did not count. Another phone had changed that")
    bob.page.reload()
    bob.press("Peg again")
    ann.shows(2, 0)


def test_a_delayed_peg_from_the_play_is_never_a_count(linked):
    ann, bob = linked(), linked()
    ann.start()
    join(bob, ann)
    ann.link.spoil_next_taps("hang")
    ann.peg(0, 2)
    bob.count(1, "hand", 8)
    bob.shows(2, 8)
    assert {peg["points"]: peg["kind"] for peg in bob.record()["pegs"]} == {8: "hand", 2: "unknown"}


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
    cut_off("Card by card", "The starter", "Log")
    phone.press("Back to the game")
    cut_off("Muggins!")
    cut_off("Let the cards say")
    phone.photograph("4C 5D 6H JS 5S")
    phone.sees("Which is the starter?")
    cut_off("The starter is the five of spades")
    cut_off("Reveal")
    phone.sees("The hand is 17. Ann takes 3.")
    assert phone.record()["scores"] == [3, 14]


def test_a_link_that_hangs_gives_a_sentence_and_muggins_waits_for_the_claim(linked):
    phone = linked()
    phone.start(muggins="home")
    phone.link.spoil_next_taps("hang")
    phone.peg(1, 6)
    phone.press("Muggins!")
    phone.sees("The server cannot be reached")
    phone.press("Muggins!")
    phone.sees("Bob pegged 6")


def test_a_count_from_the_pad_is_kept_through_a_lost_signal(linked):
    phone = linked()
    phone.start()
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.sees("Peg 17")
    phone.link.go_down()
    phone.press("Peg 17")
    phone.sees("1 tap is kept on this phone")
    phone.link.come_back()
    phone.sees("Ann’s hand")
    assert phone.record()["scores"] == [0, 17]


def test_a_kept_home_page_starts_a_new_game(phones, server):
    phone = phones(f"http://127.0.0.1:{server.port}", service_workers="block")
    home = phone.page.goto("/").text()
    phone.page.route("**/", lambda route: route.fulfill(body=home, content_type="text/html"))
    assert phone.start() != phone.start()


def test_after_a_restore_a_phone_that_slept_gets_the_true_board_and_undoes_nobodys_peg(
    linked, start_server, tmp_path
):
    server = start_server()
    ann = linked(server)
    ann.start()
    database = server.data_dir / "cribbage.sqlite3"
    shutil.copy(database, tmp_path / "backup")
    ann.peg(0, 2)
    ann.shows(2, 0)
    sleeper = linked(server)
    join(sleeper, ann)
    for phone in (ann, sleeper):
        phone.link.go_down()
    server.kill()
    shutil.copy(tmp_path / "backup", database)
    start_server(port=server.port).connect().post(f"{urlsplit(ann.game).path}/pegs", side=1, points=6)
    ann.press("Undo Ann +2")
    for phone in (ann, sleeper):
        phone.link.come_back()
        phone.shows(0, 6)
    ann.sees("nothing was undone")


class ByTurns(Taps):
    """Each player pegs on their own phone, which may not yet have heard of the other's pegs."""

    # News from the other phone can turn or close the sheet, so the player looks as they tap.
    PEG_IF_OFFERED = """([side, kind, points]) => {
      const form = document.querySelector("#count[open] #count-form");
      const key = form?.querySelector(`.key[value="${points}"]:enabled`);
      const isOffered = key && form.elements.side.value == side && form.elements.kind.value == kind;
      if (isOffered) key.click();
      return isOffered;
    }"""

    def close_sheet(self):
        self.phone.page.evaluate("document.getElementById('count').close()")

    def count(self, step, side, dealer):
        page = self.phone_for(side).page
        for _ in range(200):
            self.close_sheet()
            # A phone that has not heard of the last crib still has the old dealer.
            page.evaluate(
                "(css) => document.querySelector(css)?.click()", f"#side-{side} .{step.what}:not(.absent)"
            )
            if page.evaluate(self.PEG_IF_OFFERED, [side, step.what, step.points]):
                break
            page.wait_for_timeout(200)
        self.keep_the_order(dealer)
        self.close_sheet()


@pytest.mark.parametrize(("habit", "seed"), [("named", 1), ("named", 2), ("keys", 3)])
def test_whole_games_on_two_phones_end_with_the_scores_that_the_table_played(linked, habit, seed):
    phones = linked(), linked()
    phones[0].start(dealer=None)
    join(phones[1], phones[0])
    for place, phone in enumerate(phones):
        dice = random.Random(f"{seed}{place}")
        fates = iter(dice.choices(["pass", "drop", "lose", "hang"], [74, 12, 12, 2], k=5000))
        phone.link.delay, phone.link.fate = 0.15, lambda method, fates=fates: next(fates)
    table = Habit(habit, random.Random(seed), ByTurns(*phones), seats=2)
    table.play_game()
    for phone in phones:
        phone.page.set_default_timeout(90_000)
        phone.shows(*table.scores)
        assert phone.page.locator(".refused").count() == 0
    phones[0].link.come_back()
    assert phones[0].record()["scores"] == table.scores
