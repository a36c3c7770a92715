"""Fit, touch targets, weight and accessibility."""

import pytest

LONG_NAMES = ("Bartholomew Featherstonehaugh", "Grandma Josephine", "W" * 60, "Zoë")

OUT_OF_PLACE = """(whole) => {
  const page = document.documentElement;
  const scrolls = page.scrollWidth > innerWidth || (whole && page.scrollHeight > innerHeight);
  const faults = scrolls ? ["scrolls"] : [];
  const controls = `button, select, summary, a:not(p a), label:has(input),
    input:not(.unseen, [type=radio], [type=checkbox])`;
  for (const control of (document.querySelector("dialog[open]") ?? document).querySelectorAll(controls)) {
    const box = control.getBoundingClientRect();
    const isOff = box.right > innerWidth + 0.5 || (whole && box.bottom > innerHeight + 0.5);
    const isSmall = Math.min(box.width, box.height) < 43.5;
    if (control.checkVisibility() && (isSmall || isOff)) faults.push(control.outerHTML.slice(0, 120));
  }
  return faults;
}"""


@pytest.mark.parametrize("players", ["2", "3", "4", "teams"])
def test_the_live_screens_fit_a_small_phone(phones, players):
    phone = phones(size=(360, 640))
    phone.start(players, LONG_NAMES, muggins="home", match_to=5)
    phone.peg(0, 29, 29, 29, 20)
    phone.shows(107)
    assert phone.page.evaluate(OUT_OF_PLACE, True) == []
    assert phone.page.locator("#board svg").bounding_box()["height"] > 120
    phone.press("Card by card")
    phone.cards("AH 2H AS 4H AD 2S 5H")
    phone.page.wait_for_selector('.laid [data-card="5H"]')
    assert phone.page.evaluate(OUT_OF_PLACE, True) == []


def test_long_names_leave_room_for_the_whole_endgame_note(phones):
    phone = phones(size=(360, 640))
    phone.start("4", LONG_NAMES)
    phone.peg(0, 29, 29, 29, 20)
    phone.peg(2, 29, 29, 29, 20)
    phone.press("Count hands")
    phone.sees("counts before")
    phone.sees("needs 61 to pass the double skunk line")
    assert phone.page.locator(".note span").evaluate("(note) => note.scrollHeight - note.clientHeight") < 4


def test_the_first_load_is_under_100_kb(phones, server):
    game = phones().start()
    for url in ("/", game, "/count"):
        assert 30_000 < phones().weigh(url) < 100_000


def tour(phone):
    """Visits every screen, stopping at each."""
    for path in (
        "/history",
        "/records",
        "/rules",
        "/play?play=7+8+7+K",
        "/muggins?play=7+8&claim=0",
        "/nowhere",
    ):
        yield phone.page.goto(path)
    for path in (
        "/count?hand=5H+5H",
        "/throw?hand=4C+5D+6H+10S+10C+JD",
        "/muggins?claim=4&hand=2H+4H+6H+8H&starter=QS&crib=1",
    ):
        yield phone.page.goto(path)
    game = phone.start("3", LONG_NAMES, muggins="tournament", pennies=1, target=61, match_to=3)
    yield phone.press("Menu")
    yield phone.press("Add a phone")
    yield phone.page.goto(phone.page.locator(".copy input").last.input_value())
    yield phone.page.goto(f"{game}/starter?from=play")
    phone.cards("JS")
    phone.sees("two for his heels")
    phone.cards("7H 8C")
    yield phone.sees("fifteen for 2")
    phone.press("Back to the keys", "Count hands")
    yield phone.press("Next:")
    phone.photograph("4C 5D 6H 5S")
    yield phone.touch(".readings summary")
    yield phone.press("Use these cards")
    phone.touch('[name=claim][value="14"]')
    yield phone.sees("claimed 14")
    yield phone.press("Call")
    phone.choose("caller", 0)
    yield phone.press("Too many")
    yield phone.press("Reveal")
    phone.press("Back to the board")
    phone.shows(0, 14, 2)
    phone.peg(2, 4)
    phone.peg(0, 8, 4, 29, 29)
    yield phone.sees("is skunked")
    for path in (f"{game}/log", f"{game}/recap", f"{game}/deletion", "/history", "/records", "/data", "/"):
        yield phone.page.goto(path)
    yield phone.touch("summary")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_has_big_targets_and_nothing_serious_from_axe(phones, scheme):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    phone = phones(size=(360, 640), color_scheme=scheme, reduced_motion="reduce")
    faults = []
    for _ in tour(phone):
        phone.page.wait_for_load_state()
        faults += [
            (phone.page.url, found["id"], found["nodes"][0]["html"][:150])
            for found in axe.run(phone.page).response["violations"]
            if found["impact"] in ("serious", "critical")
        ]
        faults += [(phone.page.url, fault) for fault in phone.page.evaluate(OUT_OF_PLACE, False)]
    assert faults == []
