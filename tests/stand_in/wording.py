"""All of the bot's wording that the process tests and the benchmarks rely on."""

# Only for a reveal with no Details button and no picture, in a message that never offered a bid.
IN_A_REVEAL = "Each payout is"
# If this goes out of date, an impatient banker presses a multiplier and is refused.
BANKER = "👑 **{name}**"
OWN_BID = "you bid ×{bid}"

TABLE_FULL = "table is full"
ALREADY_CHOSEN = "already chosen"
SEATED_ELSEWHERE = "already have a seat in round {round}"
TOO_LATE = ("Too late", "is over")
DAILY_CLAIMED = "You have had today's coins"
BUSY = "can't reach the books"
