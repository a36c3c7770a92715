"""The app factory. Each blueprint is a screen, and its views parse, call the rules and render."""

import hashlib
from pathlib import Path

from flask import Flask
from flask_compress import Compress

from ..options import Options
from . import context, errors, guards, templating
from .limits import LARGEST_FORM
from .screens import BLUEPRINTS

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates and static inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def create_app(options: Options | None = None) -> Flask:
    static = ASSETS / "static"
    app = Flask(
        __name__,
        template_folder=ASSETS / "templates",
        static_folder=static,
        # The address changes with the contents, so phones can keep these files for good.
        static_url_path=f"/static/{_fingerprint(static)}",
    )
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_FORM,
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600,
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",
    )
    Compress(app)
    context.install(app, options or Options())
    guards.install(app)
    errors.install(app)
    templating.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


def _fingerprint(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
