"""What the pocket edition says of itself: where its games are, and what it leaves out."""

from flask import Blueprint, render_template

blueprint = Blueprint("pocket", __name__)


@blueprint.get("/on-this-phone")
def page() -> str:
    return render_template("install/about.html")
