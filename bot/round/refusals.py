"""Why a round refuses an action."""

from enum import Enum

from bot.phrases import phrase


class RoundReason(Enum):
    TOO_LATE = phrase("Too late: that choice has closed.")
    ALREADY_CHOSEN = phrase("You have already chosen, and a choice is final.")
    BANKER_HAS_NO_MULTIPLIER = phrase("You are the banker, so only the others pick a multiplier.")
    PUSH_NOT_OFFERED = phrase(
        "You weren't offered that push. It takes a win of a base or more in the round before, "
        "without banking or pushing."
    )
    NO_SUCH_CHOICE = phrase("That isn't one of the choices.")
