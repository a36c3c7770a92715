"""The browser's learned deck, and teaching it from cards that were pegged or put right."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from werkzeug.exceptions import TooManyRequests

from ...cards import AnyCard, Card
from ...errors import CribbageError
from ...store.database import StorageError
from ..request import forms
from ..request.context import browser, client, services, shelf
from ..request.shots import Shot

if TYPE_CHECKING:
    from ...vision import LearnedDeck


def deck() -> "LearnedDeck":
    from ...vision import LearnedDeck  # Nothing but photos needs OpenCV.

    # A deck is only a help, so a photo is still read when it cannot be loaded.
    with suppress(StorageError, CribbageError):
        if stored := shelf().deck():
            return LearnedDeck.from_bytes(stored)
    return LearnedDeck()


def shots() -> list[Shot]:
    """The photos that this request's cards came from."""
    ids = forms.text("shots").split()
    return services().shots.of(browser(), ids) if ids else []


def learn(settled: Iterable[AnyCard], *, only_corrected: bool = False) -> None:
    """A count that is merely looked at confirms nothing, so it teaches only if the player had a say in it."""
    cards, taken = [card for card in settled if isinstance(card, Card)], shots()
    for shot in taken:
        if not only_corrected or any(not each.sure or each.card not in cards for each in shot.readings):
            _teach(shot, _cards_in(shot, cards, taken))


def _cards_in(shot: Shot, cards: Sequence[Card], shots: Sequence[Shot]) -> list[Card]:
    """Those read from this photo, and those that came from nowhere else and so may be its corrections."""
    read = {each.card for other in shots for each in other.readings}
    own = {each.card for each in shot.readings}
    return [card for card in cards if card in own or not (card in read or card in shot.beside)]


def _teach(shot: Shot, cards: Collection[Card]) -> None:
    """The count goes ahead even if nothing can be learned."""
    if frozenset(cards) != shot.taught:
        with suppress(StorageError, TooManyRequests):
            services().lessons.admit(client())
            learned = deck()
            learned.learn_readings(shot.readings, cards)
            shelf().keep_deck(learned.to_bytes() if len(learned) else None)
            shot.taught = frozenset(cards)
