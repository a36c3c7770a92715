"""Sending a file to be saved."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Response, send_file

from .limits import MEGABYTE


def spool(pieces: Iterable[str]) -> IO[bytes]:
    """Written whole before it is sent, so that a fault is an error page and never half a file."""
    file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 (the response closes it)
    for piece in pieces:
        file.write(piece.encode())
    file.flush()
    return file


def attachment(file: IO[bytes], name: str, mimetype: str) -> Response:
    size = file.tell()
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=name, conditional=False)
    response.content_length = size
    return response
