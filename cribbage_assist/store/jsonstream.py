"""Reading a JSON object a piece at a time, since `json.load` needs many times a file's size in memory."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

# In characters. This is enough for the longest game, and such a text decodes to about 150 MB at worst.
LONGEST_VALUE = 3_250_000
_LONGEST_WORD = len("-Infinity") + 1
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class NotAnObjectError(ValueError):
    pass


class NotJsonError(ValueError):
    """The message is the line and column."""


class TooLargeError(ValueError):
    pass


def members(file: IO[bytes]) -> Iterator[tuple[Any, Any]]:
    """Each name with its value, from the start of the file. A list gives its items one by one."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding)
    try:
        window = _Window(text)
        if not window.takes("{"):
            raise NotAnObjectError
        for _ in window.until("}"):
            name = window.value()
            window.expects(":")
            for _ in window.until("]") if window.takes("[") else [None]:
                yield name, window.value()
        window.expects("")
    finally:
        text.detach()  # The file is left open, to be read again.


class _Window:
    """The part of the text that is in memory, which always holds the next value whole."""

    def __init__(self, text: IO[str]) -> None:
        self._source, self._text, self._at = text, "", 0
        self._line, self._column = 1, 0

    def takes(self, mark: str) -> bool:
        """Steps over this punctuation if it comes next. "" is the end of the file."""
        self._skip_space()
        is_next = self._text[self._at : self._at + 1] == mark
        self._at += is_next
        return is_next

    def expects(self, mark: str) -> None:
        if not self.takes(mark):
            raise NotJsonError(self._place(self._at))

    def until(self, closer: str) -> Iterator[None]:
        """Yield once before each item of an object or a list, for the caller to read it, until `closer`."""
        if not self.takes(closer):
            yield
            while not self.takes(closer):
                self.expects(",")
                yield

    def value(self) -> Any:
        self._skip_space()
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            # A value that fills the window is cut off by it, and the decoder then fails at the cut.
            is_at_the_cut = error.pos > len(self._text) - _LONGEST_WORD or error.msg.startswith(
                "Unterminated"
            )
            if is_at_the_cut and len(self._text) - self._at >= LONGEST_VALUE:
                raise TooLargeError from None
            raise NotJsonError(self._place(error.pos)) from None
        except (ValueError, RecursionError):
            raise NotJsonError(self._place(self._at)) from None
        return value

    def _skip_space(self) -> None:
        while True:
            found = _NOT_SPACE.search(self._text, self._at)
            self._at = found.start() if found else len(self._text)
            if len(self._text) - self._at >= LONGEST_VALUE or not (
                more := self._source.read(LONGEST_VALUE // 8)
            ):
                return
            self._line, self._column = self._line_and_column(self._at)
            self._text, self._at = self._text[self._at :] + more, 0

    def _line_and_column(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        return self._line + lines, at - 1 - self._text.rfind("\n", 0, at) + (0 if lines else self._column)

    def _place(self, at: int) -> str:
        line, column = self._line_and_column(at)
        return f"line {line}, column {column + 1}"
