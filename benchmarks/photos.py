"""How well, how surely and how fast the reader reads a labelled folder of photos.

    python -m benchmarks.photos FOLDER [--altered] [--learning] [--held-out SOURCE ...] [--failures]

FOLDER holds labels.csv, with the columns `file` and `cards` ("10H AS", or empty for no cards) and optionally
`groups` ("10H AS | 5D"). A photo's source is the subfolder that it is in.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.alterations import ALTERATIONS, CAUSES, to_jpeg
from cribbage_assist.cards import Card, notation
from cribbage_assist.readings.groups import group_loosely
from cribbage_assist.readings.reading import Reading
from cribbage_assist.typed.grammar import parse_cards
from cribbage_assist.vision import LearnedDeck, group_cards
from cribbage_assist.vision.arrays import Image
from cribbage_assist.vision.reader import read_photo

FEWEST_TO_LEARN = 10
_TIMES = """
import sys, timeit
photo, start = sys.stdin.buffer.read(), timeit.default_timer()
import {}
loading = timeit.default_timer() - start
first, *later = timeit.repeat(lambda: cribbage_assist.vision.read_cards(photo), number=1, repeat=6)
print(loading, first, sorted(later)[2])
"""
_MEMORY = """
import sys, cribbage_assist.vision
cribbage_assist.vision.read_cards(sys.stdin.buffer.read())
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


@dataclass(frozen=True)
class Photo:
    path: Path
    cards: frozenset[Card]
    groups: frozenset[frozenset[Card]]

    @property
    def source(self) -> str:
        return self.path.parent.name


@dataclass(frozen=True)
class Result:
    photo: Photo
    counts: Counter[str]
    seconds: float
    mistakes: str


def load(folder: Path) -> list[Photo]:
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as labels:
        return [
            Photo(folder / row["file"], frozenset(parse_cards(row["cards"])), _groups(row.get("groups", "")))
            for row in csv.DictReader(labels)
        ]


def _groups(label: str) -> frozenset[frozenset[Card]]:
    return frozenset(frozenset(parse_cards(group)) for group in label.split("|") if label)


def is_grouped(photo: Photo, readings: Sequence[Reading]) -> bool:
    """Whether the cards that were read rightly are grouped rightly."""
    right = [reading for reading in readings if reading.card in photo.cards]
    sizes = [len(group) for group in photo.groups]
    groups = (group_cards if len(right) == sum(sizes) else group_loosely)(right, sizes)
    found = {reading.card for reading in right}
    return {frozenset(each.card for each in group) for group in groups} == {
        each & found for each in photo.groups
    }


def measure(
    photo: Photo, deck: LearnedDeck | None = None, alter: Callable[[Image], Image] | None = None
) -> Result:
    data = to_jpeg(alter(np.asarray(cv2.imread(str(photo.path))))) if alter else photo.path.read_bytes()
    start = time.process_time()
    read = read_photo(data, bank=deck.bank() if deck else None)
    readings = read.readings
    grouped = bool(photo.groups) and is_grouped(photo, readings)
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
        short=int(bool(missed)),
        told_short=int(bool(missed and read.advice)),
        cause_named=int(
            bool(missed or wrong) and alter in CAUSES and (read.advice or read.flaw) is CAUSES[alter]
        ),
        needless_advice=int(bool(not missed and read.advice and {each.sure for each in readings} == {True})),
        tables=int(bool(photo.groups)),
        grouped=int(grouped),
        exact_tables=int(grouped and not missed and not wrong),
        from_nothing=0 if photo.cards else len(readings),
    )
    misread = " ".join(f"{reading.card}{'' if reading.sure else '?'}" for reading in wrong)
    ungrouped = ", grouped wrongly" if photo.groups and not grouped else ""
    return Result(
        photo, counts, seconds, f"missed [{notation(sorted(missed))}], wrongly read [{misread}]" + ungrouped
    )


def report(title: str, results: Iterable[Result], *, failures: bool = False) -> None:
    results = list(results)
    n = sum((result.counts for result in results), Counter[str]())
    print(
        f"{title:<24} exact {n['exact']:>3}/{n['photos']:<3} {n['exact'] / max(n['photos'], 1):6.1%}  "
        f"found {n['found']:>3}/{n['cards']:<3}  sure {n['sure'] / max(n['cards'], 1):6.1%}  "
        f"sure and wrong {n['sure_wrong']}  wrong {n['wrong']} (right card offered {n['offered']}, "
        f"with no cards {n['from_nothing']})  "
        f"advice {n['told_short']}/{n['short']} short, {n['needless_advice']} needless"
        + (f"  cause named {n['cause_named']}/{n['photos'] - n['exact']}" if n["cause_named"] else "")
        + (f"  grouped {n['grouped']}/{n['tables']}, and exact {n['exact_tables']}" if n["tables"] else "")
    )
    for result in results:
        if failures and (not result.counts["exact"] or result.counts["tables"] > result.counts["grouped"]):
            print(f"    {result.photo.source}/{result.photo.path.name}: {result.mistakes}")


def decoding_seconds(jpeg: bytes) -> float:
    start = time.process_time()
    cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return time.process_time() - start


def report_cost(results: list[Result], jpeg: bytes, bare: float) -> None:
    """Speed in bare decodings of a 12 MP JPEG, and what a new process needs in time and memory."""
    median, slow = np.percentile([result.seconds for result in results], (50, 95))
    print(
        f"CPU time: median {median * 1000:.0f} ms ({median / bare:.1f}×), "
        f"95th percentile {slow * 1000:.0f} ms ({slow / bare:.1f}×); "
        f"decoding 12 MP takes {bare * 1000:.0f} ms"
    )
    middling = min(results, key=lambda result: abs(result.seconds - median)).photo.path.read_bytes()
    for imports in ("cribbage_assist.vision", "numpy, cribbage_assist.vision"):
        loading, first, later = map(float, _in_a_new_process(_TIMES.format(imports), middling).split())
        print(
            f"import {imports}: {loading * 1000:.0f} ms; then the median photo takes "
            f"{first * 1000:.0f} ms at first and {later * 1000:.0f} ms later ({first / later:.1f}×)"
        )
    if sys.platform == "linux":
        print(f"Peak memory to read the 12 MP photo: {int(_in_a_new_process(_MEMORY, jpeg)) / 1024:.0f} MB")


def _in_a_new_process(code: str, photo: bytes) -> bytes:
    return subprocess.run([sys.executable, "-c", code], input=photo, capture_output=True, check=True).stdout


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
    parser.add_argument("--altered", action="store_true", help="also read them mirrored, tilted and so on")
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
