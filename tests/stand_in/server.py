"""The stand-in as tests and benchmarks use it: its settings, and what people do in it."""

from datetime import UTC, datetime
from math import inf
from typing import Self

from aiohttp import web

from tests.stand_in import payloads
from tests.stand_in.gateway import Gateway
from tests.stand_in.limits import Limits
from tests.stand_in.models import (
    BUTTON,
    Account,
    Channel,
    Guild,
    Interaction,
    InteractionType,
    Json,
    Message,
    Upload,
    new_id,
)
from tests.stand_in.network import Network
from tests.stand_in.payloads import BOT, encode
from tests.stand_in.redirect import GATEWAY_PATH
from tests.stand_in.rest import Rest
from tests.stand_in.routes import Routes
from tests.stand_in.state import State

ANSWER_SECONDS = 3


class StandIn:
    """By default it is strict about what is sent, and cares nothing for when.

    `for_load` is the other way round. It skips SimCord's validation, forgets old messages, tokens
    and files so that its memory stays flat, and holds the bot to the three seconds for an answer.
    """

    def __init__(
        self,
        *,
        shard_count: int = 2,
        network: Network | None = None,
        global_limit: bool = False,
        route_limits: bool = False,
        for_load: bool = False,
    ) -> None:
        self.network = network or Network()
        self.state = State(validates=not for_load, forgets=for_load)
        self.gateway = Gateway(self.state, self.network, shard_count)
        limits = Limits(has_global_limit=global_limit, has_route_limits=route_limits)
        self.routes = Routes(self.state, ANSWER_SECONDS if for_load else inf)
        self.rest = Rest(self.state, self.network, self.gateway, limits, self.routes)
        self.meter = self.rest.meter
        self.requests = self.rest.requests
        """The method and path of each. Empty under load."""
        self.malformed = self.rest.malformed
        """Requests that a correct bot never makes."""
        self.troubles = self.rest.troubles
        """By channel id: what meets every request bound there."""
        self.troubles_met = self.rest.troubles_met
        self.listeners = self.state.listeners
        self.listeners.append(self.gateway)

    async def __aenter__(self) -> Self:
        server = web.Server(self._serve, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}{GATEWAY_PATH}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.recover()
        self.gateway.drop_connections()
        await self._runner.cleanup()

    def recover(self) -> None:
        """End every trouble, and release what they held."""
        self.rest.recover()
        self.gateway.recover()

    def add_guild(self, shard: int = 0) -> Guild:
        guild = Guild(new_id(shard, self.gateway.shard_count), Account("Owner"), {BOT.id: BOT})
        self.state.guilds[guild.id] = guild
        self.add_member(guild, guild.owner)
        self.gateway.dispatch(guild, "GUILD_CREATE", encode(payloads.guild(guild)))
        return guild

    def invite_bot(self, guild: Guild) -> None:
        """Unlike a server that is merely available, one that adds the bot has no `unavailable`."""
        joined = payloads.guild(guild)
        del joined["unavailable"]
        joined["members"][0]["joined_at"] = datetime.now(UTC).isoformat()
        self.gateway.dispatch(guild, "GUILD_CREATE", encode(joined))

    def add_channel(self, guild: Guild) -> Channel:
        channel = Channel(new_id(), guild)
        self.state.channels[channel.id] = channel
        guild.channels.append(channel)
        self.gateway.dispatch(guild, "CHANNEL_CREATE", encode(payloads.channel(channel)))
        return channel

    def add_member(self, guild: Guild, account: Account) -> None:
        self.state.add_account(account)
        guild.members[account.id] = account

    def messages(self, channel_id: int) -> list[Message]:
        """Oldest first, with everybody's private ones."""
        every = self.state.messages.values()
        return [each for each in every if each.channel_id == channel_id and not each.is_deleted]

    def replies_to(self, interaction: Interaction) -> list[Message]:
        return [self.state.messages[id] for id in interaction.reply_ids]

    def upload_at(self, url: str) -> Upload | None:
        """None once an edit has dropped it, or its message has been deleted."""
        return self.state.upload_at(url)

    def pictures_in(self, message: Message) -> list[Upload | None]:
        """None for each that would show as broken."""
        return [self.upload_at(url) for url in message.picture_urls]

    def chat(self, account: Account, channel_id: int, text: str = "Hello") -> Message:
        message = Message(self.state.channels[channel_id], account, content=text, text=text)
        self.state.add_message(message)
        return message

    def delete(self, message: Message) -> None:
        """As a moderator would."""
        self.state.delete(message)

    def command(
        self, account: Account, channel_id: int, name: str, /, **options: str | int
    ) -> Interaction:
        top_name, _, subcommand = name.partition(" ")
        data = payloads.command(self.state.commands[top_name], subcommand, options)
        return self._send(Interaction(InteractionType.COMMAND, account.id, channel_id, name), data)

    def click(self, account: Account, message: Message, control: str) -> Interaction:
        """The button needn't be there any more, as a person's screen can be behind."""
        kind, data = InteractionType.CLICK, {"component_type": BUTTON, "custom_id": control}
        click = Interaction(kind, account.id, message.channel_id, control, message.id)
        return self._send(click, data, message)

    def submit(self, asked: Interaction, **values: str) -> Interaction:
        """Fill in the form that `asked` was answered with."""
        assert asked.form, asked
        control, clicked_id = asked.form["custom_id"], asked.clicked_id
        form = Interaction(
            InteractionType.FORM, asked.user_id, asked.channel_id, control, clicked_id
        )
        clicked = self.state.messages.get(clicked_id or 0)
        return self._send(form, payloads.filled_form(control, values), clicked)

    def deliver_again(self, interaction: Interaction) -> None:
        self.deliver(interaction, interaction.event)

    def deliver(self, interaction: Interaction, event: bytes) -> None:
        interaction.deliveries += 1
        interaction.event = b"" if self.state.forgets else event
        self.state.add_interaction(interaction)
        guild = self.state.channels[interaction.channel_id].guild
        self.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        for listener in self.listeners:
            listener.on_interaction(interaction, event)

    def _send(self, interaction: Interaction, data: Json, on: Message | None = None) -> Interaction:
        account = self.state.accounts[interaction.user_id]
        channel = self.state.channels[interaction.channel_id]
        event = payloads.interaction(interaction, account, channel, data, on)
        self.deliver(interaction, encode(event))
        return interaction

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        is_socket = request.path.rstrip("/") == GATEWAY_PATH
        return await (self.gateway if is_socket else self.rest).serve(request)
