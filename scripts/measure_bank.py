"""Measure how the templates of bank.png vary, and write cribbage_assist/vision/bank.npz.

    python -m scripts.measure_bank

This takes seconds, which is why it is not left to the first photo.
"""

import cv2
import numpy as np

from cribbage_assist.vision.arrays import Glyphs, Numbers, Rows
from cribbage_assist.vision.bank import MEASURES, drawings
from cribbage_assist.vision.glyphs import HEIGHT, WIDTH, thumbnails
from cribbage_assist.vision.likeness import Likeness, edge_maps

# A variation this many times the average loses 30% of its weight. Suits differ in small details, so more of
# theirs has to be played down. A full glyph spreads the same variation over four times as many samples.
TOLERANCES = {"ranks": (4, 16), "suits": (1.5, 6)}
VARIATIONS = 64
SKETCH = 96
EXAMPLES = 6000
# How many sketches stand for each label, and for the decoys, in the searches.
TYPICAL, TYPICAL_DECOYS = 24, 128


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
    """The directions of `space` in which examples differ, each played down by how much they do."""
    along = differences @ space
    energy, turn = np.linalg.eigh(along.T @ along)
    floor = tolerance * np.square(differences).sum() / differences.shape[1]
    return Likeness(space @ turn, np.sqrt(floor / (energy + floor)))


def typical(sketches: Numbers, count: int) -> Numbers:
    """The middles of so many clusters, at the length of their members."""
    cv2.setRNGSeed(0)
    until = (cv2.TERM_CRITERIA_MAX_ITER, 30, 0)
    unlabelled = np.empty(0, np.int32)
    _, _, middles = cv2.kmeans(
        sketches, min(count, len(sketches)), unlabelled, until, 3, cv2.KMEANS_PP_CENTERS
    )
    lengths = np.linalg.norm(middles, axis=1, keepdims=True)
    return np.asarray(middles / lengths * np.linalg.norm(sketches, axis=1).mean())


def measure(glyphs: Glyphs, labels: Rows, tolerances: tuple[float, float]) -> dict[str, Numbers]:
    is_decoy = labels == labels.max()
    picks = np.arange(EXAMPLES) * np.count_nonzero(~is_decoy) // EXAMPLES
    examples = photographed(glyphs[picks])
    small, drawn = edge_maps(thumbnails(examples)), edge_maps(thumbnails(glyphs))
    space = main_directions(np.vstack([small, drawn]), SKETCH)
    quick = likeness(within_labels(small, labels[picks]), space, tolerances[0])
    differences = within_labels(edge_maps(examples), labels[picks])
    careful = likeness(differences, main_directions(differences, VARIATIONS), tolerances[1])
    sketches = quick.sketches(thumbnails(glyphs)).astype(np.float32)
    return {
        "quick directions": quick.directions,
        "quick kept": quick.kept,
        "careful directions": careful.directions,
        "careful kept": careful.kept,
        "sketches": sketches,
        "typical": np.vstack([typical(sketches[labels == label], TYPICAL) for label in range(labels.max())]),
        "decoys": typical(sketches[is_decoy], TYPICAL_DECOYS),
    }


def main() -> None:
    arrays = {
        f"{kind} {name}": array.astype(np.float16)
        for kind, (glyphs, labels) in drawings().items()
        for name, array in measure(glyphs, labels, TOLERANCES[kind]).items()
    }
    np.savez(MEASURES, allow_pickle=False, **arrays)
    print(f"{MEASURES.name}: {MEASURES.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
