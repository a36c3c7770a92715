"""The files that the photo reader adds to the site, and their licences."""

import io
import json
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import numpy as np
import PIL.Image

from ..vision.bank import MEASURES, SHEET, SMEARED_SHEET
from ..web import PACKAGE
from .runtime import HERE

_BUILT = ("numpy.zip", "vision.zip", "opencv.js", "opencv.wasm", "loops.wasm")
_OPENCV = "node_modules/@techstark/opencv-js"
_CHANGED = "Its WebAssembly has been moved to a file of its own, and its script made into a module.\n\n"


def gather(built: Path) -> dict[str, bytes]:
    """The reader's files by name. `built` is a folder that `runtime.prepare` has filled."""
    paths = [*sorted((HERE / "reader").glob("*.js")), *(built / name for name in _BUILT)]
    return {path.name: path.read_bytes() for path in paths} | {"bank.zip": _bank()}


def licences(built: Path) -> list[tuple[str, str]]:
    """The title and the text of each notice."""
    version = json.loads((built / _OPENCV / "package.json").read_bytes())["version"]
    notices = [(f"OpenCV.js {version}", _CHANGED + (built / _OPENCV / "LICENSE").read_text(encoding="utf-8"))]
    with ZipFile(next(built.glob("numpy-*.whl"))) as wheel:
        for name in sorted(wheel.namelist()):
            package, _, part = name.partition(".dist-info/licenses/")
            # The site leaves out numpy's random numbers and Fourier transforms.
            if part and not part.startswith(("numpy/random", "numpy/fft")):
                notices.append((f"{package.replace('-', ' ')}: {part}", wheel.read(name).decode()))
    return notices


def _bank() -> bytes:
    """The reader's templates. Their sheets are decoded here, for `imdecode` in reader/cv2.py."""
    files = {MEASURES: MEASURES.read_bytes()}
    for path in (SHEET, SMEARED_SHEET):
        np.save(sheet := io.BytesIO(), np.asarray(PIL.Image.open(path).convert("L")))
        files[path] = sheet.getvalue()
    with ZipFile(zipped := io.BytesIO(), "w") as bank:
        for path, contents in files.items():
            bank.writestr(ZipInfo(path.relative_to(PACKAGE.parent).as_posix()), contents)
    return zipped.getvalue()
