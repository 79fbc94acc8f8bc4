"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest


def _programs():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if not any(found):
        pytest.fail("These tests need PostgreSQL's initdb. .ci/run installs it.")
    return Path(next(filter(None, found))).resolve().parent


class Postgres:
    def __init__(self):
        self._programs = _programs()
        self._names = count()
        # PostgreSQL refuses to run as root, and its own user can't enter pytest's folders.
        self._user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="niuniu-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self._run("initdb", "-D", "data", "-U", "niuniu", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop", check=False)
        shutil.rmtree(self.folder)

    def start(self):
        # No test cuts the power, so nothing need wait for the disk.
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def new_database(self):
        """The URL of an empty database, as a hosting service would write it."""
        name = f"ledger_{next(self._names)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "niuniu", name)
        return f"postgres://niuniu:secret@127.0.0.1:{self.port}/{name}?sslmode=prefer"

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=check, stdout=subprocess.DEVNULL
        )
