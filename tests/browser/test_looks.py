"""Fit, touch targets, weight and accessibility."""

from itertools import chain
from pathlib import Path
from urllib.parse import urlencode

import pytest

from cribbage_assist.cards import DECK, notation

NAMES = ("Christopher", "Elizabeth", "Margaret", "Alexander")
LONG_NAMES = ("Bartholomew Featherstonehaugh", "Grandma Josephine", "W" * 60, "Zoë")
FAULTS = (Path(__file__).parent / "faults.js").read_text(encoding="utf-8")
PLAIN_GROUND = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { background-image: none !important }");
  document.adoptedStyleSheets = [sheet];
}"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 150)])"""
SCREENS = {
    "double text": {"size": (360, 640), "text": 2},
    "narrow": {"size": (260, 560)},
    "on its side": {"size": (640, 360)},
    "tablet": {"size": (1024, 768)},
}


def faults(phone, **checks):
    phone.settle()
    return phone.page.evaluate(FAULTS, checks)


def serious(phone):
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(pytest.importorskip("axe_playwright_python.sync_playwright").Axe().axe_script)
    # axe does not judge contrast over a gradient. Ours only darken the felt, so plain felt is the worst case.
    phone.page.evaluate(PLAIN_GROUND)
    return phone.page.evaluate(SERIOUS)


@pytest.mark.parametrize(
    ("names", "text"), [(NAMES, 1), (LONG_NAMES, 1), (NAMES, 2)], ids=["ordinary", "long", "double text"]
)
@pytest.mark.parametrize("players", ["2", "3", "4", "teams"])
def test_the_live_screens_fit_a_small_phone(phones, players, names, text):
    phone = phones(size=(360, 640), text=text, reduced_motion="reduce")
    checks = {"fits": True, "whole": names == NAMES, "names": NAMES}
    phone.start(players, names, None, muggins="home", match_to=5)
    assert faults(phone, **checks) == []
    phone.reach(107)
    assert faults(phone, **checks) == []
    assert phone.page.locator("#board").bounding_box()["height"] > (240 if players == "2" else 120) / text**2
    phone.press("Menu", "Peg card by card")
    phone.lay("A 2 A 4 A 2 5")
    phone.page.wait_for_selector('.laid [data-card="5"]')
    assert faults(phone, **checks) == []
    phone.press("Back to the board")
    assert faults(phone, **checks) == []
    phone.peg(1, 21)
    assert phone.crib() is None
    assert faults(phone, **checks) == []
    phone.count(1, "hand")
    assert faults(phone, **checks) == []
    phone.press("Close")
    phone.send("calls", caller=0, called=2)
    phone.sees("called muggins for 2")
    assert faults(phone, **checks) == []
    phone.press("Agreed")
    phone.sees("’s score")
    assert faults(phone, **checks) == []
    phone.send("starter", card="JH")
    phone.sees("Who dealt?")
    assert faults(phone, **checks) == []
    phone.send("pegs", side=0, points=14)
    phone.sees("Rematch")
    assert faults(phone, **checks) == []


def test_scores_cards_and_keys_grow_with_the_text_and_on_a_tablet(phones):
    def sizes(phone):
        phone.start()
        phone.page.goto(f"{phone.game}/count?side=0&hand=5H+5C+5S+JD&starter=5D")
        card = phone.page.locator(".combinations .card").first.bounding_box()["height"]
        phone.page.goto(phone.game)
        return card, *(phone.page.locator(each).first.bounding_box()["height"] for each in (".score", ".key"))

    card, score, key = sizes(phones(size=(360, 640)))
    large, tablet = sizes(phones(**SCREENS["double text"])), sizes(phones(size=(768, 1024)))
    assert large[0] > 1.9 * card and large[1] > 1.3 * score
    assert tablet[1] > 1.5 * score and tablet[2] > 1.5 * key


def test_the_first_load_is_under_80_kb_for_a_board_and_100_for_other_pages(phones, server):
    games = [phones().start(players) for players in ("2", "3", "4", "teams")]
    for url in ("/", *games, "/count"):
        assert 30_000 < phones().weigh(url) < (80_000 if url in games else 100_000)


def tour_with_no_game(phone):
    """Visits every screen that needs no game, stopping at each."""
    for path in (
        "/more",
        "/practice",
        "/history",
        "/records",
        "/results",
        "/names",
        "/carry",
        "/rules",
        "/play?play=7+8+7+K",
        "/muggins?play=7+8&claim=0",
        "/nowhere",
        "/count?hand=5H+5H",
        "/count?hand=5H+5C+10S+JD&starter=5D",
        "/count?hand=2+4+6+J+9",
        "/count?hand=6H+7D+JC+QH+8C&loose=1",
        "/count?hand=6H+7D+JC+QH&loose=1&unsure=7D+QH",
        "/count?hand=6H+7D+JC+QH+8C+9C+10C&loose=1&photos=gone",
        "/count?hand=7H+8C+9D+9S&starter=9&loose=1",
        "/count?hand=2+4+6+8+K&flush=4",
        "/whole-show?cards=4C+5D+6H+JS+7H+8C+8D+_+2C+9D+QH+8H+5S+KD&turns=0+1+2&place=1",
        "/muggins?pad=1&hand=2+4+6+J+9",
        "/whole-show",
        "/whole-show?cards=4C+5D+6H+JS+7H+8C+8D+_+2C+9D+QH+8H+5S+KD&turns=0+1+2&unsure=7H&pick=4C",
        "/muggins",
        "/muggins?claim=14&rules=tournament&hand=4+5+6+J+5",
        "/throw?hand=4+5+6+J+5+K&kept=4+5+6+J&counted=1",
        "/throw?hand=4C+5D+6H+10S+10C",
        "/throw?hand=4C+5D+6H+10S+10C+JD",
        "/muggins?claim=4&rules=tournament&called=2&hand=2H+4H+6H+8H&starter=QS&crib=1",
    ):
        yield phone.page.goto(path)
    phone.page.goto("/count")
    yield phone.press("Quiz me")
    phone.cards("A 2 3 4 5")
    yield phone.sees("What do you count?")
    yield phone.touch('[name=answer][value="5"]')
    yield phone.touch('[name=answer][value="6"]')
    yield phone.press("Skip")
    yield phone.press("New deal", "Suits", "Quiz me")


def tour(phone, players, names):
    """Visits every screen of a game and of its history, stopping at each."""
    game = phone.start(players, names)
    yield phone.page.goto(f"{game}/count?side=1&hand=2+4+6+J+9")
    yield phone.page.goto(f"{game}/muggins")
    game = phone.start(players, names, None, muggins="tournament", pennies=1, target=61, match_to=3)
    yield
    yield phone.touch("#ask-dealer button")
    yield phone.press("Menu")
    turns = range(len(phone.record()["settings"]["names"]) + 1)
    spread = {
        "cards": notation(DECK[: 4 * len(turns) + 1]),
        "turns": " ".join(map(str, turns)),
        "claims": "0 12",
    }
    yield phone.page.goto(f"{game}/whole-show?{urlencode(spread)}")
    spread |= {"cards": f"_ _ _ _ {notation(DECK[: 4 * len(turns) - 3])}", "turns": "_ " * len(turns)}
    yield phone.page.goto(f"{game}/whole-show?{urlencode(spread)}")
    phone.page.goto(game)
    phone.press("Menu")
    yield phone.press("Add a phone")
    yield phone.page.goto(phone.page.locator(".copy input").last.input_value())
    yield phone.page.goto(f"{game}/starter?from=play")
    phone.cards("JS")
    yield phone.sees("Two for his heels")
    phone.lay("7 8")
    yield phone.sees("fifteen for 2")
    yield phone.press("Back to the board")
    yield phone.count(1, "hand")
    phone.photograph("4C 5D 6H 5S")
    yield phone.sees("What does")
    phone.touch('[name=claim][value="14"]')
    phone.press("Close")
    yield phone.sees("claimed 14")
    yield phone.press("Call muggins")
    yield phone.touch('[name=called][value="2"]')
    yield phone.press("Give the verdict")
    yield phone.press("Back to the board")
    phone.peg(0, 6, 4)
    yield phone.sees("New deal")
    yield phone.press("Muggins")
    yield phone.press("too many")
    phone.press("Cancel, and change nothing")
    yield phone.count(0, "crib")
    yield phone.page.goto(game)
    phone.send("pegs", side=0, points=29)
    phone.send("pegs", side=0, points=29)
    yield phone.sees("skunked")
    for page in ("log", "log/2", "players", "deletion", "recap"):
        yield phone.page.goto(f"{game}/{page}")
    yield phone.touch("summary")
    yield phone.page.goto("/")
    phone.send("rematch")
    yield phone.page.goto(f"{game}/reopening")
    phone.page.goto("/notebook")
    for box, typed in zip(
        phone.page.locator(".typed input").all(), (names[0], "1204", "77", names[1], "987", ""), strict=True
    ):
        box.fill(typed)
    yield
    phone.press("Save")
    yield phone.sees("Add another pair")
    phone.page.goto("/results?" + urlencode({"name": names, "players": 4}, doseq=True))
    yield phone.choose("winner", 1)
    yield phone.press("Save")
    yield phone.press("recorded")
    yield phone.press("Delete this result")
    for path in ("/history", "/data", "/"):
        yield phone.page.goto(path)
    phone.touch("#another summary")
    phone.choose("players", "teams")
    yield phone.touch(".folded summary")


def test_every_screen_has_big_targets_and_nothing_serious_from_axe_in_light_and_dark(phones):
    phone, found = phones(size=(360, 640), reduced_motion="reduce"), []
    for _ in chain(tour_with_no_game(phone), tour(phone, "3", LONG_NAMES)):
        for scheme in ("light", "dark"):
            phone.page.emulate_media(color_scheme=scheme)
            found += [(phone.page.url, scheme, fault) for fault in faults(phone) + serious(phone)]
    assert found == []


@pytest.mark.parametrize("players", ["teams", "4", None])
@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_overlaps_bursts_or_leaves_the_screen(phones, screen, players):
    phone = phones(reduced_motion="reduce", **SCREENS[screen])
    stops = tour(phone, players, NAMES) if players else tour_with_no_game(phone)
    assert [(phone.page.url, fault) for _ in stops for fault in faults(phone, names=NAMES)] == []
