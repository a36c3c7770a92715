"""How often the board states the dealer, and how often wrongly, and where two phones' counts land."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from tests.dealing import HABITS
from tests.game import test_two_phones as two_phones
from tests.game.dealing.test_careless_tables import TABLES, play

GAMES = int(sys.argv[1]) if sys.argv[1:] else 400


def measure(row):
    habit, (seats, teams) = row
    tally = Counter()
    for seed in range(GAMES):
        play(habit, seats, teams, seed, tally)
    pegs = tally["pegs"]
    return (
        f"{habit}, {'teams' if teams else seats}: {pegs} pegs. "
        f"Dealer stated after {tally['stated'] / pegs:.1%}, "
        f"wrongly after {tally['wrong']} ({tally['wrong'] / pegs:.2%}). Asked after {tally['asked']}. "
        f"Filed under a numbered deal {tally['filed'] / pegs:.0%}, under a wrong deal {tally['misfiled']}. "
        f"Games with wrong scores {tally['wrong scores']}, with wrong counts {tally['wrong counts']}"
    )


def measure_two_phones(row):
    way, (seats, teams) = row
    tally = Counter()
    for seed in range(GAMES):
        two_phones.play(way, seats, teams, seed, tally)
    return (
        f"Two phones, {way}, {'teams' if teams else seats}: {tally['counts']} counts, "
        f"{tally['wrong']} wrong. {tally['asked'] / GAMES:.2f} questions a game. "
        f"Games with wrong scores {tally['wrong scores']}"
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for line in pool.map(measure, product(HABITS, TABLES)):
            print(line, flush=True)
        for line in pool.map(measure_two_phones, product(two_phones.WAYS, TABLES)):
            print(line, flush=True)
