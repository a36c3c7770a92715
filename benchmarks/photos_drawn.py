"""Draw a labelled folder of tight fans, scattered cards or whole shows, for benchmarks/photos.py to read.

    python -m benchmarks.photos_drawn FOLDER SHEET.svgz ... [--layout scattered|tables]

A sheet is a deck as GNOME Aisleriot draws it (Debian's gnome-cards-data): ace to king across; clubs,
diamonds, hearts, spades and then a row with the back. None of that art is in the reader's bank.
Needs librsvg's rsvg-convert.
"""

import argparse
import csv
import subprocess
from pathlib import Path

import cv2
import numpy as np

from benchmarks.alterations import to_jpeg
from cribbage_assist.cards import DECK, Suit, notation
from cribbage_assist.vision.arrays import Image, Numbers

WIDTH, HEIGHT = 400, 560
SIZE = (2000, 1500)  # As a phone uploads it.


def load_sheet(path: Path) -> Image:
    """(row, column, HEIGHT, WIDTH, BGRA)."""
    command = ["rsvg-convert", "-w", str(13 * WIDTH), "-h", str(5 * HEIGHT), str(path)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))
    return sheet.reshape(5, HEIGHT, 13, WIDTH, 4).transpose(0, 2, 1, 3, 4)


def moved(degrees: float, pivot: tuple[float, float], to: tuple[float, float]) -> Numbers:
    view = cv2.getRotationMatrix2D(pivot, degrees, 1)
    view[:, 2] += np.subtract(to, pivot)
    return np.vstack([view, (0, 0, 1)])


def fanned(random: np.random.Generator) -> list[Numbers]:
    """Five cards turned about a thumb, each showing about a fifth of its width at the index."""
    step, slide = random.uniform(8, 12), random.uniform(18, 30)
    return [moved(-step * place, (80, HEIGHT), (slide * place - 80, 280)) for place in range(-2, 3)]


def scattered(random: np.random.Generator) -> list[Numbers]:
    """Six cards in two loose rows."""
    places = [
        (x + random.normal(0, 15), y + random.normal(0, 15)) for y in (-330, 330) for x in (-540, 0, 540)
    ]
    return [moved(random.normal(0, 12), (WIDTH / 2, HEIGHT / 2), place) for place in places]


def in_a_row(random: np.random.Generator) -> list[Numbers]:
    """Four cards side by side: a little apart, or each over the edge of the last."""
    step = WIDTH * random.choice([0.45, 0.7, 1.08])
    places = [(step * (place - 1.5), random.normal(0, 12)) for place in range(4)]
    return [moved(random.normal(0, 3), (WIDTH / 2, HEIGHT / 2), place) for place in places]


def in_a_fan(random: np.random.Generator) -> list[Numbers]:
    """Four cards spread on the table, more widely than they are held."""
    step, slide = random.uniform(11, 16), random.uniform(35, 70)
    return [
        moved(-step * (place - 1.5), (80, HEIGHT), (slide * (place - 1.5) - 80, 280)) for place in range(4)
    ]


def show(random: np.random.Generator, players: int) -> list[list[Numbers]]:
    """The hands, the crib and the starter in two columns, each facing either way."""
    rows = (players + 3) // 2
    spots = [(x, 850 * (row - (rows - 1) / 2)) for row in range(rows) for x in (-1080, 1080)]
    groups = [(in_a_row if random.random() < 0.5 else in_a_fan)(random) for _ in range(players + 1)]
    groups.append([moved(0, (WIDTH / 2, HEIGHT / 2), (0, 0))])
    placed = []
    for group, spot in zip(groups, random.permutation(spots), strict=False):
        turn, middle = random.choice([0, 180]) + random.normal(0, 4), spot + random.normal(0, 25, 2)
        placed.append([moved(turn, (0, 0), middle + random.normal(0, 6, 2)) @ card for card in group])
    return placed


def camera(random: np.random.Generator, reach: float, *, is_framed: bool = False) -> Numbers:
    """A view of everything within `reach` of the middle: at any turn and up to 45° from straight down.

    One that `is_framed` is square to a table as wide as the photo, and up to 30° from straight down.
    """
    if is_framed:
        tilt, zoom, turn = random.uniform(0, np.pi / 6), SIZE[0] / 2 / reach, random.normal(0, 3)
    else:
        tilt, zoom = random.uniform(0, np.pi / 4), random.uniform(0.7, 1) * SIZE[1] / 2 / reach
        turn = random.uniform(0, 360)
    slanted = np.array([(1, 0, 0), (0, np.cos(tilt), 0), (0, -np.sin(tilt) / (3.5 * reach), 1)])
    framed = np.array([(zoom, 0, SIZE[0] / 2), (0, zoom, SIZE[1] / 2), (0, 0, 1)])
    return np.asarray(framed @ slanted @ moved(turn, (0, 0), (0, 0)))


def clouds(random: np.random.Generator, across: int, down: int) -> Numbers:
    noise = random.standard_normal((down, across)).astype(np.float32)
    return cv2.resize(noise, SIZE, interpolation=cv2.INTER_CUBIC)[..., None]


def photograph(faces: list[Image], views: list[Numbers], random: np.random.Generator) -> Image:
    """The cards on a grained table, under uneven light, through a soft lens and a noisy sensor."""
    grain = 1 + random.uniform(0, 0.2) * clouds(random, int(random.integers(20, 300)), 300)
    image = (random.uniform(30, 210) * random.uniform(0.6, 1.1, 3)).astype(np.float32) * grain
    for face, view in zip(faces, views, strict=True):
        laid = cv2.warpPerspective(cv2.GaussianBlur(face, (0, 0), 0.7), view, SIZE).astype(np.float32)
        cover = laid[..., 3:] / 255
        shadow = 1 - 0.35 * cv2.blur(cover, (9, 9))[..., None]
        image = image * shadow * (1 - cover) + (25 + 0.85 * laid[..., :3]) * cover
    shade = 1 - random.uniform(0, 0.4) / (1 + np.exp(-8 * clouds(random, 4, 3)))
    glare = random.uniform(0, 60) * np.clip(clouds(random, 6, 5), 0, 1.5)
    lamp = random.uniform(0.6, 1) * np.array([random.uniform(0.7, 1), random.uniform(0.9, 1), 1], np.float32)
    image = cv2.GaussianBlur(image * shade * lamp + glare, (0, 0), random.uniform(0.6, 1.5))
    return np.asarray(image + 3 * clouds(random, *SIZE))


def scene(layout: str, number: int, random: np.random.Generator) -> tuple[list[list[Numbers]], list[Numbers]]:
    """Where each group's cards lie in the photo, and where any card lies face down."""
    if layout == "tables":
        view = camera(random, 2250, is_framed=True)
        return [[view @ place for place in group] for group in show(random, 2 + number % 3)], []
    view = camera(random, 620 if layout == "fans" else 1050)
    places = [view @ place for place in (fanned if layout == "fans" else scattered)(random)]
    return [places[:5]], places[5:]


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw a labelled folder of scenes from sheets of card art.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("sheets", type=Path, nargs="+")
    parser.add_argument("--layout", choices=("fans", "scattered", "tables"), default="fans")
    parser.add_argument("--each", type=int, default=12, help="scenes for each sheet")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    rows = [("file", "cards", "groups")]
    for path in options.sheets:
        sheet = load_sheet(path)
        (options.folder / path.stem).mkdir(parents=True, exist_ok=True)
        for number in range(options.each):
            groups, backs = scene(options.layout, number, random)
            deck = (DECK[at] for at in random.permutation(len(DECK)))
            hands = [[next(deck) for _ in group] for group in groups]
            cards = [card for hand in hands for card in hand]
            faces = [sheet[list(Suit).index(card.suit), card.rank - 1] for card in cards]
            places = [place for group in groups for place in group]
            image = photograph(faces + [sheet[4, 2]] * len(backs), places + backs, random)
            grouped = " | ".join(map(notation, hands)) if len(hands) > 1 else ""
            rows.append((f"{path.stem}/{number}.jpg", notation(cards), grouped))
            (options.folder / rows[-1][0]).write_bytes(to_jpeg(image))
    with (options.folder / "labels.csv").open("w", newline="", encoding="utf-8") as labels:
        csv.writer(labels).writerows(rows)


if __name__ == "__main__":
    main()
