"""The real delivery code on an unreliable network, and what must be true of its messages."""

from collections import defaultdict

from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.followed_round import Click
from bot.discord_ui.delivery.live_message import Answer, Kind, Token
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.delivery.table_messages import TableMessages
from bot.discord_ui.screens.hand import TableLink, hand_screen
from bot.discord_ui.screens.table import table_screen
from bot.pictures.subjects import Blank
from bot.store.schema import EVERYONE
from bot.table.terms import Phase
from tests.simulation.gate import InjectedError
from tests.simulation.network import Interaction, Network
from tests.simulation.table_requests import Choice, PlayAgain, Start
from tests.simulation.violation import require

TOKEN_SECONDS = 14 * 60


class WatchedLog(DeliveryLog):
    def __init__(self, database, clock, recorded_ids):
        super().__init__(database, clock)
        self._recorded_ids = recorded_ids

    async def _write(self, news, channels):
        await super()._write(news, channels)
        self._recorded_ids.update(where.message_id for where in news.values() if where)


class Delivery:
    def __init__(self, gate, clock, random, tally):
        self.network = Network(clock, random, tally)
        self.published = []
        self.newest = {}
        """Each round's last committed update."""
        self._endings = defaultdict(list)
        """A settled round is published again after an outage, by when names may have changed."""
        self._gate, self._clock, self._random, self._tally = gate, clock, random, tally
        self._unpublished_rounds = set()
        self._recorded_ids, self._unrecorded_ids = set(), set()
        self._deleted_tables = set()

    def start(self):
        clock = self._clock
        log = WatchedLog(self._gate.past_the_dealer, clock, self._recorded_ids)
        sync = MessageSync(self.network.send, RateLimiter(clock, lambda: 0), log, clock)
        self._messages = TableMessages(sync, lambda _: "")
        self.published, self._unpublished_rounds = [], set()

    def note_commit(self, update):
        self.newest[update.public.view.id] = update
        if update.public.view.phase is Phase.SETTLED:
            self._endings[update.public.view.id].append(update)

    def publish(self, update, request=None):
        """With a request's click, as `handlers.table_clicks` publishes it."""
        self.published.append(update)
        round_id = update.public.view.id
        if self._random.random() < self.network.fault_rate / 8:
            self._unpublished_rounds.add(round_id)
            self._tally["fault: publish raises"] += 1
            raise InjectedError
        click = request and self._click(update, request)
        is_answered = self._messages.publish(update, click)
        if click:
            token = Token(click.token.handle, click.token.expires_at, Answer.GIVEN)
            if not is_answered:
                late = Click(
                    click.discord_id, click.kind, click.channel_id, click.message_id, token
                )
                self._messages.add_answered_click(round_id, late)
            if isinstance(request, PlayAgain):
                self._messages.point_to_next_table(request.previous_id, round_id)
            if click.kind is not Kind.DM and not isinstance(request, Choice):
                self._messages.keep_seat_token(round_id, request.user, token)

    def chat(self, channel_id):
        for _ in range(self._random.randint(1, 5)):
            self._messages.note_chat(channel_id, self.network.next_id())

    def delete_a_table(self, open_round_ids):
        """As a moderator might."""
        for round_id in sorted(open_round_ids - self._deleted_tables)[:1]:
            for message in self.network.at.get((round_id, Kind.TABLE, EVERYONE, ""), [])[:1]:
                self._tally["fault: a table is deleted"] += 1
                self._deleted_tables.add(round_id)
                self.network.delete(message.id)

    def excuse_lost_tokens(self):
        """After a kill, or a quarter of an hour, a message with no stored id is out of reach."""
        for message in self.network.messages.values():
            is_known = message.id in self._recorded_ids or message.id in self._unrecorded_ids
            is_latest = message is self.network.at[message.place][-1]
            if not is_known and (is_latest or message.place[1] is Kind.PRIVATE):
                self._unrecorded_ids.add(message.id)
                if message.place[1] is Kind.PRIVATE and not self._is_newest(message):
                    self.network.given_up.add(message.place)

    def check_delivered(self, model):
        """An update that was never published is made good only by the next start."""
        network = self.network
        owed = {(id, Kind.DM if reader else Kind.TABLE, reader, "") for id, reader in model.owed}
        for place in sorted((owed | network.at.keys()) - network.given_up, key=str):
            copies = network.at.get(place, [])
            if place[0] in self._unpublished_rounds:
                continue
            if self._should_be_gone(place):
                left = [each for each in copies if each.id not in self._unrecorded_ids]
                is_excused = place in network.may_repeat or place[1] is Kind.PRIVATE
                require(not left or is_excused, "a message was left behind", place)
                continue
            if place not in owed and place[1] is not Kind.PRIVATE:
                continue
            require(copies or place not in owed, "a message was never delivered", place)
            is_newest = not copies or any(map(self._is_newest, copies))
            require(is_newest, "a message ends at an old version", place)
            known = [m for m in copies if not (m.is_an_answer and m.id in self._unrecorded_ids)]
            may_repeat = place in network.may_repeat or place[1] is Kind.PRIVATE
            require(len(known) <= 1 or may_repeat, "a message was posted twice", place)

    def _should_be_gone(self, place):
        round_id, kind, reader, _ = place
        public = self.newest[round_id].public
        has_left = reader != EVERYONE and reader not in public.players
        return kind is Kind.LAST_CALL or public.view.phase is Phase.CLOSED or has_left

    def _is_newest(self, message):
        round_id, _, reader, _ = message.place
        update, screen = self.newest[round_id], message.screen
        if update.public.view.phase is not Phase.SETTLED or self._should_be_gone(message.place):
            return False
        if screen.picture and isinstance(screen.picture.subject, Blank):
            return False
        if reader == EVERYONE:
            return any(
                screen.text_only() == table_screen(each.public).text_only()
                for each in self._endings[round_id]
            )
        seat = update.for_seat(update.public.players[reader].person)
        return _result_in(screen) == _result_in(hand_screen(seat, TableLink("", "", None)))

    def _click(self, update, request):
        public, random = update.public, self._random
        round_id, person = public.view.id, public.person_of(request.user)
        if isinstance(request, Start):
            kind, message_id = Kind.TABLE if update.is_new else Kind.PRIVATE, None
            if isinstance(request, PlayAgain) and random.random() < 0.5:
                kind = Kind.DM
        elif hasattr(request, "round_id") and not hasattr(request, "admin"):
            places = [(round_id, Kind.TABLE, EVERYONE, ""), (round_id, Kind.DM, person, "")]
            visible = [each for place in places for each in self.network.at.get(place, ())]
            if not visible:
                return None
            clicked = random.choice(visible)
            kind, message_id = clicked.place[1], clicked.id
        else:
            return None
        token = Token(Interaction(message_id), self._clock.now() + TOKEN_SECONDS, Answer.DUE)
        return Click(request.user, kind, public.channel_id, message_id, token)


def _result_in(screen):
    """Its heading and buttons. The rest depends on what became of other messages."""
    return screen.blocks[0].partition("\n")[0], screen.blocks[1]
