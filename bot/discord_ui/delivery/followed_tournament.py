"""A tournament's card, and the mentions that fetch people to it."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

from discord.utils import as_chunks

from bot.casino.dealer import Timer
from bot.casino.tournaments.updates import PublicTournament, TournamentUpdate
from bot.discord_ui.delivery.followed import Followed
from bot.discord_ui.delivery.followed_table import FollowedTable
from bot.discord_ui.delivery.live_message import (
    REMOVAL,
    Changed,
    Click,
    LiveMessage,
    MessageKind,
    Token,
    Urgency,
)
from bot.discord_ui.delivery.message_sync import MessageSync, Tracked
from bot.discord_ui.delivery.private_hands import Taps
from bot.discord_ui.screens.mentions import (
    Mention,
    mention_screen,
    mentions_due,
    unanswered_players,
)
from bot.discord_ui.screens.tournament_card import card_screen
from bot.tournament.state import Stage

# A message holds 2,000 characters, and a mention takes up to 23.
MOST_IN_A_MENTION = 75
# Those who can't be reached share a mention, as a channel takes few messages a second.
_GATHER_SECONDS = 1.5
# A card can wait all day for Start, so it follows the chat less often than a table does.
SECONDS_BETWEEN_MOVES = 5 * 60


class FollowedTournament(Followed[TournamentUpdate]):
    def __init__(
        self, update: TournamentUpdate, sync: MessageSync, on_progress: Callable[[Any], None]
    ) -> None:
        super().__init__(update, sync, on_progress)
        self.taps = Taps()
        self.tables: list[FollowedTable] = []
        self._mentions: dict[str, tuple[Mention, Collection[int]]] = {}
        """Those that should be in the channel, by name."""
        self._unreached: dict[str, set[int]] = {}
        self._timer: Timer | None = None
        self._moved_at = sync.clock.now()

    @property
    def public(self) -> PublicTournament:
        return self.messages.update.public

    def show(
        self, update: TournamentUpdate, click: Click | None, is_buried: bool
    ) -> asyncio.Task[None] | None:
        """Returns the task that answers the click, if one does."""
        before, state, is_first = self.public.state, update.public.state, not self.messages.table
        self.messages.update = update
        for key, location in update.pending.items():
            self.messages.add_pending(key, location, may_exist=is_first and not update.is_new)
        self.tables = [table for table in self.tables if not table.is_finished]
        for table in self.tables:
            table.note_tournament(update.public)
        is_new_stage = state.stage is not before.stage
        urgency = Urgency.SEATING if state.stage is not Stage.PLAYING else Urgency.PROGRESS
        # Not between heats, as the next one is only a moment away.
        should_move = is_buried and is_new_stage and state.stage is not Stage.BREAK
        # Private messages bury it too, and nobody should have to scroll to the champion.
        should_move |= is_new_stage and update.public.needs_score_card
        is_urgent = is_first or (
            is_new_stage and (state.stage is not Stage.BREAK or not state.heat)
        )
        clicked, answer = click and self.messages.clicked(click), None
        for card in self.messages.find(MessageKind.TABLE):
            if card is clicked:
                answer = self._sync.rebuild(card, Urgency.DEADLINE, click=click)
            elif is_urgent:
                self._sync.rebuild(card, Urgency.REVEAL, should_move)
            else:
                self._sync.mark_dirty(card, urgency)
        self._update_mentions(is_first)
        if state.has_begun:
            self.note_table_progress()
        self._on_progress(self)
        return answer

    def note_card_clicked(self, click: Click) -> None:
        """A kill can leave two copies, of which the older then goes."""
        known = {each.state.id for each in self.messages.all}
        for card in self.messages.find(MessageKind.TABLE):
            if card.state.id and click.message_id not in known:
                self._sync.rebuild(card, Urgency.SEATING, click=click)

    def note_buried(self) -> None:
        now = self._sync.clock.now()
        is_inviting = self.public.state.stage in (Stage.LOBBY, Stage.CALL)
        if is_inviting and now - self._moved_at >= SECONDS_BETWEEN_MOVES:
            self._moved_at = now
            for card in self.messages.find(MessageKind.TABLE):
                self._sync.rebuild(card, Urgency.SEATING, should_move=True)

    def keep_token(self, discord_id: int, token: Token) -> None:
        """From a click on the card, for the private message of a heat that is still to come."""
        if person := self.public.person_of(discord_id):
            self.taps.tokens[person] = token

    def note_table_progress(self) -> None:
        if self._timer is None and not self.public.is_over:
            self._timer = self._sync.clock.call_later(_GATHER_SECONDS, self._mention_unreached)

    def _mention_unreached(self) -> None:
        """Each is mentioned once, until they have tapped."""
        self._timer = None
        if self.public.is_over:
            return
        missing = {person for table in self.tables for person in table.reach.to_mention()}
        missing |= unanswered_players(self.public.state)
        kept = {name: ids for name, called in self._unreached.items() if (ids := missing & called)}
        # The name sets the post's nonce, so it must differ after a restart too.
        now, new = int(self._sync.clock.now()), missing.difference(*kept.values())
        chunks = enumerate(as_chunks(iter(sorted(new)), MOST_IN_A_MENTION))
        self._unreached = kept | {f"{Mention.CARDS.name} {now} {n}": {*ids} for n, ids in chunks}
        self._update_mentions(is_first=False)

    def _update_mentions(self, is_first: bool) -> None:
        public, former = self.public, self._mentions
        self._mentions = {
            f"{kind.name} {public.state.heat} {n}": (kind, ids)
            for kind, people in mentions_due(public).items()
            for n, ids in enumerate(as_chunks(iter(people), MOST_IN_A_MENTION))
        }
        if not public.is_over:
            self._mentions |= {name: (Mention.CARDS, ids) for name, ids in self._unreached.items()}
        posted = {each.key.last_call: each for each in self.messages.find(MessageKind.LAST_CALL)}
        for name, message in posted.items():
            if is_first or (name in former) != (name in self._mentions):
                self._sync.rebuild(message, Urgency.DEADLINE)
        for name in sorted(self._mentions.keys() - posted.keys()):
            state = LiveMessage(MessageKind.LAST_CALL, public.venue.channel_id)
            self.messages.post(None, state, name)

    def _build(self, message: Tracked, urgency: Urgency) -> Changed:
        public, name = self.public, message.key.last_call
        if not name:
            card = card_screen(public)
            card = card if self._sync.has_pictures else card.text_only()
            return Changed(card, public.is_over, urgency)
        if name not in self._mentions:
            return REMOVAL
        return Changed(mention_screen(public, *self._mentions[name]), False, urgency)
