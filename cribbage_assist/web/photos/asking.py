"""The page that asked for a photo: what it holds, and its address once it has the photo's cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from flask import request, url_for

from ...cards import AnyCard, Card, notation
from ...entering.all_hands import AllHands
from ...entering.filming import close_up_lacks, hand_lacks, table_lacks
from ...entering.photographed import with_photo
from ...entering.photographed_table import FEWEST_CARDS, table_in, with_close_up
from ...entering.suggested import Suggestion, for_count
from ...game.dealing.known_cards import cards_elsewhere
from ...readings.messages import Hints
from ...readings.reading import Reading
from ...scoring.hand import DEALT, Hand
from ..pad import learning
from ..pad.all_hands import read_all_hands
from ..pad.forms import read_hand
from ..request import forms
from ..request.recent_photos import RecentPhoto
from ..table.table import Table

_MOST_PHOTOS = 8
_PATH_ON_THIS_SITE = re.compile(r"(/[\w-]+)+(\?[\w=&%+.*~-]*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Asker:
    path: str
    fields: dict[str, str]
    table: Table | None
    hand: Hand
    starters: Sequence[AnyCard]
    elsewhere: frozenset[Card]
    """The cards that this deal has shown in other hands."""

    @staticmethod
    def of_request() -> "Asker":
        given, root = forms.text("next"), request.script_root
        is_ours = given.startswith(root) and _PATH_ON_THIS_SITE.fullmatch(given.removeprefix(root))
        path, _, query = (given if is_ours else url_for("tools.count")).partition("?")
        fields = dict(parse_qsl(query, keep_blank_values=True))
        table = Table.load(forms.text("game")) if forms.text("game") else None
        likely, elsewhere = (
            Suggestion(Hand(dealt=DEALT * (path == url_for("tools.throw")))),
            frozenset[Card](),
        )
        if table and forms.text("side"):
            said = forms.count(table.game.settings)
            likely, elsewhere = for_count(table.game, said), cards_elsewhere(table.game, said)
        return Asker(path, fields, table, read_hand(likely, fields)[0], likely.starters, elsewhere)

    @property
    def hints(self) -> Hints:
        starter = self.hand.starter if isinstance(self.hand.starter, Card) else None
        return Hints(learning.deck().to_bytes(), starter, self.elsewhere)

    def entered(self, readings: Sequence[Reading]) -> frozenset[AnyCard]:
        """The cards that were there before this photo. A new table keeps none of them."""
        return frozenset(() if self._is_table(readings) else (*self.hand.cards, *self._all_hands.cards))

    def lacks(self, readings: Sequence[Reading]) -> str | None:
        """Why these cards would not complete the page, or None if they would."""
        if self._is_table(readings):
            return table_lacks(
                self._table_in(readings), len(self.table.known.deal.counts) if self.table else 0
            )
        if self.path == self._whole:
            return close_up_lacks(self._all_hands, self._with_close_up(readings))
        return hand_lacks(self._filled(readings), readings)

    def address(self, photo: RecentPhoto) -> str:
        path, readings = self.path, photo.readings
        fields = dict[str, object](self.fields)
        fields["photos"] = " ".join([*self.fields.get("photos", "").split(), photo.id][-_MOST_PHOTOS:])
        if self._is_table(readings):
            path, fields = self._whole, self._table_in(readings).fields | {"photos": photo.id}
        elif path == self._whole:
            fields |= self._with_close_up(readings).fields | {"place": None}
        else:
            if not {card for card in self.hand.held if card.suit} <= set(self._filled(readings).cards):
                fields["photos"] = photo.id  # The earlier photos' cards are replaced, so those teach nothing.
            fields["read"] = notation(each.card for each in readings)
            fields["doubted"] = notation(each.card for each in readings if not each.sure)
        return f"{path}?{urlencode({name: value for name, value in fields.items() if value is not None})}"

    @property
    def _whole(self) -> str:
        return self.table.link("whole_show.page") if self.table else url_for("whole_show.count")

    @property
    def _all_hands(self) -> AllHands:
        return read_all_hands(self.fields, self.table.game.settings.seats if self.table else None)

    def _is_table(self, readings: Sequence[Reading]) -> bool:
        """A dispute or a throw is about one hand, however many cards are in view."""
        if self.path == self._whole and not self._all_hands.cards:
            return True  # There is no hand yet of which this could be a close-up.
        count = self.table.link("counting.count") if self.table else url_for("tools.count")
        return len(readings) >= FEWEST_CARDS and self.path in (count, self._whole)

    def _filled(self, readings: Sequence[Reading]) -> Hand:
        return with_photo(self.hand, [each.card for each in readings], starters=self.starters)

    def _table_in(self, readings: Sequence[Reading]) -> AllHands:
        if self.table is None:
            return table_in(readings, None, None)
        return table_in(readings, self.table.game.settings.seats, self.table.known.deal.starter)

    def _with_close_up(self, readings: Sequence[Reading]) -> AllHands:
        place = next(iter(forms.number_list("place", self.fields)), None)
        return with_close_up(self._all_hands, readings, place)
