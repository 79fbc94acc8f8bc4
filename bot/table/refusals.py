"""Every way in which the house says no. `bot.locales.refusals` puts each into words."""

from enum import Enum, auto


class Reason(Enum):
    # At a table
    NO_SUCH_ROUND = auto()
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
    NOT_REVEALED = auto()
    NEVER_DEALT = auto()
    # At the door
    SEATED_ELSEWHERE = auto()
    TOO_FEW_COINS = auto()
    NO_COINS = auto()
    CHANNEL_FULL = auto()
    WRONG_CHANNEL = auto()
    NOT_AGE_RESTRICTED = auto()
    MODE_OFF = auto()
    BARRED_ROLE = auto()
    ACCOUNT_TOO_NEW = auto()
    ON_A_BREAK = auto()
    DATA_DELETED = auto()
    # At the cashier
    BOTS_HAVE_NO_WALLET = auto()
    NO_DAILY = auto()
    DAILY_CLAIMED = auto()
    RESCUE_CLAIMED = auto()
    NO_RESCUE_NEEDED = auto()
    FINISH_YOUR_ROUND = auto()
    NO_DATA = auto()
    # To an admin
    OUT_OF_RANGE = auto()
    BASES_CROSS = auto()
    NO_MODES = auto()
    TOO_MANY_CHANNELS = auto()
    LAST_CHANNEL = auto()
    BAD_REASON = auto()
    BALANCE_CEILING = auto()
    MEMBER_SEATED = auto()
    MEMBER_HAS_NO_WALLET = auto()
    MORE_THAN_THEY_HAVE = auto()
    NO_TABLE_HERE = auto()
    WHICH_TABLE = auto()
    ALREADY_ENDED = auto()
    SEASON_ENDED = auto()
    NO_LONGER_ADMIN = auto()
    # In Discord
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
    SLOW_DOWN = auto()
    DOUBLE_TAP = auto()
    BUSY = auto()
    FAULT = auto()


class Refused(Exception):
    """Nothing was changed. `facts` are the values that the explanation needs."""

    def __init__(self, reason: Reason, **facts: int | str | tuple[int, ...]) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
