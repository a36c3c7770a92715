"""Addresses within one game."""

from typing import NamedTuple

from flask import url_for

from ...ids import watch_id


class Links(NamedTuple):
    game_id: str

    def __call__(self, endpoint: str, **values: object) -> str:
        return url_for(endpoint, game_id=self.game_id, **values)  # type: ignore[arg-type]

    @property
    def watch(self) -> str:
        return url_for("share.watch", watching=watch_id(self.game_id))

    @property
    def history(self) -> str:
        return url_for("history.page")
