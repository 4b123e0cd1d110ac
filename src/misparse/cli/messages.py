"""What the commands say on standard error: notes on the input, and their progress."""

import sys
from collections.abc import Iterable
from time import monotonic

import click

from misparse.core.support.progress import Progress
from misparse.core.support.text import printable
lazy from misparse.core.analysis.study import Study

CLEAR_LINE = "\r\x1b[K"
QUIET_SECONDS = 0.5  # work that is done by then shows no progress


def tell(remarks: Iterable[object]) -> None:
    """Print each remark on a line of standard error, over any line of progress."""
    start = CLEAR_LINE if sys.stderr.isatty() else ""
    for remark in remarks:
        click.echo(start + printable(str(remark)), err=True)


def tell_notes(study: Study) -> None:
    """Read a study's systems, or its gold if it has none, and print each note on the files once."""
    if study.systems:
        tell(dict.fromkeys(note for each in study.evaluations() for note in each.notes))
    else:
        tell(study.corpus.treebank.notes)


def progress(stage: str, name: str) -> Progress | None:
    """Return what shows how far the work on a file has got, if standard error is a terminal."""
    if not sys.stderr.isatty():
        return None
    start = monotonic()
    doing = printable(f"{stage} {name}")[:60]

    def show(share: float) -> None:
        if monotonic() - start > QUIET_SECONDS:
            line = f"{doing} {share:.0%}" if share < 1 else ""
            click.echo(CLEAR_LINE + line, nl=False, err=True)

    return show
