"""Why a photo read badly, as a sentence on what to try. `vision/advice.py` chooses which."""

from enum import StrEnum


class Advice(StrEnum):
    DARK = "The photo is too dark. Add some light or use the flash, and try again."
    BRIGHT = "There is too much light. Shade the cards or move them from under the lamp, and try again."
    BLURRED = "The photo is blurred. Hold the phone still, tap the cards to focus, and try again."
    FAR = "The cards are too far away. Move closer, so that they fill the photo."
    HIDDEN = "Some corners are hard to read. Spread the cards so each rank and suit shows, clear of glare."
    UNREAD = "Something like a card was not read. Check for glare, a covered corner or an unusual letter."
    NOTHING = "No cards were found. Lay them face up with a corner of each showing, and move closer."

    @property
    def may_mean_a_missed_card(self) -> bool:
        """Such advice is shown even when every place is full. A hard corner has a question of its own."""
        return self is not Advice.HIDDEN
