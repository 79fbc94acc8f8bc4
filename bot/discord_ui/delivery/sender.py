"""One attempt to bring one message up to date."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

import discord

from bot.discord_ui import layout
from bot.discord_ui.delivery.display import Display, Kind
from bot.discord_ui.delivery.failures import Failure, classify
from bot.discord_ui.delivery.logbook import Logbook
from bot.discord_ui.picture_renderer import PictureRenderer
from bot.discord_ui.screens.hand import Whereabouts, hand_screen
from bot.discord_ui.screens.parts import Screen
from bot.discord_ui.screens.table import table_screen
from bot.locales.words import Words

_LONGEST_NONCE = 25
# About 2 MB. With that much on its way the line is full, and answers to clicks need it too.
MOST_UPLOADS = 24


class Sender:
    def __init__(self, client: discord.Client, renderer: PictureRenderer, logbook: Logbook) -> None:
        self._client = client
        self._renderer = renderer
        self._logbook = logbook
        self._uploading = 0

    def compose(self, display: Display) -> Screen:
        update = display.show.update
        if display.reader is None:
            return table_screen(update)
        server = self._client.get_guild(update.server_id)
        path = filter(None, (update.server_id, update.channel_id, display.show.table_id))
        url = "https://discord.com/channels/" + "/".join(map(str, path))
        where = Whereabouts(server.name if server else "", url)
        return hand_screen(update, display.reader.id, where, Words(display.reader.language))

    async def send(self, display: Display) -> None:
        """Makes one request at most, and raises what it raises."""
        reader = display.reader
        if display.kind is Kind.DM and reader and not (display.dm_channel_id or display.has_token):
            channel = await self._client.create_dm(discord.Object(reader.discord_id or 0))
            display.dm_channel_id = channel.id
            self._logbook.note_dm_channel(reader.id, channel.id)
            return

        stamp, screen = display.stamp, self.compose(display)
        uploads = await self._uploads(display, screen)
        display.lacks_picture = False
        if stamp == display.shown and not uploads:
            return
        content = layout.content(screen if uploads else screen.text_only())
        is_uploading = any(isinstance(each, discord.File) for each in uploads)
        self._uploading += is_uploading
        try:
            if display.message_id:
                message = await self._edit(display, content | {"attachments": uploads})
            else:
                message = await self._post(display, content | {"files": uploads})
        except discord.HTTPException as error:
            if uploads and classify(error) is Failure.REFUSED and _may_be_the_picture(error):
                display.may_attach = False
                return
            raise
        finally:
            self._uploading -= is_uploading
        # A repeated nonce returns the earlier try's message, which may be an older version.
        if display.message_id or not display.may_be_posted:
            picture = screen.picture if uploads else None
            display.uploaded = (picture.subject, message.attachments) if picture else None
            display.shown = stamp
        display.message_id = message.id

    async def _uploads(self, display: Display, screen: Screen) -> list[Any]:
        picture = screen.picture
        if picture is None or not self._may_attach(display):
            return []
        if display.message_id and display.uploaded:
            subject, attachments = display.uploaded
            if subject == picture.subject and attachments:
                return attachments
        if self._uploading >= MOST_UPLOADS:
            return []
        image = await self._renderer.render(picture.subject)
        return [layout.picture_file(image)] if image else []

    def _may_attach(self, display: Display) -> bool:
        channel = self._client.get_channel(display.show.update.channel_id)
        if display.kind is Kind.DM or not isinstance(
            channel, discord.abc.GuildChannel | discord.Thread
        ):
            return display.may_attach
        return display.may_attach and channel.permissions_for(channel.guild.me).attach_files

    async def _edit(self, display: Display, content: dict[str, Any]) -> discord.Message:
        token = display.token
        if token and token.followup_id:
            return await token.interaction.followup.edit_message(token.followup_id, **content)
        if token:
            return await token.interaction.edit_original_response(**content)
        return (
            await self._channel(display)
            .get_partial_message(display.message_id or 0)
            .edit(**content)
        )

    async def _post(self, display: Display, content: dict[str, Any]) -> discord.Message:
        if token := display.token:
            message = await token.interaction.followup.send(**content, ephemeral=True, wait=True)
            display.token = replace(token, followup_id=message.id)
            return message
        # The same after a restart, so Discord drops a repeat of a send that we never recorded.
        identity = f"{display.show.update.view.commitment}:{display.reader_id}:{display.replaces}"
        nonce = sha256(identity.encode()).hexdigest()[:_LONGEST_NONCE]
        return await self._channel(display).send(**content, nonce=nonce)

    def _channel(self, display: Display) -> discord.PartialMessageable:
        update = display.show.update
        if display.kind is Kind.DM:
            private = discord.ChannelType.private
            return self._client.get_partial_messageable(display.dm_channel_id or 0, type=private)
        return self._client.get_partial_messageable(update.channel_id, guild_id=update.server_id)


def _may_be_the_picture(error: discord.HTTPException) -> bool:
    # Missing permissions, too large, taken for explicit, a bad form, and uploads being limited.
    return error.status == 413 or error.code in (50013, 40005, 20009, 50035, 400001)
