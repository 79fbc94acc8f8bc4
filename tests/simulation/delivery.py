"""The real delivery code on an unreliable network, and what must be true of its messages."""

from sqlalchemy import select

from bot.discord_ui.delivery.delivery_log import DeliveryLog
from bot.discord_ui.delivery.live_message import Answer, Kind, Token
from bot.discord_ui.delivery.message_sync import MessageSync
from bot.discord_ui.delivery.rate_limiter import RateLimiter
from bot.discord_ui.delivery.round_messages import Click, RoundMessages
from bot.discord_ui.screens.hand import TableLink, hand_screen
from bot.discord_ui.screens.parts import Link
from bot.discord_ui.screens.table import table_screen
from bot.pictures.subjects import Blank
from bot.store import schema
from bot.store.schema import EVERYONE
from bot.table.terms import Phase
from tests.simulation.gate import InjectedError
from tests.simulation.network import Interaction, Network
from tests.simulation.table_requests import Choice, PlayAgain, Start
from tests.simulation.violation import require

TOKEN_SECONDS = 14 * 60


class Delivery:
    def __init__(self, gate, clock, random, tally):
        self.network = Network(clock, random, tally)
        self.published = []
        self.newest = {}
        """Each round's last committed update."""
        self._gate, self._clock, self._random, self._tally = gate, clock, random, tally
        self._unpublished_rounds = set()
        self._may_repeat = set()
        self._looked_at = set()
        self._deleted_tables = set()

    def start(self):
        clock = self._clock
        log = DeliveryLog(self._gate.past_the_dealer, clock)
        sync = MessageSync(self.network.send, RateLimiter(clock, lambda: False), log, clock)
        self._messages = RoundMessages(sync, lambda _: "")
        self.published, self._unpublished_rounds = [], set()

    def publish(self, update, request=None):
        """With a request's click, as `handlers.round_clicks` publishes it."""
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
                self._messages.follow(round_id, late)
            if click.kind is not Kind.DM and not isinstance(request, Choice):
                self._messages.keep_seat_token(round_id, request.user, token)

    def delete_a_table(self, open_round_ids):
        """As a moderator might."""
        for round_id in sorted(open_round_ids - self._deleted_tables)[:1]:
            for message in self.network.at.get((round_id, Kind.TABLE, EVERYONE), [])[:1]:
                self._tally["fault: a table is deleted"] += 1
                self._deleted_tables.add(round_id)
                self.network.delete(message.id)

    def excuse_lost_tokens(self, tx):
        """Once its token is lost or has expired, an answer with no stored id is out of reach."""
        stored = {(r.subject, r.reader): r.message_id for r in tx.execute(select(schema.messages))}
        for message in self.network.messages.values():
            round_id, kind, reader = message.place
            if kind is Kind.PRIVATE:
                if message.id not in self._looked_at and not self._is_newest(message):
                    self.network.given_up.add(message.place)
                self._looked_at.add(message.id)
            elif message.is_an_answer:
                # A DM that answers Play again has no row until the deal.
                is_lobby = self.newest[round_id].public.view.phase is Phase.LOBBY
                if stored.get((f"round:{round_id}", reader), not is_lobby) in (None, False):
                    self._may_repeat.add(message.place)

    def check_delivered(self, model):
        """An update that was never published is made good only by the next start."""
        owed = {(id, Kind.DM if reader else Kind.TABLE, reader) for id, reader in model.owed}
        private = {place for place in self.network.at if place[1] is Kind.PRIVATE}
        for place in sorted((owed | private) - self.network.given_up, key=str):
            if place[0] in self._unpublished_rounds:
                continue
            copies = self.network.at.get(place, [])
            require(copies, "a message was never delivered", place)
            require(self._is_newest(copies[-1]), "a message ends at an old version", place)
            may_repeat = place in self._may_repeat or place in private
            require(len(copies) == 1 or may_repeat, "a message was posted twice", place)

    def _is_newest(self, message):
        round_id, _, reader = message.place
        update = self.newest[round_id]
        if not update.public.view.phase.is_over:
            return False
        if reader == EVERYONE:
            newest = table_screen(update.public)
        elif player := update.public.players.get(reader):
            link = TableLink("", "", message.screen.picture)
            newest = hand_screen(update.for_seat(player.person), link)
        else:
            return True
        picture = message.screen.picture
        is_blank = picture and isinstance(picture.subject, Blank)
        return not is_blank and _words(message.screen) == _words(newest)

    def _click(self, update, request):
        public, random = update.public, self._random
        round_id, person = public.view.id, public.person_of(request.user)
        if isinstance(request, Start):
            kind, message_id = Kind.TABLE if update.is_new else Kind.PRIVATE, None
            if isinstance(request, PlayAgain) and random.random() < 0.5:
                kind = Kind.DM
                # Somebody who left this lobby and came back has an earlier DM about it too.
                if (round_id, kind, person) in self.network.at:
                    self._may_repeat.add((round_id, kind, person))
        elif hasattr(request, "round_id") and not hasattr(request, "admin"):
            places = [(round_id, Kind.TABLE, EVERYONE), (round_id, Kind.DM, person)]
            visible = [each for place in places for each in self.network.at.get(place, ())]
            if not visible:
                return None
            clicked = random.choice(visible)
            kind, message_id = clicked.place[1], clicked.id
        else:
            return None
        token = Token(Interaction(message_id), self._clock.now() + TOKEN_SECONDS, Answer.DUE)
        return Click(request.user, kind, public.channel_id, message_id, token)


def _words(screen):
    """Without the links, whose addresses depend on what became of the table's message."""
    return [
        block if isinstance(block, str) else [b for b in block if not isinstance(b, Link)]
        for block in screen.text_only().blocks
    ]
