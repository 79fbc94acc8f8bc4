"""One message that follows the game: what is known of it, its events, and their effects."""

from enum import Enum, IntEnum, auto
from math import inf
from typing import Any

from bot.discord_ui.screens.parts import Screen
from bot.pictures.subjects import Subject
from bot.store.tables.messages import MessageLocation
from bot.structs import Struct

# Discord allows fifteen minutes.
TOKEN_SECONDS = 14 * 60


class MessageKind(Enum):
    TABLE = auto()
    DM = auto()
    PRIVATE = auto()
    """In the channel, seen by one person. Only an interaction's token can send or edit it."""
    LAST_CALL = auto()


class Urgency(IntEnum):
    """What a change is to its reader. The lowest is sent first."""

    DEADLINE = auto()
    """They need it to make a choice in time."""
    REVEAL = auto()
    SHOWN = auto()
    """Somebody has turned their hand."""
    SEATING = auto()
    PROGRESS = auto()
    """Somebody else has chosen."""
    NEXT_TABLE = auto()
    """A friend has pressed Play again."""
    RESULT = auto()
    """One person's own result. Under overload, it is given up."""


class Answer(Enum):
    """How far an interaction's one first response has got."""

    DUE = auto()
    IN_DOUBT = auto()
    """Or it only said that a message is coming. Either way, an edit of it comes next."""
    GIVEN = auto()


class Move(Enum):
    """How far a move to the bottom of the chat has got, until the new copy is posted."""

    ASKED = auto()
    RECORDING = auto()
    """The new copy waits for this, so that after a kill the next start knows of both."""
    POSTING = auto()
    IMPOSSIBLE = auto()
    """The bot may not post there, so no other move is tried."""


class Token(Struct, frozen=True):
    """An interaction's right to send and edit, which Discord's global limit doesn't count."""

    handle: Any
    """Whatever the sender needs to use it."""
    expires_at: float
    answer: Answer
    usable_at: float = 0


class Click(Struct, frozen=True):
    discord_id: int
    kind: MessageKind
    channel_id: int
    message_id: int | None
    """The message that was clicked, or None if the answer is to be a new one."""
    token: Token | None


class Upload(Struct, frozen=True):
    subject: Subject
    attachment_id: int
    url: str


class LiveMessage(Struct, frozen=True):
    kind: MessageKind
    channel_id: int | None
    """None for a DM whose channel has yet to be opened."""
    id: int | None = None
    token: Token | None = None

    wanted: Screen | None = None
    is_final: bool = False
    is_removed: bool = False
    """It should not exist."""
    shown: Screen | None = None
    """None if that isn't known."""
    upload: Upload | None = None
    skipped_picture: Subject | None = None
    is_pending: bool = True
    """Whether the next start must take it up, if the bot stops now."""

    is_sending: bool = False
    due_at: float = inf
    urgency: Urgency = Urgency.DEADLINE
    failures: int = 0
    is_refused: bool = False
    is_held: bool = False
    """Discord has said to wait for longer than its reader can."""
    recheck_at: float = inf
    """When to write it once more, in case a request that seemed lost has landed late."""
    may_exist: bool = False
    """An earlier try at posting it may have worked, without our knowing."""
    has_opened_channel: bool = False
    replaced_ids: tuple[int, ...] = ()
    """The messages that this one stands in for, each deleted or moved from."""
    reposts: int = 0
    move: Move | None = None
    former_id: int | None = None
    """The copy that it is moving from."""
    stray_ids: tuple[int, ...] = ()
    """Older copies, to be deleted."""


# Requests to Discord


class OpenDm(Struct, frozen=True):
    pass


class Write(Struct, frozen=True):
    """Post the screen, or edit the message to it."""

    screen: Screen
    channel_id: int | None
    message_id: int | None
    token: Token | None
    upload: Upload | None
    """The screen's picture, if the message has it already."""
    replaced_ids: tuple[int, ...]

    @property
    def is_edit(self) -> bool:
        """An answer in doubt is edited, as posting it again could repeat it."""
        return bool(self.message_id or (self.token and self.token.answer is Answer.IN_DOUBT))


class Delete(Struct, frozen=True):
    channel_id: int | None
    message_id: int
    token: Token | None


ApiCall = OpenDm | Write | Delete


# Events


class Changed(Struct, frozen=True):
    """The game has moved on, or somebody has clicked, or both."""

    screen: Screen | None
    """None removes the message."""
    is_final: bool
    urgency: Urgency
    should_move: bool = False
    clicked_id: int | None = None
    token: Token | None = None


REMOVAL = Changed(None, True, Urgency.REVEAL)


class Signal(Enum):
    TIMER_FIRED = auto()
    DOUBTED = auto()
    """It has been deleted, or its channel has opened again. Writing it once more sorts that out."""
    PERMITTED = auto()
    """The rate limiter allows one request."""
    LOCATION_SAVED = auto()
    """The start of a move is on the disk."""


class DmOpened(Struct, frozen=True):
    channel_id: int


class Written(Struct, frozen=True):
    request: Write
    message_id: int
    token: Token | None
    upload: Upload | None
    """None if the sender had to leave the picture out."""


class Deleted(Struct, frozen=True):
    message_id: int


class Failure(Enum):
    TRANSIENT = auto()
    """Worth trying again. The request may even have worked."""
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    LOGGED_OUT = auto()
    REFUSED = auto()
    """A dead token, closed DMs, a lost permission: trying again would only risk a ban."""


class Failed(Struct, frozen=True):
    request: ApiCall | None
    """None if it was given up before any was made."""
    failure: Failure
    retry_after: float = 0
    """The seconds that Discord has said to wait."""


ApiResult = DmOpened | Written | Deleted | Failed
Event = Changed | Signal | ApiResult


# Effects


class Wait(Struct, frozen=True):
    until: float


class Queue(Struct, frozen=True):
    urgency: Urgency
    is_counted: bool


class Send(Struct, frozen=True):
    request: ApiCall


class SaveLocation(Struct, frozen=True):
    location: MessageLocation | None
    """None for a message that is pending no longer."""
    needs_confirming: bool


Effect = Wait | Queue | Send | SaveLocation
