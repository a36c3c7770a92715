"""Stage 1: the bytes of a photo become an upright colour image of the working size."""

import struct

import cv2
import numpy as np

from ..errors import CribbageError
from .arrays import Array

MOST_PIXELS = 65_000_000  # Admits a "64 MP" phone's 9248×6936.
# The long side that every later stage sees. With ten cards in view a rank is still 25 px tall.
WORKING_SIDE = 1600
_MOST_ENLARGED = 3  # Enough to part glyphs that are a pixel apart; more only takes longer.

_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    8: cv2.IMREAD_REDUCED_COLOR_8,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    2: cv2.IMREAD_REDUCED_COLOR_2,
}
_BROKEN = "That photo is damaged or did not arrive whole. Take it again, or tap the cards in."


def decode(photo: bytes) -> tuple[Array, float]:
    """The BGR image, and how many of its pixels span one pixel of the photo.

    Raises CribbageError for anything but a whole JPEG, PNG or WebP of at most MOST_PIXELS.
    """
    width, height = _declared_size(photo)
    if width * height > MOST_PIXELS:
        raise CribbageError(
            f"That photo has {width * height / 1e6:.0f} megapixels, which is too many. "
            "Take it again at the camera's ordinary size."
        )
    side = max(width, height)
    # Shrinking while decoding saves time and memory. Past a half, only JPEG does it without aliasing.
    factors = (8, 4, 2) if photo.startswith(b"\xff\xd8") else (2,)
    fits = (by for by in factors if side >= by * WORKING_SIDE and min(width, height) >= by)
    flags = _REDUCED[next(fits, 1)]
    try:
        image = cv2.imdecode(np.frombuffer(photo, np.uint8), flags)
    except cv2.error as error:
        raise CribbageError(_BROKEN) from error
    if image is None:
        raise CribbageError(_BROKEN)
    scale = min(WORKING_SIDE / side, _MOST_ENLARGED)
    return resized(image, scale * side / max(image.shape[:2])), scale


def resized(image: Array, scale: float) -> Array:
    width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
    if scale < 0.5:
        # Averaging by a whole factor is quick, and leaves too small a step for the next one to alias.
        whole = int(1 / scale)
        rough = (max(1, image.shape[1] // whole), max(1, image.shape[0] // whole))
        image = cv2.resize(image, rough, interpolation=cv2.INTER_AREA)
    return cv2.resize(
        image, (width, height), interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    )


def _declared_size(photo: bytes) -> tuple[int, int]:
    """Width and height from the header, since OpenCV allocates whatever a file asks for."""
    if not photo:
        raise CribbageError("No photo arrived. Take or choose one, or tap the cards in.")
    try:
        if photo.startswith(b"\xff\xd8\xff"):
            return _jpeg_size(photo)
        if photo.startswith(b"\x89PNG\r\n\x1a\n"):
            return _png_size(photo)
        if photo.startswith(b"RIFF") and photo[8:12] == b"WEBP":
            return _webp_size(photo)
    except struct.error as error:
        raise CribbageError(_BROKEN) from error
    if photo[4:8] == b"ftyp" and photo[8:12] in _HEIF_BRANDS:
        raise CribbageError(
            "That is a HEIC photo, which cannot be read here. Use the camera button, or save it as a JPEG."
        )
    raise CribbageError("That file is not a JPEG, PNG or WebP photo. Choose a photo, or tap the cards in.")


def _jpeg_size(photo: bytes) -> tuple[int, int]:
    at = 2
    # Real files have dozens of segments before the frame. The bound keeps a file of padding from stalling us.
    for _ in range(10_000):
        at = photo.find(b"\xff", at)
        if at < 0:
            break
        marker, length = struct.unpack_from(">BH", photo, at + 1)
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", photo, at + 5)
            return width, height
        has_length = marker not in (0x00, 0x01, 0xFF) and not 0xD0 <= marker <= 0xD9
        at += 2 + length if has_length else 1
    raise CribbageError(_BROKEN)


def _png_size(photo: bytes) -> tuple[int, int]:
    chunk, width, height = struct.unpack_from(">4sII", photo, 12)
    if chunk != b"IHDR":
        raise CribbageError(_BROKEN)
    return width, height


def _webp_size(photo: bytes) -> tuple[int, int]:
    match photo[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", photo, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", photo, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            across, down = struct.unpack_from("3s3s", photo, 24)
            return int.from_bytes(across, "little") + 1, int.from_bytes(down, "little") + 1
    raise CribbageError(_BROKEN)
