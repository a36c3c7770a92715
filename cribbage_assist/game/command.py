"""What every command has in common. Each command is defined beside its rule, in the folder of its topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from .events import Event
from .state import Game


class Command(Protocol):
    """Something that a player asks of a game.

    It is a frozen value, which a route builds from its form before any transaction opens.
    """

    def decide(self, game: Game) -> list[Event]:
        """The events to append. To refuse, it raises CribbageError with a sentence for the player."""


@dataclass(frozen=True)
class Together:
    """Commands that do not depend on one another, stored as one tap. If any is refused, all are."""

    commands: Sequence[Command]

    def decide(self, game: Game) -> list[Event]:
        return [event for command in self.commands for event in command.decide(game)]
