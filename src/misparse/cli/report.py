"""`misparse report`."""

from typing import Any

import click

from misparse.cli.messages import tell, tell_notes
from misparse.cli.options import OUTPUT, SETTINGS, WHERE, format_option, new_study, options
from misparse.cli.output import open_output
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.study import Study
from misparse.core.errors.error import Error
from misparse.core.support.notes import MisparseError
lazy from misparse.core.render.report import export
lazy from misparse.core.render.report.contents import Report
lazy from misparse.core.render.report.data import ROW_FORMATS

FORMATS = ["md", "html", "tex", "csv", "jsonl", "json", "parquet", "svg"]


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
@options(WHERE, format_option(FORMATS, "markdown; svg for a figure"), OUTPUT, *SETTINGS)
def report(
    gold: str,
    systems: tuple[str, ...],
    where: str,
    format: str | None,
    path: str | None,
    by: tuple[str, ...],
    examples: int | None,
    error: str | None,
    sentence: str | None,
    **settings: Any,
) -> None:
    """Write a report, tables for a paper, or the figure of one error or sentence.

    The name after -o picks the format: .html or .md for a document, .tex for tables or a figure,
    .svg for a figure, and .csv, .jsonl, .json or .parquet for a row for each error.
    """
    study = new_study(gold, systems, settings)
    if error is not None or sentence is not None:
        is_both = error is not None and sentence is not None
        if is_both or where or by or examples is not None:
            raise click.UsageError("give --error or --sentence without another way to select")
        write_figure(study, error, sentence, format, path)
        return
    format = format or (export.suffix_of(path) if path else "md")
    if format == "svg":
        raise click.UsageError("SVG is for one figure: give --error ID or --sentence N")
    format = export.format_for(path, format, export.TABLE_FORMATS, "a report")
    if by and (not systems or format in ROW_FORMATS):
        raise click.UsageError("--by needs a SYSTEM and a document; for data, see `misparse score`")
    with open_output(path, format, study.inputs()) as output:
        tell_notes(study)
        contents = Report(study, where, by, examples)
        tell(contents.hints())
        export.print_report(contents, format, path, output.file)


def write_figure(
    study: Study, error_id: str | None, sentence: str | None, format: str | None, path: str | None
) -> None:
    """Write the figure of the sentence, if one is named, or else of the error."""
    if not format and not path:
        format = "svg"
    format = export.format_for(path, format, export.FIGURE_FORMATS, "a figure")
    with open_output(path, format, study.inputs()) as output:
        tell_notes(study)
        if sentence is not None:
            figure = export.figure_text(format, study, sentence_number(study, sentence), path)
        else:
            owner, error = find_error(study, error_id or "")
            others = [evaluation for evaluation in study.evaluations() if evaluation is not owner]
            figure = export.figure_text(format, study.restricted_to([owner, *others]), error, path)
        output.file.write(figure)


def find_error(study: Study, id: str) -> tuple[Evaluation, Error]:
    """Return the first system that has the error with an id, and that error."""
    number = id.partition("-")[0]  # an id starts with the number of its sentence
    for evaluation in study.evaluations():
        if number.isdecimal() and 1 <= int(number) <= len(evaluation):
            for error in evaluation.errors_in(int(number)):
                if error.id == id:
                    return evaluation, error
    raise MisparseError(f"there is no error {id}; `misparse errors GOLD SYSTEM` gives the ids")


def sentence_number(study: Study, name: str) -> int:
    """Return the number of the sentence that has a number or, failing that, an id."""
    count = len(study.evaluation() if study.systems else study.corpus)
    if name.isdecimal() and 1 <= int(name) <= count:
        return int(name)
    for number, sent_id in enumerate(study.corpus.rows["sent_id"], 1):
        if sent_id == name:
            return number
    raise MisparseError(f"there is no sentence {name}: give an id, or a number up to {count}")
