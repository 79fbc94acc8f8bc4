"""Why a table refuses an action. Its policy picks one of the first three classes."""

from enum import Enum

from bot.phrases import phrase


class SingleRoundReason(Enum):
    NOT_FOUND = phrase("This server has no round with that number.")
    OVER = phrase("That round is over.")
    NO_ROUND_TO_COME = phrase("This table has already been dealt.")
    FULL = phrase("Every seat at this table is taken.")
    SEATED_THERE = phrase("You already have a seat, in round {number}.")
    NOT_SEATED = phrase(
        "You have no seat at this table. Press **Join** in a lobby, or use `/niuniu start`."
    )
    NOT_DEALT_IN = NOT_SEATED
    ALREADY_BEGUN = phrase("The cards are already dealt, so this round has to be played out.")


class MatchReason(Enum):
    NOT_FOUND = phrase("This server has no match with that number.")
    OVER = phrase("That match is over.")
    NO_ROUND_TO_COME = phrase("This match has no more rounds to come.")
    FULL = phrase(
        "This match has had {most} people, which is its limit. `/niuniu tournament` takes 200."
    )
    SEATED_THERE = phrase("You already have a seat, in match {number}.")
    NOT_SEATED = phrase("You have no seat in this match. **Join** gets you one.")
    NOT_DEALT_IN = phrase("You weren't dealt into this round.")
    ALREADY_BEGUN = phrase("This match has already begun.")


class HeatReason(Enum):
    OVER = NOT_FOUND = phrase("That table has finished.")
    NOT_SEATED = NOT_DEALT_IN = phrase("You have no seat at this table.")
    ALREADY_BEGUN = NO_ROUND_TO_COME = FULL = NOT_SEATED
    SEATED_THERE = phrase("You already have a seat, in a tournament.")


class TableReason(Enum):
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
