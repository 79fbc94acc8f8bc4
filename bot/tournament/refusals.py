"""Why a tournament refuses an action."""

from enum import Enum

from bot.phrases import phrase


class TournamentReason(Enum):
    NOT_FOUND = phrase("This server has no tournament with that number.")
    OVER = phrase("That tournament is over.")
    ONE_TO_A_CHANNEL = phrase("This channel already has a tournament.")
    NEEDS_BIDDING = phrase("A tournament takes only modes and banker rules with bidding.")
    FULL = phrase("This tournament has {most} people, which is its limit.")
    TOO_LATE = phrase("The last heat has been dealt, so it is too late to join.")
    FINAL_IS_ON = phrase("The final has been dealt, so it is too late to join.")
    REMOVED = phrase("The organiser has removed you from this tournament.")
    NOT_IN = phrase("You aren't in this tournament.")
    SITTING_OUT = phrase("You have no seat in this tournament just now.")
    NO_SUCH_PLAYER = phrase("That person isn't in this tournament.")
    NOT_ORGANISER = phrase("Only the organiser or an admin can do that.")
    TOO_FEW = phrase("It takes {least} people to start, and has {count}.")
    ALREADY_BEGUN = phrase("This tournament has already begun.")
    NOTHING_TO_PAUSE = phrase("It can pause only between heats.")
    PART_OF_A_TOURNAMENT = phrase("To end a tournament, press **More** on its card.")
    BAD_TIME = phrase("I can't read that `time`. Try 20:00 or 8pm.")
    UNCLEAR_TIME = phrase("Morning or evening? Give a `time` such as 08:00 or 8pm.")
    BAD_DAY = phrase("I can't read that `day`. Try tomorrow, Friday or Feb 6.")
    NEEDS_A_TIME = phrase("`day` and `weekly` need a `time` too.")
    IN_THE_PAST = phrase("That is in the past: it is {clock} now in this server's zone, {zones}.")
    TOO_FAR_AHEAD = phrase("A tournament can be set up to {most} days ahead.")
    WEEKLY_NEEDS_AN_ADMIN = phrase("`weekly` needs the Manage Server permission.")
