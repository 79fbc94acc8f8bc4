"""Files that fit Discord's limit on an upload."""

import asyncio
import shutil
from io import SEEK_END, BufferedIOBase
from tempfile import TemporaryFile
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused

# What every server allows, less some room for the rest of the message.
LARGEST_UPLOAD_BYTES = 9_900_000


def scratch_file() -> IO[bytes]:
    """On disk, so that a large export costs no memory."""
    return TemporaryFile()


def size_of(file: IO[bytes]) -> int:
    return file.seek(0, SEEK_END)


async def upload(file: IO[bytes], name: str, spare: IO[bytes], most_bytes: int) -> discord.File:
    """The file as it is, or zipped into `spare` if it is too large."""
    if size_of(file) > most_bytes:
        await asyncio.to_thread(_zip, file, name, spare)
        file, name = spare, f"{name}.zip"
        if size_of(file) > most_bytes:
            raise Refused(DiscordReason.FILE_TOO_LARGE)
    return as_it_is(file, name)


def as_it_is(file: IO[bytes], name: str) -> discord.File:
    file.seek(0)
    # On Windows a temporary file is a wrapper, which discord.py would take for a path.
    return discord.File(cast(BufferedIOBase, getattr(file, "file", file)), name)


def _zip(file: IO[bytes], name: str, target: IO[bytes]) -> None:
    file.seek(0)
    with ZipFile(target, "w", ZIP_DEFLATED) as archive, archive.open(name, "w") as member:
        shutil.copyfileobj(file, member)
