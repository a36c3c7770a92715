"""The project's own drawings of card lettering and suits, which book fonts do not have.

A rank is the path of a pen in a box 60 wide and 100 tall. Each has the forms met on common decks: a
flat-topped 3, a 10 with a bare bar, a Q with straight sides. The strokes after a "|" are serifs, which a
plain style leaves off. Paths use SVG's absolute M, L and C.
"""

import re

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint8]

_STADIUM = "M5 26 C5 -8 55 -8 55 26 L55 68 C55 102 5 102 5 68 L5 26"
_OVAL = "M30 0 C66 0 66 88 30 88 C-6 88 -6 0 30 0"
_NOUGHT = "M24 20 C24 -7 60 -7 60 20 L60 80 C60 107 24 107 24 80 L24 20"
_SIXES = (
    "M54 12 C40 -8 2 -4 2 36 L2 70 C2 110 58 110 58 70 C58 30 2 30 2 68",
    "M44 0 C16 8 2 40 2 70 C2 110 58 110 58 70 C58 30 6 30 2 68",
    "M56 20 C56 -7 2 -7 2 22 L2 78 C2 107 58 107 58 78 L58 62 C58 34 2 34 2 62",
    "M40 0 L6 56 C-10 84 10 100 30 100 C68 100 68 40 30 40 C20 40 12 46 6 56",
)
RANKS = {
    "A": (
        "M6 100 L30 0 L54 100 M14 70 L46 70 | M-3 100 L18 100 M42 100 L63 100",
        "M6 100 L27 0 L33 0 L54 100 M12 76 L48 76 | M0 100 L16 100 M44 100 L60 100",
        "M6 100 L31 0 L54 100 M16 64 L45 64 | M-3 100 L20 100 M40 100 L63 100 M16 0 L31 0",
    ),
    "2": (
        "M3 26 C3 -9 57 -9 57 26 C57 52 8 66 2 100 L58 100 | M58 100 L58 84",
        "M4 22 C8 -8 56 -8 56 24 C56 44 30 62 2 100 L58 100 | M58 100 L58 88 M4 22 L10 28",
        "M3 30 C-2 -10 58 -10 58 26 C58 60 2 52 2 88 L2 100 L58 100 | M58 100 L58 80",
    ),
    "3": (
        "M4 0 L56 0 L24 40 C70 30 68 100 30 100 C14 100 4 92 2 80 | M4 0 L4 16",
        "M4 0 L54 0 L26 38 C48 36 58 48 58 62 L58 76 C58 108 2 108 2 78 | M4 0 L4 20",
        "M4 18 C10 -8 56 -6 54 24 C54 40 40 46 24 46 C70 44 68 100 30 100 C14 100 4 92 2 80",
        "M6 0 L56 0 L20 44 C72 34 70 104 22 100 L2 94 | M6 0 L6 14",
    ),
    "4": (
        "M44 100 L44 0 L0 70 L62 70 | M30 100 L58 100",
        "M46 100 L46 0 L40 0 L0 76 L60 76 | M34 100 L58 100",
        "M42 100 L42 0 L0 64 L62 64 | M26 100 L58 100 M62 56 L62 72",
        "M46 100 L46 30 M24 0 L0 72 L62 72",
    ),
    "5": (
        "M54 0 L8 0 L4 48 C20 26 58 32 58 66 C58 108 8 108 2 80 | M54 0 L54 10",
        "M56 0 L5 0 L5 46 C18 30 58 28 58 58 L58 76 C58 108 2 108 2 78",
        "M54 0 L14 0 L6 42 C74 22 74 110 16 99 L2 92",
    ),
    "6": _SIXES,
    "7": (
        "M2 0 L58 0 L20 100 | M2 0 L2 18",
        "M2 0 L58 0 C36 30 24 64 24 100 | M2 0 L2 20",
        "M2 0 L58 0 L24 100 | M2 0 L2 16 M10 100 L40 100",
    ),
    "8": (
        "M30 44 C-3 44 -3 0 30 0 C63 0 63 44 30 44 C-8 44 -8 100 30 100 C68 100 68 44 30 44",
        "M30 46 C8 46 4 38 4 22 C4 -7 56 -7 56 22 C56 38 52 46 30 46 C6 46 2 56 2 76 "
        "C2 108 58 108 58 76 C58 56 54 46 30 46",
        "M30 46 C-4 30 0 0 30 0 C60 0 64 30 30 46 C-10 62 -4 100 30 100 C64 100 70 62 30 46",
    ),
    "9": _SIXES,  # Turned over by `draw_rank`.
    "10": (
        f"M0 0 L0 100 {_NOUGHT}",
        "M0 0 L0 100 M42 0 C68 0 68 100 42 100 C16 100 16 0 42 0",
        f"M-8 12 L2 0 L2 100 {_NOUGHT} | M-8 100 L10 100",
        f"M0 0 L0 100 {_NOUGHT} | M-8 0 L8 0 M-8 100 L8 100",
    ),
    "J": (
        "M46 0 L46 76 C46 108 2 108 2 76 L2 68 | M30 0 L62 0",
        "M44 0 L44 78 C44 106 6 108 2 82 | M22 0 L62 0",
        "M46 0 L46 74 C46 108 0 108 0 74 L0 60 | M32 0 L60 0",
        "M20 0 L20 78 C20 96 12 100 0 100",
    ),
    "Q": (
        f"{_STADIUM} M28 70 L62 102",
        f"{_STADIUM} M-4 66 C20 52 34 70 42 86 C48 98 56 102 66 96",
        f"{_STADIUM} M10 74 C34 56 42 104 64 100",
        f"{_OVAL} M8 72 C26 50 38 70 42 88 C46 102 58 102 62 92",
        f"{_OVAL} M28 88 C34 102 50 104 60 98",
        f"{_OVAL} M30 88 C30 106 44 114 56 108",
        f"{_OVAL} M10 98 C24 84 40 110 62 98",
        "M30 0 C66 0 66 74 30 74 C-6 74 -6 0 30 0 M14 76 C20 102 44 106 58 90",
        f"{_OVAL} M32 66 L58 102",
        f"{_STADIUM} M30 72 C34 100 42 112 58 110",
        f"{_STADIUM} M-6 76 C14 66 30 74 42 82 C52 88 60 88 68 82",
    ),
    "K": (
        "M8 0 L8 100 M52 0 L8 60 M24 40 L54 100 | M-2 0 L20 0 M-2 100 L20 100 M38 0 L62 0 M40 100 L64 100",
        "M8 0 L8 100 M52 0 L12 50 L54 100 | M0 0 L18 0 M0 100 L18 100 M42 0 L60 0 M42 100 L62 100",
    ),
    "1": (
        "M12 18 L30 0 L30 100 M10 100 L50 100",
        "M12 8 L30 0 L30 100 M12 100 L48 100",
        "M10 22 C20 18 28 10 30 0 L30 100 | M12 100 L48 100",
    ),
    "B": (
        "M8 0 L8 100 L32 100 C68 100 68 46 30 46 L8 46 "
        "M8 0 L28 0 C60 0 60 46 28 46 | M-4 0 L8 0 M-4 100 L8 100",
        "M8 0 L8 100 L36 100 C52 100 56 92 56 74 C56 54 50 48 34 48 L8 48 "
        "M8 0 L34 0 C50 0 53 8 53 24 C53 40 48 48 34 48 | M-2 0 L8 0 M-2 100 L8 100",
    ),
    "D": (
        "M8 0 L8 100 L24 100 C70 100 70 0 24 0 L8 0 | M-4 0 L8 0 M-4 100 L8 100",
        "M8 0 L8 100 L32 100 C50 100 56 90 56 72 L56 28 C56 10 50 0 32 0 L8 0 | M-3 0 L8 0 M-3 100 L8 100",
    ),
    "H": (
        "M8 0 L8 100 M52 0 L52 100 M8 48 L52 48 | M-2 0 L18 0 M-2 100 L18 100 M42 0 L62 0 M42 100 L62 100",
    ),
    "R": (
        "M8 100 L8 0 L30 0 C62 0 62 50 30 50 L8 50 M30 50 L54 100 "
        "| M-3 0 L8 0 M-3 100 L20 100 M46 100 L64 100",
        "M8 100 L8 0 L32 0 C60 0 60 48 32 48 L8 48 M30 48 C50 48 50 64 50 84 C50 100 56 102 62 98 "
        "| M-3 0 L8 0 M-3 100 L20 100",
    ),
    "V": (
        "M6 0 L30 100 L54 0 | M-3 0 L18 0 M42 0 L63 0",
        "M6 0 L27 100 L33 100 L54 0 | M0 0 L16 0 M44 0 L60 0",
    ),
}


def draw_rank(symbol: str, form: int, *, pen: tuple[int, int], serifs: bool) -> Mask:
    """A rank about 220 px tall, ink 255. `pen` is the thickness of upright and of level strokes."""
    strokes = RANKS[symbol][form]
    mask = np.zeros((320, 260), np.uint8)
    paths = _paths(strokes.replace("|", "") if serifs else strokes.partition("|")[0])
    # The two figures of a 10 need more room than one, or a bold pen would join them.
    scale = (2.5 if symbol == "10" else 2, 2)
    cv2.polylines(mask, [(path * scale + 50).round().astype(np.int32) for path in paths], False, 255, 3)
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pen[0] // 2, pen[1] // 2))
    inked = cv2.dilate(cv2.dilate(mask, nib), np.ones((pen[1] // 2, pen[0] // 2), np.uint8))
    return trimmed(inked[::-1, ::-1] if symbol == "9" else inked)


def draw_suit(letter: str, random: np.random.Generator, *, stemless: bool = False) -> Mask:
    """A suit about 200 px tall, ink 255, whose lobes, sides and stem vary as they do between decks."""
    between = random.uniform
    mask = np.zeros((240, 240), np.uint8)

    def fill(right_half: str) -> None:
        for half in _paths(right_half):
            outline = np.vstack([half, half[::-1] * (-1, 1)]) * 2 + (120, 20)
            cv2.fillPoly(mask, [outline.round().astype(np.int32)], 255)

    foot, neck = between(8, 28), between(1.5, 4.5)
    stem = f"M0 45 L{neck} 45 C{neck} {between(70, 90)} {foot * between(0.4, 0.7)} 92 {foot} 100 L0 100"
    if stemless:
        stem = ""
    if letter == "D":
        bow = between(-1, 7)
        fill(f"M0 0 C{17 - bow} {17 + bow} {33 - bow} {33 + bow / 2} 50 50 "
             f"C{33 - bow} {67 - bow / 2} {17 - bow} {83 - bow} 0 100")  # fmt: skip
    elif letter == "H":
        widest = between(22, 32)
        fill(f"M0 {between(14, 32)} C{between(2, 8)} -8 50 -8 50 {widest} "
             f"C50 {widest + between(16, 28)} {between(8, 26)} {between(64, 78)} 0 100")  # fmt: skip
    elif letter == "S":
        widest, bottom = between(54, 66), between(84, 96)
        fill(f"M0 0 C{between(8, 24)} {between(18, 28)} 50 {widest - between(14, 24)} 50 {widest} "
             f"C50 {bottom} 8 {bottom} 0 {between(58, 72)}")  # fmt: skip
        fill(stem)
    else:
        lobe, low = between(16, 28), between(52, 64)
        for x, y in ((0, lobe), (lobe - 50, low), (50 - lobe, low)):
            cv2.circle(mask, (round(120 + 2 * x), round(20 + 2 * y)), round(2 * lobe), 255, -1)
        fill(f"M0 30 L{between(3, 12)} 36 L{between(3, 10)} {low - 9} L28 {low - 6} L28 {low + 4} L0 {low}")
        fill(stem)
    return trimmed(mask)


def trimmed(mask: NDArray[np.generic]) -> Mask:
    """The tight box of the ink."""
    grey = np.ascontiguousarray(mask, np.uint8)
    left, top, width, height = cv2.boundingRect((grey > 127).astype(np.uint8))
    return grey[top : top + height, left : left + width]


def _paths(text: str) -> list[NDArray[np.float64]]:
    t = np.linspace(0, 1, 24)[:, None]
    bezier = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    paths = []
    for command, numbers in re.findall(r"([MLC])([^MLC]+)", text):
        points = np.array(numbers.split(), float).reshape(-1, 2)
        if command == "M":
            paths.append(points)
        else:
            drawn = bezier @ np.vstack([paths[-1][-1], points]) if command == "C" else points
            paths[-1] = np.vstack([paths[-1], drawn])
    return paths
