"""Every way in which the house says no. `bot.locales.refusals` puts each into words."""

from enum import Enum, auto


class Reason(Enum):
    # At a table
    NO_SUCH_ROUND = auto()
    ROUND_OVER = auto()
    ALREADY_DEALT = auto()
    NOT_DEALT_YET = auto()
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
    # At the door
    SEATED_ELSEWHERE = auto()
    TOO_FEW_COINS = auto()
    CHANNEL_FULL = auto()


class Refused(Exception):
    """Nothing was changed. `facts` are the values that the explanation needs."""

    def __init__(self, reason: Reason, **facts: int | str | tuple[int, ...]) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
