"""The pieces that a tournament's card, its panels and each person's own message have in common."""

from collections.abc import Iterable

from bot.casino.tournaments.updates import PublicTournament
from bot.discord_ui.screens.house_rules import game_name
from bot.discord_ui.screens.markup import bold, dotted, rank_mark
from bot.discord_ui.screens.names import marked, names_of
from bot.discord_ui.screens.parts import Button, Tone, custom_id
from bot.locales.vocabulary import signed
from bot.locales.words import Words
from bot.table.scores import Contestant
from bot.tournament.standings import Standing
from bot.tournament.state import Terms, TournamentId


def card_words(public: PublicTournament) -> Words:
    return Words(public.venue.language, public.venue.second_language)


def plain_names(public: PublicTournament, people: Iterable[int], words: Words) -> list[str]:
    return names_of(map(Contestant, people), public.players, words)


def shown_names(public: PublicTournament, people: Iterable[int], words: Words) -> list[str]:
    return [marked(name, person=1, words=words) for name in plain_names(public, people, words)]


def title(number: int, words: Words) -> str:
    return words("Tournament {number}", number=str(number))


def heat_title(heat: int, terms: Terms, words: Words) -> str:
    if heat > terms.heats:
        return words("The final")
    return words("Heat {number} of {heats}", number=heat, heats=terms.heats)


def length(terms: Terms, words: Words) -> str:
    facts = {"heats": terms.heats, "rounds": terms.options.rounds}
    return words("{heats} heats of {rounds} rounds, then a final", **facts)


def game(terms: Terms, words: Words) -> str:
    return dotted(game_name(terms.options.mode, terms.options.house, words), words("no coins"))


def rows(public: PublicTournament, first: int, last: int, words: Words) -> list[str]:
    """Of the standings, from one rank to another."""
    first = max(first, 1)
    shown = public.standings[first - 1 : last]
    names = shown_names(public, (each.person for each in shown), words)
    listed = enumerate(zip(names, shown, strict=True), first)
    return [f"{rank_mark(n)} {dotted(name, score(each, words))}" for n, (name, each) in listed]


def score(standing: Standing, words: Words) -> str:
    """What they are ranked by."""
    if final := standing.final:
        return signed(final.total) if final.place else words("left")
    return words("{points} points", points=standing.points)


def own_rank(public: PublicTournament, person: int | None, words: Words) -> str | None:
    if (rank := public.rank_of(person)) is None:
        return None
    points = words("{points} points", points=public.standings[rank - 1].points)
    return dotted(words("Rank {rank} of {count}", rank=rank, count=len(public.standings)), points)


def champion_line(public: PublicTournament, words: Words) -> str:
    [name] = shown_names(public, [public.standings[0].person], words)
    return "🏆 " + words("{title}: {names}", title=bold(words.both("Champion")), names=name)


def button(label: str, verb: str, id: TournamentId, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, custom_id(f"tournament-{verb}", id.number), tone)


def join_button(id: TournamentId, words: Words) -> Button:
    return button(words.both("Join"), "join", id, Tone.GOOD)


def my_cards(id: TournamentId, words: Words) -> Button:
    return button(words.both("My cards"), "cards", id, Tone.MAIN)


def standings_button(id: TournamentId, words: Words) -> Button:
    return button(words.both("Standings"), "standings", id)


def more_button(id: TournamentId, words: Words) -> Button:
    return button(words.both("More"), "more", id)
