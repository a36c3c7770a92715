"""Measure how the templates of bank.png vary, and write bank.npz and smeared.png beside it.

    python -m scripts.measure_bank

Measuring takes seconds, so it is done here once, and not when the app reads its first photo.
"""

import cv2
import numpy as np

from cribbage_assist.readings.deck import HEIGHT, WIDTH
from cribbage_assist.vision.arrays import Glyphs, Numbers, Rows
from cribbage_assist.vision.bank import MEASURES, SHEET, SMEARED_SHEET, drawings
from cribbage_assist.vision.glyphs import thumbnails
from cribbage_assist.vision.likeness import Likeness, edge_maps
from scripts.sheets import smeared, write_sheet

# The tolerances for quick and for careful matching. A direction in which one label's glyphs vary this many
# times more than the average loses 30% of its weight, so a lower tolerance discounts more. Suits get lower
# ones, because they differ only in small details. Careful matching gets four times the quick tolerance,
# because a full glyph spreads the same variation over four times as many samples as a thumbnail.
TOLERANCES = {"ranks": (4, 16), "suits": (1.5, 6)}
# How many directions of variation careful matching discounts.
VARIATIONS = 64
# The length of a sketch, the short vector that quick matching compares.
SKETCH = 96
# How many simulated photos of the templates are measured, for ranks and again for suits.
EXAMPLES = 6000
# How many sketches stand for each label, and for the decoys, in the searches.
TYPICAL, TYPICAL_DECOYS = 24, 128
# How many smeared templates each label has, and the decoys.
SMEARED, SMEARED_DECOYS = 80, 256
# The longest smear, in a cell's pixels. A suit is smaller than its rank, so one shake smears more of it.
LONGEST_SMEARS = {"ranks": 12, "suits": 16}


def photographed(glyphs: Glyphs) -> Glyphs:
    """Each glyph as a camera might give it: askew, fatter or thinner, beside a frame, noisy and blurred."""
    random = np.random.default_rng(0)
    middle = np.array([WIDTH - 1, HEIGHT - 1]) / 2
    spoiled = np.empty(glyphs.shape, np.float32)
    for at, glyph in enumerate(glyphs):
        askew = np.eye(2) + random.normal(0, 0.045, (2, 2))
        view = np.column_stack([askew, middle - askew @ middle + random.normal(0, 0.5, 2)])
        grey = (cv2.warpAffine(glyph, view, (WIDTH, HEIGHT)) / 255) ** random.lognormal(0, 0.4)
        if random.random() < 0.4:
            grey[:, -random.integers(2)] = random.uniform(0.2, 1.5)
        grey += random.normal(0, random.uniform(0, 0.1), grey.shape)
        blur_x, blur_y = random.uniform(0.4, 1.5, 2)
        spoiled[at] = cv2.GaussianBlur(grey.astype(np.float32), (7, 7), blur_x, None, blur_y)
    return spoiled


def main_directions(rows: Numbers, count: int) -> Numbers:
    return np.asarray(np.linalg.eigh(rows.T @ rows)[1][:, -count:])


def within_labels(maps: Numbers, labels: Rows) -> Numbers:
    """How each example differs from the mean of its label."""
    means = np.array([maps[labels == label].mean(0) for label in range(labels.max() + 1)])
    return np.asarray(maps - means[labels])


def likeness(differences: Numbers, space: Numbers, tolerance: float) -> Likeness:
    """Find the directions in `space` along which one label's examples vary, and how much of each to keep.

    The more the examples vary along a direction, the less of it is kept.
    """
    along = differences @ space
    energy, turn = np.linalg.eigh(along.T @ along)
    floor = tolerance * np.square(differences).sum() / differences.shape[1]
    return Likeness(space @ turn, np.sqrt(floor / (energy + floor)))


def clustered(sketches: Numbers, count: int) -> tuple[Rows, Numbers]:
    """Which of `count` k-means clusters each sketch is in, and the clusters' centres."""
    cv2.setRNGSeed(0)
    until = (cv2.TERM_CRITERIA_MAX_ITER, 30, 0)
    unlabelled = np.empty(0, np.int32)
    _, which, middles = cv2.kmeans(
        sketches, min(count, len(sketches)), unlabelled, until, 3, cv2.KMEANS_PP_CENTERS
    )
    return which.ravel(), middles


def typical(sketches: Numbers, count: int) -> Numbers:
    """The centres of `count` clusters of the sketches, scaled to the sketches' mean length."""
    middles = clustered(sketches, count)[1]
    lengths = np.linalg.norm(middles, axis=1, keepdims=True)
    return np.asarray(middles / lengths * np.linalg.norm(sketches, axis=1).mean())


def sketched(glyphs: Glyphs, quick: Likeness) -> Numbers:
    return quick.sketches(thumbnails(glyphs)).astype(np.float32)


def likenesses(glyphs: Glyphs, labels: Rows, tolerances: tuple[float, float]) -> dict[str, Likeness]:
    picks = np.arange(EXAMPLES) * np.count_nonzero(labels < labels.max()) // EXAMPLES
    examples = photographed(glyphs[picks])
    small, drawn = edge_maps(thumbnails(examples)), edge_maps(thumbnails(glyphs))
    space = main_directions(np.vstack([small, drawn]), SKETCH)
    differences = within_labels(edge_maps(examples), labels[picks])
    return {
        "quick": likeness(within_labels(small, labels[picks]), space, tolerances[0]),
        "careful": likeness(differences, main_directions(differences, VARIATIONS), tolerances[1]),
    }


def typical_smears(glyphs: Glyphs, count: int, longest: float, quick: Likeness) -> Glyphs:
    """Smear one label's glyphs in many ways, and average those that look alike into `count` templates."""
    random = np.random.default_rng(0)
    picks = random.choice(glyphs, 12 * count)
    examples = np.array(
        [smeared(each, random.uniform(2, longest), random.uniform(0, np.pi)) for each in picks]
    )
    which = clustered(sketched(examples, quick), count)[0]
    return np.array([examples[which == each].mean(0) for each in range(count)])


def main() -> None:
    arrays, quick, smears = {}, {}, []
    for kind, (glyphs, labels) in drawings(SHEET).items():
        ways = likenesses(glyphs, labels, TOLERANCES[kind])
        quick[kind] = ways["quick"]
        for way, found in ways.items():
            arrays |= {f"{kind} {way} directions": found.directions, f"{kind} {way} kept": found.kept}
        for label in range(labels.max() + 1):
            count = SMEARED_DECOYS if label == labels.max() else SMEARED
            # Every third template is a sharp one.
            smears.append(
                typical_smears(glyphs[labels == label][::3], count, LONGEST_SMEARS[kind], quick[kind])
            )
    write_sheet(SMEARED_SHEET, smears)
    for sheet in (SHEET, SMEARED_SHEET):
        for kind, (glyphs, labels) in drawings(sheet).items():
            sketches, name = sketched(glyphs, quick[kind]), f"{sheet.stem} {kind}"
            *of_labels, of_decoys = (sketches[labels == label] for label in range(labels.max() + 1))
            arrays[f"{name} sketches"] = sketches
            arrays[f"{name} typical"] = np.vstack([typical(each, TYPICAL) for each in of_labels])
            arrays[f"{name} decoys"] = typical(of_decoys, TYPICAL_DECOYS)
    np.savez(MEASURES, allow_pickle=False, **{name: each.astype(np.float16) for name, each in arrays.items()})
    print(f"{MEASURES.name}: {MEASURES.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
