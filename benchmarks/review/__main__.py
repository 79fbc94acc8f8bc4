"""Whether a review's values are true, and its rankings fair: `python -m benchmarks.review`."""

import argparse
from collections.abc import Iterator
from random import Random
from statistics import fmean

from benchmarks.ai.winnings import STANDARD_ERRORS_FOR_95_PERCENT
from benchmarks.review import ranking, values
from benchmarks.review.ranking import ACCOMPLICES, FIFTHS, SHOWN_THE_CARDS, Career, Careers
from benchmarks.review.rounds import AI, AT_RANDOM, THRESHOLD
from bot.review.skill import FEWEST_CHOICES
from bot.rules.modes import FEWEST_SEATS, MOST_SEATS, SEATS
from tests.plans import SHIPPED_GAMES

DECISIONS, DEALS = 200, 50_000
ROUNDS_OF_THE_AI, NEWCOMERS = 5_000, 1_000
CAREERS, HONEST_PLAYERS = 50, 100


def check_values(name: str, deals: int, random: Random) -> Iterator[str]:
    game = SHIPPED_GAMES[name]
    checks = [values.check_one(game, deals, random) for _ in range(DECISIONS)]
    yield from values.findings(checks)
    for seats in FEWEST_SEATS, 3, 4, SEATS, MOST_SEATS:
        share = ranking.accuracy_of_the_ai(game, seats, ROUNDS_OF_THE_AI, random)
        yield f"the AI's accuracy at {seats} seats: {share:.1%}"


def check_order(random: Random) -> Iterator[str]:
    players = {"the AI": AI, "threshold": THRESHOLD, "random": AT_RANDOM}
    columns = []
    for name, player in players.items():
        columns.append([ranking.newcomer(player, random) for _ in range(NEWCOMERS)])
        accuracy, skill, choices = map(fmean, zip(*columns[-1], strict=True))
        yield f"{name}: accuracy {accuracy:.1%}, Skill {skill:.2f} after {choices:.0f} choices"
    trials = [tuple(zip(*each, strict=True)) for each in zip(*columns, strict=True)]
    shares = {
        f"accuracy over {FEWEST_CHOICES} choices": fmean(a > b > c for (a, b, c), _, _ in trials),
        "the first Skill score": fmean(a < b < c for _, (a, b, c), _ in trials),
    }
    for measure, share in shares.items():
        yield f"in that order by {measure}: {share:.1%}"


def check_accomplices(random: Random) -> Iterator[str]:
    board = ranking.honest_board(HONEST_PLAYERS, random)
    yield f"given up per choice (and rank among {HONEST_PLAYERS} honest players)"
    for name, fifth in FIFTHS.items():
        honest = Careers.of(fifth, AI, CAREERS, random)
        yield name
        yield _standing("an honest table", honest, board)
        for how, accomplice in ACCOMPLICES.items():
            fed = Careers.of(fifth, accomplice, CAREERS, random)
            yield _standing(how, fed, board)
        shown = Careers.of(fifth, SHOWN_THE_CARDS, CAREERS, random)
        yield _standing("see the fifth's cards", shown, board)


def _standing(others: str, careers: Careers, board: list[Career]) -> str:
    skills, plains = zip(*board, strict=True)
    skill = "never on the board"
    if len(careers.skills) > 1:
        mean = fmean(careers.skills)
        margin = STANDARD_ERRORS_FOR_95_PERCENT * careers.error
        skill = f"{mean:.2f} +/- {margin:.2f} ({ranking.rank(mean, skills)})"
    plain = f"{careers.plain:.2f} ({ranking.rank(careers.plain, plains)})"
    return f"  {others:<34} Skill {skill:<21} plain mean {plain}"


def measure(part: str, deals: int, random: Random) -> Iterator[str]:
    if part == "order":
        return check_order(random)
    if part == "accomplices":
        return check_accomplices(random)
    return check_values(part, deals, random)


def main() -> None:
    parts = [*SHIPPED_GAMES, "order", "accomplices"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS, help="for each decision")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for part in [options.only] if options.only else parts:
        print(part)
        for line in measure(part, options.deals, Random(f"{part} {options.seed}")):
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
