"""Ways to spoil a photo, as a poor camera, a shaky hand or a lamp would."""

import cv2
import numpy as np

from cribbage_assist.readings.advice import Advice
from cribbage_assist.vision.arrays import Image

_GAMMA = 2.2


def _light(image: Image) -> Image:
    """The light that reached the sensor, from 0 to 1. A shake and a long exposure act on that."""
    return np.asarray((image.astype(np.float32) / 255) ** _GAMMA)


def _shown(light: Image) -> Image:
    return np.asarray(np.rint(255 * light.clip(0, 1) ** (1 / _GAMMA)))


def to_jpeg(image: Image) -> bytes:
    pixels = image.clip(0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, 88))[1].tobytes()


def turned(image: Image) -> Image:
    height, width = image.shape[:2]
    view = cv2.getRotationMatrix2D((width / 2, height / 2), 127, 1)
    size = np.abs(view[:, :2]) @ (width, height)
    view[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(
        image, view, size.astype(int).tolist(), flags=cv2.INTER_CUBIC, borderValue=(90, 90, 90)
    )


def shrunk(image: Image) -> Image:
    """To 60%, and to at most 1000 px."""
    scale = min(0.6, 1000 / max(image.shape))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def blurred(image: Image) -> Image:
    """By a Gaussian of 2 px in 1600."""
    return cv2.GaussianBlur(image, (0, 0), max(image.shape) / 800)


def dimmed(image: Image) -> Image:
    """To 35%, with sensor noise."""
    return np.asarray(image * 0.35 + np.random.default_rng(0).normal(0, 2.5, image.shape))


def tinted(image: Image) -> Image:
    """As by a warm lamp."""
    return np.asarray(image * (0.55, 0.8, 1.05))


def streak(length: float, heading: float, bend: float = 0) -> Image:
    """The kernel of a shake of this many pixels, along an arc that turns by `bend` radians."""
    headings = heading + np.linspace(0, bend, 200)
    path = np.cumsum([np.sin(headings), np.cos(headings)], 1) * length / len(headings)
    edges = np.arange(-round(length) - 0.5, round(length) + 1)
    kernel = np.histogram2d(*(path - path.mean(1, keepdims=True)), (edges, edges))[0]
    return np.asarray(kernel / kernel.sum())


def smeared(image: Image, share: float, bend: float = 0, heading: float | None = None) -> Image:
    """As by a hand that moves this share of the photo's long side.

    With no `heading`, it comes from the photo itself, so that each has its own and every run has the same.
    """
    if heading is None:
        heading = np.random.default_rng(int(image.sum())).uniform(0, 2 * np.pi)
    return _shown(cv2.filter2D(_light(image), -1, streak(share * max(image.shape), heading, bend)))


def shaken(image: Image) -> Image:
    return smeared(image, 0.005)


def shaken_in_a_curve(image: Image) -> Image:
    return smeared(image, 0.005, bend=2.5)


def badly_shaken(image: Image) -> Image:
    return smeared(image, 0.01)


def badly_shaken_in_a_curve(image: Image) -> Image:
    return smeared(image, 0.01, bend=2.5)


def mirrored(image: Image) -> Image:
    """As a front camera or a webcam saves it."""
    return cv2.flip(image, 1)


def tilted(image: Image, degrees: float = 60) -> Image:
    """As seen from this far off straight down, by a camera 1.5 times the photo's long side away from it."""
    height, width = image.shape[:2]
    tilt, distance = np.radians(degrees), 1.5 * max(height, width)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    x, y = (corners - (width / 2, height / 2)).T
    seen = np.column_stack([x, y * np.cos(tilt)]) / (1 - y * np.sin(tilt) / distance)[:, None]
    # It is drawn at twice the size and averaged down, so that the far side does not alias.
    seen = 2 * (seen - seen.min(0))
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    large = cv2.warpPerspective(image, view, seen.max(0).astype(int).tolist(), borderValue=(90, 90, 90))
    return cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def half_tilted(image: Image) -> Image:
    return tilted(image, 45)


def sepia(image: Image) -> Image:
    """Through the usual sepia filter, which leaves red ink and black ink the same brown."""
    return np.asarray(image @ np.array([(0.131, 0.168, 0.189), (0.534, 0.686, 0.769), (0.272, 0.349, 0.393)]))


def cold(image: Image) -> Image:
    """As in blue shade."""
    return np.asarray(image * (1.1, 0.85, 0.55))


def grey(image: Image) -> Image:
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def overexposed(image: Image) -> Image:
    """So that the paper, taken to be the brightest twentieth of the photo, is two stops past white."""
    light = _light(image)
    return _shown(4 * light / np.percentile(light[::4, ::4, 1], 95))


def compressed(image: Image) -> Image:
    """To a JPEG of quality 15."""
    jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 15))[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


ALTERATIONS = (
    *(turned, mirrored, half_tilted, tilted),
    *(shrunk, blurred, compressed),
    *(shaken, shaken_in_a_curve, badly_shaken, badly_shaken_in_a_curve),
    *(dimmed, overexposed, tinted, cold, sepia, grey),
)
# The flaw that the reader should name if it fails on a photo that was altered in this way.
CAUSES = {
    **dict.fromkeys(
        (blurred, shaken, shaken_in_a_curve, badly_shaken, badly_shaken_in_a_curve), Advice.BLURRED
    ),
    overexposed: Advice.BRIGHT,
}
