"""Why a round refuses an action."""

from enum import Enum

from bot.phrases import phrase


class RoundReason(Enum):
    ROUND_OVER = phrase("That round is over.")
    ALREADY_DEALT = phrase("The cards are already dealt, so this round has to be played out.")
    MISSED_THE_DEAL = phrase("This table has already been dealt.")
    NOT_SEATED = phrase(
        "You have no seat at this table. Press **Join** in a lobby, or use `/niuniu start`."
    )
    ALREADY_SEATED = phrase("You already have a seat at this table.")
    NOT_YOUR_DEAL = phrase(
        "Give friends a moment to sit down. Anyone seated can deal after {seconds} seconds."
    )
    ALREADY_CUT = phrase("The deck has already been cut. There is one cut per round.")
    BAD_CUT = phrase("A cut is a whole number of up to 15 digits, such as 888.")
    TOO_LATE = phrase("Too late: that choice has closed.")
    ALREADY_CHOSEN = phrase("You have already chosen, and a choice is final.")
    BANKER_HAS_NO_MULTIPLIER = phrase("You are the banker, so only the others pick a multiplier.")
    NO_SUCH_CHOICE = phrase("That isn't one of the choices.")
    CUT_TOO_LATE = phrase("The cards were dealt while you typed, so your cut was not used.")
