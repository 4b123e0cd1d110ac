"""`misparse GOLD [SYSTEM...]` and `misparse demo`, which open the browser."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
lazy import asyncio

import click

from misparse import sample_data
from misparse.cli import MODULES, in_terminal
from misparse.cli.messages import tell_notes
from misparse.cli.options import SETTINGS, WHERE, new_study, options
from misparse.cli.signals import exiting_on_signals
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError
from misparse.core.support.paths import path_of
from misparse.core.support.text import did_you_mean
lazy from misparse.cli.score import print_scores
lazy from misparse.tui.app import Browser


@click.command()
@click.argument("gold", default="")
@click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
@options(WHERE, *SETTINGS)
def browse(gold: str, systems: tuple[str, ...], where: str, **settings: Any) -> None:
    """Open the browser. With no terminal, print the scores.

    With no files, it offers recent comparisons, a file picker and the demos.
    """
    if not gold and not in_terminal():
        raise click.UsageError("Missing argument 'GOLD'.")
    if gold != "-" and not Path(gold).exists():
        raise MisparseError(f"{gold}: no such file or command{did_you_mean(gold, MODULES)}")
    browse_or_print(gold, systems, settings, where)


@click.command()
@click.argument("name", type=click.Choice(list(sample_data.DEMOS)), default="dependencies")
def demo(name: str) -> None:
    """Open the browser on the bundled samples."""
    gold, *systems = map(str, sample_data.paths(name))
    browse_or_print(gold, tuple(systems), sample_data.options(name))


def browse_or_print(
    gold: str, systems: Sequence[str], settings: dict[str, Any], where: str = ""
) -> None:
    """Open the browser if it can have the keyboard, and otherwise print a summary."""
    reads_standard_input = "-" in (gold, *map(path_of, systems))
    if in_terminal() and not reads_standard_input:
        run(Browser(gold, systems, Settings(**settings), where))
    elif systems:
        print_scores(new_study(gold, systems, settings), where)
    else:
        study = new_study(gold, [], settings)
        tell_notes(study)
        click.echo(study.corpus.headline())


def run(browser: Browser) -> None:
    """Run the browser, and exit with its status."""

    def leave(status: int) -> None:
        """Let the browser close itself, which restores the terminal."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # it has not started, or has ended already
            sys.exit(status)
        loop.call_soon_threadsafe(lambda: browser.exit(return_code=status))

    with exiting_on_signals(leave):
        failure = browser.run()
    if failure:
        raise failure
    sys.exit(browser.return_code)
