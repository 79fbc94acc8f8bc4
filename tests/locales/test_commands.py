"""The commands as they were really synced."""

import re

import pytest

LONGEST = 100
LONGEST_COMMAND = 8000
# Languages are listed under their own names.


def walk(nodes):
    for node in nodes:
        yield node
        yield from walk(node.get("options", ()))


def is_chinese(text):
    return bool(re.search("[一-鿿]", text))


@pytest.fixture
def commands(env):
    (sync,) = [r for r in env.http_requests if r.method == "PUT" and r.path.endswith("/commands")]
    assert {each["name"] for each in sync.json} == {"niuniu", "niuniu-admin", "balance", "daily"}
    return sync.json


@pytest.mark.parametrize("language", ["zh-CN", "zh-TW"])
async def test_every_command_option_and_choice_is_described(commands, language):
    nodes = list(walk(commands))
    choices = [
        choice for node in nodes if node["name"] != "language" for choice in node.get("choices", ())
    ]
    texts = [node["description_localizations"][language] for node in nodes]
    texts += [choice["name_localizations"][language] for choice in choices]
    assert choices
    assert [text for text in texts if not is_chinese(text) or len(text) > LONGEST] == []
    assert [node["name"] for node in nodes if node.get("name_localizations")] == []


async def test_each_command_fits_discords_limit_in_its_longest_language(commands):
    def longest(node, field):
        return max(map(len, [node[field], *node.get(f"{field}_localizations", {}).values()]))

    for command in commands:
        nodes = list(walk([command]))
        choices = [choice for node in nodes for choice in node.get("choices", ())]
        assert max(longest(node, "description") for node in nodes) <= LONGEST
        size = sum(longest(node, "name") + longest(node, "description") for node in nodes)
        size += sum(longest(choice, "name") + len(choice["value"]) for choice in choices)
        assert size <= LONGEST_COMMAND
