"""The options that commands share, and the two ends that their output goes to."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, TextIO

import click
lazy from rich.console import Console

from misparse.core.analysis.settings import Settings
from misparse.core.formats import registry as formats
from misparse.core.support.guard import descriptor_of, guarded
from misparse.core.support.notes import MisparseError
from misparse.core.support.output import FORMATS, LONG_NAMES, format_of, output_file
from misparse.core.support.paths import Input, name_of
from misparse.core.support.progress import Progress
from misparse.core.support.text import printable
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.render.report import write_rows
lazy from misparse.core.render.report.origin import Stamp

CLEAR = "\r\x1b[K"  # the terminal's line
TYPESET = ("md", "tex", "html", "parquet")

READING = [  # one for each field of Settings
    click.option("--official", is_flag=True, help="Count exactly as the reference scorer does."),
    click.option("--prm", metavar="FILE", help="An EVALB parameter file.  [default: COLLINS]"),
    click.option(
        "--oracle", metavar="FILE", help="Gold after the conversion that SYSTEM went through."
    ),
    click.option(
        "--rules", metavar="NAME", help="Annotation rules: biomedical, ud, roles, or a TOML file."
    ),
    click.option(
        "--text", metavar="FILE", help="The words, or for PropBank the trees, if GOLD lacks them."
    ),
    click.option("--train", metavar="FILE", help="The training data, to tell unseen words."),
    click.option(
        "--classes", metavar="FILE", help="Error classes of your own, as queries in TOML."
    ),
    click.option("--scheme", metavar="NAME", help="A built-in scheme, or a file of your own."),
    click.option(
        "--input-format", type=click.Choice(list(formats.FORMATS)), help="If the content misleads."
    ),
    click.option(
        "--columns",
        metavar="NAMES",
        help="The columns of a table of words, as id,form,_,upos. Or GOLD;SYSTEM if they differ.",
    ),
    click.option("--repair", is_flag=True, help="Mend malformed output in the smallest way."),
    click.option("--map", metavar="FILE", help="Rename labels and tags, as a TOML file says."),
    click.option(
        "--encoding", default="utf-8", metavar="NAME", help="Or GOLD,SYSTEM if they differ."
    ),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1),
        help="Processes for large files.  [default: all cores]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Have a Dask cluster do the work."),
]
REVIEWING = [
    click.option("--review", metavar="PATH", help="The store of verdicts.  [env: MISPARSE_REVIEW]"),
    click.option("--reviewer", metavar="NAME", help="Who gives them.  [env: MISPARSE_REVIEWER]"),
]
READING += REVIEWING


def format_option[F: Callable[..., Any]](names: Sequence[str], default: str) -> Callable[[F], F]:
    """A format reaches the command under the name of its suffix."""
    suffixes = {name: suffix for suffix, name in LONG_NAMES.items()}
    return click.option(
        "--format",
        type=click.Choice(names),
        callback=lambda context, option, name: suffixes.get(name, name),
        help=f"[default: as -o suggests, or else {default}]",
    )


def output_name(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Any name for standard output reaches the command as `-`."""
    return "-" if path and descriptor_of(Path(path)) == 1 else path


OUTPUT = click.option(
    "-o", "--output", metavar="FILE", callback=output_name, help="Write to a file."
)
WRITING = [format_option([*FORMATS, *(LONG_NAMES.get(f, f) for f in TYPESET)], "table"), OUTPUT]
WHERE = click.option("--where", default="", metavar="QUERY", help="Only the errors that match.")


def options[F: Callable[..., Any]](*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def in_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def tell(remarks: Iterable[object]) -> None:
    for remark in remarks:
        click.echo(CLEAR * sys.stderr.isatty() + printable(str(remark)), err=True)


def console(out: TextIO) -> Console:

    return Console(file=out, width=None if out.isatty() else 120)


def progress(doing: str) -> Progress | None:
    """On a terminal, a line that counts up once the work has taken a while."""
    start = monotonic()

    def show(share: float) -> None:
        if monotonic() - start > 0.5:
            click.echo(
                f"{CLEAR}{printable(doing)[:60]} {share:.0%}" if share < 1 else CLEAR,
                nl=False,
                err=True,
            )

    return show if sys.stderr.isatty() else None


def compared(settings: Settings, gold: Input, system: Input, is_gold: bool = True) -> Evaluation:
    evaluation = Evaluation(gold, system, settings, progress(f"scoring {name_of(system)}"), is_gold)
    evaluation.progress = progress(f"explaining {evaluation.score.name}")
    return evaluation


@contextmanager
def opened(path: str | None, inputs: Iterable[str], format: str = "") -> Iterator[TextIO]:
    if path and path != "-":
        with output_file(path, inputs) as out:
            yield out
    elif format == "parquet" and sys.stdout.isatty():
        raise MisparseError("Parquet is not text: name a file with -o")
    else:
        with guarded("standard output", Path("/dev/stdout"), list(inputs), is_stream=True):
            yield sys.stdout
            sys.stdout.flush()  # here a closed pipe is still click's to deal with


def report_format(path: str | None, format: str | None) -> str | None:
    """The format, if it is one that only the reports' code can write."""
    format = format or Path(path or "").suffix.lower().lstrip(".")
    if format in ("svg", "pdf", "png"):
        raise MisparseError(f"{path}: for a figure, see `misparse report --help`")
    return format if format in TYPESET else None


@contextmanager
def destination(
    path: str | None, format: str | None, settings: Settings, *inputs: str
) -> Iterator[tuple[TextIO, str]]:
    """Where to write, and in which format. For a typeset table, the command writes JSON Lines."""
    context = click.get_current_context()
    is_table = format != "markdown"  # `review export` has a Markdown of its own
    typeset = is_table and report_format(path, context.params.get("format"))
    with opened(path, [*inputs, *settings.files()], typeset or "") as out:
        if not typeset:
            yield out, format or format_of(path or "")
            return

        yield (lines := io.StringIO()), "jsonl"
        rows = [json.loads(line) for line in lines.getvalue().split("\n") if line]
        signature = rows[0].get("signature") if rows else None
        write_rows(rows, typeset, Stamp.of(signature, context.meta["arguments"]), "", out)
