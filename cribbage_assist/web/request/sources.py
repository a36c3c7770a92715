"""Sending scripts and style sheets without comments and indents, which are an eighth of a first load."""

import re

from flask import Flask, Response, request

# A comment that follows code might be part of a string, so it is matched only if it gives a type.
_COMMENT = re.compile(r"^ *(//.*|/\*(?s:.*?)\*/)?|/\*\* @type .*?\*/ ", re.MULTILINE)


def install(app: Flask) -> None:
    app.after_request(_without_comments)


def _without_comments(response: Response) -> Response:
    """A comment's line breaks stay, so that the line numbers in a browser's errors are still right."""
    is_source = request.endpoint == "static" and request.path.endswith((".js", ".css"))
    if is_source and response.status_code == 200:
        response.direct_passthrough = False
        response.set_data(_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), response.get_data(True)))
    return response
