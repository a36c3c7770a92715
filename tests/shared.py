"""Expected values and photos that are kept beside the project, not in it."""

import csv
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the ../shared folder is not here")


def cases(name):
    with (SHARED / "cases" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
