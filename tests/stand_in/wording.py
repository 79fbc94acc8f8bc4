"""All of the bot's wording that the process tests and the benchmarks rely on."""

# If this goes out of date, an impatient banker presses a multiplier and is refused.
BANKER = "👑 **{name}**"
ROUND_OF_A_MATCH = r"Round (\d+) of \d+"
HEAT, FINAL = r"Heat (\d+), round", "Final, round"
# Each mark is for the names that follow it, as far as the next mark.
UNDECIDED = r"⏳[^✅👑\n]*"
HELD_CARD = r"(?m)^### `.* \?`$"
CHAMPION = r"\*\*Champion\*\*: \**(\w+)"
OWN_BID = "You bid ×{bid}"

MISSED_THE_DEAL = "already been dealt"
ALREADY_CHOSEN = "already chosen"
SEATED_ELSEWHERE = "already have a seat, in round {round}"
TOO_LATE = ("Too late", "is over")
DAILY_CLAIMED = "You have had today's coins"
BUSY = "can't reach the books"
