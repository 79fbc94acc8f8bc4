"""Why a table refuses an action. Where a reason has two wordings, its policy picks one."""

from enum import Enum

from bot.phrases import phrase


class TableReason(Enum):
    NO_SUCH_ROUND = phrase("This server has no round with that number.")
    NO_SUCH_MATCH = phrase("This server has no match with that number.")
    ROUND_OVER = phrase("That round is over.")
    MATCH_OVER = phrase("That match is over.")
    MISSED_THE_DEAL = phrase("This table has already been dealt.")
    NO_ROUND_TO_COME = phrase("This match has no more rounds to come.")
    NO_SEAT_LEFT = phrase("Every seat at this table is taken.")
    MATCH_FULL = phrase("This match has had {most} people, which is its limit.")
    SEATED_IN_ROUND = phrase("You already have a seat, in round {number}.")
    SEATED_IN_MATCH = phrase("You already have a seat, in match {number}.")
    NOT_SEATED = phrase(
        "You have no seat at this table. Press **Join** in a lobby, or use `/niuniu start`."
    )
    NOT_IN_MATCH = phrase("You have no seat in this match. **Join** gets you one.")
    NOT_IN_ROUND = phrase("You weren't dealt into this round.")
    ALREADY_DEALT = phrase("The cards are already dealt, so this round has to be played out.")
    ALREADY_BEGUN = phrase("This match has already begun.")

    ALREADY_SEATED = phrase("You already have a seat at this table.")
    ALREADY_IN_LINE = phrase("You are in line, at number {place}.")
    NOT_OPENER = phrase("Only the opener, who is marked ★, can do that.")
    NOT_YOUR_DEAL = phrase(
        "Give friends a moment to sit down. Anyone seated can deal after {seconds} seconds."
    )
    NEEDS_TWO = phrase("With no AI players, a match needs two people.")
    NO_AI_MEANS_POINTS = phrase(
        "With no AI players a match is for points, or it would be a way to hand coins on."
    )
    OPTIONS_JUST_CHANGED = phrase(
        "The options have just changed. Give the others {seconds} seconds to see that."
    )
    UNSEEN_TERMS = phrase("Check the stakes first: {terms}.")
    ALREADY_CUT = phrase("The deck has already been cut.")
    BAD_CUT = phrase("A cut is a whole number of up to 15 digits, such as 888.")
    CUT_TOO_LATE = phrase("The cards were dealt while you typed, so your cut was not used.")
