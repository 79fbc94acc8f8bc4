"""A graded choice, as a friend would put it. Reviews and practice share these."""

from bot.discord_ui.screens.markup import bold
from bot.locales.words import Words
from bot.review.grades import Choice, Decision
from bot.review.summaries import Accuracy
from bot.rules.modes import BANKER, BIDS, MULTIPLIERS


def option_name(option: int, words: Words) -> str:
    return f"×{option}" if option else words("No bid")


def odds(decision: Decision, cards_seen: int, words: Words) -> str:
    often = _how_often(decision.chance_to_win, words)
    if decision.banker_bid is None:
        if cards_seen == 2:
            return words("With these two you win {often}.", often=often)
        return words("With these four you win {often}.", often=often)
    if decision.banker_bid:
        return words(
            "Against a banker who bid ×{bid}, you win {often}.",
            bid=decision.banker_bid,
            often=often,
        )
    return words("Against a banker who didn't bid, you win {often}.", often=often)


def verdict(choice: Choice, base: int, words: Words) -> str:
    decision, chosen = choice.decision, _chosen(choice, words)
    best = option_name(decision.best, words)
    if choice.loss:
        gap = _in_coins(choice.loss, base)
        wrong = words(
            "{chosen}: {best} was worth **{gap}** more.", chosen=chosen, best=best, gap=gap
        )
        return "❌ " + words.sentences(wrong, _against_the_odds(decision, words))
    if choice.timed_out:
        return "❌ " + words("{chosen} gave nothing up.", chosen=chosen)
    if choice.chosen == decision.best:
        right = words("{chosen} was best.", chosen=chosen)
        return "✅ " + words.sentences(right, _against_the_odds(decision, words))
    return "✅ " + words("{chosen} was as good as {best}.", chosen=chosen, best=best)


def right_options(decision: Decision, words: Words) -> str:
    options = list(decision.values)
    right = [each for each in options if not decision.loss(each)]
    wrong = [option_name(each, words) for each in options if each not in right]
    if len(wrong) == 1:
        return words("**Anything but {option}**.", option=wrong[0])
    if len(right) > 1 and right == options[: len(right)] and wrong:
        return words("**At most {option}**.", option=option_name(right[-1], words))
    names = words.listed(option_name(each, words) for each in right)
    return words("Right: **{options}**.", options=names)


def reason(decision: Decision, words: Words) -> str:
    chance = odds(decision, BANKER.cards_seen_first, words)
    return words.sentences(chance, _against_the_odds(decision, words))


def cost_of(mistake: Choice, base: int, words: Words) -> str:
    chosen, gap = _chosen(mistake, words), _in_coins(mistake.loss, base)
    return words("{chosen} gives up **{gap}**.", chosen=chosen, gap=gap)


def right_of(accuracy: Accuracy, words: Words) -> str:
    return words(
        "**{right}** of **{count}** choices right", right=accuracy.right, count=accuracy.choices
    )


def _chosen(choice: Choice, words: Words) -> str:
    chosen = option_name(choice.chosen, words)
    if choice.decision.banker_bid is not None:
        chosen = words("Multiplier ×{multiplier}", multiplier=choice.chosen)
    elif choice.chosen:
        chosen = words("Bid ×{bid}", bid=choice.chosen)
    return words("{choice} (timed out)", choice=bold(chosen)) if choice.timed_out else bold(chosen)


def _in_coins(loss: float, base: int) -> int | str:
    # At a base of 1, a mistake can be worth less than a coin.
    return round(loss * base) or f"{loss * base:.1f}"


def _how_often(chance: float, words: Words) -> str:
    tenths = round(chance * 10)
    if tenths in (0, 10):
        return words("nearly always") if tenths else words("hardly ever")
    if tenths == 1:
        return words("once in {total}", total=10)
    return words("{times} times in {total}", times=tenths, total=10)


def _against_the_odds(decision: Decision, words: Words) -> str | None:
    """Where the chance of winning alone would point the other way."""
    tenths = round(decision.chance_to_win * 10)
    if decision.banker_bid is None:
        is_bold = decision.best == BIDS[-1] and tenths <= 5
        return words("When these win, they tend to win big.") if is_bold else None
    if decision.best == MULTIPLIERS[0]:
        return words("The banker's wins tend to pay more.") if tenths >= 5 else None
    return words("Your wins tend to pay more.") if tenths <= 5 else None
