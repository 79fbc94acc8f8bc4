import re
import shutil
import subprocess

import pytest

from bot.rules import chain, shuffle
from tests.rules.test_shuffle import FAIRNESS

SECTION = FAIRNESS.read_text("utf-8").split("## A match\n")[1].split("\n## ")[0]
VECTOR = dict(re.findall(r"^\| ([^|]+) \| `([0-9a-f]{64})` \|$", SECTION, re.MULTILINE))
LAST_SEED = bytes(range(32))


def seed(number):
    return chain.seed_of_round(LAST_SEED, number)


def test_each_round_s_seed_is_the_next_one_s_commitment():
    assert [shuffle.commit_to(seed(n + 1)) for n in range(50)] == [seed(n).hex() for n in range(50)]
    assert seed(50) == LAST_SEED


def test_seeds_are_linked_in_either_order_but_only_within_a_match_s_length():
    assert chain.are_linked(seed(1), seed(50))
    assert chain.are_linked(seed(50), seed(1))
    assert not chain.are_linked(seed(0), seed(50))
    assert not chain.are_linked(seed(1), bytes(32))


def test_the_published_test_vector_is_what_the_code_gives():
    seeds = {f"seed of round {number}": seed(number).hex() for number in (50, 3, 2, 1)}
    assert seeds | {"lobby's commitment": seed(0).hex()} == VECTOR


@pytest.mark.skipif(not all(map(shutil.which, ("bash", "sha256sum"))), reason="needs both tools")
def test_the_published_recipe_leads_back_to_the_lobby_s_commitment():
    (recipe,) = re.findall(r"```bash\n(.*?)```", SECTION, re.DOTALL)
    ran = subprocess.run(["bash"], input=recipe, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == [seed(number).hex() for number in (2, 1, 0)]
