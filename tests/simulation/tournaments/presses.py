"""A command or a click, for the real handlers, with its answers left to the network."""

from types import SimpleNamespace
from unittest.mock import patch

from bot.casino.people.admission import Visitor
from bot.discord_ui import places
from bot.discord_ui.delivery.live_message import MessageKind
from bot.locales.words import Words
from bot.store.tables.channels import Place
from tests.simulation.network import Interaction
from tests.simulation.tournaments.channel import CHANNEL, OTHER_CHANNEL, SERVER


def visitor(user):
    return Visitor(user, f"Player {user}", "en")


def with_every_permission():
    async def here(request):
        return Place(SERVER, request.interaction.channel_id)

    async def from_dm(request, venue):
        return request.visitor, Place(SERVER, venue.channel_id)

    return patch.multiple(places, here=here, check_may_play_here=here, from_dm=from_dm)


class Press:
    """It stands in for `Request`. A reply that follows no table is dropped."""

    is_loading, picked = False, ()

    def __init__(self, services, user, channel_id, message=None, custom_id=""):
        self.services, self.user_id, self.custom_id = services, user, custom_id
        self.visitor = visitor(user)
        interaction = self.interaction = Interaction(None)
        interaction.channel_id, interaction.followup = channel_id, interaction
        interaction.guild_id = SERVER if channel_id in (CHANNEL, OTHER_CHANNEL) else None
        interaction.response = SimpleNamespace(is_done=lambda: interaction.is_answered)
        interaction.message = message and SimpleNamespace(
            id=message.id,
            content=message.screen.notifies,
            flags=SimpleNamespace(ephemeral=message.place[1] is MessageKind.PRIVATE),
        )

    @property
    def now(self):
        return int(self.services.clock.now())

    async def write(self, work, *arguments):
        def noted(unit):
            self.services.at_work = self.user_id, work, arguments
            return work(unit, *arguments)

        return await self.services.dealer.write(noted)

    async def write_then_publish(self, publish, work):
        def tap_at_a_table(unit):
            self.services.at_work = self.user_id, tap_at_a_table, ()
            return work(unit)

        return await self.services.dealer.write_then_publish(publish, tap_at_a_table)

    async def read(self, work, *arguments):
        return await self.services.dealer.read(work, *arguments)

    async def words(self):
        return Words("en")

    def reserve_answer(self):
        return not self.interaction.is_answered

    async def acknowledge(self, *screen, promises_message=False):
        self.interaction.is_answered = True

    reply = update = acknowledge
