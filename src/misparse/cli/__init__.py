"""The command line. Each command imports what it needs, so that a plain score starts at once."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from misparse.cli.options import in_terminal, tell
from misparse.cli.signals import exiting_on_signals
from misparse.core import VERSION
from misparse.core.analysis.run.workers import RARE_COLLECTION
from misparse.core.support.files import read_files
from misparse.core.support.notes import MisparseError
from misparse.core.support.source import spooled

# Each is in the module of its name, but for `demo`.
COMMANDS = "browse demo score errors sentences compare suspects rules review report".split()  # noqa: SIM905
WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def fail(message: str) -> NoReturn:
    """Exit with 2, dropping unwritten output, which Python would otherwise try to write again."""
    with suppress(OSError):
        tell([message])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(2)


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Run a command. An error of the system's, such as a full disk, is a message too."""
        if sys.stdout is None:
            fail("standard output: cannot be written: it is closed")
        try:
            with exiting_on_signals():
                return super().main(*args, **kwargs)
        except OSError as error:
            # Errors in named files have been reported by now, with the name.
            if error.errno in WRITE_ERRORS and not error.filename:
                fail(f"standard output: cannot be written: {error.strerror}")
            fail(str(error))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name.replace('demo', 'browse')}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`misparse GOLD SYSTEM` is short for `misparse browse GOLD SYSTEM`."""
        if args[0] not in (*COMMANDS, "-h", "--help", "--version") if args else in_terminal():
            args = ["browse", *args]
        ctx.meta["arguments"] = args.copy()  # for a table to say how it was made
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except MisparseError as error:
            fail(str(error))
        except MemoryError:
            tell(["out of memory; `misparse score` with no query or slice needs the least"])
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=Commands,
    subcommand_metavar="GOLD [SYSTEM]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, prog_name="misparse")
def main() -> None:
    """See what a parser got wrong, and why.

    GOLD and SYSTEM hold trees, dependencies, tags, CCG, grammatical relations or semantic roles.
    Each is a file, a compressed file, a folder, or - for standard input. With no command, they
    open in the browser. Try `misparse demo`.
    """
    gc.set_threshold(*RARE_COLLECTION)
    atexit.register(gc.freeze)  # or else all of it is looked through once more
    spooled.cache_clear()
    read_files.clear()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
