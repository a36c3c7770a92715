import pytest

from cribbage_assist import CribbageError
from cribbage_assist.game.dealing.dealer import BeginDeal
from cribbage_assist.game.events import CallKind, Evidence, PegKind
from cribbage_assist.game.mending.scores import Correct, Remove
from cribbage_assist.game.mending.undo import Undo
from cribbage_assist.game.muggins.calls import AcceptClaim, CallClaim, CallMade, CallUnpegged, WithdrawCall
from cribbage_assist.game.muggins.verdicts import Concede
from cribbage_assist.game.settings import Muggins
from cribbage_assist.typed.grammar import parse_any
from tests.game.table import EIGHT, SEVENTEEN, Table


def home(*args, **rules):
    return Table(*args, muggins=Muggins.HOME, **rules)


@pytest.mark.parametrize(
    ("rules", "claim", "call", "called", "scores"),
    [
        (Muggins.HOME, 14, CallKind.MUGGINS, 0, (3, 14)),
        (Muggins.HOME, 17, CallKind.MUGGINS, 2, (0, 17)),
        (Muggins.HOME, 20, CallKind.TOO_MANY, 0, (0, 17)),
        (Muggins.HOME, 14, CallKind.TOO_MANY, 0, (0, 14)),
        (Muggins.TOURNAMENT, 14, CallKind.MUGGINS, 2, (2, 14)),
        (Muggins.TOURNAMENT, 17, CallKind.MUGGINS, 2, (0, 19)),
        (Muggins.TOURNAMENT, 17, CallKind.TOO_MANY, 2, (0, 17)),
        (Muggins.TOURNAMENT, 20, CallKind.TOO_MANY, 0, (3, 17)),
        (Muggins.TOURNAMENT, 20, CallKind.CHECK, 0, (0, 17)),
        (Muggins.OFF, 14, CallKind.CHECK, 0, (0, 17)),
    ],
)
def test_a_verdict_is_one_entry_that_can_be_undone(rules, claim, call, called, scores):
    table = Table(muggins=rules)
    table.peg(1, claim)
    table.do(CallClaim((), CallMade(0, call, called)))
    table.dispute(SEVENTEEN, call=None)
    assert table.scores == scores
    table.do(Undo())
    assert (table.scores, table.game.open_call) == ((0, claim), None)


def test_acc_10_4_no_one_takes_more_than_a_correct_count_could_have_moved():
    table = home(scores=(100, 118), pennies=True)
    table.peg(1, 2)
    table.dispute(EIGHT)
    assert (table.scores, table.game.debts) == ((101, 120), {(1, 0): 1})


def test_a_dispute_takes_its_place_in_the_order_of_counting():
    table = home(3, scores=(115, 50, 119))
    claim = table.peg(1, 14, "hand")
    table.peg(0, 8, "hand")
    assert table.game.winner == 0
    table.dispute(SEVENTEEN, claim, caller=2)
    assert (table.game.winner, table.scores) == (2, (115, 64, 121))


def test_a_winning_claim_can_be_taken_back():
    table = home(scores=(100, 110))
    table.peg(1, 12)
    table.dispute(EIGHT, call=CallKind.TOO_MANY)
    assert (table.game.winner, table.scores) == (None, (100, 118))


def test_a_score_missed_altogether_goes_before_the_counts_that_followed_it():
    table = home(scores=(110, 120))
    table.peg(1, 4, "hand")
    table.do(CallUnpegged(1, PegKind.PLAY, CallMade(None, CallKind.CHECK)))
    table.dispute(Evidence(PegKind.PLAY, parse_any("7 8")), call=None)
    assert [(peg.event.kind, peg.is_void) for peg in table.game.pegs[-3:]] == [
        ("play", False),
        ("play", True),
        ("hand", True),
    ]

    table = home(3, scores=(115, 50, 119))
    table.peg(0, 8, "hand")
    table.do(CallUnpegged(1, PegKind.HAND, CallMade(2, CallKind.MUGGINS)))
    table.dispute(EIGHT)
    assert table.game.winner == 2


def test_a_count_that_never_came_round_cannot_be_missed():
    table = home(scores=(110, 120))
    table.peg(1, 4, "hand")
    with pytest.raises(CribbageError, match="won before"):
        table.do(CallUnpegged(0, PegKind.CRIB, CallMade(1, CallKind.MUGGINS)))


@pytest.mark.parametrize(("won_by", "missed"), [("play", PegKind.HAND), ("heels", PegKind.PLAY)])
def test_nor_can_one_that_was_due_after_a_win_in_the_play_or_by_heels(won_by, missed):
    table = home(scores=(119, 110))
    table.peg(0, 2, won_by)
    with pytest.raises(CribbageError, match="won before"):
        table.do(CallUnpegged(1, missed, CallMade(None, CallKind.CHECK)))


def test_a_crib_missed_in_the_deal_before_does_not_pass_this_one():
    table = home()
    table.do(BeginDeal())
    table.do(CallUnpegged(0, PegKind.CRIB, CallMade(1, CallKind.MUGGINS)))
    table.dispute(EIGHT)
    assert (table.scores, table.game.deal.number) == ((0, 8), 2)


def test_after_an_undone_verdict_only_the_same_call_can_be_made():
    table = home()
    table.peg(1, 14)
    table.dispute(EIGHT, call=CallKind.TOO_MANY)
    table.do(Undo())
    with pytest.raises(CribbageError, match="has shown"):
        table.dispute(SEVENTEEN)
    table.dispute(SEVENTEEN, call=CallKind.TOO_MANY)
    assert table.scores == (0, 14)


def test_a_missed_go_can_be_mugged():
    table = home()
    table.peg(1, 2)
    table.dispute(Evidence(PegKind.PLAY, parse_any("10 9 9"), go=True))
    assert table.scores == (1, 2)


def test_pennies_are_set_against_each_other():
    table = home(pennies=True)
    for side, claim in ((1, 12), (0, 15)):
        table.peg(side, claim)
        table.dispute(SEVENTEEN)
    assert table.game.debts == {(1, 0): 3}


def test_a_call_locks_the_claim_until_it_is_withdrawn():
    table = home()
    claim = table.peg(1, 14)
    call = table.do(CallClaim([claim], CallMade(0)))
    for attempt in (
        lambda: table.do(Undo()),
        lambda: table.do(Correct(claim, claim, 1, 17)),
        lambda: table.do(Remove(claim, claim)),
        lambda: table.do(AcceptClaim(claim)),
        lambda: table.dispute(SEVENTEEN, call=CallKind.CHECK),
    ):
        with pytest.raises(CribbageError, match="call"):
            attempt()
    table.do(WithdrawCall(call))
    table.do(Undo())
    assert table.scores == (0, 0)


def test_what_cannot_be_mugged():
    table = home(4, teams=True)
    heels = table.peg(0, 2, "heels")
    accepted = table.peg_cards(1, SEVENTEEN, 14)
    table.do(AcceptClaim(accepted))
    settled = table.peg(0, 6)
    table.dispute(EIGHT)
    fresh = table.peg(1, 6)
    for claim, caller, refusal in (
        (heels, 1, "heels"),
        (accepted, 0, "has shown"),
        (settled, 1, "settled already"),
        (fresh, 1, "nor a partner"),
    ):
        with pytest.raises(CribbageError, match=refusal):
            table.dispute(EIGHT, claim, caller=caller)


def test_with_three_sides_it_asks_who_called_and_with_muggins_off_nobody_can():
    for table, refusal in ((home(3), "who called"), (Table(), "without muggins")):
        table.peg(1, 6)
        with pytest.raises(CribbageError, match=refusal):
            table.dispute(EIGHT)


def pieces(table, side, *taps):
    return [table.peg(side, points) for points in taps]


@pytest.mark.parametrize(
    ("taps", "evidence", "scores"),
    [((6, 6, 2), SEVENTEEN, (3, 14)), ((6, 6, 2), EIGHT, (0, 8)), ((6, 6, 6, 1), SEVENTEEN, (0, 17))],
)
def test_a_move_made_in_several_taps_is_one_claim(taps, evidence, scores):
    table = home()
    table.dispute(evidence, *pieces(table, 1, *taps))
    assert (table.scores, len(table.game.pegs)) == (scores, 2)
    table.do(Undo())
    assert (table.scores, len(table.game.pegs)) == ((0, sum(taps)), len(taps))


def test_the_taps_of_a_claim_are_one_sides_and_are_all_locked():
    table = home()
    first, second = pieces(table, 1, 6, 2)
    other = table.peg(0, 2)
    with pytest.raises(CribbageError, match="one side"):
        table.dispute(EIGHT, first, other)
    table.do(CallClaim([first, second], CallMade()))
    with pytest.raises(CribbageError, match="call has been made"):
        table.correct(first, 1, 15)


def test_a_conceded_call_needs_no_cards_and_keeps_the_cap_and_the_pennies():
    table = home(scores=(100, 116), pennies=True)
    table.do(Concede(pieces(table, 1, 2, 2), CallMade(), 4))
    assert (table.scores, table.game.debts) == ((101, 120), {(1, 0): 1})


@pytest.mark.parametrize("missed", [0, -1, 16])
def test_an_impossible_number_cannot_be_conceded(missed):
    table = home()
    table.peg(1, 14)
    with pytest.raises(CribbageError, match=r"missed|0 to 29"):
        table.do(Concede((), CallMade(), missed))


def test_a_tournament_caller_must_name_a_number():
    table = Table(muggins=Muggins.TOURNAMENT)
    table.peg(1, 14)
    with pytest.raises(CribbageError, match="how many"):
        table.dispute(SEVENTEEN)


def test_a_missed_score_is_a_zero_peg_that_goes_with_its_call():
    table = home()
    call = table.do(CallUnpegged(0, PegKind.CRIB, CallMade()))
    assert ([peg.event.points for peg in table.game.pegs], table.game.deal.number) == ([0], 2)
    table.do(WithdrawCall(call))
    table.do(CallUnpegged(0, PegKind.CRIB, CallMade()))
    table.do(Concede((), CallMade(), 2))
    table.do(Undo())
    assert (table.game.pegs, table.game.deal.number, table.game.open_call) == ((), 1, None)
