"""People's own text stays text."""

import re

import pytest

from bot.discord_ui.screens.markup import literal, shortened

AWKWARD = [
    "@everyone",
    "**x",
    "[a](https://example.com)",
    "<@1> <#2> <t:3:R> :smile:",
    "`||~~__\\",
    "discord.gg/x # -# >",
]


def as_rendered(markup):
    """What Discord shows, provided that every character with a meaning is escaped."""
    assert not re.search(r"[*_~`|<>\[\]:/#\\]|@\w", re.sub(r"\\\W|\\_", "", markup))
    return re.sub(r"\\(.)", r"\1", markup).replace("\u200b", "")


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_shows_as_typed(name):
    assert as_rendered(literal(name)) == name


def test_a_name_cannot_break_or_turn_its_line():
    assert literal("a\n# b\u202ec") == r"a \# bc"
    assert literal("שלום") == "\u2068שלום\u2069"


async def test_awkward_names_are_escaped_everywhere_and_ping_nobody(club):
    players = [club.player(f"user{n}", global_name=name) for n, name in enumerate(AWKWARD[:5])]
    table = await club.deal(*players)
    while_bidding = table.text
    await club.wait(50)
    for text in (while_bidding, await players[0].details(table)):
        assert all(f"**{literal(shortened(name))}**" in text for name in AWKWARD[:5])
    assert all(shortened(name) in table.alt_text for name in AWKWARD[:5])

    bodies = [request.json for request in club.env.http_requests if isinstance(request.json, dict)]
    messages = [body.get("data") or body for body in bodies]
    mentions = [message["allowed_mentions"] for message in messages if "components" in message]
    assert len(mentions) > 15
    assert all(allowed == {"parse": []} for allowed in mentions)


async def test_the_longest_names_and_stakes_fit_one_message(club):
    players = [
        club.player(f"user{n}", global_name="*" * 32, locale=("en-US", "zh-TW")[n % 2])
        for n in range(5)
    ]
    table = await club.play(*players, base=5_000)
    assert table.labels == ["Play again 再來一局", "Match 比賽", "Details 詳情"]
    assert len(table.text) < 3_000
    assert len(table.alt_text) <= 1_024
    assert len(await players[0].details(table)) < 3_000


async def test_two_people_named_alex_are_told_apart(club):
    alexes = [club.player(f"user{n}", global_name="Alex") for n in range(2)]
    table = await alexes[0].start()
    assert "**Alex**" in table.text
    await alexes[1].press(table, "Join")
    shown = [table.text]
    await alexes[0].press(table, "Deal")
    shown.append(table.text)
    await club.wait(50)
    shown += [table.alt_text, await alexes[0].details(table)]
    [names] = {frozenset(re.findall(r"Alex(?: \(\d+\))?", text)) for text in shown}
    assert len(names) == 2
