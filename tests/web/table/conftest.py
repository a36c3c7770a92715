import pytest

from tests.web.table.phone import Phone


@pytest.fixture
def table(app, ann):
    """Two phones at a game that stands at these scores, with Ann about to deal."""

    def sit(*scores, **rules):
        game = ann.start(**rules)
        for side, score in enumerate(scores):
            ann.peg(game, side, *[29] * (score // 29), score % 29)
        ann.do(f"{game}/deals", dealer=0)
        return Phone(app, game), Phone(app, game)

    return sit
