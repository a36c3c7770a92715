import html
import mimetypes
import random
import re
import unicodedata
from collections import defaultdict
from urllib.parse import parse_qsl

import pytest
from flask import request
from werkzeug.datastructures import ImmutableMultiDict

from cribbage_assist.options import Options
from cribbage_assist.store import games
from cribbage_assist.web import ASSETS, create_app
from tests.rounds import rounds
from tests.web.history.test_data import play_every_event
from tests.web.player import PARTIAL, SEVENTEEN, Player, refusal


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Origin": "http://localhost"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_writes_from_another_site_are_refused(ann, headers, status):
    game = ann.start()
    assert ann.post(f"{game}/pegs", headers, side=0, points=2).status_code == status
    assert ann.scores(game) == [2 if status == 303 else 0, 0]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8121", 200),
        ("[::1]:8121", 200),
        ("Kitchen.local", 200),
        ("crib.club.example", 200),
        ("evil.example", 400),
        ("localhost.evil.example", 400),
        ("127.0.0.1.evil.example", 400),
    ],
)
def test_unknown_host_names_are_refused(tmp_path, host, status):
    app = create_app(Options(data_dir=tmp_path, host_names=("crib.club.example",)))
    assert Player(app).get("/rules", headers={"Host": host}).status_code == status


def test_new_games_and_photos_are_throttled_for_each_client_and_pegs_never(tmp_path):
    app = create_app(Options(data_dir=tmp_path, games_per_minute=1, photos_per_minute=1))
    ann, other = Player(app), Player(app)
    game = ann.start()
    ann.upload("/photos", "photo", b"x")
    assert "the most is 1 a minute" in refusal(ann.post("/games", name=["a", "b"]))
    assert ann.upload("/photos", "photo", b"x").status_code == 429
    ann.peg(game, 0, *[1] * 50)
    other.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert other.start() != game


def test_a_game_has_a_most_entries(ann, monkeypatch):
    assert games.MOST_ENTRIES >= 2000
    monkeypatch.setattr(games, "MOST_ENTRIES", 3)
    ann.peg(game := ann.start(), 0, 1, 1, 1)
    assert "at most 3 entries" in refusal(ann.post(f"{game}/pegs", side=0, points=1))


def test_an_oversized_form_gets_a_sentence(ann):
    assert "too large" in refusal(ann.post("/games", name=["a" * 600_000, "b"]))


def test_no_long_text_is_normalised_wherever_it_is_sent(app, ann, monkeypatch, fields_read):
    """Normalising takes the square of a text's length, so a long one would stall every table."""
    longest, normalize, marks = [0], unicodedata.normalize, "a" + "\u0301\u0316" * 3000
    monkeypatch.setattr(
        "unicodedata.normalize", lambda form, text: longest.append(len(text)) or normalize(form, text)
    )
    game = play_every_event(ann)
    assert (
        "1 to 60 characters" in refusal(page := ann.post("/games", name=[marks, "Bob"]))
        and marks in page.text
    )
    for method, url in routes(app, game):
        tried = set()
        send(ann, method, url, {"side": 0})
        # Sending one field can lead the route on to read others.
        while untried := sorted(fields_read[route_of(method, url)] - tried):
            tried.add(field := untried[0])
            assert send(ann, method, url, {"side": 0, field: [marks] * 2}).status_code < 500, (url, field)
    assert {"name", "was", "hand", "starter", "play", "card"} <= set().union(*fields_read.values())
    for text in ("Zoë B", "=Bob", "5S", "KH"):
        spoilt = ann.download().replace(f'"{text}"'.encode(), f'"{marks}"'.encode())
        assert "damaged" in refusal(ann.load(spoilt))
    assert max(longest) < len(marks)


def urls(app, game, method):
    values = {"game_id": game[7:], "watching": "x", "source": "a" * 22}
    for rule in app.url_map.iter_rules():
        if method in rule.methods and rule.endpoint != "static":
            yield re.sub(r"<(?:int:)?(\w+)>", lambda part: values.get(part[1], "1"), rule.rule)


def routes(app, game):
    """Every route that leaves the game there."""
    every = [(method, url) for method in ("GET", "POST") for url in urls(app, game, method)]
    return [(method, url) for method, url in every if not url.endswith("deletion")]


def route_of(method, path):
    return method, re.sub(r"/[\w-]{22}(?![\w-])", "/ID", path)


def send(player, method, url, data, headers=None):
    where = "query_string" if method == "GET" else "data"
    return player.client.open(url, method=method, headers=headers, **{where: data})


@pytest.fixture
def fields_read(app):
    """The names of the fields that each route has looked for so far, whether or not it got them."""
    read = defaultdict(set)

    def noting(look_up):
        def noted(fields, name, *rest, **options):
            read[route_of(request.method, request.path)].add(name)
            return look_up(fields, name, *rest, **options)

        return noted

    ways = {
        way: noting(getattr(ImmutableMultiDict, way)) for way in ("__contains__", "__getitem__", "getlist")
    }
    noted_fields = type("Fields", (ImmutableMultiDict,), ways)
    app.request_class = type("Request", (app.request_class,), {"parameter_storage_class": noted_fields})
    return read


RULES = [{"muggins": "tournament"}, {"muggins": "home", "teams": 1}, {}]
NUMBERS = ["0", "0", "1", "1", "2", "3", "10", "14", "19", "29", "-1", "30", "9" * 30, "²", "٣", "1e3"]
CARDS = ["5S", "JH", "KH", "7 8", "4C 5D 6H JS", "4C 5D 6H JS 5S 9D", "5H 5H", "K K K K", "11X"]
JUNK = ["", " ", "\0", "💥", "%", "x" * 500, "/count?%", "../..", "<b>"]


def offered(page):
    """Each field's name and value, in the page's forms and links."""
    for tag in re.findall(r"<(?:input|button)[^>]*>", page):
        if (name := re.search(r'name="(.*?)"', tag)) and (value := re.search(r'value="(.*?)"', tag)):
            yield name[1], html.unescape(value[1])
    for query in re.findall(r'href="[^"?]*\?([^"#]*)', page):
        yield from parse_qsl(html.unescape(query))


def test_no_input_to_any_route_gives_a_500(app, ann, fields_read):
    """Each request is one that its route has accepted, with some of the fields that the route reads changed.

    A new value is usually one that the field has had on the app's own pages, so that it gets to the rules.
    """
    dice, values, accepted = random.Random(4), defaultdict(list), defaultdict(list)

    @app.after_request
    def learn(response):
        if response.status_code < 400:
            accepted[route_of(request.method, request.path)].append(request.values.to_dict(flat=False))
        if response.status_code == 200 and response.mimetype == "text/html":
            for name, value in offered(response.get_data(as_text=True)):
                values[name] += [value] * (value not in values[name])
        return response

    def value_for(name):
        return dice.choice(dice.choices([values[name] or NUMBERS, NUMBERS, CARDS, JUNK], [12, 3, 3, 2])[0])

    games = [play_every_event(ann), *(ann.start(*"ABCD", **rules) for rules in RULES)]
    before = {route: len(forms) for route, forms in accepted.items()}
    for game in games:
        choices = routes(app, game)
        choices += [(method, url) for method, url in choices if method == "POST" and game in url] * 3
        for _ in range(rounds(1200, quick=400)):
            route, share = route_of(*(choice := dice.choice(choices))), dice.choice([0.1, 0.2, 0.6])
            data = dice.choice(accepted[route] or [{}]) | {
                name: [value_for(name) for _ in range(dice.choice([0, 1, 1, 1, 1, 2]))]
                for name in sorted(fields_read[route])
                if dice.random() < share
            }
            response = send(ann, *choice, data, dice.choice([PARTIAL, {}]))
            assert response.status_code < 500, (choice, data)
    got_through = [route for route, forms in accepted.items() if len(forms) > before.get(route, 0)]
    assert sum(method == "POST" for method, _ in got_through) >= 18, "too few forms reach the rules"


def test_names_stay_text_and_no_page_has_inline_script_or_style(app, ann):
    name = "<img src=x onerror=\"alert('{{7*7}}')\">"
    game = ann.start(name, f"\u202e{name}\0\n2", muggins="home", pennies=1, match_to=3)
    ann.peg(game, 1, 14)
    ann.do(f"{game}/disputes", **SEVENTEEN)
    ann.win(game, 0)
    assert ann.record(game)["settings"]["names"] == [name, f"{name} 2"]
    for url in urls(app, game, "GET"):
        response = ann.get(url, query_string={"side": 0, "hand": name, "play": name, "link": name})
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        if response.mimetype == "text/html":
            assert "<img src=x" not in response.text, url
            assert not re.search(r"<script(?![^>]* src=)|<style|\sstyle=|\son\w+=\"", response.text), url


def test_scripts_and_styles_have_their_types_whatever_the_system_says(tmp_path):
    for suffix in (".js", ".css"):
        mimetypes.add_type("text/plain", suffix)
    player = Player(create_app(Options(data_dir=tmp_path)))
    files = re.findall(r'"(/static/[^"]+\.(js|css))"', player.get("/").text)
    assert {(kind, player.get(url).mimetype) for url, kind in files} == {
        ("js", "text/javascript"),
        ("css", "text/css"),
    }


def test_scripts_are_sent_without_comments_and_keep_their_line_numbers(ann):
    url = re.search(r'"(/static/\w+/)js/page.js"', ann.get("/").text)[1] + "js/table/navigation.js"
    sent, source = ann.get(url).text, (ASSETS / "static/js/table/navigation.js").read_text(encoding="utf-8")
    assert "@param" in source and "@param" not in sent and sent.count("\n") == source.count("\n")
