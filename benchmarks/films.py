"""The live camera, on films made from labelled photos: how soon it settles, and whether on the right cards.

    python3 scripts/run.py benchmark films FOLDER...

Each photo of five cards is filmed three times as a hand. Each photo of more is filmed too, and must not be
taken for one. The frames go through the app's own route, half a second apart, as a phone would send them.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import cv2

from benchmarks.photos import load, measure
from cribbage_assist.options import Options
from cribbage_assist.typed.grammar import parse_cards
from cribbage_assist.web import create_app
from tests.vision.films import SWING_SECONDS, frame_at, sized
from tests.web.player import Player

APART, SOON, MOST_STEADY, TAKES = 0.5, 5, 8, 3
# A 1080p camera's frame, as the page sends it.
FRAME = (1600, 900)
# This share of the steady frames are soft, by a smear within these shares of their width.
SOFT, SMEARS = 0.4, (0.004, 0.012)


def film(player, image, seed):
    """The steady frames that it took, and the cards of the hand. If it does not settle, the last hint."""
    reply, dice, swing = {}, random.Random(seed), round(SWING_SECONDS / APART)
    for frame in range(swing + MOST_STEADY):
        smear = dice.uniform(*SMEARS) * (dice.random() < SOFT)
        photo, glimpse = frame_at(image, frame * APART, seed, smear, FRAME), reply.get("glimpse", "")
        reply = player.upload("/photos/frames", "photo", photo, next="/count", glimpse=glimpse).json
        if "address" in reply:
            read = parse_qs(urlsplit(reply["address"]).query).get("read")
            return frame + 1 - swing, read and frozenset(parse_cards(read[0]))
    return None, reply["hint"]


def main(folders):
    with tempfile.TemporaryDirectory() as scratch:
        player = Player(create_app(Options(data_dir=Path(scratch), photos_per_minute=10_000)))
        photos = [photo for folder in folders for photo in load(Path(folder)) if len(photo.cards) >= 5]
        counts = Counter()
        for at, photo in enumerate(photos):
            is_hand = len(photo.cards) == 5
            is_exact_hand = is_hand and measure(photo).counts["exact"]
            for take in range(TAKES if is_hand else 1):
                frames, result = film(player, sized(cv2.imread(str(photo.path))), TAKES * at + take)
                is_soon, is_counted = frames is not None and frames <= SOON, frames is not None and result
                fault = is_counted and result != photo.cards and ("part" if result < photo.cards else "wrong")
                counts.update(["films", fault])
                if is_exact_hand:
                    counts.update(hands=1, soon=is_soon, never=frames is None)
                if fault or (is_exact_hand and not is_soon):
                    print(f"  {photo.source}/{photo.path.name}: {fault or frames or result}")
    print(
        "Hands that read exactly as photos: {soon} of {hands} films settle within five frames".format_map(
            counts
        )
    )
    print("Never settled: {never}".format_map(counts))
    print(
        "Of all {films} films, {wrong} settled on a wrong card, and {part} on five of more".format_map(counts)
    )


if __name__ == "__main__":
    main(sys.argv[1:])
