"""Names and reasons stay text, and the longest fit. SimCord refuses what Discord would."""

import pytest

from tests.life import crowd, end_season, grant, quick_round

MOST_CHARACTERS = 4_000


async def everywhere_a_name_shows(boss, player):
    await quick_round(player)
    return [
        await grant(boss, player, 1_000_000),
        await player.slash("balance"),
        await player.slash("niuniu stats"),
        await player.slash("niuniu history"),
        await end_season(boss),
    ]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone **x <@1>", "@\u200beveryone \\*\\*x \\<@\u200b1\\>"),
        ("[a](https://example.com)", "\\[a\\](https\\:\\/\\/example.com)"),
        ("{name}\n# `x\u202e", "{name} \\# \\`x"),
        ("\u200e", "Unnamed player"),
    ],
)
async def test_a_name_shows_as_typed_and_pings_nobody(club, boss, name, shown):
    for message in await everywhere_a_name_shows(boss, club.player(name)):
        assert shown in message.text
        assert name not in message.text
        assert not message.stored.mention_everyone


async def test_the_log_names_members_without_pinging_them(club, boss, ann):
    await grant(boss, ann, 5, "@everyone\n# see https://example.com")
    log = await boss.slash("niuniu-admin log")
    assert "Reason: @\u200beveryone \\# see https\\:\\/\\/example.com" in log.text
    assert club.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
async def test_the_longest_names_and_reasons_fit_a_message(club, boss, locale):
    club.locales[str(boss.id)] = locale
    longest = "*" * 31 + "א"
    players = await crowd(club, boss, [longest] * 12)
    await club.deal(*players[:5], mode="all_vs_all")
    for player in players[:7]:
        await grant(boss, player, 999_000_000, "*" * 199 + "א")
    messages = [
        await boss.slash("niuniu-admin log"),
        await boss.slash("balance", member=players[0]),
        await boss.slash("niuniu verify", round=1),
        await boss.slash("niuniu history", member=players[0]),
    ]
    reveal = await boss.press(messages[-1], messages[-1].labels[0])
    assert "*" * 11 in reveal.alt_text
    messages.append(await boss.press(reveal, reveal.labels[-1]))
    # Everybody plays and is then made level, and so is a champion.
    for player in players:
        await quick_round(player)
        await grant(boss, player, 1_000_050_000 - player.balance)
    question = await boss.slash("niuniu-admin season")
    announcement = await boss.press(question, question.labels[-1])
    assert announcement.text.count("🏆") == 11
    for message in *messages, announcement:
        is_of_a_round = message in (messages[2], messages[4])
        assert "\\*" * (11 if is_of_a_round else 31) in message.text
        assert len(message.text.encode("utf-16-le")) // 2 <= MOST_CHARACTERS
