"""The service worker that lets a server's game reload with no signal."""

from pathlib import Path

from flask import Blueprint, Response, current_app, render_template, url_for

blueprint = Blueprint("worker", __name__)


@blueprint.get("/worker.js")
def script() -> Response:
    """Served from the root, because a worker looks after only the paths below its own."""
    static = Path(str(current_app.static_folder))
    files = [path for path in sorted(static.rglob("*")) if path.suffix in (".css", ".js", ".svg", ".woff2")]
    assets = [url_for("static", filename=path.relative_to(static).as_posix()) for path in files]
    return Response(render_template("install/worker.js", assets=assets), mimetype="text/javascript")
