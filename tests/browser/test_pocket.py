"""The pocket edition, from a static host under a sub-path, and then with no host at all."""

import json
import time

import pytest

from tests.browser.test_looks import faults, serious
from tests.web.history.test_releases import GAMES, RELEASES, assert_whole

SERVER_ONLY = "a[href$='/share'], a[href*=carry], .qr"
# As in Firefox before 147, the `type` option is unknown, so a module is taken for a classic script.
NO_MODULE_WORKERS = """const { register } = ServiceWorkerContainer.prototype;
ServiceWorkerContainer.prototype.register = function (url) { return register.call(this, url) };"""
# Chromium promises to keep a site that is used much, so in each of these places it is made to refuse.
PLACES = """if (sessionStorage.place) {
  navigator.standalone = { Safari: false, "home screen": true }[sessionStorage.place];
  navigator.storage.persist = navigator.storage.persisted = async () => false;
}"""


def test_it_installs_and_after_a_restart_with_no_host_plays_a_game_to_a_skunk(handsets, host):
    phone, asked = handsets(whole=True), []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.page.add_init_script(
        "if (!sessionStorage.shares) setInterval(() => sessionStorage.shares"
        " = (sessionStorage.shares ?? '') + ' ' + (document.querySelector('progress')?.value ?? 0), 20)"
    )
    phone.open()
    assert any(0 < float(share) < 1 for share in phone.page.evaluate("sessionStorage.shares").split())
    assert phone.command("Page.getAppManifest")["errors"] == []
    assert [url for url in asked if not url.startswith(host.url)] == []
    host.go_away()
    phone.context.close()
    phone.open_browser()

    phone.open()
    phone.start(muggins="home")
    phone.peg(1, 2, 1)
    phone.peg(0, 3)
    phone.count(1, "hand")
    phone.touch("#count-cards")
    phone.cards("4C 5D 6H JS 5S")
    phone.touch('[name=claim][value="14"]')
    phone.press("Close", "Call muggins")
    phone.touch('[name=called][value="3"]')
    phone.press("Give the verdict")
    phone.sees("Bob claimed 14. The hand is 17. Ann takes 3.")
    phone.press("Back to the board")
    phone.shows(6, 17)
    phone.count(0, "hand", 29, 28)
    phone.sees("Deal 2")
    phone.press("Menu", "Peg card by card")
    phone.lay("7 8")
    phone.sees("fifteen for 2")
    phone.press("Back to the board")
    phone.peg(1, 24, 24, 24, 24, 6)
    phone.sees("Bob wins")
    phone.sees("Ann is skunked")
    phone.shows(63, 121)
    phone.press("Rematch")
    phone.shows(0, 0)
    phone.press("Menu", "Home")
    phone.sees("Resume")
    phone.press("More", "History")
    phone.sees("skunk")


def test_every_link_stays_under_the_path_and_works_and_none_needs_a_server(handset):
    game = handset.start(muggins="home", match_to=3)
    handset.reach(30, 20)
    handset.send("counts", side=1, hand="4C 5D 6H JS", starter="5S", claim=14)
    handset.start()
    for _ in range(5):
        handset.send("pegs", side=0, points=29)
    links = "(all) => all.map((each) => each.href ?? each.src ?? each.getAttribute('action'))"
    firsts = [handset.root, game, handset.game, f"{handset.root}muggins?hand=4C5D6HJS5S&claim=4"]
    kinds, wanted = set(), firsts.copy()
    for place, url in enumerate(wanted):
        assert url.startswith(handset.root), url
        kind = url.split("?")[0].split("#")[0].rstrip("0123456789")
        if kind in kinds and place >= len(firsts):
            continue
        kinds.add(kind)
        assert handset.page.goto(url).status == 200, url
        assert handset.page.locator(SERVER_ONLY).count() == 0, url
        rooted = handset.page.evaluate(
            r"""document.body.innerHTML.match(/(=|&quot;: ?)("|&quot;)\/[^"]*/g)"""
        )
        assert [each for each in rooted or () if "/club/crib/" not in each] == [], url
        wanted += handset.page.locator("a[href]:not([download])").evaluate_all(links)
    assert {f"{handset.root}{page}" for page in ("throw", "records", "data", "rules")} <= kinds


def test_the_tools_count_as_on_a_server(handset):
    handset.press("Count a hand")
    handset.cards("5H 5C 5S JD 5D")
    handset.counts(29)
    handset.open("throw?hand=5H+5C+5S+JD+2C+9H")
    handset.sees("Keep")
    handset.open("play?play=7+8+9")
    handset.sees("Run of 3")
    handset.open("on-this-phone")
    name, licences = handset.download("Licences")
    assert name == "licences.txt"
    assert all(
        word in licences for word in (b"Mozilla Public License", b"Python Software", b"Flask", b"htmx")
    )


def test_a_download_moves_games_to_a_server_and_back(handset, server):
    game = handset.start(names=("Zoë", "Bob"))
    handset.peg(0, 5)
    handset.open("data")
    assert "Zoë".encode() in handset.download("Spreadsheet")[1]
    name, games = handset.download("Back up games")
    assert name.endswith(".json")
    assert abs(json.loads(games)["games"][0]["started"] - time.time()) < 600, "the snapshot's clock moves on"

    computer, path = server.connect(), f"/games/{game.split('/')[-1]}"
    computer.get("/")
    assert b"Loaded 1 game" in computer.load(games).body
    computer.post(f"{path}/pegs", side=1, points=4)
    computer.start_game()
    handset.load(computer.get("/data/games.json").body)
    handset.sees("Loaded 2 games")
    handset.open(game)
    handset.shows(5, 4)
    handset.load(b"not a download")
    handset.page.wait_for_selector("[data-refusal]")
    assert len(handset.ask("data/games.json")["games"]) == 2


@pytest.mark.parametrize("release", RELEASES)
def test_a_download_from_each_release_loads_whole(handset, release):
    games = (RELEASES[release] / "download.json").read_bytes()
    handset.load(games)
    handset.sees(f"Loaded {len(json.loads(games)['games'])} games")
    for game in GAMES[release]:
        assert_whole(game, handset.ask(f"games/{game['id']}.json"))


@pytest.mark.parametrize("host", [{"path": "/"}, {"path": "/Zoë's club/crib 2/"}], indirect=True, ids=str)
def test_a_first_visit_to_any_link_installs_it_under_any_path(handsets, host):
    phone = handsets(whole=True)
    phone.open("count?hand=5H+5C+5S+JD&starter=5D")
    phone.counts(29)
    assert phone.command("Page.getInstallabilityErrors")["installabilityErrors"] == []
    phone.start()
    phone.peg(0, 2)
    phone.shows(2, 0)
    phone.page.evaluate("window.isOld = true")
    phone.command("Page.reload", ignoreCache=True)
    phone.page.wait_for_function("() => !window.isOld && document.getElementById('live')")
    phone.shows(2, 0)
    phone.open("index.html")
    phone.sees("Resume")


def test_an_install_that_is_cut_off_says_so_and_goes_on_from_there(handsets, host):
    host.withheld = ["snapshot"]
    phone = handsets()
    phone.open(selector="button:visible")
    phone.sees("Check the signal")
    host.withheld, host.asked = [], []
    phone.press("Try again")
    phone.page.wait_for_selector("#main", timeout=60_000)
    assert not any("pyodide.asm.wasm" in path for path in host.asked)


@pytest.mark.parametrize("host", [{}], indirect=True)
def test_over_plain_http_it_says_what_is_wrong(phone, host):
    phone.page.goto(host.url.replace("localhost", "pages.example"))
    phone.sees("must begin with https")


@pytest.mark.parametrize("host", [{}], indirect=True, ids=["localhost"])
@pytest.mark.parametrize(
    "lack", [NO_MODULE_WORKERS, "delete window.DecompressionStream"], ids=["modules", "gzip"]
)
def test_a_browser_that_is_too_old_is_told_so_before_the_download(phone, host, lack):
    phone.page.add_init_script(lack)
    phone.page.goto(host.url)
    phone.sees("too old")
    assert [path for path in host.asked if "pocket" in path] == []


def test_where_games_may_be_cleared_the_first_screen_says_how_to_keep_them(handsets):
    phone = handsets(whole=True, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    phone.page.add_init_script(PLACES)
    phone.open()

    def advice(place, page="./", button="#new-game .start"):
        phone.page.evaluate("(place) => (sessionStorage.place = place)", place)
        phone.open(page, "[data-unkept] #main")
        for shown in [*phone.page.locator(".keeping:visible").all(), phone.page.locator(button).first]:
            box = shown.bounding_box()
            assert box["y"] + box["height"] <= 640
        assert faults(phone) == []
        sentences = phone.page.locator(".keeping p:visible").all_inner_texts()
        assert len(sentences) == phone.page.locator(".keeping:visible").count() <= 1
        return "".join(sentences)

    assert "install the app" in advice("tab")
    assert "first tap Share, then Add to Home Screen" in advice("Safari")
    assert advice("home screen") == ""
    phone.start()
    assert "or download a copy" in advice("tab", button=".resume")
    assert "Keep a copy" in advice("home screen", "on-this-phone", ".keeping a")
    move = "Add to Home Screen, and move them there with a download"
    assert move in advice("Safari")
    assert serious(phone) == []
    for _ in range(5):
        phone.send("pegs", side=0, points=29)
    assert move in advice("Safari")
    assert move in advice("Safari", f"{phone.game}/recap", ".start")
    assert len(json.loads(phone.download("Download")[1])["games"]) == 1
    phone.press("History", "Back", "Home")
    phone.sees(move)

    origin = phone.page.evaluate("location.origin")
    phone.command("Browser.grantPermissions", origin=origin, permissions=["durableStorage"])
    phone.page.evaluate("sessionStorage.clear()")
    phone.open()
    assert phone.page.evaluate("navigator.storage.persist()")
    assert phone.page.locator(".keeping:visible").count() == 0
