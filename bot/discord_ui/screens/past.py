"""`/niuniu stats`, `history` and `verify`."""

from bot.casino.people.past import Stats
from bot.casino.tables.updates import PublicRound
from bot.discord_ui.screens import round_parts, table_parts, tournament_parts
from bot.discord_ui.screens.details import proof_print
from bot.discord_ui.screens.markup import bold, code, countdown, dotted, heading, lines, small
from bot.discord_ui.screens.notices import pager, shown_name
from bot.discord_ui.screens.parts import GREEN, RED, Button, Picture, Screen, custom_id, screen
from bot.locales.vocabulary import hand_name, mode_name, signed, unbroken
from bot.locales.words import Words
from bot.phrases import phrase
from bot.pictures.subjects import Chart
from bot.review.summaries import Form, Habit
from bot.rules.cards import from_codes, to_symbols
from bot.rules.hands import rank_hand
from bot.rules.modes import MODES
from bot.rules.proof import Proof
from bot.rules.ruleset import from_text
from bot.store.reports.history import Entry, MatchTally, PastMatch, PastRound
from bot.store.reports.nights import Night, NightTally

HISTORY_ROWS = 5
_HABITS = {
    Habit.BIDS_HIGH: phrase("bidding too high"),
    Habit.BIDS_LOW: phrase("bidding too low"),
    Habit.MULTIPLIES_HIGH: phrase("multiplying too high"),
    Habit.MULTIPLIES_LOW: phrase("multiplying too low"),
    Habit.TIMES_OUT: phrase("running out of time"),
}
# Over a hundred choices, chance alone moves accuracy by about this much.
_STEADY = 0.05


def stats_screen(stats: Stats | None, form: str | None, name: str, words: Words) -> Screen:
    title = heading(words("Stats for {name}", name=shown_name(name, words)))
    if stats is None:
        return screen(lines(title, _no_rounds(words)))
    tally, balances = stats.tally, stats.balances
    matches = lines(_matches_won(stats.matches, words), _nights_won(stats.nights, words))
    if not balances:
        return screen(
            lines(title, matches),
            form,
            words("No rounds for coins in this server yet."),
        )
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
        count=len(balances) // 2,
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
    span = words(
        "Lowest balance: **{low}** · highest: **{high}**", low=min(balances), high=max(balances)
    )
    chart = Picture(Chart(balances, words), span.replace("**", ""), span)
    return screen(
        lines(title, overall, as_banker if tally.banker_rounds else None, best, matches),
        form,
        chart,
        course,
    )


def history_screen(
    entries: list[Entry],
    page: int,
    owner: int,
    member: int,
    name: str,
    words: Words,
) -> Screen:
    shown, rows, buttons = entries[:HISTORY_ROWS], [], []
    for entry in shown:
        if isinstance(entry, Night):
            label = tournament_parts.title(entry.id, words)
            rows.append(_past_night(entry, label, words))
            buttons.append(Button(label, custom_id("tournament-standings", entry.id, member)))
        elif isinstance(entry, PastMatch):
            label = table_parts.match_number(entry.id, words)
            rows.append(_past_match(entry, words))
            buttons.append(Button(label, custom_id("past-match", owner, member, entry.id)))
        else:
            label = round_parts.round_number(entry.id, words)
            rows.append(_past_round(entry, words, label, mode_name(MODES[entry.mode], words)))
            buttons.append(Button(label, custom_id("reopen", owner, entry.id)))
    return screen(
        heading(words("Past rounds of {name}", name=shown_name(name, words))),
        *rows or [_no_rounds(words)],
        tuple(buttons),
        pager(custom_id("history", owner, member), page, len(entries) > HISTORY_ROWS, words),
    )


def match_rounds_screen(
    match: PastMatch, page: int, owner: int, member: int, name: str, words: Words
) -> Screen:
    remaining, rows, buttons = match.rounds[page * HISTORY_ROWS :], [], []
    for round in remaining[:HISTORY_ROWS]:
        label = words(
            "Round {number} of {rounds}", number=round.number_in_match, rounds=match.options.rounds
        )
        rows.append(_past_round(round, words, label, f"#{round.id}"))
        buttons.append(Button(label, custom_id("reopen", owner, round.id)))
    prefix = custom_id("past-match-page", owner, member, match.id)
    more = pager(prefix, page, len(remaining) > HISTORY_ROWS, words)
    if match.is_over:
        more += (Button(words("Score card"), custom_id("score-card", owner, match.id)),)
    title = heading(words("Past rounds of {name}", name=shown_name(name, words)))
    return screen(
        lines(title, _past_match(match, words)),
        *rows,
        tuple(buttons),
        more,
    )


def proof_screen(
    update: PublicRound, proof: Proof, lobby_commitment: str | None, words: Words
) -> Screen:
    view, names = update.view, round_parts.shown_names(update, words)
    assert view.reveal
    committed = words("The seed's SHA-256 is this round's commitment.")
    dealt = words("The seed and the cut deal exactly these cards.")
    checks = {committed: proof.seed, dealt: proof.cards}
    if view.banker is not None and view.house.banker_rule.has_bidding:
        checks[words("The bids and the lots give this banker.")] = proof.banker
    elif view.banker is not None:
        checks[words("The match's banker rule gives this banker.")] = proof.banker
    checks[words("The hands and payouts follow from the rules.")] = proof.payouts
    lobby = None
    if lobby_commitment not in (None, view.commitment):
        lobby = words("Lobby's commitment {hash}", hash=code(lobby_commitment))
    if update.table_id.policy.has_chain:
        chained = words(
            "The seed leads back to the lobby's commitment, and the cut is the lobby's."
        )
        checks[chained] = proof.chain
    verdict = words("does not check out") if proof.faults else words("checks out")
    hands = enumerate(zip(names.values(), view.reveal.outcome.hands, strict=True), 1)
    # Name first, so that cards which don't fit beside it go under it.
    seats = (f"`{n}` {name} {code(unbroken(to_symbols(hand.cards)))}" for n, (name, hand) in hands)
    limits = words(
        "This doesn't prove that the host didn't look at the cards, "
        "or pick the seed of a round that you didn't cut."
    )
    return screen(
        heading(dotted(round_parts.round_name(view, words), verdict)),
        lines(*(f"{'✅' if holds else '❌'} {claim}" for claim, holds in checks.items())),
        lines(*map(small, seats)),
        lines(proof_print(view, names, words), lobby and small(lobby), small(limits)),
        accent=RED if proof.faults else GREEN,
    )


def form_text(form: Form | None, words: Words) -> str | None:
    if form is None:
        return None
    share, count = f"{form.accuracy.share:.0%}", form.accuracy.choices
    accuracy = words("Accuracy: **{share}** of the last {count} choices", share=share, count=count)
    trend = habit = None
    if form.halves:
        earlier, later = (half.share for half in form.halves)
        way = words("Rising") if later > earlier else words("Falling")
        trend = words(
            "{way}: from {earlier} to {later}",
            way=words("Steady") if abs(later - earlier) <= _STEADY else way,
            earlier=f"{earlier:.0%}",
            later=f"{later:.0%}",
        )
    if form.costliest:
        which, times, bases = form.costliest
        habit = lines(
            words("Costliest habit: **{habit}**", habit=words(_HABITS[which])),
            small(
                words(
                    "{count} times, for {bases} × base in all", count=times, bases=f"{bases:,.1f}"
                )
            ),
        )
    return lines(accuracy, trend and small(trend), habit)


def _matches_won(tally: MatchTally, words: Words) -> str | None:
    if not tally.played:
        return None
    won = words("Matches won: **{won}** of **{count}**", won=tally.won, count=tally.counted)
    if tally.counted == tally.played:
        return won
    rule = words("A match counts once it has reached its last round, with two or more people.")
    return lines(won, small(rule))


def _nights_won(tally: NightTally, words: Words) -> str | None:
    won = words("Tournaments won: **{won}** of **{count}**", won=tally.won, count=tally.played)
    best = None if tally.won else words("best rank {rank}", rank=tally.best_rank or 0)
    return dotted(won, best) if tally.played else None


def _past_night(night: Night, title: str, words: Words) -> str:
    place = words("rank {rank} of {count}", rank=night.rank or 0, count=night.ranked)
    when = countdown(night.ended_at) if night.is_over else words("under way")
    crown = "🏆 " if night.rank == 1 else ""
    return lines(dotted(crown + bold(title), place if night.rank else None), small(when))


def _past_match(match: PastMatch, words: Words) -> str:
    place = words("rank {rank} of {count}", rank=match.rank, count=match.contestants)
    when = countdown(match.ended_at) if match.is_over else words("under way")
    played = words("{count} rounds", count=len(match.rounds))
    return lines(
        dotted(bold(table_parts.match_number(match.id, words)), place, bold(signed(match.total))),
        small(dotted(played, table_parts.terms(match.options, words), when)),
    )


def _past_round(round: PastRound, words: Words, *about: str) -> str:
    crown = "👑 " if round.banker == round.position else ""
    return lines(
        dotted(crown + _hand(round.cards, round.rules, words), bold(signed(round.net))),
        small(dotted(*about, countdown(round.ended_at))),
    )


def _hand(codes: str, rules: str | None, words: Words) -> str:
    hand = rank_hand(from_codes(codes), from_text(rules))
    return f"{code(hand)} {bold(hand_name(hand.kind, words))}"


def _no_rounds(words: Words) -> str:
    return words("No rounds in this server yet. `/niuniu start` opens a table.")
