import logging

from bot.host.logs import DiscreetFormatter

TOKEN = "a.bot.token"


def logged(logger, message, error=None):
    details = error and (type(error), error, None)
    record = logging.LogRecord(logger, logging.ERROR, "", 0, "%s", (message,), details)
    return DiscreetFormatter(TOKEN).format(record)


def test_tokens_and_ids_are_left_out_even_of_an_error():
    error = ValueError(
        f"Bot {TOKEN} /webhooks/111111111111111111/aW50ZXJhY3Rpb24/messages/@original"
    )
    text = logged("bot", "GET /guilds/222222222222222222/members/333333333333333333", error)
    assert "GET /guilds/[id]/members/[id]" in text
    assert "ValueError: Bot [token] /webhooks/[id]/[token]/messages/@original" in text


def test_only_a_librarys_network_error_is_cut_to_one_line():
    assert logged("discord.shard", "Lost", ConnectionResetError()).endswith(
        "WARNING Lost (ConnectionResetError)"
    )
    assert logged("discord.shard", "Lost", KeyError("x")).endswith("Lost\nKeyError: 'x'")
    assert logged("bot.casino", "Lost", OSError("disk")).endswith("Lost\nOSError: disk")
