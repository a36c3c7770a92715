"""Imports point inward, and no feature imports another. docs/architecture.md draws the same layers."""

import ast
import re
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "cribbage_assist"
# Each may import those in earlier rows, but not the others in its own row.
LAYERS = [
    ["errors", "ids", "options"],
    ["cards"],
    ["typed"],
    ["scoring", "readings"],
    ["game", "vision"],
    ["history", "phones", "entering"],
    ["store"],
    ["web"],
    ["server", "pocket"],
    ["cli", "__init__"],
]
PURE = ["errors", "ids", "cards", "typed", "scoring", "readings", "game", "history", "phones", "entering"]
# The parts of `web` that every feature may use, in the same order. Any other folder there is a feature.
SHARED = ["request", "table", "pad"]
FEATURES = {path.parent.name for path in PACKAGE.glob("web/*/__init__.py")} - set(SHARED)


def imports_under(folder):
    """Each file's path from that folder, with the dotted parts of every name that it imports."""
    for path in sorted(folder.rglob("*.py")):
        package = ".".join(path.relative_to(ROOT).parent.parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                is_from = isinstance(node, ast.ImportFrom)
                source = (
                    resolve_name("." * node.level + (node.module or ""), package) + "." if is_from else ""
                )
                for alias in node.names:
                    yield path.relative_to(folder).with_suffix("").parts, (source + alias.name).split(".")


def may_use(folder, other):
    return other == folder or other in (SHARED[: SHARED.index(folder)] if folder in SHARED else SHARED)


def test_imports_point_inward_and_the_rules_use_only_the_standard_library():
    depth = {name: row for row, names in enumerate(LAYERS) for name in names}
    for (layer, *_), name in (found := list(imports_under(PACKAGE))):
        if name[0] == PACKAGE.name:
            assert name[1] == layer or depth[name[1]] < depth[layer], f"{layer} imports {'.'.join(name)}"
        elif layer in PURE:
            assert name[0] in sys.stdlib_module_names - {"sqlite3", "os", "socket"}, (
                f"{layer} imports {name[0]}"
            )
    assert {path[0] for path, _ in found} >= set(depth) - {"errors"}


def test_no_feature_imports_another():
    used = [
        (path, name) for path, name in imports_under(PACKAGE / "web") if path[1:] and name[1:2] == ["web"]
    ]
    assert [(path, name) for path, name in used if not may_use(path[0], name[2])] == []
    assert {path[0] for path, _ in used} >= FEATURES - {"install"}


@pytest.mark.parametrize(
    ("folder", "pattern"),
    [("templates", r'{% (?:extends|import|include|from) "(\w+)/'), ("static/js", r'from "\.\./(\w+)/')],
)
def test_templates_and_scripts_have_the_same_folders_and_the_same_rule(folder, pattern):
    files = list((ROOT / folder).glob("*/*"))
    assert files and {path.parent.name for path in files} <= {*SHARED, *FEATURES}
    for path in files:
        for other in re.findall(pattern, path.read_text(encoding="utf-8")):
            assert may_use(path.parent.name, other), f"{path.relative_to(ROOT)} uses {other}/"
