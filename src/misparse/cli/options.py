"""The options that commands share, and the study that they describe."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from misparse.cli.messages import progress
from misparse.cli.output import REPORT_FORMATS
from misparse.core.analysis.settings import Settings
from misparse.core.formats import registry as formats
from misparse.core.review.study import ReviewedStudy
from misparse.core.support.guard import descriptor_of
from misparse.core.support.output import FORMATS, LONG_NAMES

STANDARD_OUTPUT = 1  # its file descriptor

SETTINGS = [  # one for each field of `Settings`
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
    click.option("--review", metavar="PATH", help="The store of verdicts.  [env: MISPARSE_REVIEW]"),
    click.option("--reviewer", metavar="NAME", help="Who gives them.  [env: MISPARSE_REVIEWER]"),
]


def format_option[F: Callable[..., Any]](formats: Sequence[str], default: str) -> Callable[[F], F]:
    """Return `--format`. The user types `markdown` or `latex`; the command gets `md` or `tex`."""
    by_name = {LONG_NAMES.get(format, format): format for format in formats}
    return click.option(
        "--format",
        type=click.Choice(list(by_name)),
        callback=lambda context, option, name: by_name.get(name),
        help=f"[default: as -o suggests, or else {default}]",
    )


def file_name(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Return the name after `-o`, or None if it is `-` or another name for standard output."""
    if not path or path == "-" or descriptor_of(Path(path)) == STANDARD_OUTPUT:
        return None
    return path


OUTPUT = click.option(
    "-o", "--output", "path", metavar="FILE", callback=file_name, help="Write to a file."
)
WRITING = [format_option([*FORMATS, *REPORT_FORMATS], "table"), OUTPUT]
WHERE = click.option("--where", default="", metavar="QUERY", help="Only the errors that match.")


def options[F: Callable[..., Any]](*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Return one decorator that adds several options to a command, in the order given."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def new_study(
    gold: str, systems: Sequence[str], settings: dict[str, Any], is_gold: bool = True
) -> ReviewedStudy:
    """Return the study of a command's files, with the values of its `SETTINGS` options.

    Nothing is read yet.
    """
    return ReviewedStudy(gold, systems, Settings(**settings), progress, is_gold)
