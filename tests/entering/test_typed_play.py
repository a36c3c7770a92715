"""Plays as players write them."""

import random

import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import DECK, notation
from cribbage_assist.entering.typed_play import EnteredPlay, parse_play
from cribbage_assist.scoring.written_play import score_written
from cribbage_assist.web.tools.scored_play import play_view
from tests.scoring import naive


def scored(typed):
    return play_view(score_written(parse_play(typed)))


def read(typed):
    """Each card with what it pegs, and a bar before each new count."""
    return " ".join(
        f"{'| ' if row.leads_again else ''}{row.card}{f'={row.points}' if row.points else ''}"
        for row in scored(typed).rows
    )


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        # From thecribbagebookstore.blogspot.com, and what follows from it.
        ("K 10 7 go 2 9", "K 10 7 2=1 | 9"),
        ("K 10 7 go 4", "K 10 7 4=2"),
        ("8 7 6 5 go 4", "8 7=2 6=3 5=4 4=6"),
        # From cribbageforum.com, Ask2006_05a.
        ("3 7 Q 7 2 A (30-1) K K (20-3)", "3 7 Q 7 2 A=1 | K K=3"),
        ("K 10 7 go 2 go 9", "K 10 7 2=1 | 9"),
        ("K 10 7 pass 2 passes 9", "K 10 7 2=1 | 9"),
        ("K 10 7 go, go, 9", "K 10 7=1 | 9"),
        ("K 10 7 go go 4", "K 10 7 4=2"),
        ("K 10 7 go A A", "K 10 7 A A=3"),
        ("K Q 10 A go 5", "K Q 10 A=2 | 5"),
        ("7k72go6", "7 K 7 2=1 | 6"),
        ("7-K-7-2 (GO!) go, 6 last card", "7 K 7 2=1 | 6=1"),
        ("K Q go last", "K Q=1"),
        ("K (10) 5", "K 5=2"),
        ("K(10)10[20]7(27, go)4(31 for 2)", "K 10 7 4=2"),
        ("K 10 7 (27 go 1) 9", "K 10 7=1 | 9"),
        ("7 8 (15 2) 9 (24", "7 8=2 9=3"),
        ("K (Q) 5", "K Q 5"),
        ("K K 5 go A A Q go Q go Q", "K K=2 5 A A=3 | Q Q=2 Q=7"),
        ("K Q J 10 K 9 8 7 go", "K Q J=4 | 10 K 9=1 | 8 7=3"),
        ("7 7 (+2) 7 (21) (+6)", "7 7=2 7=6"),
        ("7 8 (fifteen two) 9 (twenty-four for three) 7 (thirty-one for 5 points)", "7 8=2 9=3 7=5"),
        ("4, then a 6 and an 8?", "4 6 8"),
        ("K-Q-5, 7-8", "K Q 5=1 | 7 8=2"),
        ("K Q 5 / 7 8", "K Q 5=1 | 7 8=2"),
        ("7+8+9", "7 8=2 9=3"),
        ("23", "2 3"),
        ("go", ""),
    ],
)
def test_a_play(typed, means):
    assert read(typed) == means


@pytest.mark.parametrize("typed", ["K 10 7 last 4", "K 10 7 go last 4", "K 10 7 (27-1) 4", "K 10 7 go 9 4"])
def test_a_card_that_was_held_back_is_scored_as_it_was_laid_and_pointed_out(typed):
    assert read(typed).startswith("K 10 7=1 | ")
    assert scored(typed).notes == ["The four fitted on 27, so it should have been played then."]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("K Q 20 5", "“20” could be the count"),
        ("7 8 15", "“15” could be the count"),
        ("7 8 last 3", "Nothing follows the last card"),
        ("A A A K K go A A", "five times"),
        ("7 8 go 9 last", "Any card fits on 15"),
        ("K 10 7 (28) 4", "The seven makes the count 27, not 28"),
        ("K 10 7 go 4 (4)", "The four makes the count 31, not 4"),
        ("5 (5) K (Q)", "Keep brackets for the count"),
        ("K Q (20) (2)", "The queen has two brackets"),
        ("9 6 +2 6", "“6 \\+2” could be two cards, or a card and its score"),
        ("7 7-2 7", "“7-2” could be two cards"),
        ("K/10 2/12", "“12” could be the count"),
        ("4/4 3/7 2/9", "“4/4” could be two cards"),
        ("7 7 (2)", "The seven makes the count 14, not 2"),
        ("7 7 for 2", "“for” is not a card"),
        ("8 on a 7", "“on” is not a card"),
        ("K Q 5 and a go", "“a” could be an ace"),
        ("7 at 8", "“at” could be a word. For cards, type ace, ten"),
        ("2 3 (5", "“\\(5” is not closed"),
        ("7 8 (15 Dad)", "“\\(15 Dad\\)” is not a score"),
        ("(10) K", "goes after a card"),
    ],
)
def test_a_play_that_is_ambiguous_or_impossible_gets_a_sentence(typed, names):
    for tool in (scored, lambda text: EnteredPlay(text).read()):
        with pytest.raises(CribbageError, match=names):
            tool(typed)


@pytest.mark.parametrize(
    ("typed", "cards", "points"),
    [
        ("K 10 7 go 4", "K 10 7 4", 2),
        ("K 10 7 go 2", "K 10 7 2", 1),
        ("K 10 7 go 2 9 6", "9 6", 2),
        ("K Q 10 A 7 8", "7 8", 2),
        ("3 7 Q 7 2 A (30-1) K K (20-3)", "K K", 3),
        ("K 9 4 5 3 (31-2)", "K 9 4 5 3", 5),
    ],
)
def test_a_disputed_card_is_judged_in_the_last_count(typed, cards, points):
    evidence = EnteredPlay(typed).read()
    assert (notation(evidence.cards), evidence.true_points) == (cards, points)


def test_a_disputed_count_that_passes_31_with_no_go_is_refused():
    with pytest.raises(CribbageError, match="The count stays 25"):
        EnteredPlay("K Q 5 7").read()


def played(dice, players):
    """Each card of a legal play, as [card, count, points, gos said after it, whether it ended a count]."""
    dealt = dice.sample(DECK, 4 * players)
    hands = [dealt[seat::players] for seat in range(players)]
    laid, seat = [], 0
    while any(hands):
        cards, count, passed = [], 0, set()
        while len(passed) < players and count < 31 and any(hands):
            if fitting := [card for card in hands[seat] if count + card.rank.pips <= 31]:
                hands[seat].remove(card := dice.choice(fitting))
                cards, count, last_seat = [*cards, card], count + card.rank.pips, seat
                laid.append([card, count, naive.play(cards), 0, False])
            elif seat not in passed:
                passed.add(seat)
                if laid and cards:
                    laid[-1][3] += 1
            seat = (seat + 1) % players
        laid[-1][2] += count < 31
        laid[-1][4] = True
        seat = (last_seat + 1) % players
    return laid


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_legal_play_scores_the_same_however_it_is_written(players):
    dice = random.Random(players)
    for _ in range(300):
        laid = played(dice, players)
        said, pegged, brackets = dice.choice(["", " go", " pass"]), dice.choice(["", " go"]), dice.random()
        typed = ""
        for card, count, points, gos, ends in laid:
            typed += f" {card.rank.symbol}"
            if dice.random() < brackets:
                typed += dice.choice([f" ({count})", f" ({count}-{points})"])
            typed += said * gos + pegged * ends
        view = scored(typed)
        assert [[row.running_count, row.points] for row in view.rows] == [each[1:3] for each in laid], typed
        assert not any("should have" in note for note in view.notes), typed


def test_any_text_is_a_play_or_a_sentence():
    dice = random.Random(3)
    pieces = [*"A2579K0H ,-()[]٣", "go", "pass", "last", "for", "(15", "-1)", "(31-2)", "K Q ", "9" * 50]
    refused = 0
    for _ in range(3000):
        text = "".join(dice.choices(pieces, k=dice.randrange(9)))
        try:
            assert all(row.running_count <= 31 for row in scored(text).rows)
            EnteredPlay(text).read()
        except CribbageError as error:
            refused += 1
            assert len(str(error)) < 120
    assert 0 < refused < 3000
