"""One browser, playing through the real routes."""

import html
import io
import re
from html.parser import HTMLParser

PARTIAL = {"HX-Request": "true", "HX-Request-Type": "partial"}
SEVENTEEN = {"hand": "4C 5D 6H JS", "starter": "5S"}


def words(response):
    """What a person would read on the page."""
    text = re.sub(r'<span class="card.*?data-card="(\w+)".*?</span>', r" \1 ", response.text)
    text = re.sub(r'</?bdi>|<span class="unseen">,</span>', lambda found: "," * ("," in found[0]), text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


def refusal(response):
    assert 400 <= response.status_code < 500, response.status
    return html.unescape(re.search(r"data-refusal>(.*?)</p>", response.text)[1])


def fields(response):
    """What the page's forms would send as they stand."""
    found = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            field = dict(attributes)
            if tag == "input" and "value" in field and (field.get("type") != "radio" or "checked" in field):
                found[field.get("name")] = field["value"]

    Reader().feed("".join(re.findall(r"<input[^>]*>", response.text)))
    return found


def link_named(response, label):
    return html.unescape(re.search(f'href="([^"]*)">{label}</a>', response.text)[1])


def tally_form(player, place=0):
    """The fields by which the form for one of the tallies on Records says which it showed."""
    form = fields(player.get(re.findall(r'href="(/notebook\?[^"]*)"', player.get("/records").text)[place]))
    return {"id": form["id"], "seen": form["seen"]}


def poll_of(player, page):
    """The address with which that page asks whether anything has changed."""
    version, stamp = re.search(r'data-version="(\d+)" data-stamp="([^"]*)"', player.get(page).text).groups()
    return f"{page}?version={version}&stamp={stamp}"


class Player:
    def __init__(self, app, **options):
        self.client = app.test_client(**options)
        self.get = self.client.get

    def post(self, path, headers=None, **data):
        return self.client.post(path, data=data, headers=headers)

    def follow(self, response):
        assert response.status_code == 303, words(response)
        return self.get(response.location)

    def upload(self, path, field, data, **others):
        return self.post(path, **{field: (io.BytesIO(data), "upload")}, **others)

    def start(self, *names, **rules):
        response = self.post("/games", name=list(names or ("Ann", "Bob")), **rules)
        assert response.status_code == 303, words(response)
        return response.location

    def do(self, path, **data):
        response = self.post(path, **data)
        assert response.status_code == 303, words(response)
        return response.location

    def peg(self, game, side, *points, **data):
        for each in points:
            self.do(f"{game}/pegs", side=side, points=each, **data)

    def win(self, game, side):
        while self.record(game)["winner"] is None:
            self.peg(game, side, 29)

    def record(self, game):
        return self.get(f"{game}.json").json

    def scores(self, game):
        return self.record(game)["scores"]

    def download(self):
        return self.get("/data/games.json").data

    def load(self, data):
        return self.upload("/data/games", "file", data)

    def reads(self, path):
        response = self.get(path)
        assert response.status_code == 200, (path, words(response))
        return words(response)

    def match_points(self, game):
        """The match points on a game's board, which does not show a 0."""
        sides = self.get(game).text.split('<section id="side-')[1:]
        return [int("".join(re.findall(r'"tally">(\d+) match point', side)) or 0) for side in sides]

    def finish(self, game, winner, loser_has=100):
        self.peg(game, 1 - winner, *[25] * (loser_has // 25))
        self.win(game, winner)
        return game
