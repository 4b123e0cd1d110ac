"""The options that commands share, and the two ends that their output goes to."""

import io
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

from misparse.core.export import FORMATS, LONG_NAMES, format_of, output_file
from misparse.core.notes import InputError, MisparseError, Note
from misparse.core.read import formats
from misparse.core.settings import Settings, path_of
from misparse.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

F = TypeVar("F", bound=Callable[..., Any])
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
        "--encoding", default="utf-8", metavar="NAME", help="Or GOLD,SYSTEM if they differ."
    ),
]
REVIEWING = [
    click.option("--review", metavar="PATH", help="The store of verdicts.  [env: MISPARSE_REVIEW]"),
    click.option("--reviewer", metavar="NAME", help="Who gives them.  [env: MISPARSE_REVIEWER]"),
]
READING += REVIEWING


def format_option(names: Sequence[str], default: str) -> Callable[[F], F]:
    """A format reaches the command under the name of its suffix."""
    suffixes = {name: suffix for suffix, name in LONG_NAMES.items()}
    return click.option(
        "--format",
        type=click.Choice(names),
        callback=lambda context, option, name: suffixes.get(name, name),
        help=f"[default: as -o suggests, or else {default}]",
    )


OUTPUT = click.option("-o", "--output", metavar="FILE", help="Write to a file.")
WRITING = [format_option([*FORMATS, *(LONG_NAMES.get(f, f) for f in TYPESET)], "table"), OUTPUT]
WHERE = click.option("--where", default="", metavar="QUERY", help="Only the errors that match.")


def options(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def tell(remarks: Iterable[object]) -> None:
    for remark in remarks:
        click.echo(printable(str(remark)), err=True)


def console(out: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=out, width=None if out.isatty() else 120)


def check_inputs(*reads: str | None) -> None:
    """Each file is named once for each time that it will be read, which a pipe can be only once."""
    for path, count in Counter(map(path_of, filter(None, reads))).items():
        if count > 1 and (path == "-" or Path(path).is_fifo()):
            raise InputError(Note(path, 0, "this needs to be read twice; save it to a file first"))


def comparing(gold: str, systems: Sequence[str], settings: Settings) -> list[str | None]:
    """The reads that it takes to compare some systems with gold."""
    oracle = [gold, str(settings.oracle)] if settings.oracle else []
    return [name for system in systems for name in (gold, system, *oracle)]


@contextmanager
def opened(path: str | None, inputs: Iterable[str], format: str = "") -> Iterator[TextIO]:
    if path and path != "-":
        with output_file(path, inputs) as out:
            yield out
    elif format == "parquet" and sys.stdout.isatty():
        raise MisparseError("Parquet is not text: name a file with -o")
    else:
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
    # `review export` has a Markdown of its own, and `compare --agreed` writes a treebank.
    is_table = format != "markdown" and path == context.params.get("output")
    typeset = is_table and report_format(path, context.params.get("format"))
    with opened(path, [*inputs, *settings.files()], typeset or "") as out:
        if not typeset:
            yield out, format or format_of(path or "")
            return
        from misparse.core.report import write_rows
        from misparse.core.report.origin import Stamp

        yield (lines := io.StringIO()), "jsonl"
        rows = [json.loads(line) for line in lines.getvalue().split("\n") if line]
        signature = rows[0].get("signature") if rows else None
        write_rows(rows, typeset, Stamp.of(signature, context.meta["arguments"]), "", out)
