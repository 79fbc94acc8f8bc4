"""A finished round as `niuniu rounds` prints it. Every value is as stored, none worked out."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from bot.rules import ruleset
from bot.rules.modes import Stakes
from bot.rules.record import Record
from bot.store.tables.rounds import AnyRow


def to_record(rows: Sequence[AnyRow]) -> Record:
    seats = [row._mapping for row in rows]
    round = seats[0]
    return {
        "id": round["id"],
        "server": str(round["server_id"]),
        "ended": timestamp(round["deadline"]),
        "format": round["format"],
        "mode": round["mode"],
        "rules": ruleset.from_text(round["rules"]).to_object(),
        "base": round["base"],
        "banker": round["banker"],
        "bid": None if round["banker"] is None else max(seat["bid"] or 1 for seat in seats),
        "seats": [_seat(seat) for seat in seats],
        "hands": [seat["hand"] for seat in seats],
        "net": [seat["net"] for seat in seats],
        "commitment": round["commitment"],
        "seed": round["seed"],
        "cut": round["cut"],
        "match": round["match_id"],
        "tournament": round["tournament_id"],
        "stakes": round["stakes"],
        "banker_rule": None if round["banker"] is None else round["banker_rule"],
    }


def timestamp(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _seat(seat: Any) -> Record:
    return {
        "user": None if seat["person_id"] is None else str(seat["discord_id"] or "deleted"),
        "cards": seat["cards"],
        "stack": None if seat["stakes"] == Stakes.POINTS else seat["stack"],
        "bid": seat["bid"],
        "multiplier": seat["multiplier"],
        "push": None if seat["position"] == seat["banker"] else seat["push"],
        "timed_out": [choice for choice in ("bid", "multiplier") if seat[f"{choice}_timed_out"]],
    }
