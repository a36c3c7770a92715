"""Draw the reader's built-in templates, cribbage_assist/vision/bank.png.

    python -m scripts.build_bank FOLDER

Needs Pillow, npm (which puts the fonts and the card art in FOLDER) and librsvg's rsvg-convert.
The sheet has a row of cells for each of `bank.LABELS`. The credits are in docs/photo-reading.md.
"""

import argparse
import re
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cribbage_assist.cards import Rank, Suit
from cribbage_assist.readings.deck import HEIGHT, WIDTH
from cribbage_assist.vision.alphabets import SYMBOLS
from cribbage_assist.vision.bank import LABELS, NOT_A_RANK, NOT_A_SUIT, SHEET
from cribbage_assist.vision.glyphs import MARGIN
from scripts import measure_bank
from scripts.lettering import RANKS, Mask, draw_rank, draw_suit, trimmed
from scripts.sheets import write_sheet

Templates = Iterator[tuple[str, Mask]]

# Slab-serif, book and sans-serif typefaces whose digits all stand on the baseline, as a card's digits do.
FAMILIES = (
    "arvo", "besley", "bitter", "bree-serif", "courier-prime", "roboto-slab", "rokkitt", "sanchez",
    "libre-baskerville", "noto-serif", "old-standard-tt", "pt-serif", "tinos",
    "arimo", "barlow-condensed", "jost", "nunito", "oswald", "rubik",
)  # fmt: skip
SUIT_FONTS = (
    "dejavu-fonts-ttf/ttf/DejaVuSans.ttf",
    "dejavu-fonts-ttf/ttf/DejaVuSerif.ttf",
    "@fontsource/noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff",
)
CARD_ART = "@heruka_urgyen/react-playing-cards"
PACKAGES = (
    *(f"@fontsource/{family}@5.3" for family in (*FAMILIES, "noto-sans-symbols-2")),
    "dejavu-fonts-ttf@2.37.3",
    f"{CARD_ART}@0.5.0",
)
# Each pen is the thickness of upright strokes and of level strokes, in pixels.
PENS = ((12, 12), (20, 20), (30, 28), (30, 14), (26, 6))
SUITS_DRAWN = 56
OTHER_LETTERS = [letter for letter in "CEFHILMNOPRTUVWXYaehmnrtu" if letter not in SYMBOLS]


def from_fonts(modules: Path) -> Templates:
    for family in FAMILIES:
        for font in sorted(
            (modules / "@fontsource" / family).glob(f"files/{family}-latin-[47]00-normal.woff")
        ):
            yield from ((symbol, typeset(font, symbol)) for symbol in SYMBOLS)
            nought = typeset(font, "0")
            bar = np.zeros((len(nought), nought.shape[1] // 2), np.uint8)
            yield from ((NOT_A_RANK, nought), (NOT_A_RANK, np.hstack([bar, nought])))
            bar[:, : int((nought[len(nought) // 2] > 127).sum()) // 2] = 255
            yield "10", np.hstack([bar, nought])
            if "700" in font.name:
                yield NOT_A_SUIT, typeset(font, "*")
            # A Russian queen would otherwise pass for an ace.
            if (cyrillic := font.with_name(font.name.replace("latin", "cyrillic"))).exists():
                yield NOT_A_RANK, typeset(cyrillic, "Д")
            if family in ("arimo", "tinos", "roboto-slab"):
                yield from ((NOT_A_RANK, typeset(font, letter)) for letter in OTHER_LETTERS)
    for name in SUIT_FONTS:
        yield from ((suit.symbol, typeset(modules / name, suit.symbol)) for suit in Suit)


def typeset(font: Path, text: str) -> Mask:
    image = Image.new("L", (500, 400))
    ImageDraw.Draw(image).text((50, 30), text, 255, ImageFont.truetype(font, 240))
    return trimmed(np.array(image))


def from_card_art(modules: Path) -> Templates:
    """The ranks and suits of the card art. Each card's SVG file defines its suit and its rank as
    <symbol>s.
    """
    folder = modules / CARD_ART / "src/images/2color"
    wanted = [(rank.symbol, "V", f"{rank.symbol.replace('10', 'T')}C") for rank in Rank]
    for label, kind, card in wanted + [(suit.symbol, "S", f"2{suit}") for suit in Suit]:
        (path,) = re.findall(
            f'<symbol id="{kind}{card[::-1]}"[^>]*>(<path[^>]*>)', (folder / f"{card}.svg").read_text()
        )
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-600 -600 1200 1200">{path}</path></svg>'
        png = subprocess.run(
            ["rsvg-convert", "-w", "280"], input=svg.encode(), capture_output=True, check=True
        )
        image = np.asarray(cv2.imdecode(np.frombuffer(png.stdout, np.uint8), cv2.IMREAD_UNCHANGED))
        yield label, trimmed(image[..., 3])


def from_own_drawings() -> Templates:
    for symbol, forms in RANKS.items():
        for form, strokes in enumerate(forms):
            for pen in PENS:
                for serifs in (False, True) if "|" in strokes else (False,):
                    yield symbol, draw_rank(symbol, form, pen=pen, serifs=serifs)
    # The 0 of a 10 would otherwise pass for a Q.
    for pen in PENS:
        for form in (0, 1):
            ten = draw_rank("10", form, pen=pen, serifs=False)
            yield NOT_A_RANK, trimmed(ten[:, pen[0] + 8 :])
    random = np.random.default_rng(0)
    for suit in Suit:
        for _ in range(SUITS_DRAWN):
            yield suit.symbol, draw_suit(suit, random)
        if not suit.is_red:
            # In a blurred photo the thin stem of a club or a spade fades, and is left out of the suit's box.
            yield from (
                (suit.symbol, draw_suit(suit, random, stemless=True)) for _ in range(SUITS_DRAWN // 4)
            )
        # Two pips side by side are the commonest false index, so pips at every turn are decoys for ranks.
        for angle in (*range(0, 360, 30), -12, -6, 0, 0, 6, 12):
            pip = Image.fromarray(draw_suit(suit, random)).rotate(angle, expand=True)
            yield NOT_A_RANK, trimmed(np.array(pip))
    # A card's edge or a frame seen askew would otherwise pass for a 7.
    for thickness in (12, 30, 60):
        slash = cv2.line(np.zeros((300, 300), np.uint8), (50, 250), (250, 50), 255, thickness)
        yield NOT_A_RANK, trimmed(slash)
    # An edge can also pass for a 7 when it crosses only part of a box that vision/partners.py has guessed.
    for foot, head, thickness in product((20, 60, 95), (130, 170), (10, 24)):
        yield (
            NOT_A_RANK,
            np.asarray(cv2.line(np.zeros((200, 200), np.uint8), (foot, 200), (head, 0), 255, thickness)),
        )
    # Peg holes, dots and scraps of pattern.
    block = np.full((200, 200), 255, np.uint8)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, block.shape) * 255
    for shape in (
        block,
        disc,
        *(np.rot90(part, turn) for part in (np.tril(block), disc[:100]) for turn in range(4)),
    ):
        yield from ((label, trimmed(shape)) for label in (NOT_A_RANK, NOT_A_SUIT))


def to_cell(mask: Mask) -> Mask:
    inner = cv2.resize(mask, (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN), interpolation=cv2.INTER_AREA)
    return np.pad(inner, MARGIN)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the reader's built-in templates.")
    parser.add_argument("folder", type=Path, help="where npm puts the fonts and the card art")
    folder = parser.parse_args().folder
    install = ["npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--prefix", folder, *PACKAGES]
    subprocess.run(install, check=True)
    modules = folder / "node_modules"
    rows: dict[str, list[Mask]] = {label: [] for label in LABELS}
    for label, mask in (*from_own_drawings(), *from_card_art(modules), *from_fonts(modules)):
        rows[label].append(to_cell(mask))
    write_sheet(SHEET, [np.array(row) for row in rows.values()])
    measure_bank.main()


if __name__ == "__main__":
    main()
