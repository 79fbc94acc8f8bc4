"""`/niuniu stats`, `history` and `verify`."""

from bot.casino.past import Stats
from bot.casino.updates import PublicUpdate
from bot.discord_ui.screens import round_parts
from bot.discord_ui.screens.details import proof_print
from bot.discord_ui.screens.markup import bold, code, countdown, dotted, heading, lines, small
from bot.discord_ui.screens.notices import pager, shown_name
from bot.discord_ui.screens.parts import GREEN, RED, Button, Picture, Screen, custom_id, screen
from bot.locales.terms import hand_name, mode_name, signed
from bot.locales.words import Words
from bot.pictures.subjects import Chart
from bot.rules.cards import from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.modes import MODES
from bot.rules.proof import Proof
from bot.rules.ruleset import from_text
from bot.store.history import PastRound

HISTORY_ROWS = 5


def stats_screen(stats: Stats | None, name: str, words: Words) -> Screen:
    title = heading(words("Stats for {name}", name=shown_name(name, words)))
    if stats is None:
        return screen(lines(title, _no_rounds(words)))
    tally, balances = stats.tally, stats.balances
    overall = words(
        "Rounds: **{rounds}** · won **{rate}** · net **{net}**",
        rounds=tally.rounds,
        rate=f"{tally.wins / tally.rounds:.0%}",
        net=signed(tally.net),
    )
    as_banker = words(
        "As banker: won **{wins}** of **{rounds}** · net **{net}**",
        wins=tally.banker_wins,
        rounds=tally.banker_rounds,
        net=signed(tally.banker_net),
    )
    change = balances[-1] - balances[0]
    course = words(
        "Balance now: **{last}**, which is **{change}** over the {count} rounds shown.",
        last=balances[-1],
        change=signed(change),
        count=len(balances) - 1,
    )
    if change != stats.latest_net:
        causes = words(
            "That is **{won}** at the tables, and **{other}** from daily coins, rescues, admins "
            "and seasons.",
            won=signed(stats.latest_net),
            other=signed(change - stats.latest_net),
        )
        course = words.sentences(course, causes)
    best = words("Best hand: {hand}", hand=_hand(tally.best_hand, tally.best_hand_rules, words))
    chart = Picture(Chart(balances, words), course.replace("**", ""))
    return screen(lines(title, overall, as_banker, best), chart, course)


def history_screen(
    rounds: list[PastRound], page: int, owner: int, member: int, name: str, words: Words
) -> Screen:
    shown = rounds[:HISTORY_ROWS]
    return screen(
        heading(words("Past rounds of {name}", name=shown_name(name, words))),
        *[_past_round(round, words) for round in shown] or [_no_rounds(words)],
        small(words("Press a round to see its reveal again.")) if shown else None,
        tuple(
            Button(round_parts.round_number(r.id, words), custom_id("reopen", owner, r.id))
            for r in shown
        ),
        pager(custom_id("history", owner, member), page, len(rounds) > HISTORY_ROWS, words),
    )


def proof_screen(update: PublicUpdate, proof: Proof, words: Words) -> Screen:
    view, names = update.view, round_parts.shown_names(update, words)
    assert view.reveal
    committed = words("The seed's SHA-256 is this round's commitment.")
    dealt = words("The seed and the cut deal exactly these cards.")
    checks = {committed: proof.seed, dealt: proof.cards}
    if view.banker is not None:
        checks[words("The bids and the lots give this banker.")] = proof.banker
    checks[words("The hands and payouts follow from the rules.")] = proof.payouts
    verdict = words("does not check out") if proof.faults else words("checks out")
    hands = enumerate(zip(names.values(), view.reveal.outcome.hands, strict=True), 1)
    limits = words(
        "This doesn't prove that the host didn't look at the cards, "
        "or pick the seed of a round that you didn't cut."
    )
    return screen(
        heading(dotted(round_parts.round_number(view.id, words), verdict)),
        lines(*(f"{'✅' if holds else '❌'} {claim}" for claim, holds in checks.items())),
        lines(*(f"`{n}` {code(to_symbols(hand.cards))} {name}" for n, (name, hand) in hands)),
        lines(proof_print(view, names, words), small(limits)),
        accent=RED if proof.faults else GREEN,
    )


def _past_round(round: PastRound, words: Words) -> str:
    crown = "👑 " if round.banker == round.position else ""
    about = round_parts.round_number(round.id, words), mode_name(MODES[round.mode], words)
    return lines(
        dotted(crown + _hand(round.cards, round.rules, words), bold(signed(round.net))),
        small(dotted(*about, countdown(round.ended_at))),
    )


def _hand(codes: str, rules: str | None, words: Words) -> str:
    hand = rank_hand(from_codes(codes), from_text(rules))
    return f"{code(hand)} {bold(hand_name(hand.kind, words))}"


def _no_rounds(words: Words) -> str:
    return words("No rounds in this server yet. `/niuniu start` opens a table.")
