"""Expected values in tests/cases, and the values and photos that are kept beside the project."""

import csv
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
OWN_CASES = Path(__file__).parent / "cases"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the ../shared folder is not here")


def cases(name, folder=SHARED / "cases"):
    with (folder / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
