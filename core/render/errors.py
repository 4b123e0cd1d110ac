"""Lists of errors, as drawings or as records."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TextIO

lazy from rich.console import Console

from misparse.core.errors.error import Error
from misparse.core.support.progress import Progress
lazy from misparse.core.align.pairs import Pair
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.render.terminal.sentences import draw_evaluated_error, heading

WIDTH = 100  # of a drawing that does not go to a terminal


def write_drawings(
    evaluation: Evaluation, errors: Iterable[Error], out: TextIO, beside: Evaluation | None = None
) -> None:
    """Write a drawing of each error. It also shows the system `beside`, or else the oracle."""
    console = Console(file=out, width=None if out.isatty() else WIDTH)
    for error in errors:
        drawing = draw_evaluated_error(evaluation, error, console.width, beside=beside)
        lines = [heading(evaluation.pair(error.sentence), error), *drawing]
        if console.is_terminal:
            console.print(*lines, "", sep="\n", soft_wrap=True)
        else:  # printing through Rich is slow, and there are no styles to keep
            out.writelines(f"{line.plain.rstrip()}\n" for line in lines)
            out.write("\n")


def error_columns() -> list[str]:
    """Return the keys of an error's record."""
    return list(Error("", "", 0, 0).to_dict())


def all_records(evaluation: Evaluation, progress: Progress | None) -> Iterator[dict[str, Any]]:
    """Return the record of every error. Those of a large file are made in several processes."""
    return chain.from_iterable(evaluation.map(records_of, progress))


def records_of(explained: Iterable[tuple[Pair, list[Error]]]) -> list[dict[str, Any]]:
    return [error.to_dict() for _, errors in explained for error in errors]
