"""The photos of a whole show, with each group outlined."""

from collections.abc import Collection, Sequence

from ...cards import AnyCard
from ...entering.all_hands import AllHands
from ..pad.outlines import Mark, Picture, group_mark
from ..request.recent_photos import RecentPhoto


def pictures_of(
    show: AllHands, photos: Sequence[RecentPhoto], labels: Sequence[str], naming: Collection[int]
) -> list[Picture]:
    """The photos that best show the groups: usually just one. `naming` are the groups to be tapped."""
    best = {_best(photos, hand.held) for hand in show.hands}
    return [
        Picture(photo.id, list(filter(None, _marks(show, photo, labels, naming))))
        for photo in photos
        if photo.id in best
    ]


def _best(photos: Sequence[RecentPhoto], group: Sequence[AnyCard]) -> str | None:
    """A photo of the whole table is better than a close-up, if it has enough of the group to outline."""
    showing = [photo for photo in photos if sum(each.card in group for each in photo.readings) > 1]
    return max(reversed(showing), key=lambda photo: len(photo.readings)).id if showing else None


def _marks(
    show: AllHands, photo: RecentPhoto, labels: Sequence[str], naming: Collection[int]
) -> list[Mark | None]:
    if show.starter is None:
        return [
            group_mark(photo, [card], presses=("starter", card)) for card in (*show.cards, *show.left_over)
        ]
    groups = (
        group_mark(photo, hand.held, labels[number], ("tapped", number) if number in naming else None)
        for number, hand in enumerate(show.hands)
    )
    return [group_mark(photo, [show.starter], "Starter"), *groups]
