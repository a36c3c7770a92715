"""Several phones whose taps cross: each lands where it was made, or the players are asked."""

import random
import shutil
from urllib.parse import urlsplit

import pytest

from tests.browser.habits import Taps
from tests.browser.tapping import card, join, tap_carelessly, tap_quickly
from tests.dealing import Habit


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
        phone.page.wait_for_selector(".live:not(.is-behind)")
    pegs = phones[0].record()["pegs"]
    assert [(peg["side"], peg["points"]) for peg in pegs] == played
    # A count that another phone had made too is taken once.
    for peg in (peg for peg in pegs if peg["void"] and peg["kind"] != "unknown"):
        totals[peg["side"]] -= peg["points"]
    for phone in phones:
        phone.shows(*(min(total, 61) for total in totals))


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
    assert bob.page.locator(".keys .key:enabled, .own:visible").count() == 0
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
    ann.press("Menu", "Correct a score", "+6", "Remove")
    bob.shows(58, 44)


def test_a_card_that_crossed_another_phones_is_shown_as_refused_and_can_be_laid_in_one_tap(linked):
    ann, bob = linked(), linked()
    ann.start()
    join(bob, ann)
    bob.press("Menu", "Peg card by card")
    bob.sees("Bob to lead")
    bob.link.go_down()
    tap_quickly(bob, card("8"))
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


def test_a_show_that_both_phones_peg_counts_once_and_a_difference_is_asked_about(linked):
    ann, bob = linked(), linked()
    ann.start()
    join(bob, ann)
    ann.link.go_down()
    ann.sees("No signal")
    for side, kind, points in ((1, "hand", 8), (0, "hand", 4), (0, "crib", 6)):
        ann.count(side, kind, points)
    bob.count(1, "hand", 8, 5, 6)
    bob.sees("Deal 2")
    ann.link.come_back()
    for phone in (ann, bob):
        phone.sees("Two phones pegged Ann’s hand, as 4 and as 5. Which is right?")
    ann.touch('.notice button:text-is("5")')
    bob.shows(11, 8)
    bob.sees("Deal 2 · Bob deals")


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

    # A phone that has not heard of the last crib still has the old dealer, and so does not offer this one.
    OPEN = """([side, kind]) => {
      document.querySelector(`#side-${side} .own`).click();
      if (document.querySelector("#count [name=kind]").value === kind) return;
      document.querySelector("#count[open] :is(#count-other, #count-skip):not([hidden])")?.click();
    }"""

    def close_sheet(self):
        self.phone.page.evaluate("document.getElementById('count').close()")

    def count(self, step, side, dealer):
        page = self.phone_for(side).page
        for _ in range(200):
            self.close_sheet()
            page.evaluate(self.OPEN, [side, step.what])
            if page.evaluate(self.PEG_IF_OFFERED, [side, step.what, step.points]):
                break
            page.wait_for_timeout(200)
        else:
            raise AssertionError(f"{step} was never offered")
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
