"""Why a command or click is refused before it reaches the house."""

from enum import Enum, auto


class DiscordReason(Enum):
    NEEDS_A_SERVER = auto()
    MISSING_PERMISSIONS = auto()
    CHANNEL_GONE = auto()
    NOT_A_MEMBER = auto()
    NOT_YOUR_BUTTON = auto()
    BUTTON_EXPIRED = auto()
    UNKNOWN_CARD = auto()
    REPEATED_CARD = auto()
    WRONG_CARD_COUNT = auto()
    FILE_TOO_LARGE = auto()
    DISK_FULL = auto()
    SLOW_DOWN = auto()
    DOUBLE_TAP = auto()
    BUSY = auto()
    FAULT = auto()
    LAST_CHANNEL = auto()
    NO_LONGER_ADMIN = auto()
