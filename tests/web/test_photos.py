import io
import struct
import threading
import zlib

import pytest
from PIL import Image

from cribbage_assist import CribbageError
from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.vision.scenes import draw_scene
from tests.web.player import Player, fields, refusal, words


def read(player, cards, **context):
    response = player.upload("/photos", "photo", draw_scene(cards), **context)
    assert response.status_code == 200
    return fields(response)


def place_of(form, card):
    return next(name[5:] for name, value in form.items() if name.startswith("card-") and value == card)


def test_the_starter_is_never_chosen_silently(ann):
    form = read(ann, "4C 5D 6H JS 5S")
    asked = ann.post("/photos/confirm", **form)
    assert "Which one is the starter" in refusal(asked)
    assert fields(asked) == form
    assert "seventeen" in words(ann.follow(ann.post("/photos/confirm", **form, starter=place_of(form, "5S"))))


@pytest.mark.parametrize("cards", ["4C 5D 5S 6H JS", "4C 5D 6H JS"])
def test_a_remembered_starter_is_found_among_five_or_added_to_four(ann, cards):
    game = ann.start()
    ann.do(f"{game}/starter", card="5S")
    form = read(ann, cards, game=game[7:], side=1, next=f"{game}/count?side=1")
    assert "Peg 17 for Bob" in words(ann.follow(ann.post("/photos/confirm", **form)))
    assert ann.scores(game) == [0, 0]


def test_a_partial_reading_is_kept_and_with_too_many_the_player_picks(ann):
    pad = ann.follow(ann.post("/photos/confirm", **read(ann, "4C 5D")))
    assert (pad.status_code, set(fields(pad)["hand"].split())) == (200, {"4C", "5D"})
    form = read(ann, "4C 5D 6H JS 5S 9D")
    form["starter"] = place_of(form, "5S")
    assert "1 too many" in refusal(ann.post("/photos/confirm", **form))
    assert "seventeen" in words(
        ann.follow(ann.post("/photos/confirm", **form | {f"card-{place_of(form, '9D')}": ""}))
    )


def test_six_cards_for_a_throw(ann):
    form = read(ann, "4C 5D 6H 10S 10C JD", next="/throw?own_crib=0")
    assert "Hand 10.67 − crib 4.88" in words(ann.follow(ann.post("/photos/confirm", **form)))


@pytest.mark.parametrize(
    "elsewhere", ["//evil.example/", "https://evil.example/", "/\\evil.example", "/count\r\nX: y"]
)
def test_confirming_leads_only_to_this_site(ann, elsewhere):
    assert ann.do("/photos/confirm", next=elsewhere).startswith("/count?")


def test_the_deck_is_learned_for_this_browser_carried_and_forgotten(app, ann, bob, tmp_path):
    ann.get("/")
    ann.do("/photos/confirm", **read(ann, "4C 5D 6H JS"))
    restarted = Player(create_app(Options(data_dir=tmp_path / "data")))
    restarted.client.set_cookie("cribbage", ann.client.get_cookie("cribbage").value)
    assert "Forget the deck" in words(restarted.get("/data"))
    assert "learned nothing yet" in words(bob.get("/data"))
    assert read(restarted, "4C 5D")["sure-0"] == "1"
    bob.do(fields(ann.get("/data"))[None])
    assert "learned nothing yet" in words(ann.post("/data/deck/deletion"))
    assert "Forget the deck" in words(bob.get("/data"))


def png_declaring(side):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((side // 8 + 1) * side))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def bare_table():
    file = io.BytesIO()
    Image.new("RGB", (800, 600), "#2a6a40").save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "names"),
    [
        (lambda: b"\0\0\0\x18ftypheic" + bytes(64), "HEIC"),
        (lambda: draw_scene("4C")[:900], ""),
        (lambda: b"", ""),
        (bare_table, "card"),
        (lambda: png_declaring(16000), "pixels"),
        (lambda: bytes(31 * 1024 * 1024), "30 MB"),
    ],
)
def test_a_photo_that_cannot_be_read_gets_a_sentence_and_the_pad(ann, make, names):
    response = ann.upload("/photos", "photo", make())
    assert names in refusal(response) and refusal(response).endswith(".")
    assert 'id="pad"' in response.text


def test_past_the_photos_at_once_the_refusal_is_immediate_and_pegs_go_on(tmp_path, monkeypatch):
    app = create_app(Options(data_dir=tmp_path, photos_at_once=1))
    reading, finish = threading.Event(), threading.Event()

    def slow_reader(*_, **__):
        reading.set()
        finish.wait(10)
        raise CribbageError("Done.")

    monkeypatch.setattr("cribbage_assist.vision.reader.read_photo", slow_reader)
    first = threading.Thread(target=Player(app).upload, args=("/photos", "photo", b"x"))
    first.start()
    assert reading.wait(10)
    ann = Player(app)
    assert "busy" in refusal(ann.upload("/photos", "photo", b"x"))
    ann.peg(game := ann.start(), 0, 2)
    finish.set()
    first.join()
    assert ann.scores(game) == [2, 0]
