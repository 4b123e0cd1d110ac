"""Shows verdicts, conflicts and corrections in the terminal."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.formalism import Formalism
from misparse.core.model.facts import items_of
from misparse.core.model.sentence import Sentence
from misparse.core.render.tables import Table
from misparse.core.render.terminal.canvas import Block, Contrast, text
from misparse.core.render.terminal.sentences import draw_error, draw_sentence
from misparse.core.render.terminal.tables import rich_table
from misparse.core.review.agreement import agreement
from misparse.core.review.conflicts import conflicts
from misparse.core.review.corrections import describe
from misparse.core.review.exchange import shown_record
from misparse.core.review.ledger import Ledger
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.support.text import counted


def verdict_line(placed: LocatedVerdict) -> str:
    """Return a verdict on one line, with its reviewer, correction and note."""
    verdict = placed.verdict
    parts = [f"{placed.reviewer}: {verdict.subject.meaning(verdict.verdict)}"]
    if placed.status != Status.OPEN:
        parts.append(placed.status)
    if verdict.correction:
        change = describe(verdict.correction, verdict.anchor.words)
        parts.append(change if placed.correction else f"set aside: {change}")
    if verdict.note:
        parts.append(f"“{verdict.note}”")
    return " · ".join(parts)


def overview(
    ledger: Ledger, listed: Sequence[LocatedVerdict], *headlines: str, unplaced: bool = False
) -> Group:
    """Return a table of some verdicts, followed by the totals, conflicts and agreement of all.

    A conflict quotes its sentence, so those between unplaced verdicts are shown only on request.
    """
    everything = ledger.all()
    disputes = conflicts(everything if unplaced else ledger.on_gold(everything))
    parts: list[RenderableType] = [text(line, "bold") for line in headlines]
    if listed:
        parts.append(listing(ledger, listed))

    totals = [counted(len(everything), "verdict")]
    if ledger.corpus:
        statuses = Counter(placed.status for placed in everything)
        totals += [f"{count:,} {status}" for status, count in statuses.items()]
    totals.append(counted(len(disputes), "conflict"))
    parts += [Text(), text(" · ".join(totals))]

    for one, other in disputes:
        heading = f"Sentence {sentence_number(ledger, one) or '?'}, “{shown_record(one)['text']}”"
        parts += [
            text(heading, "yellow"),
            text(f"  {verdict_line(one)}"),
            text(f"  {verdict_line(other)}"),
        ]
    if figures := agreement(everything):
        table = Table(list(figures[0]), [list(row.values()) for row in figures])
        parts += [Text(), rich_table(table)]
    return Group(*parts)


def listing(ledger: Ledger, verdicts: Sequence[LocatedVerdict]) -> RenderableType:
    """Return a table with a row for each verdict."""
    whereabouts = "status" if ledger.corpus else "file"
    columns = ["sentence", whereabouts, "text", "verdict", "reviewer", "correction", "note"]
    rows = []
    for placed in verdicts:
        shown = {**shown_record(placed), "sentence": sentence_number(ledger, placed)}
        rows.append([shown[name] for name in columns])
    return rich_table(Table(columns, rows), left=range(1, len(columns)))


def sentence_number(ledger: Ledger, placed: LocatedVerdict) -> int | None:
    """Return a verdict's sentence in gold or, with no gold, in the file that it was given on."""
    return placed.sentence if ledger.corpus else placed.verdict.anchor.number


def draw_correction(
    formalism: Formalism,
    gold: Sentence,
    result: Sentence,
    start: int,
    end: int,
    name: str,
    width: int,
    height: int,
    unfold: bool = False,
    overlay: bool = False,
) -> Block:
    """Draw gold beside what a correction makes of it, or alone if the two are equal.

    `name` heads the result, and the words from `start` to `end` are the ones in focus.
    """
    before, after = items_of(gold), items_of(result)
    missing, extra = list((before - after).elements()), list((after - before).elements())
    change = Error("", "", start, end, missing=missing, extra=extra)
    if not missing and not extra:
        return draw_sentence(formalism, gold, width, height, change)
    pair, contrast = Pair(0, gold, result), Contrast.of_change(name)
    return draw_error(formalism, pair, change, (), width, height, unfold, contrast, overlay=overlay)
