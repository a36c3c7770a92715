"""What lets a phone keep the app: the manifest, and the service worker."""

from pathlib import Path

from flask import Blueprint, Response, current_app, jsonify, render_template, url_for

blueprint = Blueprint("install", __name__)

_FELT = "#17583c"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = jsonify(
        name="Cribbage Assist",
        short_name="Cribbage",
        start_url=url_for("home.show"),
        display="standalone",
        background_color=_FELT,
        theme_color=_FELT,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/worker.js")
def worker() -> Response:
    """Served from the root, because a worker looks after only the paths below its own."""
    static = Path(str(current_app.static_folder))
    files = [path for path in sorted(static.rglob("*")) if path.suffix in (".css", ".js", ".svg", ".woff2")]
    assets = [url_for("static", filename=path.relative_to(static).as_posix()) for path in files]
    return Response(render_template("worker.js", assets=assets), mimetype="text/javascript")
