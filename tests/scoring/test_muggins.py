import pytest

from cribbage_assist import CribbageError, settle_muggins


@pytest.mark.parametrize(
    ("claimed", "actual", "terms", "counter", "caller"),
    [
        (14, 17, {}, 14, 3),
        (17, 17, {}, 17, 0),
        (20, 17, {}, 17, 0),
        (17, 17, {"called": 4}, 17, 0),
        (19, 0, {}, 0, 0),
        (19, 4, {}, 0, 4),
        (26, 24, {}, 24, 0),
        (14, 17, {"tournament": True, "called": 2}, 14, 2),
        (14, 17, {"tournament": True, "called": 6}, 14, 3),
        (17, 17, {"tournament": True, "called": 2}, 19, 0),
        (20, 17, {"tournament": True, "called": 2}, 17, 3),
    ],
)
def test_short_right_and_too_high(claimed, actual, terms, counter, caller):
    settled = settle_muggins(claimed, actual, **terms)
    assert (settled.counter, settled.caller) == (counter, caller)


@pytest.mark.parametrize(("claimed", "actual", "called"), [(-1, 4, 0), (4, 30, 0), (4, 4, -2), ("4", 4, 0)])
def test_numbers_outside_a_count_are_refused(claimed, actual, called):
    with pytest.raises(CribbageError):
        settle_muggins(claimed, actual, called=called)
