import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from bot.store.engine.address import read_address
from bot.store.engine.database import Unavailable
from tests.postgres import Postgres
from tests.store.room import ANN, open_room


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("sqlite:///niuniu.db", "niuniu.db"),
        ("sqlite+aiosqlite:///data/niuniu.db", "data/niuniu.db"),
        ("SQLite:///牛牛 1.db", "牛牛 1.db"),
        ("data/niuniu.sqlite3", "data/niuniu.sqlite3"),
        ("sqlite:///~/niuniu.db", "~/niuniu.db"),
    ],
)
def test_a_sqlite_address_is_a_full_path(text, path):
    assert read_address(text).file == Path(path).expanduser().resolve()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2", "Postgres"])
@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("", ""),
        ("?sslmode=require", "?sslmode=require"),
        ("?sslmode=require&channel_binding=require&pgbouncer=true", "?sslmode=require"),
        ("?ssl=true", "?sslmode=require"),
        ("?ssl=verify-full&schema=public", "?sslmode=verify-full"),
    ],
)
def test_postgresql_addresses_are_read_as_hosts_give_them(scheme, query, kept):
    address = read_address(f"{scheme}://me:secret@db.invalid:6543/coins{query}")
    assert address.file is None
    assert address.dsn == f"postgresql://me:secret@db.invalid:6543/coins{kept}"


@pytest.mark.parametrize("password", ["se@cret", "s@e/cret", "se#c?r:et", "se%40cret", "密码 [x]"])
def test_an_awkward_password_arrives_whole_and_is_never_shown(password):
    address = read_address(f"postgres://me:{password}@db.invalid/coins")
    assert unquote(urlsplit(address.dsn).password) == unquote(password)
    assert (str(address), repr(address)) == ("postgresql://db.invalid/coins", "Address()")


@pytest.mark.parametrize(
    "text",
    [
        "sqlite://",
        "sqlite:///:memory:",
        "sqlite://niuniu.db",
        "sqlite://data/niuniu.db",
        "mysql://me:secret@db.invalid/coins",
        "postgres://me:secret",
        "postgres://me:secret@db.invalid:99999/coins",
        "postgres://db.invalid:5432/coins?password=a@secret",
        "postgres:/me:secret@db.invalid/coins",
        "host=db.invalid password=secret",
        "secret",
    ],
)
def test_an_address_that_cannot_work_is_refused_without_repeating_it(text):
    with pytest.raises(ValueError, match=r"^(must|needs|has) ") as refusal:
        read_address(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.postgres
async def test_sslmode_require_refuses_a_server_without_tls(postgres):
    with pytest.raises(Unavailable, match="SSL"):
        async with open_room(postgres.new_database().replace("prefer", "require")):
            pass


@pytest.fixture
def url_with_tls():
    with Postgres() as server:
        data = server.folder / "data"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout server.key"
        command = ["openssl", *request.split(), "-out", "server.crt"]
        subprocess.run(command, cwd=data, check=True, capture_output=True)
        shutil.chown(data / "server.key", data.owner())
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        server.stop()
        server.start()
        yield server.new_database().replace("prefer", "require")


@pytest.mark.postgres
async def test_sslmode_require_plays_over_tls(url_with_tls):
    async with open_room(url_with_tls) as room:
        await room.play(ANN)
        assert await room.sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [
            (True,)
        ]
