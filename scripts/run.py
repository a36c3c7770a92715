"""Install what is needed into .venv, then run it. Needs only Python 3.11 or later.

python3 scripts/run.py [FLAGS]              serve, count or read, as `cribbage-assist` does
python3 scripts/run.py test [FLAGS]         run every test, at full strength
python3 scripts/run.py test-quick [FLAGS]   skip the browsers and the reader, and play fewer seeded rounds
python3 scripts/run.py test-oldest          run the reader's tests on the oldest OpenCV allowed
python3 scripts/run.py check                run ruff and mypy
python3 scripts/run.py benchmark NAME [FLAGS]
"""

import os
import re
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("Cribbage Assist needs Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(*groups: str) -> None:
    """Install the requirements and these dependency groups, unless that has been done as they stand."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = ROOT / "requirements.txt"
    extras = [name for group in groups for name in project["dependency-groups"][group]]
    wanted = requirements.read_text(encoding="utf-8") + "\n".join(extras)
    stamp = VENV / "-".join(("installed", *groups))
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Installing into .venv. This takes a minute, the first time only.", file=sys.stderr, flush=True)
    has_pip = Path(PYTHON).exists() and any(Path(PYTHON).parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    # Without --prefer-binary, an older Mac would try to compile the newest OpenCV.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(requirements), *extras], stdout=sys.stderr):
        sys.exit("The install failed. Check the network and run this again.")
    stamp.write_text(wanted, encoding="utf-8")


def run(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT)


def test(*flags: str) -> int:
    install("test")
    # Browser tests often wait, so there are two workers more than the cores. `-n 0` runs them in turn.
    workers = min((os.cpu_count() or 1) + 2, 6)
    return run("-m", "pytest", f"-n{workers}", "--dist=worksteal", *flags)


def test_oldest() -> int:
    """It goes in a folder of its own, ahead of the usual one on the path."""
    install("test")
    oldest = re.findall(r"opencv-python>=([\d.]+)", (ROOT / "requirements.txt").read_text(encoding="utf-8"))[
        0
    ]
    folder = VENV / f"opencv-{oldest}"
    pip = (
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--no-deps",
        "--target",
        str(folder),
    )
    if not folder.exists() and run(*pip, f"opencv-python-headless=={oldest}"):
        return 1
    os.environ["PYTHONPATH"] = str(folder)
    return run("-m", "pytest", "tests/vision")


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    if command == "test":
        return test(*arguments[1:])
    if command == "test-quick":
        return test("--quick", "--ignore=tests/browser", "--ignore=tests/vision", *arguments[1:])
    if command == "test-oldest":
        return test_oldest()
    if command == "check":
        install("check")
        return run("-m", "ruff", "check") or run("-m", "ruff", "format", "--check") or run("-m", "mypy")
    if command == "benchmark" and arguments[1:]:
        install("test", "benchmark")
        return run("-m", f"benchmarks.{arguments[1]}", *arguments[2:])
    install()
    app = [PYTHON, str(ROOT / "app.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, app)  # The server takes this process's place, so a signal reaches it.
    try:
        return subprocess.call(app)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
