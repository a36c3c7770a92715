"""How well, how surely and how fast the reader reads a labelled folder of photos.

    python -m benchmarks.photos FOLDER [--altered] [--learning] [--held-out SOURCE ...] [--failures]

FOLDER holds labels.csv, with the columns `file` and `cards` ("10H AS", or empty for no cards). A photo's
source is the subfolder that it is in.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

# isort: off
# The reader comes before numpy, as it does in the app, so that it sets the thread counts.
from cribbage_assist.vision import LearnedDeck, read_cards
import cv2
import numpy as np

# isort: on
from cribbage_assist.cards import Card, notation, parse_cards
from cribbage_assist.vision.arrays import Array

FEWEST_TO_LEARN = 10


@dataclass(frozen=True)
class Photo:
    path: Path
    cards: frozenset[Card]

    @property
    def source(self) -> str:
        return self.path.parent.name


@dataclass(frozen=True)
class Result:
    photo: Photo
    counts: Counter[str]
    seconds: float
    mistakes: str


def turned(image: Array) -> Array:
    height, width = image.shape[:2]
    view = cv2.getRotationMatrix2D((width / 2, height / 2), 127, 1)
    size = np.abs(view[:, :2]) @ (width, height)
    view[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(
        image, view, size.astype(int).tolist(), flags=cv2.INTER_CUBIC, borderValue=(90, 90, 90)
    )


def shrunk(image: Array) -> Array:
    """To 60%, and to at most 1000 px."""
    scale = min(0.6, 1000 / max(image.shape))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def blurred(image: Array) -> Array:
    """By a Gaussian of 2 px in 1600."""
    return cv2.GaussianBlur(image, (0, 0), max(image.shape) / 800)


def dimmed(image: Array) -> Array:
    """To 35%, with sensor noise."""
    return np.asarray(image * 0.35 + np.random.default_rng(0).normal(0, 2.5, image.shape))


def tinted(image: Array) -> Array:
    """As by a warm lamp."""
    return np.asarray(image * (0.55, 0.8, 1.05))


ALTERATIONS = (turned, shrunk, blurred, dimmed, tinted)


def load(folder: Path) -> list[Photo]:
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as labels:
        return [
            Photo(folder / row["file"], frozenset(parse_cards(row["cards"])))
            for row in csv.DictReader(labels)
        ]


def to_jpeg(image: Array) -> bytes:
    return cv2.imencode(".jpg", image.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 88))[
        1
    ].tobytes()


def measure(
    photo: Photo, deck: LearnedDeck | None = None, alter: Callable[[Array], Array] | None = None
) -> Result:
    data = to_jpeg(alter(np.asarray(cv2.imread(str(photo.path))))) if alter else photo.path.read_bytes()
    start = time.process_time()
    readings = read_cards(data, deck=deck)
    seconds = time.process_time() - start
    missed = photo.cards - {reading.card for reading in readings}
    wrong = [reading for reading in readings if reading.card not in photo.cards]
    counts = Counter(
        photos=1,
        exact=int(not missed and not wrong),
        cards=len(photo.cards),
        found=len(photo.cards - missed),
        sure=sum(reading.sure and reading.card in photo.cards for reading in readings),
        wrong=len(wrong),
        sure_wrong=sum(reading.sure for reading in wrong),
        offered=sum(not reading.sure and not missed.isdisjoint(reading.alternatives) for reading in wrong),
        from_nothing=0 if photo.cards else len(readings),
    )
    read = " ".join(f"{reading.card}{'' if reading.sure else '?'}" for reading in wrong)
    return Result(photo, counts, seconds, f"missed [{notation(sorted(missed))}], wrongly read [{read}]")


def report(title: str, results: Iterable[Result], *, failures: bool = False) -> None:
    results = list(results)
    n = sum((result.counts for result in results), Counter[str]())
    print(
        f"{title:<24} exact {n['exact']:>3}/{n['photos']:<3} {n['exact'] / max(n['photos'], 1):6.1%}  "
        f"found {n['found']:>3}/{n['cards']:<3}  sure {n['sure'] / max(n['cards'], 1):6.1%}  "
        f"wrong {n['wrong']} (sure {n['sure_wrong']}, right card offered {n['offered']}, "
        f"with no cards {n['from_nothing']})"
    )
    for result in results:
        if failures and not result.counts["exact"]:
            print(f"    {result.photo.source}/{result.photo.path.name}: {result.mistakes}")


def decoding_seconds(jpeg: bytes) -> float:
    start = time.process_time()
    cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return time.process_time() - start


def report_cost(results: list[Result], jpeg: bytes, bare: float) -> None:
    """Speed in bare decodings of a 12 MP JPEG, and the memory that a new process needs to read it."""
    median, slow = np.percentile([result.seconds for result in results], (50, 95))
    print(
        f"CPU time: median {median * 1000:.0f} ms ({median / bare:.1f}×), "
        f"95th percentile {slow * 1000:.0f} ms ({slow / bare:.1f}×); "
        f"decoding 12 MP takes {bare * 1000:.0f} ms"
    )
    if sys.platform == "linux":
        code = (
            "import sys; from cribbage_assist.vision import read_cards; read_cards(sys.stdin.buffer.read()); "
            "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        )
        peak = subprocess.run(
            [sys.executable, "-c", code], input=jpeg, capture_output=True, check=True
        ).stdout
        print(f"Peak memory of a process that reads the 12 MP photo: {int(peak) / 1024:.0f} MB")


def report_learning(sources: dict[str, list[Result]], *, failures: bool) -> None:
    """Learn from every other photo of a source and read the rest, and then the other way round."""
    before, after = [], []
    for source, results in sources.items():
        if len(results) < FEWEST_TO_LEARN:
            continue
        learned = []
        for half in (0, 1):
            deck = LearnedDeck()
            for taught in results[half::2]:
                deck.learn(taught.photo.path.read_bytes(), sorted(taught.photo.cards))
            learned += [measure(result.photo, deck) for result in results[1 - half :: 2]]
        report(f"{source}, learned", learned, failures=failures)
        before += results
        after += learned
    report("before learning", before)
    report("after learning", after)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the photo reader on a labelled folder.")
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--altered", action="store_true", help="also turn, shrink, blur, dim and tint the photos"
    )
    parser.add_argument("--learning", action="store_true", help="also learn from half of each large source")
    parser.add_argument(
        "--held-out", nargs="+", default=[], metavar="SOURCE", help="also total these sources"
    )
    parser.add_argument("--yardstick", type=Path, help="a 12 MP JPEG (default: the first photo, enlarged)")
    parser.add_argument("--failures", action="store_true", help="list each photo that is not exact")
    options = parser.parse_args()

    photos = load(options.folder)
    measure(photos[0])  # Loads the bank, which a server does once.
    if options.yardstick:
        jpeg = options.yardstick.read_bytes()
    else:
        jpeg = to_jpeg(cv2.resize(np.asarray(cv2.imread(str(photos[0].path))), (4000, 3000)))
    # In turns, so that a busy spell on the machine slows both alike.
    results, bare = zip(*((measure(photo), decoding_seconds(jpeg)) for photo in photos), strict=True)
    sources = defaultdict(list)
    for result in results:
        sources[result.photo.source].append(result)
    for source, of_source in sources.items():
        report(source, of_source)
    report("all", results, failures=options.failures)
    if options.held_out:
        report("held out", (result for result in results if result.photo.source in options.held_out))
    report_cost(list(results), jpeg, statistics.median(bare))
    for alter in ALTERATIONS if options.altered else ():
        report(alter.__name__, (measure(photo, alter=alter) for photo in photos), failures=options.failures)
    if options.learning:
        report_learning(sources, failures=options.failures)


if __name__ == "__main__":
    main()
