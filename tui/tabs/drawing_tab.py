"""The base of the tabs that draw the chosen row beside their list, and take verdicts on it."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.wrapping import TALL, paragraphs
from misparse.core.review.subjects import subject_of_words
from misparse.core.review.verdict import Scope
from misparse.core.support.text import counted
from misparse.tui.dialogs.editor import EditorScreen, SentenceEditor
from misparse.tui.dialogs.page import SentencePage
from misparse.tui.dialogs.prompts import VERDICT_KEYS, VerdictPrompt
from misparse.tui.dialogs.verdict_keys import Target, VerdictKeys
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.list_tab import ListTab
from misparse.tui.tabs.pictures import Picture, sentence_picture, source_page
from misparse.tui.widgets.drawing import PAN_BINDINGS, Drawing
from misparse.tui.widgets.row_list import RowList

KEY_OF_VERDICT: dict[str, str] = {verdict: key for key, verdict in VERDICT_KEYS.items()}
COPY_WIDTH = 100  # of a drawing on the clipboard
ERROR_SIGNS = "✓✗−"  # by which the error is found in an unfolded drawing


class DrawingTab(ListTab, VerdictKeys):
    """A list with the chosen row drawn beside it.

    The user can also visit a sentence that is not listed. It is then drawn instead of the row.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *PAN_BINDINGS,
        ("j", "step(1)", "Next row"),
        ("k", "step(-1)", "Previous row"),
        ("g", "jump(0)", "First row"),
        ("G", "jump(-1)", "Last row"),
        ("n", "listed_sentence(1)", "Next sentence in the list"),
        ("p", "listed_sentence(-1)", "Previous sentence in the list"),
        ("right_square_bracket", "neighbour(1)", "Next sentence in the file"),
        ("left_square_bracket", "neighbour(-1)", "Previous sentence in the file"),
        ("z", "unfold", "Unfold or fold what is correct"),
        ("O", "overlay", "Overlay the analyses, or set them side by side"),
        ("w", "widen", "Give the drawing the whole width, or take it back"),
        ("V", "source", "View the source lines and the neighbouring sentences"),
        ("E", "export_figure", "Export the drawing as a figure, in LaTeX or SVG"),
        ("v", "edit", "Open the sentence, to judge or edit any of its words"),
        ("F", "judge_all", "One verdict for everything listed"),
    ]

    def __init__(self, context: TabContext, table: Searchable) -> None:
        super().__init__(context, table)
        self.ledger = context.ledger
        self.drawing = Drawing("drawing")
        self.is_unfolded = False
        self.is_overlaid = False
        self._last_visited = 0

    # What each tab says about its rows.

    def summarise(self, index: int, width: int) -> Text:
        """Return what the list says of a row, after its sentence's number."""
        raise NotImplementedError

    def picture_at(self, index: int) -> Picture:
        """Return the picture of a row."""
        raise NotImplementedError

    def target_at(self, index: int) -> Target | None:
        """Return what a verdict on a row would be about, if it can be judged."""
        raise NotImplementedError

    def verdict_at(self, index: int) -> str:
        """Return the latest verdict on a row, or the empty string."""
        target = self.target_at(index)
        verdicts = self.ledger.on(target.sentence, target.subject) if target else []
        return verdicts[-1].verdict.verdict if verdicts else ""

    def empty_advice(self) -> str:
        """Say what to do when the table has no rows at all."""
        return f"No {self.noun}s. The keys 1, 2, 3… lead to the other tabs."

    def lists(self) -> list[RowList]:
        """Return the lists that stand to the left of the drawing."""
        return [self.rows]

    # Showing them.

    def compose(self) -> ComposeResult:
        yield self.filter_bar
        with Horizontal():
            yield Vertical(*self.lists(), id="lists")
            yield self.drawing

    @property
    def is_wide(self) -> bool:
        """Whether the drawing has the whole width."""
        return self.has_class("wide")

    @property
    def visiting(self) -> int:
        """The number of the sentence that is shown instead of the chosen row, or 0."""
        return self._last_visited if self.rows.is_suspended else 0

    def take_focus(self) -> None:
        self.rows.set_class(not self.is_wide, "active")
        self.drawing.set_class(self.is_wide, "active")
        super().take_focus()

    def position(self) -> Position:
        return self.pending or replace(super().position(), visiting=self.visiting)

    def relist(self, position: Position) -> None:
        super().relist(position)
        # A sentence that was asked for by its number is shown as a row, if it has one.
        if position.visiting and (position.row or position.visiting not in self.listed["sentence"]):
            self.visit(position.visiting)

    def visit(self, number: int) -> None:
        """Draw a whole sentence instead of the chosen row, if there is such a sentence."""
        if 1 <= number <= len(self.context.corpus):
            self._last_visited = number
            self.rows.is_suspended = True
            self.show_verdicts()

    def before_new_rows(self) -> None:
        self.drawing.mark_unseen()

    def draw_row(self, index: int, width: int) -> Text:
        """Draw a row's sentence number, the key of its verdict, and its summary."""
        number = self.listed["sentence"][index]
        digits = len(str(len(self.context.corpus)))
        key = Text(" ")
        # Most sentences have no verdict, and working out a row's target takes time.
        if self.ledger.in_sentence(number) and (verdict := self.verdict_at(index)):
            key = Text(KEY_OF_VERDICT.get(verdict, " "), "reverse magenta")
        label = text(f"{number or '?':>{digits}}", "dim")
        return Text.assemble(label, " ", key, " ", self.summarise(index, width))

    def target(self) -> Target | None:
        if self.visiting:
            return self.sentence_target(self.visiting)
        return None if self.listed.is_empty() else self.target_at(self.rows.cursor)

    def sentence_target(self, number: int) -> Target:
        """Return a whole sentence as the target of a verdict."""
        corpus = self.context.corpus
        length = len(corpus.sentence(number).words)
        return Target(number, subject_of_words(corpus, number, 0, length))

    def picture(self) -> Picture:
        """Return the picture of the visited sentence or the chosen row, or else some advice."""
        if self.visiting:
            picture = sentence_picture(self.context, self.visiting, self.is_overlaid)
            return picture._replace(caption=f"{picture.caption} · j returns to the list")
        if not self.listed.is_empty():
            picture = self.picture_at(self.rows.cursor)
            count = f"{self.rows.cursor + 1:,} of {len(self.listed):,}"
            return picture._replace(caption=f"{picture.caption} · {count}")
        if self.filter_bar.applied:
            advice = f"No {self.noun} matches. Press / to change the filter, or Escape to drop it."
        else:
            advice = self.empty_advice()
        return Picture("", "", lambda width, height: paragraphs([advice], width))

    @on(RowList.Moved, ".listed")
    def show_chosen(self) -> None:
        picture, target = self.picture(), self.target()

        def draw(width: int, height: int) -> Block:
            verdicts = self.verdict_lines(target, width) if target else []
            return verdicts + picture.draw(width, height - len(verdicts))

        signs = ERROR_SIGNS if self.is_unfolded else ""
        self.drawing.show(draw, picture.title, picture.caption, signs)

    def show_verdicts(self) -> None:
        self.rows.refresh()
        self.show_chosen()

    def plain_text(self) -> str:
        picture = self.picture()
        lines = [text(picture.title), *picture.draw(COPY_WIDTH, TALL)]
        return "".join(f"{line.plain.rstrip()}\n" for line in lines)

    def latex_export(self) -> exports.Export | None:
        target = self.target()
        return exports.figure(self.context.shown_study(), target.sentence) if target else None

    # The keys.

    def action_step(self, step: int) -> None:
        self.rows.action_step(step)

    def action_jump(self, index: int) -> None:
        self.rows.action_jump(index)

    def action_listed_sentence(self, step: int) -> None:
        """Go to the first row of the next or previous sentence in the list."""
        if self.listed.is_empty():
            return
        # Adjacent rows of one sentence form a run, and the runs are numbered from 0.
        runs = self.listed.select(pl.col("sentence").rle_id()).to_series()
        run = runs[self.rows.cursor] + step
        if 0 <= run <= runs[-1]:
            self.rows.move(runs.search_sorted(run, "left"))

    def action_neighbour(self, step: int) -> None:
        """Go to the next or previous sentence of the file, whether or not it is listed."""
        target = self.target()
        number = target.sentence if target else 0
        self.visit(number + step)

    @on(RowList.Chosen, ".listed")
    def action_widen(self) -> None:
        self.toggle_class("wide")
        self.take_focus()

    def action_unfold(self) -> None:
        self.is_unfolded = not self.is_unfolded
        self.show_chosen()

    def action_overlay(self) -> None:
        self.is_overlaid = not self.is_overlaid
        self.show_chosen()

    def action_pan(self, across: float, down: float) -> None:
        self.drawing.pan(across, down)

    def action_export_figure(self) -> None:
        self.ask_for_file(self.latex_export)

    def action_source(self) -> None:
        if target := self.target():
            page_of = partial(source_page, self.context)
            self.app.push_screen(SentencePage(target.sentence, len(self.context.corpus), page_of))

    def action_edit(self) -> None:
        if not self.was_on_screen() or not (target := self.target()):
            return
        if not self.context.corpus.sentence(target.sentence).words:
            return
        if target.subject.scope == Scope.SENTENCE:
            start, end = 0, 1
        else:
            start, end = target.subject.start, target.subject.end
        editor = SentenceEditor(self.context, target.sentence, start, end)
        self.app.push_screen(EditorScreen(editor), lambda _: self.announce_change())

    def action_judge_all(self) -> None:
        def give_to_all(verdict: str | None) -> None:
            if not verdict:
                return
            with self.saving():
                targets = (self.target_at(index) for index in range(len(self.listed)))
                subjects = ((target.sentence, target.subject) for target in targets if target)
                given = self.ledger.give_to_all(subjects, verdict)
                self.notify(f"Gave {counted(given, 'verdict')}; u takes them back")

        if self.was_on_screen() and not self.listed.is_empty():
            self.app.push_screen(VerdictPrompt(f"A verdict for all {self.tally()}"), give_to_all)
