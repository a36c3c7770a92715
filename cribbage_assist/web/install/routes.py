"""The manifest, which lets a phone keep the app on its home screen."""

from flask import Blueprint, Response, current_app, jsonify

blueprint = Blueprint("install", __name__)

_FELT = "#1a6243"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """Its addresses are relative, so that the pocket edition's copy is right under any path."""
    icons = [
        {
            "src": f".{current_app.static_url_path}/icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = jsonify(
        name="Cribbage Assist",
        short_name="Cribbage",
        start_url="./",
        display="standalone",
        background_color=_FELT,
        theme_color=_FELT,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response
