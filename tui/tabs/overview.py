"""The Overview tab: every score, the cost of each class, and the notes on the files."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from misparse.core.analysis.errors import Errors
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.tables.figures import (
    Figure,
    coverage_figures,
    further_figures,
    metric_figure,
)
from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.classes import BLAME
from misparse.core.render.scores import shown_metrics, warnings
from misparse.core.render.tables import formatted
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.summary import as_text, summary
from misparse.core.render.terminal.tables import bar
from misparse.core.render.terminal.wrapping import paragraphs
from misparse.core.scoring.convention import Metric
from misparse.tui.state.session import START, Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.base import Jump, Tab
from misparse.tui.widgets.drawing import Drawing
from misparse.tui.widgets.line_view import fitted
from misparse.tui.widgets.row_list import Heading, RowList, SectionList

ROOM_FOR_COUNTS = 68  # a pane that is wider shows the counts after the percentages


def total_of(name: str, errors: Errors) -> ClassTotal:
    return ClassTotal(name, len(errors), cost=errors.cost)


def metric_line(
    name: str, percentages: Sequence[object], counts: Sequence[object], width: int
) -> Text:
    """Draw a name with its percentages and, if there is room, its counts."""
    figures = "".join(f"{formatted(percentage):>7}" for percentage in percentages)
    if width > ROOM_FOR_COUNTS:
        figures += "".join(f"{formatted(count):>10}" for count in counts)
    return fitted(text(name), width - len(figures)) + text(figures)


class OverviewTab(Tab):
    """Shows one system's figures. Each opens the sentences or errors behind it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("l,right", "app.focus('classes')", "To the classes"),
        ("h,left", "app.focus('scores')", "To the scores"),
        ("space,j", "pan(1)", "Scroll the notes down"),
        ("b,k", "pan(-1)", "Scroll the notes up"),
    ]
    hints = "Enter open · j/k row · h/l pane · e export · y copy · Y copy LaTeX · : go to"

    def __init__(self, context: TabContext, evaluation: Evaluation) -> None:
        super().__init__(context)
        self.evaluation = evaluation
        self.overall = total_of("all", evaluation.errors)
        self.by_class = evaluation.errors.by_class()
        self.by_blame: list[ClassTotal] = []  # each is named by its query
        if evaluation.oracle:
            queries = [f"blame:{who}" for who in BLAME]
            self.by_blame = [total_of(query, evaluation.where(query)) for query in queries]
        self.scores = SectionList("Scores", "scores", self._draw_score)
        self.scores.add_class("remembered")
        self.costs = SectionList("Cost by class", "classes", self._draw_cost)
        self.costs.add_class("remembered", "active")
        self.costs.border_subtitle = text(f"in points of {evaluation.score.main_metric}")
        self.notes = Drawing("notes")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.scores, self.costs)
        yield self.notes

    def on_mount(self) -> None:
        score = self.evaluation.score
        main_first = sorted(shown_metrics(score), key=lambda name: name != score.main_metric)
        sections: list[tuple[Heading, list[Figure]]] = [
            ("sentences", list(coverage_figures(score))),
            (self._draw_metric_heading, [metric_figure(score, name) for name in main_first]),
            *further_figures(score).items(),
        ]
        self.scores.fill(sections)
        classes = [self.overall, *self.by_class]
        self.costs.fill([(self._draw_cost_heading, classes), ("by blame", self.by_blame)])
        # The frame takes two lines and two columns, and the scroll bar another column.
        self.notes.styles.height = len(self._draw_notes(self.app.size.width - 3, 0)) + 2
        self.notes.show(self._draw_notes, "Notes")

    def _draw_notes(self, width: int, height: int) -> Block:
        score = self.evaluation.score
        notes = list(warnings(score))
        if score.caveat:
            notes.append(score.caveat)
        notes += [str(note) for note in self.evaluation.notes]
        return paragraphs(notes, width, "yellow") + paragraphs([score.signature], width, "dim")

    def _draw_metric_heading(self, width: int) -> Text:
        counts = ["correct", "gold", "system"]
        return metric_line("metric", ["prec.", "recall", "F1"], counts, width)

    def _draw_score(self, figure: Figure, width: int) -> Text:
        value = figure.value
        if not isinstance(value, Metric):
            return fitted(text(figure.name), width - 9) + text(f"{formatted(value):>9}")
        percentages = [value.precision, value.recall, value.f1]
        counts = [value.correct, value.gold, value.system]
        line = metric_line(figure.name, percentages, counts, width)
        if figure.name == self.evaluation.score.main_metric:
            line.stylize("bold")
        return line

    def _cost_line(self, name: str, errors: object, cost: object, width: int) -> Text:
        digits = max(len(formatted(self.overall.errors)), len("errors"))
        figures = f" {formatted(errors):>{digits}}{formatted(cost):>6} "
        name_width = min(26, width - len(figures) - 7)  # which leaves some room for the bar
        return fitted(text(name), name_width) + text(figures)

    def _draw_cost_heading(self, width: int) -> Text:
        return self._cost_line("class", "errors", "cost", width)

    def _draw_cost(self, total: ClassTotal, width: int) -> Text:
        line = self._cost_line(total.class_, total.errors, total.cost, width)
        if total is self.overall:
            return Text.assemble(line, style="bold")
        section = self.by_blame if total in self.by_blame else self.by_class
        highest = max(other.cost for other in section)
        share = total.cost / highest if highest else 0
        return line + text(bar(share, width - line.cell_len - 1), "cyan")

    def position(self) -> Position:
        pane = self.scores if self.scores.has_class("active") else self.costs
        return Position(group=pane.id or "", row=str(pane.cursor))

    def go_to(self, position: Position) -> None:
        in_scores = position.group == self.scores.id
        self.scores.set_class(in_scores, "active")
        self.costs.set_class(not in_scores, "active")
        pane = self.scores if in_scores else self.costs
        pane.move(int(position.row) if position.row.isdecimal() else 0)

    @on(RowList.Chosen, "#scores")
    def _open_sentences(self) -> None:
        query = self.scores.chosen.query
        if query is None:  # no sentence of gold is behind this figure, but the notes explain it
            self.notes.focus()
        else:
            self.post_message(Jump(Position(query.strip()), "Sentences"))

    @on(RowList.Chosen, "#classes")
    def _open_errors(self) -> None:
        total = self.costs.chosen
        if total is self.overall:
            position = START
        elif total in self.by_blame:
            position = Position(query=total.class_)
        else:
            position = Position(group=total.class_)
        self.post_message(Jump(position, "Errors"))

    def export(self) -> exports.Export:
        return exports.errors(self.context.shown_study(), "a report", "report.html")

    def plain_text(self) -> str:
        return as_text(summary(self.evaluation.score, self.by_class))

    def action_pan(self, down: int) -> None:
        self.notes.scroll_relative(y=down * self.notes.size.height, animate=False)
