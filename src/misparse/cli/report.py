"""`misparse report`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from misparse.cli.options import (
    OUTPUT,
    READING,
    WHERE,
    compared,
    format_option,
    opened,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError
lazy from misparse.cli.review import open_ledger
lazy from misparse.core.analysis.aligned import AlignedCorpus
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.analysis.evaluation import Evaluation
lazy from misparse.core.render import report as reports
lazy from misparse.core.render.report import Origin, figure_text
lazy from misparse.core.support.notes import Notes

FORMATS = ["markdown", "html", "latex", "csv", "jsonl", "json", "parquet", "svg"]


@click.command()
@click.argument("gold")
@click.argument("systems", nargs=-1, metavar="[SYSTEM]...")
@click.option("--by", multiple=True, metavar="FIELD", help="Add scores by label, len and so on.")
@click.option(
    "--examples",
    type=click.IntRange(0),
    metavar="N",
    help="The most to draw of each class.  [default: 20 in HTML, 3 in Markdown]",
)
@click.option("--error", metavar="ID", help="Only the figure of this error, as SVG or LaTeX.")
@click.option("--sentence", metavar="N|ID", help="Only the figure of this sentence.")
@options(WHERE, format_option(FORMATS, "markdown; svg for a figure"), OUTPUT, *READING)
def report(
    gold: str,
    systems: tuple[str, ...],
    where: str,
    format: str | None,
    output: str | None,
    by: tuple[str, ...] = (),
    examples: int | None = None,
    error: str | None = None,
    sentence: str | None = None,
    **reading: Any,
) -> None:
    """Write a report, tables for a paper, or the figure of one error or sentence.

    The name after -o picks the format: .html or .md for a document, .tex for tables or a figure,
    .svg for a figure, and .csv, .jsonl, .json or .parquet for a row for each error.
    """

    settings = Settings(**reading)
    origin = reports.Origin(gold, systems, settings)
    path = None if output == "-" else output
    if error is not None or sentence is not None:
        if where or by or examples is not None or None not in (error, sentence):
            raise click.UsageError("give --error or --sentence without another way to select")
        format = reports.format_for(
            path, format or ("" if path else "svg"), reports.FIGURE_FORMATS, "a figure"
        )
        with opened(path, origin.inputs()) as out:
            out.write(figure(origin, error, sentence, format, path))
        return
    if "svg" in (format, format or (path or "").lower().rpartition(".")[2]):
        raise click.UsageError("SVG is for one figure: give --error ID or --sentence N")
    format = reports.format_for(
        path, format or ("" if path else "md"), reports.TABLE_FORMATS, "a report"
    )
    if by and (not systems or format in ("csv", "jsonl", "parquet")):
        raise click.UsageError("--by needs a SYSTEM and a document; for data, see `misparse score`")
    with opened(path, origin.inputs(), format) as out:
        analyses = list(all_compared(origin))
        ledger = None if systems else open_ledger(gold, settings)
        by = tuple(
            field for field in dict.fromkeys(by) if field != "class"
        )  # which is always there
        made = reports.Report(origin, analyses, where, by, examples, ledger=ledger)
        tell(dict.fromkeys(hint for system in made.systems for hint in system.errors.hints))
        reports.documents.write(made, format, made.stamp(path, format), out)


def all_compared(origin: Origin) -> list[Evaluation]:
    comparisons = [compared(origin.settings, origin.gold, system) for system in origin.systems]
    tell(dict.fromkeys(note for comparison in comparisons for note in comparison.notes))
    return comparisons


def figure(
    origin: Origin, error: str | None, sentence: str | None, format: str, path: str | None
) -> str:

    comparisons = all_compared(origin)
    if sentence is not None:
        drawn = comparisons or Corpus.read(origin.settings.treebank(origin.gold, Notes()))
        return figure_text(format, origin, drawn, sentence_number(drawn, sentence), path)
    number = (error or "").partition("-")[0]
    for first, comparison in enumerate(comparisons):
        exists = number.isdecimal() and 1 <= int(number) <= len(comparison)
        for found in comparison.errors_in(int(number)) if exists else ():
            if found.id == error:  # the system that has it is drawn first
                order = [first, *(n for n in range(len(comparisons)) if n != first)]
                origin = replace(origin, systems=[origin.systems[n] for n in order])
                return figure_text(format, origin, [comparisons[n] for n in order], found, path)
    raise MisparseError(f"there is no error {error}; `misparse errors GOLD SYSTEM` gives the ids")


def sentence_number(drawn: Sequence[AlignedCorpus] | Corpus, name: str) -> int:
    """A number is taken as a number, unless it is too high to be one."""

    golds = drawn if isinstance(drawn, Corpus) else (pair.gold for pair in drawn[0])
    count = len(drawn if isinstance(drawn, Corpus) else drawn[0])
    if name.isdecimal() and 1 <= int(name) <= count:
        return int(name)
    for number, gold in enumerate(golds, 1):
        if gold.sent_id == name:
            return number
    raise MisparseError(f"there is no sentence {name}: give an id, or a number up to {count}")
