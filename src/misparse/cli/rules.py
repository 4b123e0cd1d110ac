"""`misparse rules`."""

from typing import Any

import click
lazy import polars as pl

from misparse.cli.messages import tell, tell_notes
from misparse.cli.options import SETTINGS, WHERE, WRITING, new_study, options
from misparse.cli.output import Output, open_output
from misparse.core.analysis.study import Study
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.output import write_json
from misparse.core.support.paths import path_of
from misparse.core.support.text import counted
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.render.tables import Table
lazy from misparse.core.render.terminal.comparison import effects_table
lazy from misparse.core.render.terminal.tables import rich_table
lazy from misparse.core.review.patch import write_copy
lazy from misparse.core.review.rules.effects import COLUMNS, Findings, corrections
lazy from misparse.core.review.rules.rulebook import PACKS, Rulebook

TOP = 20  # violations in a table for people, unless a number is asked for


@click.command()
@click.argument("gold")
@click.argument("system", required=False)
@click.option(
    "--top", type=click.IntRange(0), help="How many violations.  [default: 20 in a table, else all]"
)
@click.option(
    "--corrected", metavar="PATH", help="Write SYSTEM, or the only file, with the rules applied."
)
@options(WHERE, *WRITING, *SETTINGS)
def rules(
    gold: str,
    system: str | None,
    top: int | None,
    corrected: str | None,
    where: str,
    format: str | None,
    path: str | None,
    **settings: Any,
) -> None:
    """List violations of annotation rules, and what applying them would fix and break."""
    study = new_study(gold, [system] if system else [], settings)
    with open_output(path, format, study.inputs()) as output:
        corpus = study.corpus  # first, so that all of gold is read, even what the system lacks
        tell_notes(study)
        book = Rulebook.for_corpus(corpus, study.settings)
        if not book:
            packs = ", ".join(PACKS)
            raise MisparseError(f"name the rules with --rules: a file, or one of {packs}")
        findings = Findings(book, corpus, study.evaluation() if system else None)
        violations, hints = findings.table().where(where)
        tell(hints)
        if corrected:
            write_corrected(study, book, system or gold, corrected)
        write_findings(findings, violations.select(COLUMNS), top, output)


def write_corrected(study: Study, book: Rulebook, original: str, path: str) -> None:
    """Write a copy of the system's file, or of gold if there is none, with the rules applied."""
    corpus = study.corpus
    if study.systems:
        treebank = study.settings.treebank(original, Notes(), is_gold=False)
        corpus = Corpus.read(treebank, scheme_name=study.settings.scheme)
    made = corrections(book, corpus)
    write_copy(corpus, made, path_of(original), path, study.inputs())
    tell([f"{path}: {counted(len(made), 'sentence')} corrected"])


def write_findings(
    findings: Findings, violations: pl.DataFrame, top: int | None, output: Output
) -> None:
    """Write the first violations and, if the format has room for them, the rules' effects."""
    if top is None and output.format == "table":
        top = TOP
    listed = violations[:top]
    if output.format == "table":
        shown = [name for name in COLUMNS if name != "sent_id" and listed[name].count()]
        table = rich_table(Table(shown, listed.select(shown).rows()), left=range(len(shown)))
        tally = f"{len(listed):,} of {counted(len(violations), 'violation')}"
        output.show(effects_table(findings.effects()), "", table, tally)
    elif output.format == "json":
        effects = [effect.to_dict() for effect in findings.effects()]
        write_json({"rules": effects, "violations": listed.to_dicts()}, output.file)
    else:
        output.write_records(listed.iter_rows(named=True), COLUMNS)
