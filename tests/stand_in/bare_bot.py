"""A bot that makes Discord's requests by hand, to test the stand-in itself."""

import json
from io import BytesIO
from typing import NamedTuple

import aiohttp
from PIL import Image

from tests.stand_in.gateway import HELLO, IDENTIFY
from tests.stand_in.models import COMPONENTS_V2, GALLERY, TEXT, Account
from tests.stand_in.payloads import BOT
from tests.stand_in.redirect import API_PATH, TOKEN


class Response(NamedTuple):
    status: int
    json: dict | None
    headers: dict


def words(text, **fields):
    return {"flags": COMPONENTS_V2, "components": [{"type": TEXT, "content": text}], **fields}


def gallery(url, **fields):
    components = [{"type": GALLERY, "items": [{"media": {"url": url}}]}]
    return {"flags": COMPONENTS_V2, "components": components, **fields}


def media_in(response):
    return response.json["components"][0]["items"][0]["media"]


class BareBot:
    """It is in one server, with one channel and Ann."""

    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.guild, self.ann = discord.add_guild(), Account("Ann")
        self.channel = discord.add_channel(self.guild)
        discord.add_member(self.guild, self.ann)

    async def request(self, method, path, body=None, files=()):
        url = f"http://127.0.0.1:{self.discord.port}{API_PATH}{path}"
        content = {"data": _form(body, files)} if files else {"json": body}
        headers = {"Authorization": f"Bot {TOKEN}"}
        async with self.session.request(method, url, headers=headers, **content) as response:
            return Response(
                response.status, await response.json(content_type=None), response.headers
            )

    async def send(self, body, files=()):
        return await self.request("POST", f"/channels/{self.channel.id}/messages", body, files)

    async def post(self, body, files=()):
        """Returns the message as the stand-in keeps it."""
        return self.discord.state.messages[int((await self.send(body, files)).json["id"])]

    async def by_channel(self, method, message, body=None, files=()):
        path = f"/channels/{message.channel_id}/messages/{message.id}"
        return await self.request(method, path, body, files)

    async def answer(self, interaction, kind, data=None, files=()):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback?with_response=1"
        return await self.request("POST", path, {"type": kind, "data": data}, files)

    async def by_token(self, method, interaction, name=None, body=None):
        path = f"/webhooks/{BOT.id}/{interaction.token}" + (f"/messages/{name}" if name else "")
        return await self.request(method, path, body)

    async def click(self):
        """Ann clicks on a new message. Returns it and the click."""
        message = await self.post(words("Table"))
        return message, self.discord.click(self.ann, message, "join:1")

    async def connect(self):
        socket = await self.session.ws_connect(self.discord.gateway.url)
        assert (await socket.receive_json())["op"] == HELLO
        return socket

    async def identify(self, intents=1):
        socket = await self.connect()
        await socket.send_json({"op": IDENTIFY, "d": {"token": TOKEN, "intents": intents}})
        assert [(await socket.receive_json())["t"] for _ in "12"] == ["READY", "GUILD_CREATE"]
        return socket


def _form(body, filenames):
    form = aiohttp.FormData({"payload_json": json.dumps(body)}, quote_fields=False)
    for number, filename in enumerate(filenames):
        picture = BytesIO()
        Image.new("1", (60, 40)).save(picture, "PNG")
        form.add_field(f"files[{number}]", picture.getvalue(), filename=filename)
    return form
