"""The app factory. features.py lists the blueprints, whose routes parse a form, call the rules and render."""

import hashlib
import mimetypes
from pathlib import Path

from flask import Flask

from ..options import Options
from .features import WIRING, blueprints_for
from .request import context, errors, guards, polls, sources, templating
from .request.limits import LARGEST_FORM

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates and static inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
# Python takes these from Windows' registry, and a browser refuses a script that it calls plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".wasm": "application/wasm",
    ".html": "text/html",
}


def create_app(options: Options | None = None) -> Flask:
    options = options or Options()
    for suffix, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, suffix)
    static = ASSETS / "static"
    app = Flask(
        __name__,
        template_folder=ASSETS / "templates",
        static_folder=static,
        # The address changes with the contents, so phones can keep these files for good.
        static_url_path=f"/static/{_fingerprint(static)}",
    )
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_FORM, SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600)
    if not options.on_phone:
        _compress(app)
        sources.install(app)  # Flask runs these hooks last first, so this one comes before compression.
        app.before_request(guards.check_host)
    guards.install(app)
    context.install(app, options)
    polls.install(app)
    errors.install(app)
    templating.install(app)
    WIRING.install(app)
    for blueprint in blueprints_for(options):
        app.register_blueprint(blueprint)
    return app


def _compress(app: Flask) -> None:
    from flask_compress import Compress  # It needs compiled modules, which a phone's browser lacks.

    app.config.update(
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",
    )
    Compress(app)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _fingerprint(folder: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files_in(folder))).hexdigest()[:8]
