"""How much one client may ask of the server. Pegs are never throttled."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.exceptions import TooManyRequests

MEGABYTE = 1024 * 1024
LARGEST_FORM = MEGABYTE // 2
LARGEST_PHOTO = 30 * MEGABYTE
LARGEST_DOWNLOAD = 50 * MEGABYTE


class Throttle:
    """So many a minute from each client. It forgets them all each minute, which bounds its memory."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._counts: Counter[str] = Counter()
        self._until = 0.0
        self._lock = threading.Lock()

    def admit(self, client: str) -> None:
        with self._lock:
            now = time.monotonic()
            if now >= self._until:
                self._counts, self._until = Counter(), now + 60
            self._counts[client] += 1
            if self._counts[client] > self._most:
                sentence = f"Too many {self._what}: the most is {self._most} a minute. Try again shortly."
                raise TooManyRequests(sentence, retry_after=int(self._until - now) + 1)


class Queue:
    """Heavy work runs one at a time, so that it takes one core and one photo's memory at most."""

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._turn = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise TooManyRequests(
                "The server is busy with other uploads. Try again in a moment.", retry_after=2
            )
        try:
            with self._turn:
                yield
        finally:
            self._places.release()
