"""What was read from recent photos, held in memory until their cards are pegged or put right."""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...cards import AnyCard, Card
from ...ids import new_id
from ...readings.advice import Advice
from ...readings.reading import Reading

_MOST_PHOTOS = 200
_SECONDS = 15 * 60


@dataclass(slots=True)
class RecentPhoto:
    """One photo's readings. The photo itself is never kept."""

    browser_id: str
    readings: tuple[Reading, ...]
    advice: Advice | None
    already_entered: frozenset[AnyCard] = frozenset()
    """The cards that were on the pad before this photo. None of them can be a correction of its readings."""
    id: str = field(default_factory=new_id)
    at: float = field(default_factory=time.monotonic)
    taught: frozenset[Card] = frozenset()


class RecentPhotos:
    """These only add a doubtful card's picture and teach the deck. A count still works once they are gone."""

    def __init__(self, *, has_threads: bool) -> None:
        self._has_threads = has_threads
        self._by_id: dict[str, RecentPhoto] = {}
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def keep(self, photo: RecentPhoto) -> None:
        with self._lock:
            self._by_id = dict([*self._by_id.items(), (photo.id, photo)][-_MOST_PHOTOS:])
        self._drop_old()

    def of(self, browser_id: str, ids: Iterable[str]) -> list[RecentPhoto]:
        oldest, photos = time.monotonic() - _SECONDS, filter(None, map(self._by_id.get, ids))
        return [photo for photo in photos if photo.browser_id == browser_id and photo.at > oldest]

    def _drop_old(self) -> None:
        """This also sets a timer for the oldest that is left, so that it is dropped though nobody asks."""
        with self._lock:
            oldest = time.monotonic() - _SECONDS
            self._by_id = {key: photo for key, photo in self._by_id.items() if photo.at > oldest}
            if self._timer:
                self._timer.cancel()
            if self._by_id and self._has_threads:
                wait = min(photo.at for photo in self._by_id.values()) - oldest
                self._timer = threading.Timer(wait, self._drop_old)
                self._timer.daemon = True
                self._timer.start()
