"""The stand-in treats messages, uploads and tokens as Discord's documentation says."""

import pytest

from tests.stand_in.bare_bot import gallery, media_in, words
from tests.stand_in.models import EPHEMERAL, Answer

PICTURE = "attachment://a.png"


async def test_attachments_leaves_out_the_files_that_components_use(bot, discord):
    sent = await bot.send(gallery(PICTURE), ["a.png", "b.png"])
    assert [each["filename"] for each in sent.json["attachments"]] == ["b.png"]
    upload = discord.upload_at(media_in(sent)["url"])
    assert (str(upload.id), upload.dimensions) == (media_in(sent)["attachment_id"], (60, 40))


async def test_an_edit_keeps_the_uploads_that_it_lists_or_all_if_it_has_no_list(bot, discord):
    message = await bot.post(gallery(PICTURE), ["a.png"])
    (upload,) = message.uploads
    for fields in ({}, {"attachments": [{"id": str(upload.id)}]}):
        assert (await bot.by_channel("PATCH", message, gallery(PICTURE, **fields))).status == 200
    assert (await bot.by_channel("PATCH", message, gallery(PICTURE, attachments=[]))).status == 400
    assert discord.pictures_in(message) == [upload]

    await bot.by_channel("PATCH", message, gallery(PICTURE, attachments=[{"id": 0}]), ["a.png"])
    assert discord.upload_at(upload.url) is None
    assert all(discord.pictures_in(message))


async def test_a_picture_named_by_its_address_breaks_when_its_message_is_deleted(bot, discord):
    table = await bot.post(gallery(PICTURE), ["a.png"])
    other = await bot.post(gallery(table.picture_urls[0]))
    assert discord.pictures_in(other) == list(table.uploads)
    assert (await bot.by_channel("DELETE", table)).status == 204
    assert discord.pictures_in(other) == [None]
    assert (await bot.by_channel("PATCH", table, words("Again"))).json["code"] == 10008


@pytest.mark.parametrize(
    "body", [words("x" * 4001), words("Both", content="Both"), {}, gallery(PICTURE)]
)
async def test_a_malformed_message_is_refused_and_noted(bot, discord, body):
    assert (await bot.send(body)).json["code"] == 50035
    assert len(discord.malformed) == 1
    assert not discord.messages(bot.channel.id)


async def test_a_repeated_nonce_returns_the_first_message(bot):
    first = await bot.post(words("First", nonce="1", enforce_nonce=True))
    assert await bot.post(words("Second", nonce="1", enforce_nonce=True)) is first
    assert first.text == "First"


async def test_only_allowed_mentions_ping(bot):
    text = "<@1> <@2>"
    assert (await bot.post({"content": text})).pinged == (1, 2)
    assert (await bot.post({"content": text, "allowed_mentions": {"users": ["2"]}})).pinged == (2,)


@pytest.mark.parametrize("answer", [Answer.ACKNOWLEDGEMENT, Answer.UPDATE])
async def test_a_token_reaches_the_clicked_message_once_it_is_answered(bot, answer):
    message, click = await bot.click()
    assert (await bot.by_token("PATCH", click, "@original", words("Early"))).json["code"] == 10015
    await bot.answer(click, answer, gallery(PICTURE), ["a.png"])
    assert bool(message.picture_urls) == (answer is Answer.UPDATE)
    assert (await bot.answer(click, answer, words("Twice"))).json["code"] == 40060
    for name in ("@original", message.id):
        await bot.by_token("PATCH", click, name, words(str(name)))
        assert message.text == str(name)
    await bot.by_token("DELETE", click, message.id)
    assert message.is_deleted


async def test_a_private_answer_is_reached_only_by_its_token_which_reaches_nothing_else(
    bot, discord
):
    message, click = await bot.click()
    await bot.answer(click, Answer.NEW_MESSAGE_LATER, {"flags": EPHEMERAL})
    assert not click.is_answered
    await bot.by_token("POST", click, body=words("No"))
    (reply,) = discord.replies_to(click)
    assert (click.is_answered, reply.text, reply.viewer_id) == (True, "No", bot.ann.id)
    assert bot.channel.last_message_id == message.id
    assert (await bot.by_channel("PATCH", reply, words("Yes"))).status == 404
    assert (await bot.by_token("PATCH", click, message.id, words("Yes"))).status == 404


@pytest.mark.parametrize("options", [{"for_load": True}])
async def test_under_load_old_messages_and_their_uploads_are_forgotten(bot, discord):
    messages = [await bot.post(gallery(PICTURE), ["a.png"]) for _ in range(30)]
    assert discord.messages(bot.channel.id) == messages[-20:]
    assert discord.pictures_in(messages[0]) == [None]
