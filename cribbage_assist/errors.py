"""The one family of refusals. Anything else that is raised is a bug."""


class CribbageError(ValueError):
    """Bad input or an illegal move, with a sentence that a player can act on."""


class OutOfTurnError(CribbageError):
    """A well-formed request that the game has moved past, such as a stale undo."""
