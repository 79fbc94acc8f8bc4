"""Building the bot from its parts."""

from functools import partial
from random import Random, SystemRandom

from bot.ai import Planner
from bot.casino.dealer import Dealer
from bot.casino.tables import membership
from bot.casino.tournaments import membership as tournament_membership
from bot.discord_ui.client import NiuNiuBot
from bot.discord_ui.clock import LoopClock
from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.discord_ui.gateway import Gateway
from bot.discord_ui.members import Members
from bot.discord_ui.picture_renderer import Draw, PictureRenderer
from bot.discord_ui.request import Services
from bot.round.phases import Timers
from bot.store.engine.database import Database
from bot.store.tables.messages import SubjectId
from bot.store.upkeep import privacy_file
from bot.tournament.state import TournamentId


def build_bot(
    database: Database,
    timers: Timers,
    planner: Planner,
    draw: Draw,
    random: Random | None = None,
    shard_count: int | None = None,
    *,
    has_pictures: bool = True,
) -> NiuNiuBot:
    """`database` must be migrated. Only a test has a reason to pass `random`."""
    bot, clock = NiuNiuBot(shard_count), LoopClock()
    limiter = RateLimiter(clock, lambda: database.writes_waiting)
    renderer = PictureRenderer(draw, is_busy=lambda: limiter.should_skip_pictures)
    sender, delivery_log = Sender(bot, renderer), DeliveryLog(database, clock)
    sync = MessageSync(sender.send, limiter, delivery_log, clock, has_pictures)
    messages = TableMessages(sync)
    gateway, members = Gateway(bot, clock), Members(bot, limiter)

    async def check_members(id: SubjectId) -> None:
        if isinstance(id, TournamentId):
            await tournament_membership.check(dealer, members.visitors, id)
        else:
            await membership.check(dealer, members.visitors, id)

    dealer: Dealer = Dealer(
        database,
        messages.publish,
        clock,
        random or SystemRandom(),
        timers,
        planner,
        gateway.can_clicks_arrive,
        check_members,
        messages.unreached,
    )
    parts = dealer, planner, messages, renderer, members, gateway, clock
    bot.serve(Services(*parts, partial(privacy_file.update, database), has_pictures=has_pictures))
    return bot
