"""Why a match refuses an action."""

from enum import Enum

from bot.phrases import phrase


class TableReason(Enum):
    MATCH_OVER = phrase("That match is over.")
    NO_ROUND_TO_COME = phrase("This match has no more rounds to come.")
    MATCH_FULL = phrase("This match has had {most} people, which is its limit.")
    ALREADY_IN_LINE = phrase("You are in line, at number {place}.")
    NOT_IN_MATCH = phrase("You have no seat in this match. **Join** gets you one.")
    NOT_IN_ROUND = phrase("You weren't dealt into this round.")
    ALREADY_BEGUN = phrase("This match has already begun.")
    NOT_OPENER = phrase("Only the opener, who is marked ★, can do that.")
    NEEDS_TWO = phrase("With no AI players, a match needs two people.")
    NO_AI_MEANS_POINTS = phrase(
        "With no AI players a match is for points, or it would be a way to hand coins on."
    )
    STAKES_JUST_RAISED = phrase(
        "The stakes have just gone up. Give the others {seconds} seconds to see that."
    )
    ALREADY_CUT = phrase("The deck has already been cut. There is one cut per match.")
