"""Why a command or click is refused before it reaches the casino."""

from enum import Enum

from bot.phrases import phrase


class DiscordReason(Enum):
    LAST_CHANNEL = phrase(
        "That channel isn't on the list, or is the last one on it. To allow every "
        "channel, use `reset`."
    )
    NO_LONGER_ADMIN = phrase("This needs the Manage Server permission.")
    NEEDS_A_SERVER = phrase("This works only in a server, as each has its own tables and coins.")
    MISSING_PERMISSIONS = phrase(
        "To run a table in that channel, I need: **{permissions}**. Please ask an admin."
    )
    CHANNEL_GONE = phrase(
        "That table's channel is no longer open to us both. Use `/niuniu start` in a server."
    )
    NOT_IN_THREAD = phrase(
        "I can't post there from a DM. Press **Play again** on the table itself, or if it is in a "
        "private thread, mention me there to add me."
    )
    PRIVATE_THREAD = phrase(
        "I'm not in this private thread, so I can't run a table here. Mention me here to add me, "
        "and try again."
    )
    MAY_NOT_PLAY_HERE = phrase("To play in that channel, you need: **{permissions}**.")
    CANNOT_POST = phrase("To post in this channel, I need: **{permissions}**. Please ask an admin.")
    NOT_SHARED = phrase(
        "I couldn't post here. Press **Share** again. In a private thread, mention me first to "
        "add me."
    )
    NOT_A_MEMBER = phrase("That person isn't in this server.")
    NOT_YOUR_BUTTON = phrase(
        "These buttons belong to someone else. Run the command to get your own."
    )
    BUTTON_EXPIRED = phrase("That button has expired. Please run the command again.")
    RULES_DELETED = phrase("An admin has deleted those rules.")
    UNKNOWN_TIME_ZONE = phrase("I don't know that time zone. Try `Asia/Shanghai` or `UTC+8`.")
    SEVERAL_TIME_ZONES = phrase("More than one time zone goes by that name. Give one of {zones}.")
    UNKNOWN_CARD = phrase(
        "I can't read “{typed}” as a card. Write cards like `K Q 3 7 9`, `Ks`, `10♥` or `黑桃K`."
    )
    FIVE_OF_A_RANK = phrase("The deck has only four cards of each rank.")
    TOO_MANY_JOKERS = phrase("The deck has only two jokers.")
    NO_JOKERS = phrase("These rules have no jokers. To count them, add `rules:wild`.")
    JOKER_IN_THREE_FACE = phrase(
        "Three Face has no jokers. For Niu Niu, give five cards, or four for the odds."
    )
    REPEATED_CARD = phrase("`{card}` is there twice, and the deck has only one.")
    WRONG_CARD_COUNT = phrase(
        "Give five cards for Niu Niu or three for Three Face, or one fewer for the odds. "
        "I read {count}."
    )
    WRONG_PAY_COUNT = phrase("Give one pay for each hand: {needed} in all. I read {count}.")
    UNKNOWN_SPECIAL = phrase("No special hand is called “{typed_hand}”.")
    FILE_TOO_LARGE = phrase(
        "That file is too large for Discord, even zipped. Please ask the bot's host for it."
    )
    DISK_FULL = phrase(
        "I couldn't make that file: my disk is full or can't be written. Please tell my host."
    )
    SLOW_DOWN = phrase("One moment: I'm still answering your earlier clicks.")
    DOUBLE_TAP = phrase("That looked like a double tap, so I dealt only one round.")
    BUSY = phrase(
        "I can't reach the books right now, so that wasn't confirmed. Please try again in a moment."
    )
    FAULT = phrase(
        "Something went wrong on my side, and I've logged it for the host. Your coins are safe."
    )
