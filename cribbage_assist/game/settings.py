"""What is agreed before a game: who plays, and the house rules."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NewType

from ..errors import CribbageError

# A player's place at the table, counted from 0 round to the left.
Seat = NewType("Seat", int)
# A player, or a team of two, with a score.
Side = NewType("Side", int)
# The points that win a game or a match. The range is loose, since `Settings` refuses in clearer words.
Target = Annotated[int, range(1000)]

LONGEST_NAME = 60
# Before a name is tidied, each of its letters may be several characters: a letter, and then its accents.
_LONGEST_TYPED_NAME = 5 * LONGEST_NAME
_NAME_LENGTH = f"A name is 1 to {LONGEST_NAME} characters long."
# Keyboards differ in their apostrophes and hyphens, and in whether an emoji comes with a variation selector.
_ALIKE = str.maketrans("’‘ʼ´`′‐‑–—", "''''''----", ".,\ufe0e\ufe0f")
LONGEST_MATCH = 99
# The highest losing scores that are skunked and double skunked, by the length of the game.
SKUNK_LINES = {121: (90, 60), 61: (30,)}


class Muggins(StrEnum):
    OFF = "off"
    HOME = "home"
    TOURNAMENT = "tournament"


def read_name(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= LONGEST_NAME:
        raise CribbageError(_NAME_LENGTH)
    return name


# A stored name is tidied as it is read, since an editor may have written its accents in another form.
Name = Annotated[str, read_name]


@dataclass(frozen=True, slots=True)
class Settings:
    names: tuple[Name, ...]
    teams: bool = False
    dealer: Seat | None = Seat(0)
    """Who deals first, or None if that is left for the board to ask."""
    target: Target = 121
    muggins: Muggins = Muggins.OFF
    pennies: bool = False
    match_to: Target = 0
    """The match points that win the match, or 0 to leave it open."""
    acc_points: bool = False
    pub_points: bool = False
    """Any win is one match point."""

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= 4:
            raise CribbageError(f"Cribbage is for two, three or four players, not {self.seats}.")
        if self.teams and self.seats != 4:
            raise CribbageError("Two teams need four players.")
        if not all(0 < len(name) <= LONGEST_NAME for name in self.names):
            raise CribbageError(_NAME_LENGTH)
        self.seat(self.dealer or 0)
        if self.target not in SKUNK_LINES:
            raise CribbageError("A game is to 121 or to 61.")
        if not 0 <= self.match_to <= LONGEST_MATCH:
            raise CribbageError(f"A match is to at most {LONGEST_MATCH} points.")
        if self.acc_points and self.pub_points:
            raise CribbageError("A match is scored by ACC's points or by a pub league's, and not by both.")

    @property
    def seats(self) -> int:
        return len(self.names)

    @property
    def sides(self) -> list[Side]:
        return [Side(side) for side in range(2 if self.teams else self.seats)]

    @property
    def skunk_lines(self) -> tuple[int, ...]:
        return SKUNK_LINES[self.target]

    @property
    def match_points(self) -> tuple[int, int, int]:
        """The match points for a win, a skunk and a double skunk."""
        if self.pub_points:
            return (1, 1, 1)
        return (2, 3, 3) if self.acc_points else (1, 2, 3)

    @property
    def plays_muggins(self) -> bool:
        return self.muggins is not Muggins.OFF

    def seat(self, number: int) -> Seat:
        if not 0 <= number < self.seats:
            raise CribbageError(f"Give a seat from 0 to {self.seats - 1}.")
        return Seat(number)

    def side(self, number: int) -> Side:
        if number not in self.sides:
            raise CribbageError(f"This game's sides are 0 to {self.sides[-1]}.")
        return Side(number)

    def left_of(self, seat: Seat) -> Seat:
        return Seat((seat + 1) % self.seats)

    def round_from(self, seat: Seat) -> list[Seat]:
        """Every seat, from this one's left round to itself."""
        return [Seat((seat + step) % self.seats) for step in range(1, self.seats + 1)]

    def side_of(self, seat: Seat) -> Side:
        """Partners sit opposite."""
        return Side(seat % 2 if self.teams else seat)

    def seats_of(self, side: Side) -> list[Seat]:
        return [Seat(side), Seat(side + 2)] if self.teams else [Seat(side)]

    def side_name(self, side: Side) -> str:
        return " & ".join(self.names[seat] for seat in self.seats_of(side))


def tidy_name(typed: str) -> str:
    """A name on one line, without the control and direction characters that could garble a page."""
    # The time to normalise a text grows with the square of its length, so the length is checked first.
    line = " ".join(typed.split())
    if len(line) > _LONGEST_TYPED_NAME:
        raise CribbageError(_NAME_LENGTH)
    unwanted = "\ufeff\u200b\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    kept = "".join(
        char for char in line if char not in unwanted and unicodedata.category(char) not in ("Cc", "Cs")
    )
    # Taking a character out can bring two spaces together, or a letter and its accent.
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, punctuation as it is typed, or unseen marks."""
    plain = "".join(unicodedata.normalize("NFKC", name.translate(_ALIKE)).casefold().split())
    return "".join(char for char in plain if unicodedata.category(char) != "Cf") or "".join(name.split())


def key_without_accents(name: str) -> str:
    """Equal for names such as Zoë and Zoe, which may be one player's or may be two."""
    return "".join(
        char for char in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(char)
    )


def check_distinct(names: Sequence[str]) -> None:
    """Refuse a name that is used twice. Stored games are not checked, so one with a shared name opens."""
    keys = list(map(name_key, names))
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise CribbageError(f"Two players are called {name}. Add an initial to tell them apart.")
