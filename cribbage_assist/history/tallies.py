"""Paper tallies: the games that two players had each won before they used the app."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..errors import CribbageError
from ..game.events import Moment
from ..game.settings import Name, Settings, name_key
from ..ids import ID, Id
from .summary import Total

MOST_WINS = 999_999
# The store reads no list that is longer than this.
_MOST_IDS = 60


@dataclass(frozen=True, slots=True)
class Tally:
    ids: tuple[Id, ...]
    """Its own id, and then that of any other tally which has been joined to it."""
    names: tuple[Name, ...]
    wins: tuple[Total, ...]
    written: Moment
    """When the figures last changed."""
    skunks: tuple[Total, ...] = (0, 0)
    """How many of each player's wins were skunks."""
    named: Moment = 0.0
    """When the names last changed."""

    def __post_init__(self) -> None:
        if not len(self.names) == len(self.wins) == len(self.skunks) == 2 or not all(self.names):
            raise CribbageError("Give both players’ names.")
        if not (0 < len(self.ids) <= _MOST_IDS and all(map(ID.fullmatch, self.ids))):
            raise CribbageError("That tally’s id is missing or spoilt.")
        if not all(0 <= wins <= MOST_WINS for wins in self.wins):
            raise CribbageError(f"A player’s wins are from 0 to {MOST_WINS:,}.")
        for name, skunks, wins in zip(self.settings.names, self.skunks, self.wins, strict=True):
            if not 0 <= skunks <= wins:
                raise CribbageError(f"Each skunk is one of the wins, so {name} can have up to {wins:,}.")

    @property
    def settings(self) -> Settings:
        return Settings(self.names)

    @property
    def changed(self) -> Moment:
        return max(self.written, self.named)

    def in_order_of(self, names: Sequence[str]) -> "Tally":
        """The same tally, with its two players swapped if that matches their order in `names`."""
        own, theirs = list(map(name_key, self.names)), list(map(name_key, names))
        if own[0] == theirs[0] or (own[0] != theirs[1] and own[1] != theirs[0]):
            return self
        return replace(self, names=self.names[::-1], wins=self.wins[::-1], skunks=self.skunks[::-1])

    def has_figures_of(self, other: "Tally") -> bool:
        other = other.in_order_of(self.names)
        return (self.wins, self.skunks) == (other.wins, other.skunks)

    def is_deleted(self, deletions: Mapping[str, Moment]) -> bool:
        """Whether every id that it holds was deleted after its figures were last written.

        So correcting its figures on another host brings a deleted tally back, and renaming a player does not.
        """
        return all(each in deletions and deletions[each] >= self.written for each in self.ids)


def joined(ours: Tally, theirs: Tally) -> Tally:
    """Two copies of one tally as one: the later figures, and the later names."""
    later, earlier = (theirs, ours) if theirs.written > ours.written else (ours, theirs)
    # Only copies that began as the same tally are sure to list the two players in the same order.
    if earlier.named > later.named and earlier.ids[0] == later.ids[0]:
        later = replace(later, names=earlier.names, named=earlier.named)
    return with_ids(later, earlier.ids)


def with_ids(tally: Tally, ids: Sequence[str]) -> Tally:
    return replace(tally, ids=tuple(dict.fromkeys((*tally.ids, *ids)))[:_MOST_IDS])


def corrected(old: Tally, entered: Tally) -> Tally:
    """The tally that takes the place of `old`.

    The figures and the names each get a new time only if they changed. So correcting a name here does not
    overrule figures that were corrected on another host, when the two copies meet.
    """
    new = with_ids(replace(entered.in_order_of(old.names), ids=old.ids), entered.ids)
    has_new_figures = new.ids != old.ids or not old.has_figures_of(new)
    return replace(
        new,
        written=entered.written if has_new_figures else old.written,
        named=entered.written if new.names != old.names else old.named,
    )
