"""Each refusal in words: what is wrong, and where it helps, what to do next."""

from bot.casino.refusals import CasinoReason
from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused
from bot.locales.words import Words, phrase
from bot.table.refusals import TableReason

WORDING = {
    CasinoReason.NO_SUCH_ROUND: phrase("This server has no round with that number."),
    TableReason.ROUND_OVER: phrase(
        "That round is over. Press **Play again**, or use `/niuniu start`."
    ),
    TableReason.ALREADY_DEALT: phrase(
        "The cards are already dealt, so this round has to be played out."
    ),
    TableReason.TABLE_FULL: phrase("This table is full. Use `/niuniu start` to open another."),
    TableReason.NOT_SEATED: phrase(
        "You have no seat at this table. Press **Join** in a lobby, or use `/niuniu start`."
    ),
    TableReason.ALREADY_SEATED: phrase("You already have a seat at this table."),
    TableReason.NOT_YOUR_DEAL: phrase("Only the player who has sat longest can deal early."),
    TableReason.ALREADY_CUT: phrase("The deck has already been cut. There is one cut per round."),
    TableReason.BAD_CUT: phrase("A cut is a whole number of up to 15 digits, such as 888."),
    TableReason.TOO_LATE: phrase("Too late: that choice has closed."),
    TableReason.ALREADY_CHOSEN: phrase("You have already chosen, and a choice is final."),
    TableReason.BANKER_HAS_NO_MULTIPLIER: phrase(
        "You are the banker, so only the others pick a multiplier."
    ),
    TableReason.NO_SUCH_CHOICE: phrase("That isn't one of the choices."),
    CasinoReason.NOT_REVEALED: phrase(
        "That round is still being played. Its seed stays secret until the reveal."
    ),
    CasinoReason.NEVER_DEALT: phrase("That table closed before any cards were dealt."),
    CasinoReason.SEATED_ELSEWHERE: phrase(
        "You already have a seat in round {round}, in {channel}. Finish or leave that one first."
    ),
    CasinoReason.TOO_FEW_COINS: phrase(
        "You need {needed} coins to sit here, and have {balance}. The largest base you "
        "can afford is {affordable}. `/daily` brings more coins."
    ),
    CasinoReason.NO_COINS: phrase(
        "You need {needed} coins to sit here, and have {balance}. `/daily` brings more coins."
    ),
    CasinoReason.CHANNEL_FULL: phrase(
        "This channel is at its limit of open tables ({most}). Join one, wait for one to "
        "end, or try another channel."
    ),
    CasinoReason.WRONG_CHANNEL: phrase("In this server, tables open only in {channels}."),
    CasinoReason.NOT_AGE_RESTRICTED: phrase(
        "In this server, tables open only in age-restricted channels."
    ),
    CasinoReason.MODE_OFF: phrase("That mode is switched off here. You can play: {modes}."),
    CasinoReason.BARRED_ROLE: phrase("An admin has barred one of your roles from playing."),
    CasinoReason.ACCOUNT_TOO_NEW: phrase(
        "Your Discord account is too new for this server's tables. You can play from {until}."
    ),
    CasinoReason.ON_A_BREAK: phrase("You are taking a break from play until {until}."),
    CasinoReason.DATA_DELETED: phrase("You deleted your data. You can start afresh from {until}."),
    CasinoReason.BOTS_HAVE_NO_WALLET: phrase("Bots don't have wallets."),
    CasinoReason.NO_DAILY: phrase("Daily coins are switched off in this server."),
    CasinoReason.DAILY_CLAIMED: phrase("You have had today's coins. The next are due on {until}."),
    CasinoReason.RESCUE_CLAIMED: phrase("You have had today's rescue. The next is due on {until}."),
    CasinoReason.NO_RESCUE_NEEDED: phrase(
        "The rescue is for players with fewer than {below} coins."
    ),
    CasinoReason.FINISH_YOUR_ROUND: phrase(
        "You have a seat at a table. Finish or leave that round first."
    ),
    CasinoReason.NO_DATA: phrase("The bot holds no wallet, round or preference of yours."),
    CasinoReason.OUT_OF_RANGE: phrase("`{name}` must be from {least} to {most}."),
    CasinoReason.BASES_CROSS: phrase(
        "The default base ({default}) can't be above the largest base ({largest})."
    ),
    CasinoReason.NO_MODES: phrase("At least one mode has to stay on."),
    CasinoReason.TOO_MANY_CHANNELS: phrase("The list holds at most {most} channels."),
    DiscordReason.LAST_CHANNEL: phrase(
        "That channel isn't on the list, or is the last one on it. To allow every "
        "channel, use `reset`."
    ),
    CasinoReason.BAD_REASON: phrase("Give a reason of 1 to {most} characters."),
    CasinoReason.BALANCE_CEILING: phrase("A grant can't take a balance past {most}."),
    CasinoReason.MEMBER_SEATED: phrase(
        "That member has a seat at a table. Try again when the round ends."
    ),
    CasinoReason.MEMBER_HAS_NO_WALLET: phrase("That member has no wallet at the moment."),
    CasinoReason.MORE_THAN_THEY_HAVE: phrase("That member has only {balance} coins."),
    CasinoReason.NO_TABLE_HERE: phrase(
        "No table is open in this channel. For one elsewhere, give its `round`."
    ),
    CasinoReason.WHICH_TABLE: phrase("Several tables are open here. Give one's `round`: {rounds}."),
    CasinoReason.ALREADY_ENDED: phrase("That round has already ended."),
    CasinoReason.SEASON_ENDED: phrase("That season has already ended."),
    DiscordReason.NO_LONGER_ADMIN: phrase("This needs the Manage Server permission."),
    DiscordReason.NEEDS_A_SERVER: phrase(
        "This works only in a server, as each has its own tables and coins."
    ),
    DiscordReason.MISSING_PERMISSIONS: phrase(
        "To run a table in that channel, I need: **{permissions}**. Please ask an admin."
    ),
    DiscordReason.CHANNEL_GONE: phrase(
        "That table's channel is no longer open to us both. Use `/niuniu start` in a server."
    ),
    DiscordReason.NOT_A_MEMBER: phrase("That person isn't in this server."),
    DiscordReason.NOT_YOUR_BUTTON: phrase(
        "These buttons belong to someone else. Run the command to get your own."
    ),
    DiscordReason.BUTTON_EXPIRED: phrase("That button has expired. Please run the command again."),
    DiscordReason.UNKNOWN_CARD: phrase(
        "I can't read “{typed}” as a card. Write a rank and a suit, as in `Ks`, `10♥` or `黑桃K`."
    ),
    DiscordReason.REPEATED_CARD: phrase("`{card}` is there twice, and the deck has only one."),
    DiscordReason.WRONG_CARD_COUNT: phrase(
        "Give five cards for Niu Niu, or three for Three Face. I read {count}."
    ),
    DiscordReason.FILE_TOO_LARGE: phrase(
        "That file is too large for Discord, even zipped. Please ask the bot's host for it."
    ),
    DiscordReason.DISK_FULL: phrase(
        "I couldn't make that file: my disk is full or can't be written. Please tell my host."
    ),
    DiscordReason.SLOW_DOWN: phrase("One moment: I'm still answering your earlier clicks."),
    DiscordReason.DOUBLE_TAP: phrase("That looked like a double tap, so I dealt only one round."),
    DiscordReason.BUSY: phrase(
        "I can't reach the books right now, so that wasn't confirmed. Please try again in a moment."
    ),
    DiscordReason.FAULT: phrase(
        "Something went wrong on my side, and I've logged it for the host. Your coins are safe."
    ),
}


def explain(refusal: Refused, words: Words) -> str:
    facts = {name: _shown(name, value) for name, value in refusal.facts.items()}
    return words(WORDING[refusal.reason], **facts)


def _shown(name: str, value: int | str | tuple[int, ...]) -> int | str:
    if isinstance(value, tuple):
        return " ".join(f"<#{channel}>" for channel in value)
    forms = {"channel": "<#{}>", "until": "<t:{0}:f> (<t:{0}:R>)", "round": "{}"}
    return forms[name].format(value) if name in forms else value
