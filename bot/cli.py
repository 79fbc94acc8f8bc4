"""The `niuniu` command. Each command imports what it needs, so that the small ones start fast."""

import asyncio
import os
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.errors import HostError, TokenRejected
from bot.host.invocation import as_invoked

if TYPE_CHECKING:
    from bot.store.address import Address

app = typer.Typer(
    add_completion=False,
    # A traceback with local variables could show the token.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
Lines = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="JSON Lines; standard input if left out.")
]


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """Niu Niu (牛牛) for Discord. With no command, runs the bot."""
    if context.invoked_subcommand is None:
        from bot.host.first_run import find_token, replace_token
        from bot.host.ledger_commands import explaining_outages
        from bot.host.logs import start_logging
        from bot.host.serve import serve
        from bot.settings import read_settings

        settings = read_settings()
        address, token = settings.database, find_token(settings)
        while True:
            start_logging(token)
            try:
                with explaining_outages(address):
                    asyncio.run(serve(address, token, settings.timers))
                return
            except TokenRejected as rejection:
                token = replace_token(rejection)


@app.command()
def demo(
    rounds: Annotated[
        int | None, typer.Option(min=1, help="Play this many rounds unattended, and print them.")
    ] = None,
) -> None:
    """Play in a local browser, with no token."""
    from bot.demo import run_demo

    run_demo(rounds)


@app.command()
def score(file: Lines = None) -> None:
    """Score rounds: a line of hands and net for each line read."""
    from bot.host import record_files

    record_files.score(file)


@app.command()
def verify(file: Lines = None) -> None:
    """Deal printed rounds again from their seeds, and check them."""
    from bot.host import record_files

    record_files.verify(file)


@app.command()
def rounds() -> None:
    """Print the finished rounds as JSON Lines, oldest first."""
    from bot.host import ledger_commands

    asyncio.run(ledger_commands.print_rounds(_address()))


@app.command()
def audit() -> None:
    """Check every balance against the journal, and every round against the rules."""
    from bot.host import ledger_commands

    asyncio.run(ledger_commands.audit(_address()))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where the copy goes.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the SQLite ledger, even while the bot runs."""
    from bot.host import ledger_commands

    asyncio.run(ledger_commands.back_up(_address(), file, may_overwrite=force))


@app.command()
def move(
    url: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
) -> None:
    """Copy the SQLite ledger into PostgreSQL, and audit it there."""
    from bot.host import ledger_commands
    from bot.store.address import read_address

    try:
        target = read_address(url)
    except ValueError as error:
        raise HostError(f"URL {error}.") from None
    asyncio.run(ledger_commands.move(_address(), target))


@app.command()
def purge(
    server: Annotated[
        int | None, typer.Argument(metavar="[SERVER]", help="The server's Discord id.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Even if it still has the bot.")] = False,
) -> None:
    """Delete all the data of a server that removed the bot. With no SERVER, list them."""
    from bot.host import ledger_commands

    address = _address()
    if server is None:
        asyncio.run(ledger_commands.list_removed_servers(address))
    else:
        asyncio.run(ledger_commands.purge(address, server, even_if_present=force))


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Python has None for a stream that it was started without, as pythonw always is.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            app(prog_name="niuniu")
        finally:
            sys.stdout.flush()
    except HostError as error:
        sys.exit(as_invoked(str(error)))
    except OSError as error:
        # Or Python would try the same output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Can't go on: {error}")


def _address() -> "Address":
    from bot.settings import read_settings

    return read_settings().database
