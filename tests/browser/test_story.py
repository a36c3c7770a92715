"""The recap's two charts, and a pair's page."""

import pytest

from tests.browser.test_looks import LONG_NAMES, NAMES, faults, serious
from tests.web.recap.test_story import COMEBACK


def come_back(phone, names):
    game = phone.start(names=names, target=61)
    for number, points in enumerate(COMEBACK):
        pone, dealer = (number + 1) % 2, number % 2
        turns = zip(
            (pone, dealer, pone, dealer, dealer), ("", "", "hand", "hand", "crib"), points, strict=True
        )
        for side, kind, each in list(turns)[: 3 if number == 3 else 5]:
            phone.send("pegs", side=side, points=each, kind=kind)
    phone.sees("chance before deal 3")
    return game


@pytest.mark.parametrize(("names", "text", "scheme"), [(LONG_NAMES, 1, "light"), (NAMES, 2, "dark")])
def test_a_deal_opens_with_a_tap_and_the_scores_are_one_tap_away(phones, names, text, scheme):
    phone = phones(size=(360, 640), text=text, color_scheme=scheme, reduced_motion="reduce")
    game = come_back(phone, names)
    assert faults(phone, fits=True) == []
    phone.page.goto(f"{game}/recap")
    assert not phone.page.is_visible(".race")
    phone.touch(".turning summary")
    phone.sees("crib: 12")
    assert faults(phone) + serious(phone) == []
    phone.choose("chart", "scores")
    assert phone.page.is_visible(".race") and not phone.page.is_visible(".chances")
    phone.page.goto("/records")
    for folded in phone.page.locator(".pair summary").all():
        folded.click()
    assert faults(phone) + serious(phone) == []
    phone.press("The greatest comeback")
    phone.page.wait_for_url(f"{game}/recap")


def test_the_pocket_edition_tells_the_story_with_no_signal(handset):
    come_back(handset, NAMES)
    handset.press("Recap")
    handset.sees("Turning point")
    handset.open("records")
    handset.sees("from 24 behind")
    handset.open("throw?hand=4+5+6+J+5+K&kept=4+5+6+J&own_crib=0")
    handset.sees("It cost")
