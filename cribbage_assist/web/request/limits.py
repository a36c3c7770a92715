"""How much one client may ask of the server. Pegs are never throttled."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from werkzeug.exceptions import TooManyRequests

MEGABYTE = 1024 * 1024
LARGEST_FORM = MEGABYTE // 2
LARGEST_PHOTO = 30 * MEGABYTE
LARGEST_DOWNLOAD = 500 * MEGABYTE
FILES_AT_ONCE = 3

_Result = TypeVar("_Result")


class Throttle:
    """Allows each client so many requests a minute. The counts are cleared each minute, to bound memory."""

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
    """Heavy work runs on one thread, so that it takes one core and one photo's memory at most.

    Taking turns on the server's own threads would not do: each keeps the memory that it has used.
    """

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._worker = ThreadPoolExecutor(max_workers=1)

    def begin(self, work: Callable[[], None]) -> None:
        """Start work in the background. It does not count against the limit on uploads."""
        self._worker.submit(work)

    def run(self, work: Callable[[], _Result]) -> _Result:
        if not self._places.acquire(blocking=False):
            raise TooManyRequests("The server is busy with other files. Try again shortly.", retry_after=2)
        try:
            return self._worker.submit(work).result()
        finally:
            self._places.release()


class Inline(Queue):
    """The pocket edition's queue. It has no threads, so the work is done in the request itself."""

    def run(self, work: Callable[[], _Result]) -> _Result:
        return work()
