import io
import struct
import threading
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from cribbage_assist import CribbageError
from cribbage_assist.options import Options
from cribbage_assist.readings.deck import StoredDeck
from cribbage_assist.web import create_app
from cribbage_assist.web.pad.forms import HAND_FIELDS
from tests.shared import SHARED, needs_shared
from tests.vision.scenes import draw_scene, encode, lay_out
from tests.web.player import PARTIAL, Player, fields, refusal, words


def photograph(player, cards, next="/count", **context):
    return player.follow(player.upload("/photos", "photo", draw_scene(cards), next=next, **context))


def again(player, page, path="/count", **changes):
    """Sends the page's pad once more, as a tap on one of its buttons would."""
    pad = {name: value for name, value in fields(page).items() if name in (*HAND_FIELDS, "unsure", "side")}
    return player.get(path, query_string=pad | changes)


def has_learned(player):
    return "Forget the deck" in words(player.get("/data"))


def test_a_program_that_posts_a_photo_is_answered_with_its_cards(ann):
    page = ann.upload("/photos", "photo", draw_scene("4C 5D 6H JS 5S"))
    assert (page.status_code, fields(page)["hand"]) == (200, "4C 5D 6H JS 5S")


def test_a_photos_corners_leave_memory_in_time_though_nobody_asks_again(app, ann, monkeypatch):
    monkeypatch.setattr("cribbage_assist.web.request.recent_photos._SECONDS", 0.2)
    held = app.extensions["cribbage"].photos
    for _ in range(2):
        assert ann.upload("/photos", "photo", draw_scene("4C 5D 6H JS 5S"), next="/count").status_code == 303
    while held._timer.is_alive():
        held._timer.join()
    assert not held._by_id


@pytest.mark.parametrize("headers", [PARTIAL, {}], ids=["from a phone", "from a plain form"])
def test_a_peg_that_is_refused_teaches_the_deck_nothing(ann, headers):
    game = ann.start(target=61)
    ann.do(f"{game}/starter", card="5S")
    page = photograph(ann, "4C 5D 6H JS 5S", next=f"{game}/count?side=1", game=game[7:], side=1)
    ann.win(game, 0)
    assert "is over" in refusal(ann.post(f"{game}/counts", headers, **fields(page) | {"hand": "4C 5D 7H JS"}))
    assert not has_learned(ann)


def test_the_starter_is_never_chosen_silently(ann):
    asked = photograph(ann, "4C 5D 6H JS 5S")
    assert "Which is the starter?" in words(asked) and "Fifteen" not in words(asked)
    assert "seventeen" in words(again(ann, asked, mark="5S"))


@pytest.mark.parametrize("cards", ["4C 5D 5S 6H JS", "4C 5D 6H JS"])
def test_a_remembered_starter_is_found_among_five_or_added_to_four(ann, cards):
    game = ann.start()
    ann.do(f"{game}/starter", card="5S")
    page = photograph(ann, cards, f"{game}/count?side=1", game=game[7:], side=1)
    assert "Peg 17 for Bob" in words(page)
    assert ann.scores(game) == [0, 0]


def test_a_starter_that_made_no_difference_is_not_stored_and_the_next_photo_finds_it(ann):
    game = ann.start()
    first = photograph(ann, "7H 8C 8D 9S 5S", f"{game}/count?side=1")
    ann.do(f"{game}/counts", **fields(first))
    peg = ann.record(game)["pegs"][0]
    assert (peg["points"], peg["cards"], peg["starter"]) == (12, "7H 8C 8D 9S 5S", "")
    assert "The starter is one of these" in words(photograph(ann, "4C 5D 6H JS", f"{game}/count?side=0"))
    assert "Peg 17 for Ann" in words(photograph(ann, "4C 5S 5D 6H JS", f"{game}/count?side=0"))


def test_a_claim_is_always_asked_for_its_starter_so_that_the_question_is_no_hint(ann):
    game = ann.start(muggins="home")
    assert "Which is the starter?" in words(photograph(ann, "7H 8C 8D 9S 5S", f"{game}/count?side=1"))


def test_a_partial_reading_is_kept_and_with_too_many_the_player_picks(ann):
    pad = photograph(ann, "4C 5D")
    assert (pad.status_code, fields(pad)["hand"]) == (200, "4C 5D") and "3 cards are missing" in words(pad)
    pad = photograph(ann, "4C 5D 6H JS 5S 9D")
    assert "1 too many" in words(pad)
    assert "seventeen" in words(again(ann, pad, fix="9D=", mark="5S"))


@pytest.mark.parametrize(
    ("pad", "photo", "hand", "starter"),
    [
        ("hand=4C+5D", "6H JS", "4C 5D 6H JS", ""),
        ("hand=4C+5D+6H+JS", "5S", "4C 5D 6H JS", "5S"),
        ("hand=4C+5D+6H+JS&loose=1", "5S", "4C 5D 6H JS 5S", ""),
        ("hand=4C+5D&starter=5S", "5S 5D 6H JS", "4C 5D 6H JS", "5S"),
        ("hand=4+5", "6H JS", "4 5 6H JS", ""),
        ("hand=4+5", "4C 5D 6H", "4C 5D 6H", ""),
        ("hand=4+5+6+J", "4C 5D 9S 6H JS", "4C 5D 6H JS", "9S"),
        ("hand=5+5+5", "5H 5D", "5 5H 5D", ""),
        ("hand=7H+8C+8D&starter=9S", "4C 5D 6H", "4C 5D 6H", ""),
        ("hand=4C+5D+6H+JS+5C&loose=1&unsure=5C", "5S", "4C 5D 6H JS 5S", ""),
        ("hand=4+6&starter=9", "4C 5D 9S 6H JS", "4C 5D 6H JS", "9S"),
        ("starter=5", "4C 5D 6H JS", "4C 5D 6H JS", "5"),
        ("starter=5", "4C 5D 6H JS 5S", "4C 5D 6H JS 5S", ""),
        ("hand=4C+5D+6H+JS+5C&loose=1&unsure=5C", "4C 5D 6H JS 5S", "4C 5D 6H JS 5S", ""),
        ("hand=4C+6X", "5D", "4C 5D", ""),
    ],
)
def test_a_photo_joins_the_cards_that_are_in_the_slots(ann, pad, photo, hand, starter):
    form = fields(photograph(ann, photo, f"/count?{pad}"))
    assert (form["hand"], form["starter"], form.get("unsure")) == (hand, starter, None)


def test_a_card_with_the_rank_of_the_starter_is_asked_about_and_never_counted_twice(ann):
    page = photograph(ann, "7H 8C 8D 9S", "/count?starter=9")
    assert "Is the 9♠︎ the starter?" in words(page) and "ifteen" not in words(page)
    assert "which card is the starter" in refusal(ann.post(f"{ann.start()}/counts", side=1, **fields(page)))
    assert "twenty" in words(again(ann, page, mark="9"))
    yes = again(ann, page, mark="9S")
    assert (fields(yes)["hand"], fields(yes)["starter"]) == ("7H 8C 8D", "9S") and "One card" in words(yes)


@needs_shared
def test_a_real_photo_with_the_rank_of_the_starter(ann):
    photo = (SHARED / "photos/arnab/test.jpg").read_bytes()
    page = ann.follow(ann.upload("/photos", "photo", photo, next="/count?starter=9"))
    assert "Is the 9♠︎ the starter?" in words(page)


def test_a_card_that_a_retake_does_not_show_is_asked_about(ann):
    page = photograph(ann, "7H 8C 8D 9S", "/count?hand=7H+8C+8D+6S&loose=1")
    assert fields(page)["unsure"] == "6S" and "ifteen" not in words(page)


def test_something_unread_is_said_even_when_the_places_are_full(ann):
    image = lay_out("6H 9C 10S QD 3S")
    image[:, 650:] = cv2.filter2D(image, -1, np.eye(21) / 21)[:, 650:]
    page = words(
        ann.follow(ann.upload("/photos", "photo", encode(image), next="/count?hand=2C+2D&starter=KH"))
    )
    assert "Fifteen two" in page and "Something like a card was not read" in page


def test_a_photo_that_lost_cards_to_a_shake_says_why(ann):
    image = lay_out("6H 9C 10S QD 3S")
    image[:, 650:] = cv2.filter2D(image, -1, np.eye(21) / 21)[:, 650:]
    page = words(ann.follow(ann.upload("/photos", "photo", encode(image), next="/count")))
    assert "3 cards are missing" in page and "Something like a card was not read" in page


def test_six_cards_for_a_throw_and_five_are_asked_about(ann):
    assert "Hand 10.7 − crib 5.3" in words(photograph(ann, "4C 5D 6H 10S 10C JD", "/throw?own_crib=0"))
    five = photograph(ann, "4C 5D 6H 10S 10C", "/throw")
    assert "Add the sixth" in words(five) and "on average" not in words(five)
    assert "on average" in words(again(ann, five, "/throw", only_five=1))


@pytest.mark.parametrize(
    "elsewhere", ["//evil.example/", "https://evil.example/", "/\\evil.example", "/count\r\nX: y"]
)
def test_a_photo_leads_only_to_this_site(ann, elsewhere):
    assert ann.upload("/photos", "photo", draw_scene("4C"), next=elsewhere).location.startswith("/count?")


def test_the_deck_learns_from_a_correction_but_not_from_a_look_nor_from_another_browser(ann, bob):
    page = photograph(ann, "7H 8C 8D 9S 5S")
    assert "twelve" in words(page) and not has_learned(ann)
    again(bob, page, fix="9S=9C")
    assert not has_learned(ann) and not has_learned(bob)
    again(ann, page, fix="9S=9C")
    assert has_learned(ann)


def test_clear_forgets_the_photo_so_the_next_hand_teaches_the_deck_nothing(ann):
    cleared = again(ann, photograph(ann, "7H 8C 8D 9S 5S"), clear=1)
    assert "twelve" in words(again(ann, cleared, hand="7H 8C 8D 9C", starter="5S"))
    assert not has_learned(ann)


def test_a_stray_card_that_is_left_out_is_not_learned_as_the_starter(ann, monkeypatch):
    taught = []
    monkeypatch.setattr(StoredDeck, "confirm", lambda _, pairs: taught.extend(str(card) for _, card in pairs))
    ann.do(f"{(game := ann.start())}/starter", card="5S")
    page = photograph(ann, "4C 5D 6H JS 9S", f"{game}/count?side=1", game=game[7:], side=1)
    again(ann, page, f"{game}/count", fix="9S=")
    assert taught == ["4C", "5D", "6H", "JS"]


def test_the_deck_is_learned_from_a_peg_for_this_browser_carried_and_forgotten(app, ann, bob, tmp_path):
    game = ann.start()
    ann.do(f"{game}/counts", **fields(photograph(ann, "4C 5D 6H JS", f"{game}/count?side=1&starter=5S")))
    restarted = Player(create_app(Options(data_dir=tmp_path / "data")))
    restarted.client.set_cookie("cribbage", ann.client.get_cookie("cribbage").value)
    assert has_learned(restarted) and not has_learned(bob)
    assert "unsure" not in fields(photograph(restarted, "4C 5D"))
    bob.do(fields(ann.get("/data"))[None])
    assert "learned nothing yet" in words(ann.post("/data/deck/deletion"))
    assert has_learned(bob)


def test_a_count_outlives_the_servers_memory_of_its_photo(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=1, hand="4C 5D 6H JS", starter="5S", photos="forgotten")
    assert ann.scores(game) == [0, 17]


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


def test_frames_are_throttled_as_photos_and_only_the_one_that_is_settled_on_is_kept(tmp_path):
    app = create_app(Options(data_dir=tmp_path, photos_per_minute=4))
    player, kept = Player(app), app.extensions["cribbage"].photos

    def frame(glimpse):
        return player.upload(
            "/photos/frames", "photo", draw_scene("4C 5D 6H JS 5S"), next="/count", glimpse=glimpse
        )

    for damaged in ("", "[1", "no such frames"):
        first = frame(damaged).json
        assert (first["hint"], first["marks"].count("<polygon"), kept._by_id) == ("Hold still", 5, {})
    assert (
        "Which is the starter?" in player.reads(frame(first["glimpse"]).json["address"])
        and len(kept._by_id) == 1
    )
    assert frame("").headers["Retry-After"]
