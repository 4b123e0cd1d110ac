"""The Rules tab: violations of annotation rules, in gold and in the system's output."""

from dataclasses import replace
from typing import Any, ClassVar

import polars as pl
from rich.text import Text
from textual.binding import BindingType

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.errors.error import Error
from misparse.core.model.correction import NO_CHANGE, Correction, CorrectionError
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.comparison import effects_table
from misparse.core.render.terminal.sentences import draw_error
from misparse.core.render.terminal.verdicts import draw_correction
from misparse.core.render.terminal.wrapping import paragraphs, rendered
from misparse.core.review.patch import corrected
from misparse.core.review.rules.effects import COLUMNS, Findings
from misparse.core.review.subjects import subject_of_words
from misparse.core.support.text import counted
from misparse.tui.dialogs.page import Page
from misparse.tui.dialogs.verdict_keys import Target
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.grouped_tab import ALL, GroupedTab
from misparse.tui.tabs.pictures import Picture

EFFECT_TEXTS = {
    "fixes": "Applying the rule fixes it.",
    "breaks": "Gold agrees with the system, so applying the rule breaks it.",
    "neither": "Applying the rule leaves the score as it is.",
}
EFFECT_STYLES = {"fixes": "green", "breaks": "red", "neither": ""}

type Violation = dict[str, Any]  # a row of the table of findings


class RulesTab(GroupedTab):
    """Lists the violations by rule. One in gold has a correction to accept."""

    BINDINGS: ClassVar[list[BindingType]] = [("i", "table", "Show what applying the rules does")]
    hints = "j/k row · c rule · i table · / filter · a accept · e export · w wide · z unfold"
    noun = "violation"
    group_column = "rule"
    example = "side:gold, or effect:breaks"
    key_columns: ClassVar[list[str]] = ["rule", "side", "position"]
    similar_columns: ClassVar[list[str]] = ["rule", "side", "has"]

    def __init__(self, context: TabContext, findings: Findings) -> None:
        super().__init__(context, findings.table())
        self.findings = findings
        self.groups.border_title = "Rules"
        self.groups.border_subtitle = "+fixes −breaks" if context.evaluation else None

    def find_groups(self, rows: pl.DataFrame) -> list[str]:
        return list(self.findings.book.rules)

    def group_figures(self, index: int, width: int) -> Text:
        if index == ALL:
            violations = self.matching
            applied = violations.filter("wins")  # where rules overlap, only one is applied
        else:
            violations = applied = self.matching.filter(rule=self.group_names[index])
        figures = text(f" {len(violations):,}")
        if applied["effect"].count():
            figures += text(f" +{len(applied.filter(effect='fixes'))}", "green")
            figures += text(f" −{len(applied.filter(effect='breaks'))}", "red")
        return figures

    def summarise(self, index: int, width: int) -> Text:
        row = self.listed.row(index, named=True)
        side = text(f"{row['side']} ", EFFECT_STYLES.get(row["effect"], "dim"))
        return side + text(f"{row['word']} ") + text(row["has"] or "", "cyan")

    def empty_advice(self) -> str:
        return "Nothing breaks these rules. --rules FILE checks rules of your own."

    def _evaluation_with(self, row: Violation) -> Evaluation | None:
        """Return the evaluation whose system has a violation, or None if gold has it."""
        return self.context.evaluation if row["side"] == "system" else None

    def _gold_word(self, row: Violation) -> int:
        """Return the index of the word in gold at which a violation lies."""
        word: int = row["position"] - 1
        if evaluation := self._evaluation_with(row):
            return evaluation.pair(row["sentence"]).gold_word_at(word)
        return word

    def _correction(self, row: Violation) -> Correction:
        """Return what would mend a violation in gold. For one in the system there is nothing."""
        if self._evaluation_with(row):
            return NO_CHANGE
        gold = self.context.corpus.sentence(row["sentence"])
        return self.findings.book.correction(row["rule"], gold, self._gold_word(row))

    def target_at(self, index: int) -> Target:
        row = self.listed.row(index, named=True)
        word = self._gold_word(row)
        subject = subject_of_words(self.context.corpus, row["sentence"], word, word + 1)
        return Target(row["sentence"], subject, lambda: self._correction(row))

    def picture_at(self, index: int) -> Picture:
        row = self.listed.row(index, named=True)
        evaluation = self._evaluation_with(row)
        about = self.findings.book.rules[row["rule"]].about
        who = "The system" if evaluation else "Gold"
        effect = EFFECT_TEXTS.get(row["effect"], "")
        reason = f'{about} {who} has {row["has"]} for "{row["word"]}". {effect}'.strip()

        def draw(width: int, height: int) -> Block:
            above = paragraphs([reason], width, "bold")
            if evaluation:
                return above + self._draw_in_system(evaluation, row, width, height - len(above))
            return above + self._draw_in_gold(row, width, height - len(above))

        return Picture(f"Sentence {row['sentence']} · {row['rule']}", row["side"], draw)

    def _draw_in_system(
        self, evaluation: Evaluation, row: Violation, width: int, height: int
    ) -> Block:
        """Draw both analyses around a violation, and mark the system's error there, if any."""
        word = self._gold_word(row)
        errors = evaluation.errors_in(row["sentence"])
        shown = Error("", "", word, word + 1)
        for error in errors:
            if error.gold.word == word and error.system.label == row["has"]:
                shown = replace(error, explanation="")
                break
        return draw_error(
            evaluation.formalism,
            evaluation.pair(row["sentence"]),
            shown,
            errors,
            width,
            height,
            self.is_unfolded,
            overlay=self.is_overlaid,
        )

    def _draw_in_gold(self, row: Violation, width: int, height: int) -> Block:
        """Draw gold beside what the rule makes of it."""
        corpus, word = self.context.corpus, self._gold_word(row)
        gold = corpus.sentence(row["sentence"])
        above: Block = []
        try:
            mended = corrected(corpus, gold, self._correction(row))
        except CorrectionError as refusal:
            mended = gold
            above = paragraphs([f"That cannot be applied as it stands: {refusal}"], width)
        return above + draw_correction(
            corpus.formalism,
            gold,
            mended,
            word,
            word + 1,
            "by the rule",
            width,
            height,
            self.is_unfolded,
            self.is_overlaid,
        )

    def export(self) -> exports.Export:
        rows = self.listed.select(COLUMNS)
        what = counted(len(rows), "violation")
        command = ["rules", *exports.where_option(self.listed_query())]
        return exports.table(self.context.shown_study(), what, "violations", lambda: rows, command)

    def action_table(self) -> None:
        effects = self.findings.effects()

        def draw(width: int, height: int) -> Block:
            return rendered(effects_table(effects, narrow=width < 90), width)

        self.app.push_screen(Page("Applying the rules", draw, self.action_export))
