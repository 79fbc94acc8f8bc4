"""What a review costs in CPU, and what the Skill board adds to settling a round.

python -m benchmarks.review_cost [--rounds 600]

Five people choose at random, through the real dealer on SQLite. All that settling does for the
board is to put the round in an index, so two ledgers take turns, one without that index, and the
commit of each round's last choice is timed.
"""

import asyncio
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from unittest.mock import patch

from bot.casino.learning import reviews, skill_board
from bot.casino.people import past
from bot.casino.tables import seating
from bot.casino.tables.table_request import TableRequest
from bot.discord_ui.screens.review import match_review_screen, round_review_screen
from bot.errors import Refused
from bot.locales.words import Words
from bot.pictures.draw import draw
from bot.review import summaries
from bot.round.phases import Phase
from bot.rules.modes import Stakes
from bot.store.tables.channels import Place
from bot.table.actions import Deal
from bot.table.policy import MATCH, TableId
from tests.plans import planner_for_tests
from tests.store.room import CHANNEL, SERVER, member, open_room

PEOPLE = [member(number) for number in range(10)]


async def time_settling(room, plain, rounds: int) -> None:
    await plain.database.write(lambda tx: tx.exec_driver_sql("DROP INDEX rounds_to_grade"))
    times = {room: [], plain: []}
    for _ in range(rounds):
        for each in times:
            times[each].append(await play_and_time_the_last_choice(each))
    after, before = ([median(t) for t in zip(*each, strict=True)] for each in times.values())
    for name, was, now in zip(("CPU", "clock"), before, after, strict=True):
        print(f"settling, {name}: {was * 1000:.2f} ms, then {now * 1000:.2f}: {now / was:.3f} ×")
    start = process_time()
    await skill_board.catch_up_everywhere(room.dealer)
    print(f"entering a round later: {(process_time() - start) * 1000 / rounds:.2f} ms of CPU")


async def play_and_time_the_last_choice(room) -> tuple[float, float]:
    last, act = [], room.choose

    async def timed(*arguments):
        cpu, clock = process_time(), perf_counter()
        update = await act(*arguments)
        last[:] = process_time() - cpu, perf_counter() - clock
        return update

    with patch.object(room, "choose", timed):
        await room.play(*PEOPLE[:5], base=1)
    return tuple(last)


async def longest_match(room) -> int:
    request = TableRequest(rounds=50, stakes=Stakes.POINTS)
    for person in PEOPLE:
        match = await room.write(seating.start, person, Place(SERVER, CHANNEL), MATCH, request)
    match = await room.act(match, PEOPLE[0], Deal)
    while not match.is_over:
        for phase, option in (Phase.BIDDING, 2), (Phase.MULTIPLYING, 3):
            for person in PEOPLE:
                # The banker has no multiplier.
                with suppress(Refused):
                    await room.choose(match, person, phase, option)
        await room.wait(10)
        match = await room.dealer.look(match.id)
    return match.id.number


async def time_reviews(room) -> None:
    match_id, user, words = await longest_match(room), PEOPLE[0].discord_id, Words()

    grade = partial(asyncio.to_thread, reviews.graded, planner_for_tests())

    async def of_round():
        played, view = await room.read(reviews.of_round, SERVER, user, None)
        round_review_screen(*await grade([played]), view, words)

    async def of_match():
        found = await grade(await room.read(reviews.of_match, user, match_id))
        draw(match_review_screen(match_id, found, words).picture.subject)

    async def form():
        summaries.form(await grade(await room.read(past.latest_choices, SERVER, user)))

    async def score_card():
        await room.dealer.with_score_card(await room.dealer.look(TableId(MATCH, match_id)))

    jobs = {
        "a round's review": of_round,
        "that of 50 rounds at ten seats, with its chart": of_match,
        "the accuracy in stats": form,
        "that match's score card, in all": score_card,
    }
    for name, job in jobs.items():
        times = []
        for _ in range(30):
            start = process_time()
            await job()
            times.append((process_time() - start) * 1000)
        print(f"{name}: {median(times):.1f} ms of CPU; the first, {times[0]:.1f}")


async def measure(folder: str, rounds: int) -> None:
    async with open_room(f"{folder}/niuniu.db") as room, open_room(f"{folder}/plain.db") as plain:
        await time_settling(room, plain, rounds)
        await time_reviews(room)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    with TemporaryDirectory(prefix="niuniu-review-") as folder:
        asyncio.run(measure(folder, parser.parse_args().rounds))


if __name__ == "__main__":
    main()
