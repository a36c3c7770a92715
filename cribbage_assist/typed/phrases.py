"""The ways to write cards, which hands and plays share.

    phrase = [article] card                       with a 5, and an 8
    card   = CARDS | RANK                         5H   ♥5   555J   jack
           | RANK ["of" | "-"] SUIT               5 h   jack of diamonds
           | SUIT RANK...                         hearts 2 4 8 Q, where the suit covers them all
           | ("two" | "three" | "four") PLURAL    two sevens   2 7's

A few words have two readings: "a" is an ace or an article, "2 7s" is two cards or two sevens, and "at" is two
cards or English. Such a phrase carries a `Doubt`, and is refused unless only one reading makes a whole hand.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..cards import AnyCard, from_one_deck, have_suits, notation
from ..errors import CribbageError
from .tokens import RANK_NAMES, SUITS, Kind, Token, card, joined, tokens

JOINS = ("and", "&", "then", "plus", "with", "w/", "on")
STARTER_WORDS = ("starter", "cut")
_COUNTS = ("2", "3", "4", "two", "three", "four")
# Cards that may be English: letters with an A, the only vowel in cards, and the likes of "St" and "7th".
_LIKE_ENGLISH = re.compile(r"[a-z]*a[a-z]*|[cdhs][a-z]|\d+th")


class Doubt(NamedTuple):
    sentence: str
    more_cards: int
    """How many more cards the other reading has, which is negative if it has fewer."""
    is_likely: bool = False
    """This reading need not make a whole hand, so long as the other reading does not make one."""


class Phrase(NamedTuple):
    """Some cards, or else a token that the grammar of a hand or a play must find a place for."""

    token: Token
    cards: tuple[AnyCard, ...] = ()
    doubt: Doubt | None = None


def phrases(text: str) -> list[Phrase]:
    found = tokens(text)
    while found and found[-1].text in ("?", "!", "."):
        found.pop()
    return list(_with_articles(list(_phrases(found))))


def _phrases(found: list[Token]) -> Iterator[Phrase]:
    at = 0
    while at < len(found):
        token, used = found[at], 1
        match found[at : at + 3]:
            case [Token(text="a"), Token(text="club" | "diamond" | "heart" | "spade") as suit, *_]:
                used = 2
                yield Phrase(joined([token, suit]))  # Any card of that suit, which is no card to count.
            case [Token(Kind.RANK), Token(Kind.SUIT) as suit, *_] | [
                Token(Kind.RANK),
                Token(text="of" | "-" | "_"),
                Token(Kind.SUIT) as suit,
            ]:
                used = 2 if suit is found[at + 1] else 3
                yield Phrase(joined(found[at : at + used]), (card(token.cards[0].rank, SUITS[suit.text]),))
            case [Token(Kind.SUIT), Token(Kind.RANK, space=space), *_]:
                while at + used < len(found) and (rank := found[at + used]).kind is Kind.RANK:
                    if rank.space != space:  # A wider gap may be where the suit stops.
                        break
                    yield Phrase(token._replace(shape="sr"), (card(rank.cards[0].rank, SUITS[token.text]),))
                    token, used = token._replace(space=space), used + 1
            case [Token(text=count), Token(Kind.PLURAL) as plural, *_] if count in _COUNTS:
                used = 2
                yield Phrase(joined([token, plural]), plural.cards * token.cards[0].rank)
            case [Token(Kind.RANK), Token(shape="rs") as after, *_] if doubt := _plural_doubt(token, after):
                used = 2
                yield Phrase(joined([token, after]), (*token.cards, *after.cards), doubt)
            case _:
                yield Phrase(token, () if token.kind is Kind.PLURAL else token.cards)
        at += used


def _plural_doubt(count: Token, after: Token) -> Doubt | None:
    """The doubt that "2 7s" is two sevens. "2 7S" has none, because that is how the app writes cards."""
    is_notation = count.text.isdigit() and after.typed.isupper()
    if count.text not in _COUNTS or is_notation or not re.fullmatch(r"\w0?s", after.text):
        return None
    times, both = count.cards[0].rank, (*count.cards, *after.cards)
    either = f"{notation([card(both[1].rank, None)] * times)}, or {notation(both)}"
    sentence = f"{joined([count, after]).quoted} could be read in two ways. Type {either}."
    return Doubt(sentence, times - 2 if count.text.isdigit() else 0)


def _with_articles(found: list[Phrase]) -> Iterator[Phrase]:
    """Fold each article into the card that follows it. An "a" that is not an article is an ace."""
    nothing = Phrase(Token(Kind.MARK, "", "", ""))
    found, at = [nothing, *found, nothing, nothing], 1
    while at < len(found) - 2:
        (before, _, _), phrase, after, beyond = found[at - 1 : at + 3]
        token = phrase.token
        if token.text in ("a", "an"):
            both = joined([token, after.token]).quoted
            sentence = f"In {both}, “{token.typed}” could be an ace. Type ace, or leave it out."
            is_starter = before.text in (*STARTER_WORDS, "is", "was") and not beyond.cards
            is_spelt = after.token.text.partition(" ")[0] in RANK_NAMES
            if len(after.cards) == 1 and (
                token.text == "an" or before.text in JOINS or is_starter or is_spelt
            ):
                # Outside text in capitals, a capital A looks like an ace, so an article is unlikely.
                is_capital = token.typed == "A" and not before.typed.isupper()
                doubt = after.doubt or (Doubt(sentence, 1, not is_capital) if phrase.cards else None)
                phrase, at = Phrase(after.token._replace(space=token.space), after.cards, doubt), at + 1
            elif before.text in JOINS and after.token.kind is Kind.WORD and after.token.text not in JOINS:
                phrase = phrase._replace(doubt=Doubt(sentence, -1))  # As in "and a go".
        yield phrase
        at += 1


def with_doubts(found: Sequence[Phrase]) -> list[Phrase]:
    """The phrases that are cards. One that may be English is doubted, unless others are written like it."""
    written = [each for each in found if each.cards]
    words = [each.token for each in written]
    plain = {t.shape for t in words if t.kind is not Kind.CARDS or not _LIKE_ENGLISH.fullmatch(t.text)}
    plain |= {one for one in ("rs", "sr") if any(one in shape for shape in plain)}  # "5H6H" is like "ah".
    if len({word.shape for word in words}) == 1:
        return written
    return [each if each.token.shape in plain else each._replace(doubt=_word_doubt(each)) for each in written]


def _word_doubt(phrase: Phrase) -> Doubt:
    names = ", ".join(each.name for each in phrase.cards[:3])
    fewer = 0 if phrase.doubt else len(phrase.cards)  # With a second doubt, no number of cards settles it.
    return Doubt(f"{phrase.token.quoted} could be a word. For cards, type {names}.", -fewer)


def settled(found: Sequence[Phrase], whole: Collection[int] = ()) -> tuple[AnyCard, ...]:
    """The cards of the phrases, if nothing is in doubt. `whole` is how many cards would make a whole hand."""
    cards = [each for phrase in found for each in phrase.cards]
    doubted = with_doubts(found)
    # If one doubt could add a card and another take one away, the hand's being whole settles neither.
    ways = {doubt.more_cards > 0 for _, _, doubt in doubted if doubt and not doubt.is_likely}
    is_whole = len(cards) in whole and len(ways) < 2
    for token, _, doubt in doubted:
        if doubt and (len(cards) + doubt.more_cards in whole or not (doubt.is_likely or is_whole)):
            raise CribbageError(doubt.sentence)
        if token.shape.startswith("s") and not have_suits(cards):
            raise CribbageError(
                f"It is not clear which cards {token.quoted} gives a suit to. Put suits last, as in 5H."
            )
    return from_one_deck(cards)


def unplaced(token: Token) -> CribbageError:
    """The refusal for a token that has no place in the grammar."""
    word, advice = token.text, "Take it out, or type a card such as 5H or J."
    if "joker" in word or word == "🃏":
        advice = "Cribbage has no jokers. Take it out."
    elif token.kind is Kind.SUIT:
        advice = f"{SUITS[word]} has no rank. Add A, 2 to 10, J, Q or K, as in 5{SUITS[word]}."
    elif token.kind is Kind.PLURAL:
        advice = f"List each one, as in {notation(token.cards * 2)}."
    elif number := re.match(r"1[1-9](?!\d)", word):
        advice = f"There is no rank {number[0]}. Ranks are A, 2 to 10, J, Q and K."
    elif re.search("1(?!0)", word):
        advice = "There is no rank 1. Type A for an ace, and 10 for a ten."
    elif suit := re.fullmatch(r"\d+([a-z])", word):
        advice = f"There is no suit {suit[1].upper()}. Suits are C, D, H and S."
    elif re.fullmatch(r"\d*x+", word):
        advice = "If it is a ten-card, say which: 10, J, Q or K."
    return CribbageError(f"{token.quoted} is not a card. {advice}")
