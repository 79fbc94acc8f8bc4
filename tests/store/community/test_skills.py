from functools import reduce

from bot.casino.coins import rankings
from bot.casino.coins.rankings import SKILL
from bot.casino.learning import reviews, skill_board
from bot.casino.people import past
from bot.review.skill import Skill
from bot.store.community import skills
from tests.plans import planner_for_tests
from tests.store.room import ANN, BO, OTHER_SERVER, SERVER, open_room


async def test_each_round_is_entered_once_and_the_board_goes_with_its_server(
    database_url, monkeypatch
):
    monkeypatch.setattr(skill_board, "ROUNDS_PER_STEP", 7)
    async with open_room(database_url) as room:
        for number in range(1, 33):
            dealt = await room.sit(ANN, BO)
            if number == 11:
                await skill_board.catch_up(room.dealer, SERVER)
            await room.finish(dealt, ANN, BO)
        await room.play(ANN, mode="three_face")
        await room.play(ANN, server=OTHER_SERVER)
        await room.end_season(1)
        for _ in range(2):
            await skill_board.catch_up_everywhere(room.dealer)

        stored = await room.database.read(lambda tx: skills.read(tx, SERVER, [1, 2]))
        for id, person in enumerate((ANN, BO), 1):
            theirs = [
                await room.read(reviews.of_round, SERVER, person.discord_id, n)
                for n in range(1, 33)
            ]
            graded = reviews.graded(planner_for_tests(), [played for played, _ in theirs])
            assert stored[id] == reduce(Skill.plus, graded, Skill())
        board = await room.read(rankings.ranking, SERVER, ANN.discord_id, SKILL, 0)
        best_first = sorted(stored, key=lambda person: stored[person].given_up)
        assert [row.person_id for row in board.rows] == best_first
        latest = await room.read(past.latest_choices, SERVER, ANN.discord_id)
        assert [each.round_id for each in latest] == list(range(33, 0, -1))
        for count in 1, 2, 9:
            monkeypatch.setattr(past, "LATEST_CHOICES", count)
            fewest = await room.read(past.latest_choices, SERVER, ANN.discord_id)
            choices = [len(each.choices) for each in reviews.graded(planner_for_tests(), fewest)]
            assert fewest == latest[: len(fewest)]
            assert sum(choices[:-1]) < count <= sum(choices)
        await room.purge()
        assert await room.sql("SELECT server_id, person_id FROM skills") == [(OTHER_SERVER, 1)]
