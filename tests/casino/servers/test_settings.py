import discord
from simcord.builders import ChannelHandle

from bot.casino.servers.server_settings import LIMITS, MOST_CHANNELS
from bot.locales.words import Words
from tests.driver import AFTER_THE_REVEAL
from tests.life import (
    DAY,
    MOMENT,
    also_in,
    configure,
    is_refusal,
    names_time,
    nothing_changes,
    now,
    skip,
)


def thread_in(club, channel, owner):
    thread = club.env.backend.create_thread(channel.id, "side table", owner.id)
    return ChannelHandle(club.env, club.server, thread)


def is_lobby(message):
    return not message.is_private and "Join" in message.labels


async def test_the_admin_commands_need_manage_server(club, boss, ann):
    (group,) = [each for each in await club.env.bot.tree.fetch_commands() if "admin" in each.name]
    assert group.default_member_permissions == discord.Permissions(manage_guild=True)
    assert "niuniu-admin grant" in boss.member.available_commands(club.channel)
    assert "niuniu-admin grant" not in ann.member.available_commands(club.channel)


async def test_tables_open_only_in_listed_channels_and_their_threads(club, boss, ann, ben):
    casino = club.server.create_text_channel("casino")
    assert f"<#{casino.id}>" in (await configure(boss, add_channel=casino)).text
    for channel in club.channel, thread_in(club, club.channel, ann):
        assert is_refusal(await ann.start(channel=channel), f"only in <#{casino.id}>")
    assert is_lobby(await ann.start(channel=casino))
    assert is_lobby(await ben.start(channel=thread_in(club, casino, ben)))

    with nothing_changes(club):
        for channel in casino, club.channel:
            assert is_refusal(await configure(boss, remove_channel=channel), "`reset`")
    await configure(boss, add_channel=club.channel, remove_channel=casino)
    assert is_refusal(await boss.start(channel=casino), f"only in <#{club.channel.id}>.")
    await configure(boss, reset="channels")
    assert is_lobby(await boss.start(channel=casino, base=5))


async def test_the_list_of_channels_has_an_end(club, boss):
    *channels, one_more = (club.server.create_text_channel("c") for _ in range(MOST_CHANNELS + 1))
    for channel in channels:
        await configure(boss, add_channel=channel)
    with nothing_changes(club):
        assert is_refusal(await configure(boss, add_channel=one_more), "at most 25")
    assert "`+20`" in (await boss.slash("niuniu-admin log")).text


async def test_tables_can_be_kept_to_age_restricted_channels(club, boss, ann, ben):
    def restrict(_event, payload):
        channel = payload.get("channel", payload)
        if channel.get("name") == "adults":
            channel["nsfw"] = True

    # SimCord's channels have no such flag of their own.
    club.env.backend.subscribers.insert(0, restrict)
    adults = club.server.create_text_channel("adults")
    await configure(boss, age_restricted_only=True)
    assert is_refusal(await ann.start(), "only in age-restricted")
    assert is_lobby(await ann.start(channel=adults))
    assert is_lobby(await ben.start(channel=thread_in(club, adults, ben)))


async def test_a_channel_holds_as_many_tables_as_is_set(boss, ann, ben):
    await configure(boss, tables_per_channel=1)
    table = await ann.start()
    assert is_refusal(await ben.start(base=5), "limit of open tables (1)")
    await ben.start()
    assert "**Ben**" in table.text


async def test_a_barred_role_can_neither_play_nor_claim(club, boss, ann):
    role = club.server.create_role("Minors")
    kid = club.player("Kid", roles=[role])
    await configure(boss, barred_role=role)
    table = await ann.start()
    with nothing_changes(club):
        for answer in await kid.start(), await kid.press(table, "Join"), await kid.slash("daily"):
            assert is_refusal(answer, "barred")
    await configure(boss, reset="barred_role")
    await kid.press(table, "Join")
    assert "**Kid**" in table.text


async def test_a_new_account_waits_until_it_is_old_enough(club, boss, ann):
    await configure(boss, least_account_days=7)
    old_enough = int(discord.utils.snowflake_time(ann.id).timestamp()) + 7 * DAY
    await skip(club, old_enough - now(club) - MOMENT)
    with nothing_changes(club):
        for command in "niuniu start", "daily":
            assert is_refusal(await ann.slash(command), f"play from <t:{old_enough}:f>")
    await club.wait(MOMENT)
    assert is_lobby(await ann.start())


async def test_bases_and_modes_follow_the_settings(boss, ann):
    await configure(boss, default_base=20, largest_base=50, banker=False)
    assert is_refusal(await ann.start(base=51), "from 1 to 50")
    assert is_refusal(await ann.start(mode="banker"), "switched off")
    assert (await ann.start()).text.startswith("**All-vs-all · Golden Bull · base 20**")
    shown = await configure(boss, reset="modes", three_face=False)
    assert "Modes: **Banker Niu Niu, All-vs-all**" in shown.text


async def test_the_timers_follow_the_settings(club, boss, ann, ben):
    await configure(boss, lobby_seconds=60, bid_seconds=70, multiplier_seconds=80)
    table = await ann.start()
    await ben.press(table, "Join")
    for seconds in 60, 70, 80:
        assert names_time(table.text, now(club) + seconds)
        await club.wait(seconds + 1)
    assert table.labels == AFTER_THE_REVEAL


async def test_the_servers_language_is_for_public_messages_only(boss, ann):
    await configure(boss, language="zh-TW")
    assert (await ann.start()).text.startswith(f"**{Words('zh-TW')('Banker Niu Niu')}")
    assert "Leaderboard" not in (await ann.slash("balance")).text
    assert "Today's coins" in (await ann.slash("daily")).text


async def test_the_first_balance_is_for_new_wallets_in_this_server(other_club, boss, ann, ben):
    await ann.slash("daily")
    await configure(boss, first_balance=5_000, daily_amount=7)
    abroad = also_in(other_club, ben)
    await ben.slash("daily")
    await abroad.slash("daily")
    assert (ann.balance, ben.balance, abroad.balance) == (110_000, 5_007, 110_000)


async def test_a_change_never_alters_a_round_under_way(club, boss, ann, ben):
    role = club.server.create_role("Minors")
    kid = club.player("Kid", roles=[role])
    table = await ann.start(base=500)
    await kid.press(table, "Join")
    await configure(
        boss,
        add_channel=club.server.create_text_channel("casino"),
        age_restricted_only=True,
        banker=False,
        largest_base=100,
        lobby_seconds=1,
        bid_seconds=1,
        multiplier_seconds=1,
        language="zh-CN",
        barred_role=role,
    )
    await ben.press(table, "Join")
    for seconds in 30, 25, 20:
        assert names_time(table.text, now(club) + seconds)
        await club.wait(seconds + 1)
    assert table.labels == AFTER_THE_REVEAL
    assert (await ann.details(table)).startswith(
        "**Round 1 · Banker Niu Niu · Golden Bull · base 500**"
    )
    seats = (await club.rounds())[0]["seats"]
    assert [seat["user"] for seat in seats[:3]] == [str(each.id) for each in (ann, kid, ben)]


async def test_one_bad_option_refuses_the_whole_command(club, boss):
    cases = [
        ({name: value}, f"`{name}` must be from {least:,} to {most:,}")
        for name, (least, most) in LIMITS.items()
        for value in (least - 1, most + 1)
    ]
    cases += [
        ({"largest_base": 99}, "can't be above the largest base"),
        ({"banker": False, "all_vs_all": False, "three_face": False}, "At least one mode"),
    ]
    with nothing_changes(club):
        for options, words in cases:
            assert is_refusal(await configure(boss, language="zh-CN", **options), words)
