"""Who may push, and what pushing changes in a table's terms, as docs/players.md tells it."""

from bot.rules.modes import ALL_VS_ALL
from tests.simulation import expected_rules
from tests.simulation.expected_rules import coins_at_stake
from tests.values import replace


def offers(round, last):
    """By position, before a banker is known. `last` is the match's round before, if any."""
    found = {}
    for seat in range(round.seat_count) if last and round.house.has_push else ():
        if person := round.occupants.get(seat):
            was_at = next((each for each, who in last.occupants.items() if who == person), None)
        else:
            was_at = seat if seat < last.seat_count and seat not in last.occupants else None
        if was_at in (None, last.banker) or was_at in last.pushers:
            continue
        if (bases := last.outcome.net[was_at] // last.base) >= 1:
            found[seat] = min(5 + bases, 10)
    return found


def as_played(house, mode):
    has_push = house.has_push and mode != ALL_VS_ALL
    return replace(expected_rules.as_played(house, mode), has_push=has_push)


def coins_to_sit(options):
    bases = expected_rules.bases_to_sit(replace(options.house, has_push=False), options.mode)
    times = 2 if as_played(options.house, options.mode).has_push else 1
    return min(times * bases, 1000) * coins_at_stake(options)


def is_no_surprise(options, known):
    """To somebody who sat down for the `known` ones. Rules may pay a little more."""
    house, expected = (as_played(each.house, each.mode) for each in (options, known))
    is_wilder = house.has_push > expected.has_push or house.rules.jokers > expected.rules.jokers
    is_dearer = options.base > known.base or coins_to_sit(options) > 2 * coins_to_sit(known)
    return not (is_wilder or is_dearer)
