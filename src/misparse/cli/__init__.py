"""The command line. Each command has a module, which is loaded only when the command is run."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from misparse.cli.messages import tell
from misparse.cli.signals import exiting_on_signals
from misparse.core import VERSION
from misparse.core.analysis.run.workers import RARE_COLLECTION
from misparse.core.support.files import read_files
from misparse.core.support.notes import MisparseError
from misparse.core.support.source import spooled

MODULES = {  # of the commands, in the order in which --help lists them
    "browse": "browse",
    "demo": "browse",
    "score": "score",
    "errors": "errors",
    "sentences": "sentences",
    "compare": "compare",
    "suspects": "suspects",
    "rules": "rules",
    "review": "review",
    "report": "report",
}
OWN_OPTIONS = ("-h", "--help", "--version")
WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def in_terminal() -> bool:
    """Return whether a person is at both standard input and standard output."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def fail(message: str) -> NoReturn:
    """Print a message and exit with 2."""
    with suppress(OSError):
        tell([message])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # drop the output, which Python would otherwise try to write again
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(2)


class Commands(click.Group):
    """The group of all commands. It turns failures into messages and exit statuses."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Run a command. An error of the operating system, such as a full disk, is a message."""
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
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"{__name__}.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take `misparse GOLD SYSTEM`, or `misparse` alone in a terminal, to mean `browse`."""
        if args and args[0] not in (*MODULES, *OWN_OPTIONS):
            args = ["browse", *args]
        elif not args and in_terminal():
            args = ["browse"]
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
    atexit.register(gc.freeze)  # spares a last collection of garbage, which is slow
    # A process may run several commands, as the tests do.
    spooled.cache_clear()
    read_files.clear()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
