"""A tournament's scoring, written from its rules and sharing nothing with the bot's."""

from collections import defaultdict
from hashlib import sha256

POINTS = {1: 5, 2: 4, 3: 3, 4: 2, 5: 1}


def digest(seed, *parts):
    return sha256(":".join(["niuniu-1", seed.hex(), *map(str, parts)]).encode()).digest()


def places(rounds, stayed):
    """`rounds` has each round's nets by seat, and `stayed` each person's seat."""
    totals = [sum(nets) for nets in zip(*rounds, strict=True)]
    best_first = sorted(totals, reverse=True)
    return {
        person: (best_first.index(totals[seat]) + 1, totals[seat])
        for person, seat in stayed.items()
    }


def standings(seed, heats):
    """Person, points and total, the best first. `heats` has the places of each finished heat."""
    results, rows = defaultdict(list), []
    for heat in heats:
        for person, (place, total) in heat.items():
            results[person].append((POINTS[place], total))
    for person, theirs in results.items():
        # Whoever missed a heat drops that one.
        if len(theirs) == len(heats) >= 3:
            theirs.remove(min(theirs))
        rows.append((person, *map(sum, zip(*theirs, strict=True))))
    return sorted(rows, key=lambda row: (-row[1], -row[2], digest(seed, "lot", row[0])))


def after_the_final(rows, finalists, final):
    """`final` has the places of those who stayed. The sorts are stable, so standings break ties."""
    stayed = sorted((row for row in rows if row[0] in final), key=lambda row: -final[row[0]][1])
    others = (row for row in rows if row[0] not in final)
    return stayed + sorted(others, key=lambda row: row[0] not in finalists)
