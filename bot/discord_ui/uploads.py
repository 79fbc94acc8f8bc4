"""Files that fit Discord's limit on an upload."""

import asyncio
import errno
import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import SEEK_END, BufferedIOBase
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.discord_ui.refusals import DiscordReason
from bot.errors import Refused

log = logging.getLogger(__name__)

# What every server allows, less some room for the rest of the message.
LARGEST_UPLOAD_BYTES = 9_900_000
# ENOENT is how `tempfile` says that it could write in no folder.
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.ENOENT)


@contextmanager
def scratch_files(count: int) -> Iterator[list[IO[bytes]]]:
    """On disk, so that a large export costs no memory."""
    try:
        with ExitStack() as files:
            yield [files.enter_context(tempfile.TemporaryFile()) for _ in range(count)]
    except OSError as error:
        if error.errno not in _DISK_ERRORS:
            raise
        folder = tempfile.tempdir or "temporary files"
        log.error("A download can't be written to the disk that holds %s: %s", folder, error)
        raise Refused(DiscordReason.DISK_FULL) from None


async def fit(file: IO[bytes], name: str, spare: IO[bytes], most_bytes: int) -> discord.File:
    """The file as it is, or zipped into `spare` if it is too large."""
    if file.seek(0, SEEK_END) > most_bytes:
        await asyncio.to_thread(_zip, file, name, spare)
        file, name = spare, f"{name}.zip"
        if file.seek(0, SEEK_END) > most_bytes:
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
