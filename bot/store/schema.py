"""The tables as the newest migration leaves them. Times are Unix seconds."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
    true,
)

metadata = MetaData()

HOUSE = 0
"""The journal's account for a server's house, which has lines but no stored balance."""
EVERYONE = 0
"""The reader of a table's message."""
WAITS_FOR_GRADING = "phase = 'settled' AND NOT is_graded"
"""Of a round that the Skill board has yet to look at."""


def _serial() -> Column[Any]:
    # SQLite numbers rows by itself only in a column that is called INTEGER.
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _counter(name: str) -> Column[Any]:
    return Column(name, BigInteger, nullable=False, server_default="0")


def _house_rules() -> list[Column[Any]]:
    return [
        Column("rules_name", Text, nullable=False, server_default=text("''")),
        Column("banker_rule", Text, nullable=False, server_default="bid"),
        Column("has_push", Boolean, nullable=False, server_default=false()),
        Column("has_show", Boolean, nullable=False, server_default=false()),
    ]


def _daily_set_key() -> list[Column[Any]]:
    return [
        Column("server_id", ForeignKey("servers.id"), primary_key=True),
        Column("dealt_at", BigInteger, primary_key=True),
    ]


def _partial_index(name: str, where: str, *columns: str, unique: bool = False) -> Index:
    return Index(
        name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where)
    )


meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False, server_default="{}"),
    Column("removed_at", BigInteger),
    Column("job", Text),
    _counter("job_position"),
)

# Only this table and `departed` hold a person's Discord id. The others use our own.
people = Table(
    "people",
    metadata,
    _serial(),
    Column("discord_id", BigInteger, unique=True),
    Column("discord_language", Text),
    Column("dm_channel_id", BigInteger),
    Column("chosen_language", Text),
    Column("wants_dm", Boolean, nullable=False, server_default=true()),
    Column("break_until", BigInteger),
    Column("wants_last_calls", Boolean, nullable=False, server_default=true()),
    Column("is_newcomer", Boolean, nullable=False, server_default=true()),
    Index("people_by_break", "break_until"),
    sqlite_autoincrement=True,
)

departed = Table(
    "departed",
    metadata,
    Column("discord_id", BigInteger, primary_key=True, autoincrement=False),
    Column("until", BigInteger, nullable=False),
)

wallets = Table(
    "wallets",
    metadata,
    Column("server_id", ForeignKey("servers.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # A nickname belongs to one server, and must not show in another.
    Column("name", Text, nullable=False),
    Column("balance", BigInteger, nullable=False),
    Column("is_away", Boolean, nullable=False, server_default=false()),
    # Running totals of the wallet's rounds, so that no command has to read them all.
    _counter("rounds"),
    _counter("wins"),
    _counter("net"),
    _counter("banker_rounds"),
    _counter("banker_wins"),
    _counter("banker_net"),
    _counter("week"),
    _counter("week_score"),
    Column("best_hand", Text, nullable=False, server_default=text("''")),
    Column("best_hand_rules", Text, nullable=False, server_default=text("''")),
    CheckConstraint("balance >= 0", name="no_negative_wallet"),
    Index("wallets_by_person", "person_id"),
    Index("wallets_by_balance", "server_id", "is_away", "balance", "person_id"),
    Index("wallets_by_week", "server_id", "is_away", "week", "week_score", "person_id"),
)

channels = Table(
    "channels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("tables_opened", BigInteger, nullable=False),
    Index("channels_by_server", "server_id"),
)

rounds = Table(
    "rounds",
    metadata,
    _serial(),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("language", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    Column("base", BigInteger, nullable=False),
    Column("lobby_seconds", Integer, nullable=False),
    Column("bid_seconds", Integer, nullable=False),
    Column("multiplier_seconds", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("commitment", Text, nullable=False),
    # Unused, as is a seat's joined_at_version. Dropping them would rewrite every round.
    Column("regulars", Text, nullable=False),
    Column("phase", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("deadline", BigInteger, nullable=False),
    Column("cut", BigInteger),
    Column("banker", Integer),
    Column("seal", Text),
    Column("rules", Text),
    Column("outage", Text),
    _counter("opened_at"),
    _counter("sequence"),
    Column("second_language", Text),
    Column("stakes", Text, nullable=False, server_default="coins"),
    Column("match_id", BigInteger),
    Column("number_in_match", Integer),
    *_house_rules(),
    Column("is_graded", Boolean, nullable=False, server_default=false()),
    # Whether anybody was shown their cards, and until then, when a request last failed.
    Column("was_seen", Boolean, nullable=False, server_default=false()),
    _counter("failed_at"),
    Column("closed_in", Text),
    Index("rounds_by_server", "server_id"),
    _partial_index("rounds_to_grade", WAITS_FOR_GRADING, "server_id", "id"),
    _partial_index(
        "rounds_by_match", "match_id IS NOT NULL", "match_id", "number_in_match", unique=True
    ),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("round_id", ForeignKey("rounds.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    Column("person_id", ForeignKey("people.id")),
    # 0 in a round for points, which has none.
    Column("stack", BigInteger, nullable=False),
    Column("joined_at_version", Integer, nullable=False),
    Column("made_cut", Boolean, nullable=False),
    Column("cards", Text, nullable=False),
    Column("bid", Integer),
    Column("multiplier", Integer),
    Column("bid_timed_out", Boolean, nullable=False),
    Column("multiplier_timed_out", Boolean, nullable=False),
    Column("push", Integer),
    Column("has_shown", Boolean, nullable=False, server_default=false()),
    # The last three are null for as long as the seat is held.
    Column("hand", Text),
    Column("net", BigInteger),
    Column("balance_after", BigInteger),
    Index("seats_by_person", "person_id", "server_id", "round_id"),
    _partial_index("one_seat_per_server", "net IS NULL", "server_id", "person_id", unique=True),
)

# A table that is named by its round is stored under minus that number, so that it uses up no
# match's. Its rows are deleted when it ends.
tables = Table(
    "tables",
    metadata,
    _serial(),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("parent_id", BigInteger),
    Column("is_age_restricted", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("second_language", Text),
    Column("sequence", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    Column("base", BigInteger, nullable=False),
    Column("stakes", Text, nullable=False),
    Column("has_ai", Boolean, nullable=False),
    Column("last_seed", Text),
    Column("commitment", Text, nullable=False),
    Column("opened_at", BigInteger, nullable=False),
    Column("deadline", BigInteger, nullable=False),
    Column("pause_seconds", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("rounds_dealt", Integer, nullable=False),
    Column("cut", BigInteger),
    Column("stakes_raised_at", BigInteger, nullable=False),
    Column("is_pause_asked", Boolean, nullable=False),
    Column("ends_unless_resumed", Boolean, nullable=False),
    Column("ending", Text),
    Column("outage", Text),
    *_house_rules(),
    Column("rules", Text),
    Column("policy", Text, nullable=False, server_default="match"),
    # Its latest round.
    Column("round_id", BigInteger),
    Column("previous_players", Text, nullable=False, server_default=text("''")),
    _counter("lobby_seconds"),
    _counter("bid_seconds"),
    _counter("multiplier_seconds"),
    Column("is_points_forced", Boolean, nullable=False, server_default=false()),
    Column("ended_by", BigInteger),
    Column("is_fast", Boolean, nullable=False, server_default=false()),
    Column("tournament_id", BigInteger),
    Column("heat", Integer),
    Index("tables_by_channel", "server_id", "channel_id", "id"),
    _partial_index("open_tables", "last_seed IS NOT NULL", "server_id", "channel_id"),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    # Somebody who plays only for points has no wallet to hold their name.
    Column("name", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("joined_at_version", Integer, nullable=False),
    Column("position", Integer),
    Column("made_cut", Boolean, nullable=False),
    Column("has_played", Boolean, nullable=False),
    Column("is_ready", Boolean, nullable=False),
    Column("is_leaving", Boolean, nullable=False),
    # Null unless the match counts in the stats.
    Column("has_won", Boolean),
    _counter("last_active_round"),
    Index("entrants_by_person", "person_id", "server_id", "table_id"),
    Index("entrants_by_server", "server_id"),
    _partial_index(
        "one_table_per_server", "status = 'seated'", "server_id", "person_id", unique=True
    ),
)

tournaments = Table(
    "tournaments",
    metadata,
    _serial(),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("parent_id", BigInteger),
    Column("is_age_restricted", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("second_language", Text),
    Column("organiser_id", ForeignKey("people.id"), nullable=False),
    Column("heats", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("mode", Text, nullable=False),
    Column("base", BigInteger, nullable=False),
    Column("rules", Text),
    *_house_rules(),
    Column("starts_at", BigInteger),
    Column("weekly_minute", Integer),
    Column("empty_weeks", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("commitment", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("deadline", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("heat", Integer, nullable=False),
    Column("is_pause_asked", Boolean, nullable=False),
    Column("ending", Text),
    Index("tournaments_by_server", "server_id", "id"),
    Index("tournaments_by_organiser", "organiser_id"),
    _partial_index("one_tournament_per_channel", "ending IS NULL", "channel_id", unique=True),
    sqlite_autoincrement=True,
)

competitors = Table(
    "competitors",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("attendance", Text, nullable=False),
    Column("lot", BigInteger, nullable=False),
    Column("skipped_heat", Integer, nullable=False),
    # The last three are null until it is over, and for whoever has no score.
    Column("rank", Integer),
    Column("points", Integer),
    Column("total", BigInteger),
    Index("competitors_by_person", "person_id", "server_id"),
    Index("competitors_by_server", "server_id", "rank", "tournament_id"),
    UniqueConstraint("tournament_id", "rank", name="one_person_per_rank"),
)

heat_seats = Table(
    "heat_seats",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("heat", Integer, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    Column("table_id", BigInteger, nullable=False),
    Column("is_finished", Boolean, nullable=False),
    Column("place", Integer),
    Column("total", BigInteger, nullable=False),
    Index("heat_seats_by_server", "server_id"),
)

journal = Table(
    "journal",
    metadata,
    _serial(),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("movement", Text, nullable=False),
    Column("account", BigInteger, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("balance_after", BigInteger),
    Column("at", BigInteger, nullable=False),
    UniqueConstraint("movement", "account", name="one_line_per_movement"),
    Index("journal_by_account", "server_id", "account", "id"),
    Index("journal_by_server", "server_id", "id"),
)

# A row lives from the commit that calls for a message until its last version has been shown.
messages = Table(
    "messages",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("reader", BigInteger, primary_key=True),
    Column("last_call", Text, primary_key=True, server_default=text("''")),
    Column("server_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("former_id", BigInteger),
)

seasons = Table(
    "seasons",
    metadata,
    Column("server_id", ForeignKey("servers.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
)

standings = Table(
    "standings",
    metadata,
    Column("server_id", ForeignKey("servers.id"), primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("balance", BigInteger, nullable=False),
    Index("standings_by_balance", "server_id", "season", "balance", "person_id"),
    Index("standings_by_person", "person_id"),
)

skills = Table(
    "skills",
    metadata,
    Column("server_id", ForeignKey("servers.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # Somebody who plays only for points has no wallet to hold these two.
    Column("name", Text, nullable=False),
    Column("is_away", Boolean, nullable=False),
    Column("losses", Text, nullable=False),
    # Null until they have made enough choices.
    Column("score", BigInteger),
    Index("skills_by_person", "person_id"),
    Index("skills_by_score", "server_id", "is_away", "score", "person_id"),
)

drills = Table(
    "drills",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("turn", BigInteger, nullable=False),
    Column("streak", BigInteger, nullable=False),
    Column("best", BigInteger, nullable=False),
    Column("misses", Text, nullable=False),
    Column("last_round_id", BigInteger, nullable=False),
    Column("marks", Text, nullable=False, server_default=text("''")),
)

daily_sets = Table(
    "daily_sets",
    metadata,
    *_daily_set_key(),
    Column("rules", Text, nullable=False),
    Column("rules_name", Text, nullable=False),
    Column("questions", Text, nullable=False),
    _counter("finishers"),
    # The id of each channel's message of shared results.
    Column("messages", Text, nullable=False, server_default="{}"),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("server_id", ForeignKey("servers.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("dealt_at", BigInteger, primary_key=True),
    Column("answers", Text, nullable=False),
    # Both are null until the last answer.
    Column("wrong", Integer),
    Column("given_up", BigInteger),
    Index("daily_attempts_by_person", "person_id"),
    # Partial, or PostgreSQL may look for one person's answers among the whole day's.
    _partial_index(
        "daily_attempts_by_score", "wrong IS NOT NULL", "server_id", "dealt_at", "wrong", "given_up"
    ),
)

daily_shares = Table(
    "daily_shares",
    metadata,
    *_daily_set_key(),
    Column("channel_id", BigInteger, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("name", Text, nullable=False),
    Index("daily_shares_by_person", "person_id"),
)

admin_log = Table(
    "admin_log",
    metadata,
    _serial(),
    Column("server_id", ForeignKey("servers.id"), nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("admin_id", ForeignKey("people.id"), nullable=False),
    Column("action", Text, nullable=False),
    Column("member_id", ForeignKey("people.id")),
    Column("facts", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Index("admin_log_by_server", "server_id", "id"),
    Index("admin_log_by_admin", "admin_id"),
    Index("admin_log_by_member", "member_id"),
)
