"""Why a round refuses an action."""

from enum import Enum, auto


class TableReason(Enum):
    ROUND_OVER = auto()
    ALREADY_DEALT = auto()
    TABLE_FULL = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    NOT_YOUR_DEAL = auto()
    ALREADY_CUT = auto()
    BAD_CUT = auto()
    TOO_LATE = auto()
    ALREADY_CHOSEN = auto()
    BANKER_HAS_NO_MULTIPLIER = auto()
    NO_SUCH_CHOICE = auto()
