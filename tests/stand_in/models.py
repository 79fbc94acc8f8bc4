"""What Discord stores: accounts, servers, channels, messages, uploads and interactions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from time import monotonic, time
from typing import Any

import orjson

Json = dict[str, Any]

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
BUTTON, TEXT, THUMBNAIL, GALLERY, FILE = 2, 10, 11, 12, 13
TOKEN_PREFIX = "aW50ZXJhY3Rpb24"
_TOKEN_LENGTH = 220
_EPOCH_MILLISECONDS = 1_420_070_400_000
_last_id = 0


def new_id(shard: int = 0, shard_count: int = 1) -> int:
    """Ids rise, and tell the time and a server's shard, as discord.py reads both from them."""
    global _last_id
    _last_id = max(_last_id + 1, (int(time() * 1000) - _EPOCH_MILLISECONDS) << 22)
    _last_id += (shard - (_last_id >> 22)) % shard_count << 22
    return _last_id


class InteractionType(IntEnum):
    COMMAND = 2
    CLICK = 3
    FORM = 5


class Answer(IntEnum):
    NEW_MESSAGE = 4
    NEW_MESSAGE_LATER = 5
    ACKNOWLEDGEMENT = 6
    UPDATE = 7
    FORM = 9


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    is_bot: bool = False
    id: int = field(default_factory=new_id)
    dm_channel_id: int = field(default_factory=new_id)


@dataclass(eq=False, slots=True)
class Guild:
    id: int
    owner: Account
    members: dict[int, Account]
    channels: list["Channel"] = field(default_factory=list)
    has_bot: bool = True
    """False for a server that has installed the commands alone."""


@dataclass(eq=False, slots=True)
class Channel:
    id: int
    guild: Guild | None = None
    recipient: Account | None = None
    """Of a DM channel."""
    last_message_id: int | None = None
    """As on Discord, private messages don't count, and a deletion doesn't take it back."""
    denied: int = 0
    """The permissions that everybody lacks here."""
    parent: "Channel | None" = None
    """Of a thread."""


@dataclass(frozen=True, slots=True)
class Upload:
    id: int
    filename: str
    url: str
    size: int
    dimensions: tuple[int, int] | None
    """None unless it is a picture."""
    data: bytes = field(repr=False)
    """Empty in a stand-in that forgets."""


@dataclass(eq=False, slots=True)
class Message:
    """A message as it is now, however often it has been edited."""

    channel: Channel
    author: Account
    flags: int = 0
    viewer_id: int | None = None
    """The one person who sees a private message."""
    id: int = field(default_factory=new_id)
    nonce: str | None = None
    content: str = ""
    # As JSON, since thousands of trees would make the garbage collector stall a load run.
    components_json: bytes = b"[]"
    text: str = ""
    """The content, or the text of the components."""
    alt_text: str = ""
    """Of the pictures in the components."""
    controls: tuple[str, ...] = ()
    """The `custom_id` of each button that can be pressed."""
    controls_ever: tuple[str, ...] = ()
    """Those of every version, disabled or not, in the order in which they first appeared."""
    picture_urls: tuple[str, ...] = ()
    uploads: tuple[Upload, ...] = ()
    attachments: tuple[Upload, ...] = ()
    """The uploads that no component uses."""
    allowed_mentions: Json | None = None
    """As the latest request gave them."""
    pinged: tuple[int, ...] = ()
    """Who was notified by a mention when it was sent."""
    edits: int = 0
    is_deleted: bool = False

    @property
    def channel_id(self) -> int:
        return self.channel.id

    @property
    def is_private(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def components(self) -> list[Json]:
        return orjson.loads(self.components_json)

    @property
    def buttons(self) -> list[Json]:
        return [part for part in parts_of(self.components) if part["type"] == BUTTON]

    @property
    def labels(self) -> list[str]:
        """Of the buttons that can be pressed."""
        return [button["label"] for button in self.buttons if not button.get("disabled")]

    def control(self, label: str) -> str:
        """The id of the last button whose label starts so, even if it is disabled."""
        matches = [each["custom_id"] for each in self.buttons if each["label"].startswith(label)]
        assert matches, f"no button {label!r} in {self}"
        return matches[-1]

    def offers(self, verb: str) -> list[str]:
        return [control for control in self.controls if control.startswith(f"{verb}:")]

    def __repr__(self) -> str:
        return f"{'(deleted) ' * self.is_deleted}{self.text}\n{self.controls}"


@dataclass(eq=False, slots=True)
class Interaction:
    type: InteractionType
    user_id: int
    channel_id: int
    control: str
    """A `custom_id`, or a command's whole name."""
    clicked_id: int | None = None
    id: int = field(default_factory=new_id)
    sent_at: float = field(default_factory=monotonic)
    event: bytes = field(default=b"", repr=False)
    """Empty in a stand-in that forgets."""
    deliveries: int = 0
    answer: Answer | None = None
    is_loading: bool = False
    form: Json | None = None
    original_id: int | None = None
    """The message that `@original` names."""
    reply_ids: tuple[int, ...] = ()
    """The new messages that were sent through its token."""

    @property
    def token(self) -> str:
        return f"{TOKEN_PREFIX}{self.id}".ljust(_TOKEN_LENGTH, "x")

    @staticmethod
    def id_in(token: str) -> int | None:
        digits = token.removeprefix(TOKEN_PREFIX).rstrip("x")
        return int(digits) if digits.isdecimal() else None

    @property
    def is_answered(self) -> bool:
        return self.answer is not None and not self.is_loading

    @property
    def verb(self) -> str:
        return self.control.partition(":")[0]


def parts_of(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        if "components" in component:
            yield from parts_of(component["components"])
        if "accessory" in component:
            yield component["accessory"]
