"""The cells of the reader's sheets of templates: smearing one, and writing them all."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.alterations import streak
from cribbage_assist.readings.deck import HEIGHT, WIDTH
from cribbage_assist.vision.arrays import Glyphs
from cribbage_assist.vision.glyphs import MARGIN

# The reader's box round a smeared glyph takes in the ink that is at least this share of the darkest.
_BOXED = 0.35


def smeared(cell: Glyphs, length: float, heading: float) -> Glyphs:
    """One glyph as the reader would cut it from a shaken photo."""
    wide = cv2.filter2D(np.pad(cell, WIDTH // 2).astype(np.float32), -1, streak(length, heading))
    left, top, width, height = cv2.boundingRect((wide > _BOXED * wide.max()).astype(np.uint8))
    scale = np.divide((width, height), (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN))
    view = np.column_stack([np.diag(scale), np.array([left, top]) - MARGIN * scale + (scale - 1) / 2])
    cut = cv2.warpAffine(wide, view, (WIDTH, HEIGHT), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return np.asarray(cut * 255 / cut.max())


def write_sheet(path: Path, rows: Sequence[Glyphs]) -> None:
    """Each row holds the cells of one of `bank.LABELS`."""
    longest = max(map(len, rows))
    padded = [np.pad(np.hstack(list(row)), ((0, 0), (0, (longest - len(row)) * WIDTH))) for row in rows]
    # Sixteen greys match as well as 256, in half the bytes.
    Image.fromarray((np.rint(np.vstack(padded) / 17) * 17).astype(np.uint8)).save(path, optimize=True)
    print(f"{path.name}: {sum(map(len, rows))} templates, {path.stat().st_size // 1000} kB")
