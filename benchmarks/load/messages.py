"""What passes between a player and the bot: clicks one way, versions of messages the other."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from benchmarks.load import payloads
from benchmarks.load.payloads import Json
from bot.discord_ui.screens.refusals import WORDING

_BUTTON, _TEXT, _GALLERY = 2, 10, 12
_ROUND_VERBS = {"join", "deal", "bid", "multiplier", "again"}
_REFUSAL_OPENINGS = {text.partition("{")[0]: reason for reason, text in WORDING.items()}
_TOKEN_LENGTH = 220


class Click(NamedTuple):
    """A command is a click on no message. A token spells out its click, so none is stored."""

    id: int
    user_id: int
    channel_id: int
    message_id: int
    control: str

    @property
    def token(self) -> str:
        return ("-".join(map(str, self)).replace(":", "_") + "-").ljust(_TOKEN_LENGTH, "x")

    @classmethod
    def from_token(cls, token: str) -> "Click":
        id, user_id, channel_id, message_id, control, _ = token.split("-")
        control = control.replace("_", ":")
        return cls(int(id), int(user_id), int(channel_id), int(message_id), control)

    @property
    def verb(self) -> str:
        return self.control.partition(":")[0]


@dataclass(slots=True)
class Message:
    id: int
    channel_id: int
    through: Click | None
    """The click whose token sent this version."""
    as_json: str = ""
    text: str = ""
    round: int = 0
    has_picture: bool = False
    controls: tuple[str, ...] = ()
    """Of the buttons that can be pressed."""

    @property
    def is_private(self) -> bool:
        return bool(self.id % 2)

    @property
    def refusal(self) -> Enum | None:
        if self.round:
            return None
        openings = _REFUSAL_OPENINGS.items()
        return next((why for start, why in openings if start and self.text.startswith(start)), None)

    @property
    def has_ended(self) -> bool:
        return bool(self.offers("again"))

    def offers(self, verb: str) -> list[str]:
        return [control for control in self.controls if control.startswith(f"{verb}:")]

    def fill(self, sent: Json, upload_bytes: int) -> None:
        """Read what the bot sent, and complete it as Discord does."""
        attachments = [
            payloads.attachment(self.channel_id, each["filename"], each.get("size", upload_bytes))
            for each in sent.get("attachments", ())
        ]
        for number, part in enumerate(_parts(sent["components"]), 1):
            part["id"] = number
            if part["type"] == _TEXT:
                self.text += part["content"] + "\n"
            elif part["type"] == _GALLERY:
                self.has_picture = True
                part["items"][0]["media"] = attachments[0]
            elif part["type"] == _BUTTON and "custom_id" in part:
                verb, *arguments = part["custom_id"].split(":")
                if verb in _ROUND_VERBS:
                    self.round = int(arguments[0])
                if not part.get("disabled"):
                    self.controls += (part["custom_id"],)
        whole = payloads.message(self.id, self.channel_id, sent["components"], attachments)
        self.as_json = json.dumps(whole)


def read_body(body: bytes) -> tuple[Json, int]:
    """A request's JSON, and the size of its upload. aiohttp's multipart reader is too slow."""
    if not body.startswith(b"--"):
        return json.loads(body), 0
    boundary = b"\r\n" + body[: body.index(b"\r\n")]
    start = body.index(b"\r\n\r\n") + 4
    end = body.index(boundary, start)
    file_start = body.index(b"\r\n\r\n", end) + 4
    return json.loads(body[start:end]), body.rindex(boundary) - file_start


def _parts(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from _parts(component.get("components", []))
