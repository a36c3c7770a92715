"""How often the board names the wrong dealer, or none, at the cut, for tables with different habits."""

from collections import Counter

from tests.game.test_careless_tables import TABLES, play

GAMES = 300

if __name__ == "__main__":
    for habit in ("told", "marker", "keys", "mixed"):
        for seats, teams in TABLES:
            tally = Counter()
            for seed in range(GAMES):
                play(habit, seats, teams, seed, tally)
            wrong, asked = (f"{tally[outcome] / tally['cuts']:.1%}" for outcome in ("wrong", "unknown"))
            print(f"{habit}, {'teams' if teams else seats}: {tally['cuts']} cuts, {wrong} wrong,", end=" ")
            print(f"{asked} asked, {tally['told, but not right']} told but not known and right")
