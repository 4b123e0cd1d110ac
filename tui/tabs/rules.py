"""Violations of annotation rules, in gold and in the system's output."""

from dataclasses import replace
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual.binding import BindingType

from misparse.core.errors.error import Error
from misparse.core.model.correction import NO_CHANGE, Correction, CorrectionError
from misparse.core.render.terminal import draw_error, paragraphs, rendered
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.comparison import effects_table
from misparse.core.render.terminal.verdicts import draw_change
from misparse.core.review.patch import corrected
from misparse.core.review.rules.effects import COLUMNS, Findings
from misparse.core.review.verdict import Subject
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.dialogs.sheet import Sheet
from misparse.tui.tabs.grouped import GroupedPager
from misparse.tui.tabs.judging import Target
from misparse.tui.tabs.pager import Shown

EFFECTS = {
    "fixes": ("Applying the rule fixes it.", "green"),
    "breaks": ("Gold agrees with the system, so applying the rule breaks it.", "red"),
    "neither": ("Applying the rule leaves the score as it is.", ""),
}


class RulePager(GroupedPager):
    BINDINGS: ClassVar[list[BindingType]] = [("i", "table", "Show what applying the rules does")]
    hints = "j/k row · c rule · i table · / filter · a accept · e export · w wide · z unfold"
    noun = "violation"
    grouped_by = "rule"
    example = "side:gold, or effect:breaks"
    identity: ClassVar[list[str]] = ["rule", "side", "position"]
    likeness: ClassVar[list[str]] = ["rule", "side", "has"]

    def __init__(self, desk: TabContext, findings: Findings) -> None:
        super().__init__(desk, findings.table())
        self.findings, self.book = findings, findings.book
        self.groups.border_title = "Rules"
        self.groups.border_subtitle = "+fixes −breaks" if findings.comparison else None

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        return ["all", *self.book.rules]

    def figures(self, index: int, width: int) -> Text:
        rows = self.matching.filter(rule=self.names[index]) if index else self.matching
        figures = text(f" {len(rows):,}")
        rows = rows if index else rows.filter("wins")
        if rows["effect"].count():
            figures += text(f" +{rows.filter(effect='fixes').height}", "green")
            figures += text(f" −{rows.filter(effect='breaks').height}", "red")
        return figures

    def row(self, index: int, width: int) -> Text:
        row = self.frame.row(index, named=True)
        style = EFFECTS.get(row["effect"], ("", "dim"))[1]
        return (
            text(f"{row['side']} ", style)
            + text(f"{row['word']} ")
            + text(row["has"] or "", "cyan")
        )

    def _place(self, index: int) -> tuple[int, int, Correction]:
        """The sentence, the gold word, and for a violation in gold what would mend it."""
        row, comparison = self.frame.row(index, named=True), self.findings.comparison
        number, word = row["sentence"], row["position"] - 1
        if comparison and row["side"] == "system":
            return number, comparison.pair(number).gold_word_at(word), NO_CHANGE
        return (
            number,
            word,
            self.book.correction(row["rule"], self.desk.corpus.sentence(number), word),
        )

    def target_at(self, index: int) -> Target:
        number, word, correction = self._place(index)
        subject = Subject.of_words(self.desk.corpus.sentence(number), word, word + 1)
        return Target(number, subject, lambda: correction)

    def picture(self, index: int) -> Shown:
        row, comparison, corpus = (
            self.frame.row(index, named=True),
            self.findings.comparison,
            self.desk.corpus,
        )
        number, word, correction = self._place(index)
        who = "Gold" if row["side"] == "gold" else "The system"
        effect = EFFECTS.get(row["effect"], ("",))[0]
        about = self.book.rules[row["rule"]].about
        reason = f'{about} {who} has {row["has"]} for "{row["word"]}". {effect}'

        def draw(width: int, height: int) -> Block:
            lines = paragraphs([reason.strip()], width, "bold")
            room, gold = (width, height - len(lines)), corpus.sentence(number)
            if comparison and row["side"] == "system":
                errors = comparison.errors_in(number)
                here = (e for e in errors if e.gold.word == word and row["has"] == e.system.label)
                error = replace(next(here, Error("", "", word, word + 1)), explanation="")
                return lines + draw_error(
                    comparison.pair(number),
                    error,
                    errors,
                    *room,
                    self.unfolded,
                    overlay=self.overlaid,
                )
            try:
                mended = corrected(corpus, gold, correction)
            except CorrectionError as refusal:
                mended = gold
                lines += paragraphs([f"That cannot be applied as it stands: {refusal}"], width)
            return lines + draw_change(
                gold, mended, word, word + 1, "by the rule", *room, self.unfolded, self.overlaid
            )

        return f"Sentence {number} · {row['rule']}", row["side"], draw

    def export(self) -> exports.Export:
        rows, command = self.frame.select(COLUMNS), ["rules", *exports.where(self.selection())]
        what = counted(len(rows), "violation")
        return exports.table(self.desk, what, "violations", lambda: rows, command)

    def nothing(self) -> str:
        return "Nothing breaks these rules. --rules FILE checks rules of your own."

    def action_table(self) -> None:
        def draw(width: int, height: int) -> Block:
            return rendered(effects_table(effects, narrow=width < 90), width)

        effects = self.findings.effects()
        self.app.push_screen(Sheet("Applying the rules", draw, self.action_export))
