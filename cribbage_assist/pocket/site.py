"""Writing the static site."""

import gzip
import hashlib
import json
import mimetypes
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask

from ..errors import CribbageError
from ..web import create_app, files_in
from . import reader_files, runtime
from .inside import OPTIONS
from .runtime import HERE

# The installer finds the site's root by looking for this file. A later build takes it as the sign that the
# folder holds an earlier site, which may be replaced.
_MARK = "pocket.json"
_FOLDERS = ("pocket", "static")
_OURS = (_MARK, *_FOLDERS, "index.html", "404.html", "worker.js", "manifest.webmanifest", "licences.txt")
_FROM_PYODIDE = ("pyodide.asm.wasm", "python_stdlib.zip")
_STARTS_PYTHON = ("python.js", "lock.js", "ipads.js", "pyodide.js", "pyodide.asm.js")
# A phone fetches the files in this folder only once the app is ready (see worker/files.js).
_READER = "pocket/reader/"
# The build compresses these large files, because not every host would. They are named .bin, because some
# hosts unpack a .gz file as they send it.
_GZIPPED = ("pocket/snapshot", "pocket/pyodide.asm.wasm", _READER)
# The highest level takes twice as long, to save 0.2% of the download.
_GZIP_LEVEL = 8

Files = dict[str, bytes]


def write_site(folder: Path) -> int:
    """Build the site in `folder`, and return the number of bytes that a phone fetches to install it.

    An earlier site in the folder is replaced, and other files are left alone.
    """
    taken = [name for name in _OURS if (folder / name).exists()]
    if taken and _MARK not in taken:
        raise CribbageError(
            f"{folder} already holds {taken[0]}, which would be replaced. Choose another folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as scratch:
            runtime.prepare(Path(scratch))
            files = _site(Path(scratch))
        for name in _FOLDERS:
            shutil.rmtree(folder / name, ignore_errors=True)
        for name, contents in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)
    except OSError as error:
        raise CribbageError(f"The site cannot be written to {folder}: {error.strerror}.") from error
    return _size(files)


def _site(built: Path) -> Files:
    app, pyodide = create_app(OPTIONS), built / "node_modules" / "pyodide"
    static = Path(str(app.static_folder))
    cached = {"pocket/waiting.html": _opening(app, "wait.js"), "licences.txt": _licences(static, built)}
    for path in files_in(static):
        cached[f"{app.static_url_path}/{path.relative_to(static).as_posix()}"[1:]] = path.read_bytes()
    cached |= {f"pocket/{name}": (built / name).read_bytes() for name in ("snapshot", "packages.zip")}
    cached |= {f"pocket/{name}": (pyodide / name).read_bytes() for name in _FROM_PYODIDE}

    lock = json.dumps(json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}})
    scripts = {path.name: path.read_bytes() for path in (HERE / "worker").glob("*.js")}
    # Pyodide's .mjs files are renamed .js, because some hosts do not serve .mjs as JavaScript.
    scripts |= {f"{name}.js": (pyodide / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")}
    scripts["lock.js"] = f"export const LOCK = {json.dumps(lock)};\n".encode()
    # No other worker can load the service worker's scripts without a signal, so the reader has copies.
    reader = reader_files.gather(built) | {name: scripts[name] for name in _STARTS_PYTHON}
    files, listed = _listed(cached | {_READER + name: contents for name, contents in reader.items()})
    scripts["release.js"] = f"export const FILES = {listed};\n".encode()
    # Each release's scripts have a folder of their own, so that no HTTP cache can mix scripts from two
    # releases.
    release = _digest(b"".join(scripts[name] for name in sorted(scripts)))
    files |= {f"pocket/{release}/{name}": contents for name, contents in scripts.items()}

    first, whole = _size(files) / 1e6, sum(map(len, files.values())) / 1e6
    installer = _opening(app, "install.js", megabytes=round(first), reader_megabytes=round(whole - first))
    return {
        _MARK: json.dumps({"cribbage-assist": release}).encode(),
        **files,
        "manifest.webmanifest": app.test_client().get("/manifest.webmanifest").data,
        "index.html": installer,
        "404.html": installer,
        ".nojekyll": b"",  # GitHub Pages would otherwise leave out some of the files.
        "worker.js": f'import "./pocket/{release}/main.js";\n'.encode(),
    }


def _listed(cached: Files) -> tuple[Files, str]:
    """Prepare the files that a phone caches.

    Returns the files as the host will hold them, and the JSON that lists them (see worker/release.d.ts).
    """
    files, listed = {}, {}
    for name, contents in cached.items():
        is_gzipped = name.startswith(_GZIPPED)
        path = f"{name}.bin" if is_gzipped else name
        files[path] = sent = gzip.compress(contents, _GZIP_LEVEL, mtime=0) if is_gzipped else contents
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        listed[name] = {
            "path": path,
            "type": kind,
            "size": len(sent),
            "digest": _digest(sent),
            "isGzipped": is_gzipped,
        }
    return files, json.dumps(listed)


def _opening(app: Flask, script: str, **sizes: int) -> bytes:
    icon = Path(str(app.static_folder), "icons", "icon.svg").read_text(encoding="utf-8")
    source = (HERE / "pages" / script).read_text(encoding="utf-8")
    page = app.jinja_env.get_template("install/opening.html")
    return page.render(icon=icon, script=source, **sizes).encode()


def _licences(static: Path, built: Path) -> bytes:
    paths = [(path.stem, path) for path in files_in(HERE / "licences")]
    for path in sorted(static.glob("vendor/*-LICENSE.txt")):
        paths.append((path.stem.removesuffix("-LICENSE"), path))
    for package in runtime.packages():
        for file in package.files or ():
            if file.name.startswith(("LICENSE", "COPYING")):
                paths.append((f"{package.name} {package.version}", Path(str(package.locate_file(file)))))
    notices = [(title, path.read_text(encoding="utf-8")) for title, path in paths]
    text = "This site holds the following work by others, each under the licence given with it.\n"
    for title, notice in notices + reader_files.licences(built):
        text += f"\n\n{title}\n{'=' * len(title)}\n\n{notice}"
    return text.encode()


def _size(files: Files) -> int:
    """The bytes that a phone fetches before its first game."""
    return sum(len(contents) for name, contents in files.items() if not name.startswith(_READER))


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]
