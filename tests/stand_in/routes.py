"""Discord's REST routes, as far as the bot uses them. Each returns its JSON, or None for 204."""

from math import inf
from time import monotonic

from tests.stand_in import payloads, validation
from tests.stand_in.calls import Call
from tests.stand_in.errors import ApiError, Code, invalid
from tests.stand_in.models import (
    EPHEMERAL,
    LOADING,
    Answer,
    Interaction,
    Json,
    Message,
    new_id,
)
from tests.stand_in.payloads import BOT
from tests.stand_in.state import State

TOKEN_SECONDS = 15 * 60
ENTRY_POINT = 4


class Routes:
    def __init__(self, state: State, answer_seconds: float) -> None:
        self.new_dms_left = inf
        """How many more DM channels may be opened before Discord says that it is too fast."""
        self._state = state
        self._answer_seconds = answer_seconds

    def serve(self, call: Call, *, honours_nonce: bool) -> object:
        if call.channel and call.channel.guild and not call.channel.guild.has_bot:
            raise ApiError(Code.MISSING_ACCESS)
        match call.method, *call.segments:
            case "POST", "interactions", _, _, "callback":
                return self._answer(call)
            case "POST", "webhooks", _, _:
                return self._follow_up(call)
            case _, "webhooks", _, _, "messages", name:
                return self._use(call, self._reached_by_token(call, name))
            case "POST", "channels", _, "messages":
                return self._send(call, honours_nonce)
            case _, "channels", _, "messages", name:
                return self._use(call, self._reached_by_channel(call, name))
            case "GET", "channels", _:
                if call.channel is None:
                    raise ApiError(Code.UNKNOWN_CHANNEL)
                return payloads.channel(call.channel)
            case "POST", "users", "@me", "channels":
                return self._open_dm(int(call.sent["recipient_id"]))
            case "GET", "guilds", guild_id, "members", user_id:
                return self._member(int(guild_id), int(user_id))
            case "GET", "users", "@me":
                return payloads.user(BOT)
            case "GET", "oauth2", "applications", "@me":
                return self._state.application
            case "PATCH", "applications", "@me":
                self._state.application |= call.sent
                return self._state.application
            case "GET", "guilds", guild_id:
                return payloads.guild(self._state.guilds[int(guild_id)])
            case "GET", "users", "@me", "guilds":
                return [payloads.guild(g) for g in self._state.guilds.values() if g.has_bot]
            case "PUT", "applications", _, "commands":
                return self._register(call.sent)
            case "GET", "applications", _, "commands":
                return list(self._state.commands.values())
        raise ApiError(Code.UNKNOWN_ROUTE)

    def _answer(self, call: Call) -> Json | None:
        interaction = call.interaction
        if interaction is None:
            raise ApiError(Code.UNKNOWN_INTERACTION)
        if interaction.answer:
            raise ApiError(Code.ALREADY_ACKNOWLEDGED)
        if call.sent.get("type") not in list(Answer):
            raise invalid("unknown type of answer")
        answer, seconds = Answer(call.sent["type"]), monotonic() - interaction.sent_at
        message = None
        if seconds <= self._answer_seconds:
            message = self._carry_out(answer, call, interaction)
            interaction.answer = answer
        for listener in self._state.listeners:
            listener.on_answer(interaction, seconds)
        if interaction.answer is None:
            raise ApiError(Code.UNKNOWN_INTERACTION)
        return _describe_answer(interaction, message) if call.wants_response else None

    def _carry_out(self, answer: Answer, call: Call, interaction: Interaction) -> Message | None:
        sent, message = call.sent.get("data") or {}, None
        if answer is Answer.FORM:
            if self._state.validates:
                validation.check_form(sent)
            interaction.form = sent
        elif answer in (Answer.ACKNOWLEDGEMENT, Answer.UPDATE):
            if interaction.clicked_id is None:
                raise invalid("no message was clicked")
            if answer is Answer.UPDATE:
                message = self._existing(interaction.clicked_id)
                self._state.edit(message, sent, call.files, interaction)
            interaction.original_id = interaction.clicked_id
        else:
            message = _empty_reply(call, interaction, sent)
            if answer is Answer.NEW_MESSAGE:
                self._state.send(message, sent, call.files, interaction)
            else:
                message.flags |= LOADING
                interaction.is_loading = True
                self._state.add_message(message, interaction)
            interaction.original_id, interaction.reply_ids = message.id, (message.id,)
        return message

    def _follow_up(self, call: Call) -> Json | None:
        interaction = _with_live_token(call)
        if interaction.is_loading:
            # The first follow-up fills the message that said an answer was coming.
            return self._edit(call, self._existing(interaction.original_id))
        message = _empty_reply(call, interaction, call.sent)
        self._state.send(message, call.sent, call.files, interaction)
        interaction.reply_ids += (message.id,)
        return payloads.message(message)

    def _send(self, call: Call, honours_nonce: bool) -> Json:
        if call.channel is None:
            raise ApiError(Code.UNKNOWN_CHANNEL)
        nonce = str(call.sent["nonce"]) if "nonce" in call.sent else None
        is_enforced = honours_nonce and call.sent.get("enforce_nonce")
        message = self._state.sent_with(nonce) if nonce and is_enforced else None
        if message is None:
            message = Message(call.channel, BOT, nonce=nonce)
            self._state.send(message, call.sent, call.files, None)
        return payloads.message(message)

    def _use(self, call: Call, message: Message) -> Json | None:
        if call.method == "GET":
            return payloads.message(message)
        if message.author is not BOT:
            raise ApiError(Code.ANOTHERS_MESSAGE)
        if call.method == "PATCH":
            return self._edit(call, message)
        if call.method != "DELETE":
            raise ApiError(Code.UNKNOWN_ROUTE)
        self._state.delete(message)
        return None

    def _edit(self, call: Call, message: Message) -> Json:
        self._state.edit(message, call.sent, call.files, call.interaction)
        if call.interaction and call.interaction.original_id == message.id:
            call.interaction.is_loading = False
        return payloads.message(message)

    def _reached_by_token(self, call: Call, name: str) -> Message:
        interaction = _with_live_token(call)
        message_id = interaction.original_id if name == "@original" else int(name)
        if message_id not in (interaction.original_id, *interaction.reply_ids):
            raise ApiError(Code.UNKNOWN_MESSAGE)
        return self._existing(message_id)

    def _reached_by_channel(self, call: Call, name: str) -> Message:
        if call.channel is None:
            raise ApiError(Code.UNKNOWN_CHANNEL)
        message = self._existing(int(name))
        if message.channel is not call.channel or message.is_private:
            raise ApiError(Code.UNKNOWN_MESSAGE)
        return message

    def _existing(self, message_id: int | None) -> Message:
        message = self._state.messages.get(message_id or 0)
        if message is None or message.is_deleted:
            raise ApiError(Code.UNKNOWN_MESSAGE)
        return message

    def _open_dm(self, user_id: int) -> Json:
        if user_id not in self._state.accounts:
            raise ApiError(Code.UNKNOWN_USER)
        if self.new_dms_left <= 0:
            raise ApiError(Code.OPENING_DMS_TOO_FAST)
        self.new_dms_left -= 1
        return payloads.channel(self._state.channels[self._state.accounts[user_id].dm_channel_id])

    def _member(self, guild_id: int, user_id: int) -> Json:
        guild = self._state.guilds.get(guild_id)
        if guild is None or user_id not in guild.members:
            raise ApiError(Code.UNKNOWN_MEMBER)
        return payloads.member(guild.members[user_id])

    def _register(self, commands: list[Json]) -> list[Json]:
        had, has = (
            any(each.get("type") == ENTRY_POINT for each in every)
            for every in (self._state.commands.values(), commands)
        )
        if had and not has:
            raise ApiError(Code.ENTRY_POINT_LEFT_OUT)
        self._state.commands = {
            each["name"]: {"id": str(new_id()), "application_id": str(BOT.id)} | each
            for each in commands
        }
        return list(self._state.commands.values())


def _with_live_token(call: Call) -> Interaction:
    if call.interaction is None or call.interaction.answer is None:
        raise ApiError(Code.UNKNOWN_WEBHOOK)
    if monotonic() - call.interaction.sent_at > TOKEN_SECONDS:
        raise ApiError(Code.INVALID_WEBHOOK_TOKEN)
    return call.interaction


def _empty_reply(call: Call, interaction: Interaction, sent: Json) -> Message:
    assert call.channel
    privacy = (sent.get("flags") or 0) & EPHEMERAL
    return Message(call.channel, BOT, privacy, interaction.user_id if privacy else None)


def _describe_answer(interaction: Interaction, message: Message | None) -> Json:
    about: Json = {"id": str(interaction.id), "type": interaction.type.value}
    resource: Json = {"type": interaction.answer}
    if message:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = interaction.is_loading
        about["response_message_ephemeral"] = message.is_private
        if not interaction.is_loading:
            resource["message"] = payloads.message(message)
    return {"interaction": about, "resource": resource}
