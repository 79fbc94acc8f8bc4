"""What to do about a message that could not be sent."""

import logging
from enum import Enum, auto

from bot.discord_ui.delivery.display import Display, Kind, Token
from bot.discord_ui.delivery.failures import Failure, classify, describe
from bot.discord_ui.delivery.pacer import Urgency
from bot.table.terms import Phase

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 120
# While a clock is running for whoever reads it.
LONGEST_LIVE_BACKOFF_SECONDS = 4
MOST_FAILURES = 300
# Past this, something in the server is deleting them on purpose.
MOST_REPOSTS = 3


class Remedy(Enum):
    BACK_OFF = auto()
    TRY_ANOTHER_WAY = auto()
    LEAVE_OWED = auto()
    """For the next start, with a token that works."""
    GIVE_UP = auto()


def recover(display: Display, error: Exception, token: Token | None) -> Remedy:
    """Forget whatever the error shows to be untrue. `token` is the one that the attempt used."""
    failure, view, kind = classify(error), display.show.update.view, display.kind
    level = logging.INFO if kind is Kind.TABLE else logging.DEBUG
    log.log(level, "Round %d: %s message failed: %s", view.id, kind.name, describe(error))

    if failure is Failure.PASSING:
        # A private message has no nonce, so a second try at sending it could repeat it.
        may_repeat = kind is Kind.PRIVATE and not display.message_id
        display.failures += 1
        display.may_be_posted = True
        return Remedy.GIVE_UP if may_repeat or display.failures > MOST_FAILURES else Remedy.BACK_OFF

    is_deleted = failure is Failure.MESSAGE_DELETED and display.message_id is not None
    if token:
        # Whatever the token met, the ordinary way gets a try of its own.
        if display.token is token:
            display.token = None
    elif failure is Failure.LOGGED_OUT:
        return Remedy.LEAVE_OWED
    elif is_deleted and view.phase is not Phase.CLOSED and len(display.replaces) < MOST_REPOSTS:
        display.replaces += (display.message_id or 0,)
        display.message_id, display.may_be_posted = None, False
        display.token = display.shown = None
    elif failure is Failure.CHANNEL_LOST and display.has_stored_channel:
        # It may be another application's, from before the host changed the token.
        display.dm_channel_id, display.has_stored_channel = None, False
        display.message_id = display.shown = None
    else:
        return Remedy.GIVE_UP
    return Remedy.TRY_ANOTHER_WAY


def backoff_seconds(display: Display) -> int:
    if display.urgency is Urgency.DEADLINE:
        return min(1 << (display.failures - 1), LONGEST_LIVE_BACKOFF_SECONDS)
    return min(1 << (display.failures - 1), LONGEST_BACKOFF_SECONDS)
