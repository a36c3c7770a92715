"""The drawn board, and controls that stay where they are."""

from itertools import combinations
from math import dist

import pytest

from cribbage_assist.web.board.drawing import board

# The words and lines that a front peg would touch, in any hole of any lane of this board.
COVERED = """(svg) => {
  const peg = svg.querySelector(".pin:not(.back)");
  const marks = [...svg.querySelectorAll("text, .skunk")].map((mark) => [mark, mark.getBBox()]);
  const holes = [...svg.querySelectorAll(".holes")]
    .flatMap((lane) => lane.getAttribute("d").match(/-?[\\d.]+ -?[\\d.]+/g));
  const radius = peg.getBBox().width / 2;
  return holes.flatMap((hole) => {
    const [x, y] = hole.split(" ").map(Number);
    const away = ({ x: left, y: top, width, height }) =>
      Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
    return marks.filter(([, box]) => away(box) < radius).map(([mark]) => `${hole}: ${mark.outerHTML}`);
  });
}"""
PLACES = """() => [...document.querySelectorAll(".keys .key, .own, #due, #footer .button")]
  .map((each) => each.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))"""


@pytest.mark.parametrize("target", [121, 61])
@pytest.mark.parametrize("sides", [2, 3, 4])
def test_no_peg_covers_another_or_a_word_at_any_score(phone, sides, target):
    drawn = board(sides, target)
    holes = [(side, hole) for side, lane in enumerate(drawn.lanes) for hole in lane.holes[:-1]]
    for (side, hole), (other, near) in combinations(holes, 2):
        # One of a side's two pegs is the back one, which is half the size.
        assert dist(hole, near) >= drawn.lane_width * (0.75 if side == other else 1)
    phone.start(str(sides), target=target)
    assert phone.page.locator("#board > svg").evaluate(COVERED) == []


@pytest.mark.parametrize("players", ["2", "3", "teams"])
def test_every_control_keeps_its_place_all_game(phones, players):
    phone = phones(size=(390, 664))
    phone.start(players, match_to=5)
    first = phone.page.evaluate(PLACES)
    phone.press("Card by card")
    phone.lay("7 8")
    phone.press("Back to the board")
    for more in (0, 50, 55):
        phone.reach(more, more, dealer=more % 2)
        assert phone.page.evaluate(PLACES) == first


def test_the_sheet_shows_the_pegs_moving_and_a_peg_is_felt(phones):
    phone = phones(size=(390, 664))
    phone.page.add_init_script("window.felt = []; navigator.vibrate = (ms) => felt.push(ms)")
    phone.start()
    phone.peg(1, 2)
    phone.count(1, "hand", 8)
    phone.asks_for("Ann’s hand")
    phone.page.wait_for_selector('#count-board .pin.side-1:not(.back)[data-hole="11"]')
    assert phone.page.locator("#count-board").bounding_box()["height"] > 150
    phone.touch("#count-undo")
    assert phone.page.evaluate("felt") == [20, 20]


def test_the_gold_button_faces_whoever_counts_next(phone):
    phone.page.goto("/")
    phone.page.get_by_label("We sit face to face").check()
    phone.start()
    turn = "getComputedStyle(document.getElementById('due')).rotate"
    assert phone.page.evaluate(turn) == "0deg"
    phone.press("Change dealer")
    phone.sees("Count Ann’s hand")
    assert phone.page.evaluate(turn) == "180deg"


@pytest.mark.parametrize("how", ["known", "hidden", "with no signal"])
def test_a_sides_one_button_opens_its_hand_and_then_its_crib(phone, how):
    phone.start()
    phone.peg(0, *[14, 13] * (how == "hidden"))
    phone.crib()
    if how == "with no signal":
        phone.cut_off()
    for side, title in ((1, "Bob’s hand"), (0, "Ann’s hand"), (0, "Ann’s crib")):
        phone.touch(f"#side-{side} .own")
        phone.asks_for(title)
        assert phone.page.is_visible("#count-other") == (how == "hidden" or (how != "known" and not side))
        phone.answer(4)
        phone.page.wait_for_selector("#count.resting", state="hidden")
        if phone.page.is_visible("#count"):
            phone.press("Close")


def test_the_focus_rests_on_no_button_while_a_win_waits_and_confetti_stays_below_the_names(linked):
    phone = linked()
    phone.start(target=61)
    phone.reach(60)
    phone.link.go_down()
    phone.page.locator("#side-0 .key").first.press("Enter")
    phone.page.wait_for_selector("#main:focus")
    phone.link.come_back()
    phone.page.wait_for_selector("#rematch button:focus")
    falls_from, names = (phone.page.locator(each).bounding_box() for each in (".confetti", "#side-1"))
    assert falls_from["y"] > names["y"] + names["height"]
