"""A filter over a list, with the chosen row drawn beside it."""

from collections.abc import Iterable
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
from misparse.core.render.terminal import TALL, draw_error, draw_sentence, paragraphs
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.sources import draw_source, tag_differences
from misparse.core.review.ledger import Ledger
from misparse.core.review.verdict import Subject
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.dialogs.editor import Editor, EditorScreen
from misparse.tui.dialogs.prompts import VERDICT_KEYS, VerdictPrompt
from misparse.tui.dialogs.sheet import PANNING, Pages
from misparse.tui.state import Place
from misparse.tui.tabs.judging import Judging, Target
from misparse.tui.tabs.listing import Listing
from misparse.tui.widgets.lines import Drawing, Picture, Rows

SIGNS = {verdict: key for key, verdict in VERDICT_KEYS.items()}
COPIED = 100  # columns
Shown = tuple[str, str, Picture]  # a title, a caption and a drawing


class Pager(Listing, Judging):
    BINDINGS: ClassVar[list[BindingType]] = [
        *PANNING,
        ("j", "step(1)", "Next row"),
        ("k", "step(-1)", "Previous row"),
        ("g", "jump(0)", "First row"),
        ("G", "jump(-1)", "Last row"),
        ("n", "sentence(1)", "Next sentence in the list"),
        ("p", "sentence(-1)", "Previous sentence in the list"),
        ("right_square_bracket", "neighbour(1)", "Next sentence in the file"),
        ("left_square_bracket", "neighbour(-1)", "Previous sentence in the file"),
        ("z", "unfold", "Unfold or fold what is correct"),
        ("O", "overlay", "Overlay the analyses, or set them side by side"),
        ("w", "widen", "Give the drawing the whole width, or take it back"),
        ("V", "source", "View the source lines and the neighbouring sentences"),
        ("E", "figure", "Export the drawing as a figure, in LaTeX or SVG"),
        ("v", "edit", "Open the sentence, to judge or edit any of its words"),
        ("F", "judge_all", "One verdict for everything listed"),
    ]

    def __init__(self, desk: TabContext, table: Searchable) -> None:
        super().__init__(table)
        self.desk = desk
        self.ledger: Ledger = desk.ledger
        self.drawing = Drawing("drawing")
        self.unfolded = self.overlaid = False
        self._visited = 0

    def lists(self) -> Iterable[Rows]:
        return [self.rows]

    def compose(self) -> ComposeResult:
        yield self.bar
        with Horizontal():
            yield Vertical(*self.lists(), id="lists")
            yield self.drawing

    def enter(self) -> None:
        self.rows.set_class(not self.has_class("wide"), "first")
        self.drawing.set_class(self.has_class("wide"), "first")
        super().enter()

    def target_at(self, index: int) -> Target | None:
        raise NotImplementedError

    def row(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def picture(self, index: int) -> Shown:
        raise NotImplementedError

    def nothing(self) -> str:
        """What to do when there are no rows at all."""
        return f"No {self.noun}s. The keys 1, 2, 3… lead to the other tabs."

    @property
    def visiting(self) -> int:
        """The sentence that is shown in place of the chosen row, if any."""
        return self._visited * self.rows.parked

    def place(self) -> Place:
        return self._sought or replace(super().place(), visiting=self.visiting)

    def relist(self, place: Place) -> None:
        super().relist(place)
        if place.visiting and (place.row or place.visiting not in self.frame["sentence"]):
            self.visit(place.visiting)

    def list_replaced(self) -> None:
        self.drawing.expect_new()

    def line(self, index: int, width: int) -> Text:
        """The sentence's number, and after it the key of the row's verdict."""
        number, sign = self.frame["sentence"][index], " "
        if self.ledger.in_sentence(number):
            sign = SIGNS.get(self.verdict_at(index), sign)
        place = text(f"{number or '?':>{len(str(len(self.desk.corpus)))}}", "dim")
        return Text.assemble(
            place, " ", (sign, "reverse magenta" * (sign != " ")), " ", self.row(index, width)
        )

    def verdict_at(self, index: int) -> str:
        target = self.target_at(index)
        verdicts = self.ledger.on(target.sentence, target.subject) if target else []
        return verdicts[-1].verdict.verdict if verdicts else ""

    def target(self) -> Target | None:
        if self.visiting:
            return self.whole(self.visiting)
        return None if self.frame.is_empty() else self.target_at(self.rows.cursor)

    def whole(self, number: int) -> Target:
        gold = self.desk.corpus.sentence(number)
        return Target(number, Subject.of_words(gold, 0, len(gold.words)))

    def sentence_picture(self, number: int) -> Shown:
        """All of a sentence, with all its errors."""
        corpus, analysis = self.desk.corpus, self.desk.analysis
        sent_id = corpus.rows["sent_id"][number - 1]
        title = f"Sentence {number}" + f" · {sent_id}" * bool(sent_id)
        if not analysis:
            gold = corpus.with_traces(corpus.sentence(number))
            return title, f"line {gold.line}", partial(draw_sentence, gold)
        pair, errors = analysis.pair(number), analysis.errors_in(number)

        def draw(width: int, height: int) -> Block:
            above = tag_differences(pair, width)
            room = width, height - len(above)
            drawn = draw_error(pair, None, errors, *room, overlay=self.overlaid)
            return [*above, *drawn, Text(), *paragraphs([e.explanation for e in errors], width)]

        return title, counted(len(errors), "error"), draw

    def shown(self) -> Shown:
        if self.visiting:
            title, caption, picture = self.sentence_picture(self.visiting)
            return title, f"{caption} · j returns to the list", picture
        if self.frame.is_empty():
            advice = f"No {self.noun} matches. Press / to change the filter, or Escape to drop it."
            advice = advice if self.bar.applied else self.nothing()
            return "", "", lambda width, height: paragraphs([advice], width)
        title, caption, picture = self.picture(self.rows.cursor)
        return title, f"{caption} · {self.rows.cursor + 1:,} of {len(self.frame):,}", picture

    @on(Rows.Moved, ".listed")
    def draw(self) -> None:
        (title, caption, picture), target = self.shown(), self.target()

        def draw(width: int, height: int) -> Block:
            lines = self.verdict_lines(target, width) if target else []
            return lines + picture(width, height - len(lines))

        self.drawing.show(draw, title, caption, seek="✓✗−" * self.unfolded)

    def reviewed(self) -> None:
        self.rows.refresh()
        self.draw()

    def plain(self) -> str:
        title, _, picture = self.shown()
        return "".join(f"{line.plain.rstrip()}\n" for line in [text(title), *picture(COPIED, TALL)])

    def excerpt(self) -> exports.Export | None:
        return exports.figure(self.desk, target.sentence) if (target := self.target()) else None

    def action_figure(self) -> None:
        self.ask_where(self.excerpt)

    def visit(self, number: int) -> None:
        if 1 <= number <= len(self.desk.corpus):
            self._visited, self.rows.parked = number, True
            self.reviewed()

    def action_step(self, step: int) -> None:
        self.rows.action_step(step)

    def action_jump(self, index: int) -> None:
        self.rows.action_jump(index)

    def action_sentence(self, step: int) -> None:
        """To the first listed row of the next or previous sentence that has one."""
        if len(self.frame):
            runs = self.frame.select(pl.col("sentence").rle_id()).to_series()
            if 0 <= (run := runs[self.rows.cursor] + step) <= runs[-1]:
                self.rows.move(runs.search_sorted(run, "left"))

    def action_neighbour(self, step: int) -> None:
        """To the next or previous sentence of the file, whether or not it is listed."""
        self.visit((target.sentence if (target := self.target()) else 0) + step)

    @on(Rows.Chosen, ".listed")
    def action_widen(self) -> None:
        self.toggle_class("wide")
        self.enter()

    def action_unfold(self) -> None:
        self.unfolded = not self.unfolded
        self.draw()

    def action_overlay(self) -> None:
        self.overlaid = not self.overlaid
        self.draw()

    def action_pan(self, across: float, down: float) -> None:
        self.drawing.pan(across, down)

    def action_source(self) -> None:
        def page(number: int) -> tuple[str, Picture]:
            pair = analysis.pair(number) if analysis else None
            title = f"Source of sentence {number}"
            return title, lambda width, height: draw_source(corpus, number, pair, width)

        corpus, analysis = self.desk.corpus, self.desk.analysis
        if target := self.target():
            self.app.push_screen(Pages(target.sentence, len(corpus), page))

    def action_edit(self) -> None:
        if not self.was_on_screen():
            return
        if (target := self.target()) and self.desk.corpus.sentence(target.sentence).words:
            start, end = (0, 1) if target.subject.scope == "sentence" else target.subject[1:3]
            editor = Editor(self.ledger, target.sentence, start, end, self.desk.scheme.tag_layer)
            self.app.push_screen(EditorScreen(editor), lambda _: self.changed())

    def action_judge_all(self) -> None:
        def give(verdict: str | None) -> None:
            if verdict:
                with self.saving():
                    targets = filter(None, map(self.target_at, range(len(self.frame))))
                    given = self.ledger.give_to_all((target[:2] for target in targets), verdict)
                    self.notify(f"Gave {counted(given, 'verdict')}; u takes them back")

        if self.was_on_screen() and len(self.frame):
            self.app.push_screen(VerdictPrompt(f"A verdict for all {self.tally()}"), give)
