"""`misparse GOLD [SYSTEM...]` and `misparse demo`."""

import sys
from pathlib import Path
from typing import Any
lazy import asyncio

import click

from misparse import sample_data
from misparse.cli import COMMANDS
from misparse.cli.options import (
    READING,
    WHERE,
    in_terminal,
    options,
    tell,
)
from misparse.cli.score import Request, print_scores
from misparse.cli.signals import exiting_on_signals
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.paths import path_of
from misparse.core.support.text import did_you_mean
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.tui.app import Browser


@click.command()
@click.argument("gold", default="")
@click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
@options(WHERE, *READING)
def browse(gold: str, systems: tuple[str, ...], where: str, **reading: Any) -> None:
    """Open the browser. With no terminal, print the scores.

    With no files, it offers recent comparisons, a file picker and the demos.
    """
    if not gold and not in_terminal():
        raise click.UsageError("Missing argument 'GOLD'.")
    if gold != "-" and not Path(gold).exists():
        raise MisparseError(f"{gold}: no such file or command{did_you_mean(gold, COMMANDS)}")
    open_browser(gold, systems, Settings(**reading), where)


@click.command()
@click.argument("name", type=click.Choice(list(sample_data.DEMOS)), default="dependencies")
def demo(name: str) -> None:
    """Open the browser on the bundled samples."""
    gold, *systems = map(str, sample_data.paths(name))
    open_browser(gold, tuple(systems), Settings(**sample_data.options(name)), "")


def open_browser(gold: str, systems: tuple[str, ...], settings: Settings, where: str) -> None:
    if in_terminal() and "-" not in (gold, *map(path_of, systems)):
        browser = Browser(gold, systems, settings, where)

        def leave(status: int) -> None:
            """Let the browser close itself, which restores the terminal."""
            try:
                loop = asyncio.get_running_loop()
            except RuntimeError:
                sys.exit(status)
            loop.call_soon_threadsafe(lambda: browser.exit(return_code=status))

        with exiting_on_signals(leave):
            failure = browser.run()
        if failure:
            raise failure
        sys.exit(browser.return_code)
    elif systems:
        print_scores(gold, systems, settings, Request(where))
    else:
        notes = Notes()
        corpus = Corpus.read(settings.treebank(gold, notes))
        tell(notes)
        click.echo(corpus.headline())
