"""The live camera, on films made from labelled photos: how soon it settles, and whether on the right cards.

    python3 scripts/run.py benchmark films FOLDER...

Each photo of five cards is filmed as a hand. Each photo of more is filmed too, and must not be taken for one.
The frames go through the app's own route, half a second apart, as a phone would send them.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import cv2

from benchmarks.photos import load
from cribbage_assist.options import Options
from cribbage_assist.typed.grammar import parse_cards
from cribbage_assist.web import create_app
from tests.vision.films import SWING_SECONDS, frame_at, sized
from tests.web.player import Player

APART, MOST_STEADY = 0.5, 6


def film(player, image, seed):
    """The steady readings that it took, and the cards of the hand. If it does not settle, the last hint."""
    reply = {}
    for frame in range(round(SWING_SECONDS / APART) + MOST_STEADY):
        photo, glimpse = frame_at(image, frame * APART, seed), reply.get("glimpse", "")
        reply = player.upload("/photos/frames", "photo", photo, next="/count", glimpse=glimpse).json
        if "address" in reply:
            read = parse_qs(urlsplit(reply["address"]).query).get("read")
            return frame + 1 - round(SWING_SECONDS / APART), read and frozenset(parse_cards(read[0]))
    return None, reply["hint"]


def main(folders):
    with tempfile.TemporaryDirectory() as scratch:
        player = Player(create_app(Options(data_dir=Path(scratch), photos_per_minute=10_000)))
        photos = [photo for folder in folders for photo in load(Path(folder)) if len(photo.cards) >= 5]
        took, wrong = Counter(), 0
        for seed, photo in enumerate(photos):
            readings, result = film(player, sized(cv2.imread(str(photo.path))), seed)
            is_hand, is_wrong = (
                len(photo.cards) == 5,
                readings is not None and result not in (None, photo.cards),
            )
            wrong += is_wrong
            if is_hand:
                took[readings] += 1
            if is_wrong or (is_hand and not readings):
                print(f"  {photo.path.parent.name}/{photo.path.name}: {'WRONG' if is_wrong else result}")
    soon = sum(films for readings, films in took.items() if readings is not None and readings <= 3)
    print(f"Hands counted within three steady readings: {soon} of {took.total()}. Never: {took[None]}")
    print(f"Counted as a wrong hand: {wrong} of {len(photos)} films")


if __name__ == "__main__":
    main(sys.argv[1:])
