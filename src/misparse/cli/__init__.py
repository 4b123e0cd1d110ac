"""The command line. Each command imports what it needs, so that a plain score starts at once."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from misparse.cli.options import in_terminal, tell
from misparse.core import VERSION
from misparse.core.notes import MisparseError
from misparse.core.read.source import spooled
from misparse.core.work.workers import RARE_COLLECTION

# Each is in the module of its name, but for `demo`.
COMMANDS = "browse demo score errors sentences compare suspects rules review report".split()  # noqa: SIM905


class Commands(click.Group):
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
            return super().invoke(ctx)
        except MisparseError as error:
            tell([error])
            ctx.exit(2)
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
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
