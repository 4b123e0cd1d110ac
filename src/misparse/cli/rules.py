"""`misparse rules`."""

from typing import Any

import click

from misparse.cli.options import (
    READING,
    WHERE,
    WRITING,
    compared,
    console,
    destination,
    options,
    tell,
)
from misparse.core.analysis.settings import Settings
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.output import write_json, write_records
from misparse.core.support.paths import path_of
from misparse.core.support.text import counted
lazy from misparse.core.analysis.corpus import Corpus
lazy from misparse.core.render.terminal.comparison import effects_table
lazy from misparse.core.render.terminal.summary import table
lazy from misparse.core.review.patch import write_copy
lazy from misparse.core.review.rules import PACKS, Rulebook
lazy from misparse.core.review.rules.effects import COLUMNS, Findings, corrections


@click.command()
@click.argument("gold")
@click.argument("system", required=False)
@click.option(
    "--top", type=click.IntRange(0), help="How many violations.  [default: 20 in a table, else all]"
)
@click.option(
    "--corrected", metavar="PATH", help="Write SYSTEM, or the only file, with the rules applied."
)
@options(WHERE, *WRITING, *READING)
def rules(
    gold: str,
    system: str | None,
    top: int | None,
    corrected: str | None,
    where: str,
    format: str | None,
    output: str | None,
    **reading: Any,
) -> None:
    """List violations of annotation rules, and what applying them would fix and break."""

    files = [gold, system] if system else [gold]
    settings = Settings(**reading)
    with destination(output, format, settings, *files) as (out, format):
        corpus = Corpus.read(settings.treebank(gold, Notes()))
        comparison = compared(settings, gold, system) if system else None
        tell(comparison.notes if comparison else corpus.treebank.notes)
        book = Rulebook.for_treebank(
            corpus.scheme(settings.scheme), corpus.treebank.format, settings
        )
        if not book:
            raise MisparseError(
                f"name the rules with --rules: a file, or one of {', '.join(PACKS)}"
            )
        findings = Findings(book, corpus, comparison)
        condition, hints = findings.table().condition(where)
        tell(hints)
        matching = findings.rows.filter(condition).select(COLUMNS)
        listed = matching[: 20 if top is None and format == "table" else top]
        if corrected:
            target = corpus
            if system:
                target = Corpus.read(settings.treebank(system, Notes(), is_gold=False))
            made = corrections(book, target)
            write_copy(target, made, path_of(files[-1]), corrected, [*files, *settings.files()])
            tell([f"{corrected}: {counted(len(made), 'sentence')} corrected"])
        if format == "table":
            shown = [name for name in COLUMNS if name != "sent_id" and listed[name].count()]
            violations = table(shown, listed.select(shown).rows(), words=range(9))
            tally = f"{len(listed):,} of {counted(len(matching), 'violation')}"
            console(out).print(effects_table(findings.effects()), "", violations, tally)
        elif format == "json":
            effects = [effect.to_dict() for effect in findings.effects()]
            write_json({"rules": effects, "violations": listed.to_dicts()}, out)
        else:
            write_records(listed.iter_rows(named=True), COLUMNS, format, out)
