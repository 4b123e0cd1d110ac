"""Verdicts, conflicts and corrections for people."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from misparse.core.align.pairs import Pair
from misparse.core.errors.error import Error
from misparse.core.errors.formalism import Formalism
from misparse.core.model.facts import facts, items_of
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal import draw_error, draw_sentence
from misparse.core.render.terminal.canvas import Block, Contrast, text
from misparse.core.render.terminal.summary import table
from misparse.core.review.corrections import describe
from misparse.core.review.exchange import shown_record
from misparse.core.review.ledger import Ledger, Placed
from misparse.core.review.outcome import agreement, conflicts
from misparse.core.support.text import counted


def said(placed: Placed) -> str:
    """One verdict on one line."""
    verdict = placed.verdict
    parts = [f"{placed.reviewer}: {verdict.subject.meaning(verdict.verdict)}"]
    parts += [placed.status] if placed.status != "open" else []
    if verdict.correction:
        change = describe(verdict.correction, verdict.anchor.words)
        parts.append(change if placed.correction else f"set aside: {change}")
    return " · ".join(parts + [f"“{verdict.note}”"] * bool(verdict.note))


def overview(
    ledger: Ledger, listed: Sequence[Placed], *headlines: str, unplaced: bool = False
) -> Group:
    """Some verdicts; then the conflicts and agreement among all.

    Conflicts quote their sentences, so those between `unplaced` verdicts are shown on request.
    """
    everything = ledger.all()
    parts: list[RenderableType] = [text(line, "bold") for line in headlines]
    if listed:
        columns = ["sentence", "text", "verdict", "reviewer", "correction", "note"]
        columns[1:1] = ["status"] if ledger.corpus else ["file"]
        rows = ({**shown_record(p), "sentence": number_of(ledger, p)} for p in listed)
        parts += [
            table(columns, ([row[name] for name in columns] for row in rows), words=range(1, 7))
        ]
    statuses = Counter(placed.status for placed in everything if ledger.corpus)
    disputes = conflicts(everything if unplaced else ledger.on_gold(everything))
    totals = [
        counted(len(everything), "verdict"),
        *(f"{n:,} {name}" for name, n in statuses.items()),
    ]
    parts += [Text(), text(" · ".join([*totals, counted(len(disputes), "conflict")]))]
    for one, other in disputes:
        parts.append(
            text(
                f"Sentence {number_of(ledger, one) or '?'}, “{shown_record(one)['text']}”",
                "yellow",
            )
        )
        parts += [text(f"  {said(one)}"), text(f"  {said(other)}")]
    if figures := agreement(everything):
        parts += [Text(), table(list(figures[0]), (list(row.values()) for row in figures))]
    return Group(*parts)


def number_of(ledger: Ledger, placed: Placed) -> int | None:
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


def draw_change(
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
    """Gold beside what a correction makes of it, under that `name`; or alone if they are equal."""
    before, after = facts(gold, trim=False), facts(result, trim=False)
    missing, extra = list((before - after).elements()), list((after - before).elements())
    change = Error("", "", start, end, missing=missing, extra=extra)
    if not missing and not extra:
        return draw_sentence(gold, width, height, change)
    pair, contrast = Pair(0, gold, result), Contrast.of_change(name)
    return draw_error(pair, change, (), width, height, unfold, contrast, overlay=overlay)
