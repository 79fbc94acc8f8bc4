"""Why the house refuses a seat, coins, or an admin's request."""

from enum import Enum

from bot.phrases import phrase


class CasinoReason(Enum):
    NOT_REVEALED = phrase("That round is still being played. Ask again after its reveal.")
    NEVER_DEALT = phrase("That table closed before any cards were dealt.")
    NOTHING_TO_REVIEW = phrase("You have no finished round to review yet.")
    NOT_YOUR_ROUND = phrase(
        "You didn't play in that round, so there is nothing of yours to review."
    )
    NOT_YOUR_MATCH = phrase(
        "You didn't play in that match, so there is nothing of yours to review."
    )
    RULES_UNSOLVED = phrase("I am still working these house rules out. Try again in a minute.")
    CANNOT_GRADE = phrase("I couldn't work these rules out, so I can't grade choices for now.")
    HANDS_OVER = phrase("Those hands are over. There are new ones.")
    TOO_FEW_COINS = phrase("You need {needed} coins to sit here, and have {balance}.")
    CHANNEL_FULL = phrase(
        "This channel is at its limit of open tables ({most}). Join one, wait for one to "
        "end, or try another channel."
    )
    PAUSED = phrase(
        "An admin has paused play in this server, so no new table opens for now. Tables that are "
        "already open play on."
    )
    WRONG_CHANNEL = phrase("In this server, tables open only in {channels}.")
    NOT_AGE_RESTRICTED = phrase("In this server, tables open only in age-restricted channels.")
    MODE_OFF = phrase("That mode is switched off here. You can play: {modes}.")
    UNKNOWN_RULES = phrase("There are no rules called “{typed_rules}” here. Pick from: {rulesets}.")
    THREE_FACE_HAS_NO_RULESET = phrase(
        "Three Face has one ranking, so it takes no `rules`. Those are for five-card hands."
    )
    MODE_HAS_NO_BANKER = phrase("All-vs-all has no banker, so it takes no `banker` rule.")
    PUSH_NEEDS_A_BANKER = phrase("All-vs-all has no banker to push against, so it takes no `push`.")
    BANKER_RULE_NEEDS_A_MATCH = phrase(
        "The bank passes from round to round under that rule, so it needs `/niuniu match`."
    )
    BARRED_ROLE = phrase("An admin has barred one of your roles from playing.")
    ACCOUNT_TOO_NEW = phrase(
        "Your Discord account is too new for this server's tables. You can play from {until}."
    )
    ON_A_BREAK = phrase("You are taking a break from play until {until}.")
    DATA_DELETED = phrase("You deleted your data. You can start afresh from {until}.")
    BOTS_HAVE_NO_WALLET = phrase("Bots don't have wallets.")
    NO_DAILY = phrase("Daily coins are switched off in this server.")
    DAILY_CLAIMED = phrase("You have had today's coins. The next are due on {until}.")
    RESCUE_CLAIMED = phrase("You have had today's rescue. The next is due on {until}.")
    NO_RESCUE_NEEDED = phrase("The rescue is for players with fewer than {below} coins.")
    FINISH_YOUR_ROUND = phrase("You have a seat at a table. Finish or leave that round first.")
    NO_DATA = phrase("The bot holds no wallet, round or preference of yours.")
    OUT_OF_RANGE = phrase("`{name}` must be from {least} to {most}.")
    BASES_CROSS = phrase(
        "The default base ({default}) can't be above the largest base ({largest})."
    )
    NO_MODES = phrase("At least one mode has to stay on.")
    TOO_MANY_CHANNELS = phrase("The list holds at most {most} channels.")
    BAD_RULES_NAME = phrase("Give a name of 1 to {most} characters.")
    RULES_NAME_TAKEN = phrase("“{typed_rules}” names built-in rules. Save yours as something else.")
    TOO_MANY_RULESETS = phrase(
        "A server's limit of saved rulesets is {most}. Replace one by using its name, or "
        "delete one."
    )
    RULES_DELETED = phrase("Those rules have been deleted.")
    BAD_REASON = phrase("Give a reason of 1 to {most} characters.")
    BALANCE_CEILING = phrase("A grant can't take a balance past {most}.")
    MEMBER_SEATED = phrase("That member has a seat at a table. Try again when they have left it.")
    MEMBER_HAS_NO_WALLET = phrase("That member has no wallet at the moment.")
    MORE_THAN_THEY_HAVE = phrase("That member has only {balance} coins.")
    NO_TABLE_HERE = phrase(
        "No table is open in this channel. For one elsewhere, give its `round` or `match`."
    )
    WHICH_TABLE = phrase("Several tables are open here. Give one of these: {tables}.")
    SEASON_ENDED = phrase("That season has already ended.")
    SERVER_RESETTING = phrase("This server's coins are being reset. Try again shortly.")
