"""The real delivery code on an unreliable network, and what must be true of its messages."""

from collections import defaultdict

from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.live_message import Answer, Click, MessageKind, Token
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.discord_ui.screens.own import Setting, own_screen
from bot.discord_ui.screens.parts import Button
from bot.discord_ui.screens.table import table_screen
from bot.discord_ui.screens.table_parts import closed_note
from bot.locales.words import Words
from bot.store.schema import EVERYONE
from bot.table.options import TablePhase
from tests.simulation.expected_table import BY_THE_HOUSE
from tests.simulation.gate import InjectedError
from tests.simulation.network import Interaction, Network, subject_of
from tests.simulation.table_requests import AtTable, MyCards, PlayAgain, Start
from tests.simulation.violation import require

TOKEN_SECONDS = 14 * 60
LONGEST_DELAY_SECONDS = 600


class WatchedLog(DeliveryLog):
    def __init__(self, database, clock, recorded_ids, network):
        super().__init__(database, clock)
        self._recorded_ids, self._network = recorded_ids, network

    @property
    def is_idle(self):
        return self._timer is None and (self._writer is None or self._writer.done())

    async def _write(self):
        news, sightings = dict(self.unwritten), self._network.sightings
        answers = len(sightings.unrecorded)
        try:
            await super()._write()
        except InjectedError:
            # A record that meets a bug is given up, and a move goes on without it.
            moving = (key for key, where in self.unwritten.items() if where and where.former_id)
            self._network.may_repeat.update(map(_place_of, moving))
            sightings.give_up()
            raise
        self._recorded_ids.update(where.message_id for where in news.values() if where)
        sightings.note_recorded(answers)


class Delivery:
    def __init__(self, gate, clock, random, tally):
        self.network = Network(clock, random, tally)
        self.published = []
        self.newest = {}
        """Each table's last committed update."""
        self._endings = defaultdict(list)
        """A finished table is published again after an outage, by when names may have changed."""
        self._gate, self._clock, self._random, self._tally = gate, clock, random, tally
        self._unpublished_tables = set()
        self._recorded_ids, self._unrecorded_ids = set(), set()
        self._deleted_tables = set()

    def start(self):
        clock = self._clock
        log = self._log = WatchedLog(
            self._gate.past_the_dealer, clock, self._recorded_ids, self.network
        )
        sync = MessageSync(self.network.send, RateLimiter(clock, lambda: 0), log, clock)
        self._messages = TableMessages(sync)
        self.published, self._unpublished_tables = [], set()
        self._first_id_since_start = self.network.next_id()

    def publish(self, update, request=None):
        """With a request's click, as `handlers.table_clicks` publishes it."""
        self.published.append(update)
        table = update.public.id
        if _has_last_word(update.public):
            self._endings[table].append(update)
        if self._random.random() < self.network.fault_rate / 8:
            self._unpublished_tables.add(table)
            self._tally["fault: publish raises"] += 1
            raise InjectedError
        self.network.sightings.note_published(update.public, is_by_a_click=bool(request))
        click = request and self._click(update, request)
        is_answered = self._messages.publish(update, click)
        if click and (followed := self._messages.get(table)):
            token = Token(click.token.handle, click.token.expires_at, Answer.GIVEN)
            if not is_answered:
                late = Click(
                    click.discord_id, click.kind, click.channel_id, click.message_id, token
                )
                followed.add_answered_click(late)
            if isinstance(request, PlayAgain) and (old := self._messages.get(request.previous_id)):
                old.point_to(followed)
            if click.kind is not MessageKind.DM:
                followed.private_hands.keep_token(request.user, token)

    def note_what_is_recorded(self):
        """With nothing left to write, it has recorded all that it ever will of what it was told."""
        if self._log.is_idle:
            self.network.sightings.note_recorded(len(self.network.sightings.unrecorded))

    def chat(self, channel_id):
        for _ in range(self._random.randint(1, 5)):
            self._messages.note_chat(channel_id, self.network.next_id())

    def delete_a_table(self, open_tables):
        """As a moderator might."""
        for table in sorted(open_tables - self._deleted_tables, key=str)[:1]:
            for message in self.network.at.get((table, MessageKind.TABLE, EVERYONE, ""), [])[:1]:
                self._tally["fault: a table is deleted"] += 1
                self._deleted_tables.add(table)
                self.network.delete(message.id)

    def excuse_lost_tokens(self):
        """After a kill, or a quarter of an hour, a message with no stored id is out of reach."""
        for message in self.network.messages.values():
            is_known = message.id in self._recorded_ids or message.id in self._unrecorded_ids
            is_latest = message is self.network.at[message.place][-1]
            if not is_known and (is_latest or message.place[1] is MessageKind.PRIVATE):
                self._unrecorded_ids.add(message.id)
                if message.place[1] is MessageKind.PRIVATE and not self._is_newest(message):
                    self.network.given_up.add(message.place)

    def check_delivered(self, model):
        """An update that was never published is made good only by the next start."""
        network = self.network
        pending = {
            (id, MessageKind.DM if reader else MessageKind.TABLE, reader, "")
            for id, reader in model.pending
        }
        for place in sorted((pending | network.at.keys()) - network.given_up, key=str):
            copies = network.at.get(place, [])
            if place[0] in self._unpublished_tables or self._is_out_of_reach(place, model):
                continue
            if self._should_be_gone(place):
                # A single round keeps no ending, so after a restart its notice stays or goes.
                left = [each for each in copies if each.id not in self._unrecorded_ids]
                left = [each for each in left if not self._tells_of_closing(each)]
                is_excused = place in network.may_repeat or place[1] is MessageKind.PRIVATE
                require(not left or is_excused, "a message was left behind", place)
                continue
            if (
                place not in pending
                and place[1] is not MessageKind.PRIVATE
                and not self._is_recorded(copies)
            ):
                continue
            require(copies or place not in pending, "a message was never delivered", place)
            is_newest = not copies or any(map(self._is_newest, copies))
            require(is_newest, "a message ends at an old version", place)
            known = [m for m in copies if not (m.is_an_answer and m.id in self._unrecorded_ids)]
            may_repeat = place in network.may_repeat or place[1] is MessageKind.PRIVATE
            require(len(known) <= 1 or may_repeat, "a message was posted twice", place)

    def _is_recorded(self, copies):
        return any(each.id in self._recorded_ids for each in copies)

    def _is_out_of_reach(self, place, model):
        """A match can outlast a private message's token, and deletion takes a message's record."""
        table, kind, reader, _ = place
        copies = self.network.at.get(place, [])
        if model.tables[table].kind.keeps_score and kind is MessageKind.PRIVATE:
            needed_until = model.tables[table].deadline + LONGEST_DELAY_SECONDS
            if all(each.token_expires_at < needed_until for each in copies):
                return True
        is_forgotten = not copies or any(each.id < self._first_id_since_start for each in copies)
        return is_forgotten and reader in model.erased_people

    def _should_be_gone(self, place):
        table, kind, reader, _ = place
        public = self.newest[table].public
        player = public.players.get(reader)
        is_erased = player and player.person.discord_id is None
        has_left = reader != EVERYONE and (player is None or is_erased)
        return (
            kind is MessageKind.LAST_CALL
            or (public.is_over and not _has_last_word(public))
            or has_left
        )

    def _tells_of_closing(self, message):
        closings = (each.public for each in self._endings[message.place[0]])
        return any(
            message.screen.blocks == (closed_note(each.state, Words("en")),)
            for each in closings
            if each.state.phase is TablePhase.CLOSED
            and message.place[1] is not MessageKind.LAST_CALL
        )

    def _is_newest(self, message):
        table, _, reader, _ = message.place
        update, screen = self.newest[table], message.screen
        if not _has_last_word(update.public) or self._should_be_gone(message.place):
            return False
        if reader == EVERYONE:
            endings = (table_screen(each.public) for each in self._endings[table])
            return any(screen.text_only() == each.text_only() for each in endings)
        person, setting = update.public.players[reader].person, Setting(is_dm=False)
        endings = (
            own_screen(each.for_reader(person), setting) for each in self._endings[table][-1:]
        )
        return any(_result_in(screen) == _result_in(each) for each in endings)

    def _click(self, update, request):
        public, random = update.public, self._random
        table, person = public.id, public.person_of(request.user)
        if isinstance(request, Start):
            kind, message_id = MessageKind.TABLE if update.is_new else MessageKind.PRIVATE, None
            if isinstance(request, PlayAgain) and random.random() < 0.5:
                kind = MessageKind.DM
        elif isinstance(request, MyCards) and random.random() < 0.7:
            kind, message_id = MessageKind.PRIVATE, None
        elif isinstance(request, AtTable):
            places = [(table, MessageKind.TABLE, EVERYONE, ""), (table, MessageKind.DM, person, "")]
            places += [(table, MessageKind.PRIVATE, person, "")]
            visible = [each for place in places for each in self.network.at.get(place, ())]
            if not visible:
                return None
            clicked = random.choice(visible)
            kind, message_id = clicked.place[1], clicked.id
            if clicked.is_an_answer and clicked.id in self._unrecorded_ids:
                # A kill has repeated this answer. If it now moves, it is an answer no longer.
                self.network.may_repeat.add(clicked.place)
        else:
            return None
        token = Token(Interaction(message_id), self._clock.now() + TOKEN_SECONDS, Answer.DUE)
        return Click(request.user, kind, public.venue.channel_id, message_id, token)


def _place_of(key):
    kind = MessageKind.DM if key.reader else MessageKind.TABLE
    return subject_of(key), kind, key.reader, ""


def _has_last_word(public):
    """A result, or the notice that the house has closed it."""
    state = public.state
    return state.phase is TablePhase.FINISHED or (public.is_over and state.ending in BY_THE_HOUSE)


def _result_in(screen):
    """Its heading and buttons. The rest depends on what became of other messages."""
    rows = (block for block in screen.blocks if isinstance(block, tuple))
    buttons = [each for row in rows for each in row if isinstance(each, Button)]
    return screen.blocks[0].partition("\n")[0], buttons
