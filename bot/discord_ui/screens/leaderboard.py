"""`/balance`: one member's coins and rank, above a page of a leaderboard."""

from bot.casino.coins.rankings import BALANCES, SKILL, THIS_WEEK, Ranking
from bot.discord_ui.screens.markup import bold, dotted, heading, lines, literal, rank_mark, small
from bot.discord_ui.screens.notices import pager, shown_names, tab
from bot.discord_ui.screens.parts import Button, Row, Screen, custom_id, screen
from bot.locales.words import Words
from bot.store.coins.boards import Standing
from bot.store.tallies import SCORE_PER_BASE


def leaderboard_screen(
    ranking: Ranking, name: str, owner: int, member: int, words: Words
) -> Screen:
    paging = custom_id("page", owner, member, ranking.board)
    people = [(name, member), *((row.name, row.discord_id) for row in ranking.rows)]
    title, *names = shown_names(people, words)
    rows = [_row(ranking, *row, member, words) for row in zip(ranking.rows, names, strict=True)]
    champions = (Button("🏆 " + words("Champions"), "champions"),) * ranking.has_champions
    return screen(
        lines(heading(title), _own(ranking, words)),
        lines(_title(ranking, words), *rows or [words("Nobody is on this board yet.")]),
        (*pager(paging, ranking.page, ranking.has_more, words), *champions),
        _tabs(ranking, owner, member, words),
    )


def _own(ranking: Ranking, words: Words) -> str:
    if ranking.balance is None:
        return words("No wallet at the moment.")
    coins = bold(words("{balance} coins", balance=ranking.balance))
    if ranking.own is None and ranking.board == SKILL:
        wait = words(
            "Not ranked yet: at least {count} choices to go.",
            count=ranking.skill.choices_to_go,
        )
        return lines(coins, wait)
    if ranking.own is None:
        return dotted(coins, None if ranking.board > BALANCES else words("not ranked yet"))
    rank = words("rank {rank}", rank=ranking.own.rank)
    if ranking.board == BALANCES:
        return dotted(coins, rank)
    # On a line of its own, or it would read as the rank of today's balance.
    board = _board_name(ranking.board, words)
    return lines(coins, dotted(board, rank, _score(ranking, ranking.own, words)))


def _board_name(board: int, words: Words) -> str:
    if board == BALANCES:
        return words("Balances")
    if board == SKILL:
        return words("Skill")
    return words("This week") if board == THIS_WEEK else words("Season {number}", number=board)


def _title(ranking: Ranking, words: Words) -> str:
    if ranking.board == BALANCES:
        return bold(words("Leaderboard"))
    if ranking.board == THIS_WEEK:
        note = words(
            "Net result at the tables since Monday 00:00 {zone}, in multiples of each base.",
            zone=literal(ranking.settings.time_zone),
        )
        return lines(bold(words("This week")), small(note))
    if ranking.board == SKILL:
        note = words(
            "What mistakes cost per choice, over the last 200; 0 is perfect. It counts open bids "
            "in Golden Bull at five or more seats, and multipliers against ×4."
        )
        return lines(bold(words("Skill")), small(note))
    ended = words("ended {date}", date=f"<t:{ranking.season_ends.get(ranking.board)}:D>")
    return dotted(bold(words("Season {number}", number=ranking.board)), ended)


def _row(ranking: Ranking, standing: Standing, name: str, member: int, words: Words) -> str:
    row = dotted(name, _score(ranking, standing, words))
    place = rank_mark(standing.rank)
    return f"{place} {bold(row) if standing.discord_id == member else row}"


def _score(ranking: Ranking, standing: Standing, words: Words) -> str:
    if ranking.board == SKILL:
        bases = f"{standing.score / SCORE_PER_BASE:z.2f}".replace("-", "−")
        return words("{bases} × base", bases=bases)
    if ranking.board != THIS_WEEK:
        return f"{standing.score:,}"
    bases = f"{standing.score / SCORE_PER_BASE:+z,.1f}".removesuffix(".0").replace("-", "−")
    return words("{bases} × base", bases=bases)


def _tabs(ranking: Ranking, owner: int, member: int, words: Words) -> Row:
    board = ranking.board
    shown = board if board > BALANCES else len(ranking.season_ends) + 1
    seasons = [each for each in (shown - 1, shown + 1) if each in ranking.season_ends]
    return tuple(
        tab(_board_name(each, words), custom_id("board", owner, member, each, 0), each == board)
        for each in (BALANCES, THIS_WEEK, SKILL, *seasons)
    )
