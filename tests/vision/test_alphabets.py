import pytest

from cribbage_assist.vision import LearnedDeck, read_cards

from .scenes import encode, lay_out

FRENCH, GERMAN, DUTCH = "1VDR", "ABDK", "ABVH"


def photo(cards, letters):
    return encode(lay_out(cards, letters=letters))


def read(cards, letters, deck=None):
    return " ".join(
        f"{each.card}{'' if each.sure else '?'}" for each in read_cards(photo(cards, letters), deck=deck)
    )


@pytest.mark.parametrize("letters", [FRENCH, "AVDR", GERMAN, DUTCH])
@pytest.mark.parametrize("cards", ["AS JH QC KD 10S", "JC QD KS 8H 10H"])
def test_each_alphabet_is_read_surely(cards, letters):
    assert read(cards, letters) == cards


def test_a_lone_v_is_doubtful_and_offers_both_its_meanings():
    v = read_cards(photo("JH 5S 7C", FRENCH))[0]
    assert not v.sure and {str(v.card), str(v.alternatives[0])} == {"JH", "QH"}


@pytest.mark.parametrize(("cards", "letters"), [("JH KS", FRENCH), ("JH AS", FRENCH), ("QH JS", DUTCH)])
def test_another_letter_in_the_photo_settles_a_v(cards, letters):
    assert read(cards, letters) == cards


@pytest.mark.parametrize(("letters", "card"), [(FRENCH, "JH"), (DUTCH, "QH")])
def test_so_does_the_learned_deck_even_after_it_is_stored(letters, card):
    deck = LearnedDeck()
    deck.learn(photo("KS 4D", letters), "KS 4D")
    assert read(f"{card} 5S", letters, LearnedDeck.from_bytes(deck.to_bytes())) == f"{card} 5S"


def test_a_corrected_v_is_remembered_and_another_deck_is_still_read():
    deck = LearnedDeck()
    deck.learn(photo("QC 4D", DUTCH), "QC 4D")
    assert read("QH 5S", DUTCH, deck) == "QH 5S"
    assert read("JH QS KC", FRENCH, deck) == read("JH QS KC", "AJQK", deck) == "JH QS KC"
