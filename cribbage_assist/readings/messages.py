"""What passes between the app and the reader. On a phone they run apart, so each message can be JSON."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass

from ..cards import Card, notation
from ..typed.grammar import parse_cards
from .advice import Advice
from .reading import Place, Reading


@dataclass(frozen=True, slots=True)
class Hints:
    """What the app knows that can help the reader. See `vision.reader.read_photo`."""

    deck: bytes
    """The learned deck as it is stored."""
    starter: Card | None
    seen: frozenset[Card]

    def to_json(self) -> str:
        return json.dumps([_text(self.deck), str(self.starter or ""), notation(sorted(self.seen))])

    @staticmethod
    def from_json(text: str) -> "Hints":
        deck, starter, seen = json.loads(text)
        return Hints(b64decode(deck), Card.parse(starter) if starter else None, frozenset(parse_cards(seen)))


@dataclass(frozen=True, slots=True)
class PhotoReading:
    """The cards from left to right and, if the photo read badly, a sentence on what to try."""

    readings: tuple[Reading, ...]
    advice: Advice | None
    flaw: Advice | None = None
    """What to blame if a card proves to be missing, although all that the reader saw was clear."""

    def to_json(self) -> str:
        readings = [
            [
                notation((each.card, *each.alternatives)),
                each.sure,
                _text(each.crop),
                _text(each.glyphs),
                each.place,
                each.outline,
            ]
            for each in self.readings
        ]
        return json.dumps([readings, self.advice, self.flaw])

    @staticmethod
    def from_json(text: str) -> "PhotoReading":
        listed, *said = json.loads(text)
        readings = []
        for cards, sure, crop, glyphs, place, outline in listed:
            card, *others = parse_cards(cards)
            corners = tuple((x, y) for x, y in outline)
            readings.append(
                Reading(card, sure, tuple(others), b64decode(crop), b64decode(glyphs), Place(*place), corners)
            )
        return PhotoReading(tuple(readings), *(Advice(each) if each else None for each in said))


def _text(data: bytes) -> str:
    return b64encode(data).decode()
