"""The house rules and a match's terms: the choices that a form offers, and reading what was chosen."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from ...game.settings import SKUNK_LINES, Muggins, Settings
from ..request import forms
from . import wording


class Option(NamedTuple):
    value: object
    label: str
    says: str = ""
    """What the summing-up line says while this option is chosen."""


class Choices(NamedTuple):
    name: str
    legend: str
    options: list[Option]
    chosen: str

    @property
    def says(self) -> str:
        return next((option.says for option in self.options if str(option.value) == self.chosen), "")


def muggins_choices(chosen: str) -> Choices:
    options = [
        Option(each, "On" if each is Muggins.HOME else each.capitalize(), says)
        for each, says in zip(Muggins, ("no muggins", "muggins", "tournament muggins"), strict=True)
    ]
    return Choices("muggins", "Muggins: opponents take the points that you miss", options, chosen)


def _match_terms(match_to: str, match_points: str) -> list[Choices]:
    # A program may have set a total that is not one of the usual ones.
    totals = sorted({3, 5, 7, 9, int(match_to) if match_to.isdecimal() and len(match_to) < 3 else 0} - {0})
    reach = [Option(0, "No end"), *(Option(total, str(total), f"match to {total}") for total in totals)]
    worth = [
        Option("home", "1, 2, 3"),
        Option("acc", "2, 3, 3", "tournament points"),
        Option("pub", "1, 1, 1", "a point a win"),
    ]
    return [
        Choices("match_to", "Match points that win a match of several games", reach, match_to or "0"),
        Choices(
            "match_points",
            "Match points for a win, a skunk and a double skunk",
            worth,
            match_points or "home",
        ),
    ]


def as_fields(settings: Settings) -> dict[str, str]:
    """A game's house rules as form values, so that the next game's form starts with the same choices."""
    worth = "acc" if settings.acc_points else "pub" if settings.pub_points else "home"
    chosen = {rule.name: getattr(settings, rule.name) for rule in house_rules({})} | {"match_points": worth}
    return {name: str(int(value) if isinstance(value, bool) else value) for name, value in chosen.items()}


def house_rules(chosen: Mapping[str, str]) -> list[Choices]:
    targets = [Option(target, str(target), f"To {target}") for target in SKUNK_LINES]
    pennies = [Option(0, "No"), Option(1, "Yes", "pennies")]
    return [
        Choices("target", "Play to", targets, chosen.get("target") or "121"),
        muggins_choices(chosen.get("muggins") or Muggins.OFF),
        Choices("pennies", "A penny for each point taken by muggins", pennies, chosen.get("pennies") or "0"),
        *_match_terms(chosen.get("match_to", ""), chosen.get("match_points", "")),
    ]


def with_house_rules(settings: Settings) -> Settings:
    """These settings, with the `house_rules` that the form has chosen."""
    target = forms.optional_number("target")
    chosen = replace(
        settings,
        target=121 if target is None else target,
        muggins=forms.choice("muggins", Muggins) or Muggins.OFF,
        pennies=forms.flag("pennies"),
        match_to=forms.optional_number("match_to") or 0,
    )
    return with_match_points(chosen)


class _MatchPoints(StrEnum):
    HOME = "home"
    ACC = "acc"
    PUB = "pub"


def with_match_points(settings: Settings) -> Settings:
    """These settings, with what the form says that a win is worth, if it says."""
    if (chosen := forms.choice("match_points", _MatchPoints)) is None:
        return settings
    return replace(settings, acc_points=chosen is _MatchPoints.ACC, pub_points=chosen is _MatchPoints.PUB)


def rematch_choices(next_game: Settings) -> list[Choices]:
    names, chosen = wording.short_names(next_game.names), as_fields(next_game)
    dealers = [Option(seat, name, f"{name} deals") for seat, name in enumerate(names)]
    return [
        Choices("dealer", "Who deals next", dealers, str(next_game.dealer)),
        *_match_terms(chosen["match_to"], chosen["match_points"]),
    ]
