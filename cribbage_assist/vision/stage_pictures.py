"""Pictures for people: the crop beside each reading, and the numbered pictures of the stages."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from .arrays import Image, Points
from .indices import Index

_CROP_WIDTH, _CROP_HEIGHT = 72, 108
# Magenta stands out, since no card and few tables are that colour.
_MAGENTA = (255, 0, 255)


def crop(image: Image, index: Index) -> bytes:
    """The index, upright with some card around it, as a small JPEG."""
    top, bottom = index.rank.top, index.suit.bottom
    # Cut at twice the size and averaged down, so that a close-up does not alias.
    size = np.array([_CROP_WIDTH, _CROP_HEIGHT]) * 2
    step = 1.35 * np.linalg.norm(bottom - top) / size[1]
    axes = step / index.height * np.stack([index.frame.across, index.frame.down])
    view = np.vstack([axes, (top + bottom) / 2 - size / 2 @ axes]).T
    large = cv2.warpAffine(
        image, view, size.tolist(), None, cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, cv2.BORDER_REPLICATE
    )
    small = cv2.resize(large, (_CROP_WIDTH, _CROP_HEIGHT), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()


def show(
    folder: Path | None,
    name: str,
    image: Image,
    *,
    outlines: Iterable[Points] = (),
    indices: Iterable[tuple[Index, str]] = (),
) -> None:
    """Write one stage's picture, if there is a folder for it, with outlines and captioned indices."""
    if folder is None:
        return
    canvas = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image.copy()
    shapes = list(outlines)
    for index, caption in indices:
        shapes += [index.rank.corners, index.suit.corners]
        x, y = index.rank.top - index.rank.down
        cv2.putText(canvas, caption, (int(x), int(y)), cv2.FONT_HERSHEY_SIMPLEX, 0.8, _MAGENTA, 2)
    cv2.polylines(canvas, [shape.round().astype(np.int32) for shape in shapes], True, _MAGENTA)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.png").write_bytes(cv2.imencode(".png", canvas)[1].tobytes())
