"""Every score, the cost of each class, and the notes on the files. Each number opens."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.tables.outcomes import (
    Figure,
    coverage_figures,
    further_figures,
    metric_figure,
)
from misparse.core.analysis.totals import ClassTotal
from misparse.core.errors.classes import BLAME
from misparse.core.render.terminal import paragraphs
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.summary import (
    as_text,
    bar,
    figure,
    shown_metrics,
    summary,
    warnings,
)
from misparse.core.scoring.convention import Metric
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.state import Place
from misparse.tui.tabs.tab import Jump, Tab
from misparse.tui.widgets.lines import Drawing, Heading, Rows, Sections, fitted

COLUMNS = {"prec.": "precision", "recall": "recall", "F1": "f1"}
COUNTS = ["correct", "gold", "system"]  # given the room


class Overview(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("l,right", "app.focus('classes')", "To the classes"),
        ("h,left", "app.focus('scores')", "To the scores"),
        ("space,j", "pan(1)", "Scroll the notes down"),
        ("b,k", "pan(-1)", "Scroll the notes up"),
    ]
    hints = "Enter open · j/k row · h/l pane · e export · y copy · Y copy LaTeX · : go to"

    def __init__(self, desk: TabContext, analysis: Evaluation) -> None:
        super().__init__()
        self.desk, self.analysis = desk, analysis
        errors = analysis.errors
        self.totals = [ClassTotal("all", len(errors), cost=errors.cost), *errors.by_class()]
        blamed = (errors.where(f"blame:{who}") for who in (BLAME if analysis.oracle else ()))
        self.blame = [ClassTotal(f"blame:{w}", len(e), cost=e.cost) for w, e in zip(BLAME, blamed)]
        self.scores = Sections[Figure]("Scores", "scores", self._score_row)
        self.costs = Sections[ClassTotal]("Cost by class", "classes", self._class_row)
        self.costs.add_class("first")
        self.costs.border_subtitle = text(f"in points of {analysis.score.main_metric}")
        self.notes = Drawing("notes")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.scores, self.costs)
        yield self.notes

    def on_mount(self) -> None:
        score = self.analysis.score
        metrics = sorted(shown_metrics(score), key=lambda name: name != score.main_metric)
        sections: list[tuple[Heading, list[Figure]]] = [
            ("sentences", list(coverage_figures(score))),
            (self._metric_heading, [metric_figure(score, name) for name in metrics]),
        ]
        self.scores.fill([*sections, *further_figures(score).items()])
        self.costs.fill([(self._class_heading, self.totals), ("by blame", self.blame)])
        self.notes.styles.height = 2 + len(self._notes(self.app.size.width - 3, 0))
        self.notes.show(self._notes, "Notes")

    def _notes(self, width: int, height: int) -> Block:
        score = self.analysis.score
        notes = [*warnings(score), *filter(None, [score.caveat]), *map(str, self.analysis.notes)]
        return paragraphs(notes, width, "yellow") + paragraphs([score.signature], width, "dim")

    def _columns(self, name: Text, cells: list[object], width: int) -> Text:
        """The three percentages, and in a wide pane the three counts."""
        figures = "".join(f"{figure(cell):>7}" for cell in cells[:3])
        figures += "".join(f"{figure(cell):>10}" for cell in cells[3:]) * (width > 68)
        return fitted(name, width - len(figures)) + text(figures)

    def _metric_heading(self, width: int) -> Text:
        return self._columns(text("metric"), [*COLUMNS, *COUNTS], width)

    def _score_row(self, row: Figure, width: int) -> Text:
        if not isinstance(row.value, Metric):
            return fitted(text(row.name), width - 9) + text(f"{figure(row.value):>9}")
        cells = [getattr(row.value, name) for name in (*COLUMNS.values(), *COUNTS)]
        line = self._columns(text(row.name), cells, width)
        line.stylize("bold" * (row.name == self.analysis.score.main_metric))
        return line

    def _class_line(self, name: str, errors: object, cost: object, width: int) -> Text:
        digits = max(len(figure(self.totals[0].errors)), len("errors"))
        figures = f" {figure(errors):>{digits}}{figure(cost):>6} "
        return fitted(text(name), min(26, width - len(figures) - 7)) + text(figures)

    def _class_heading(self, width: int) -> Text:
        return self._class_line("class", "errors", "cost", width)

    def _class_row(self, total: ClassTotal, width: int) -> Text:
        line = self._class_line(total.class_, total.errors, total.cost, width)
        if total is self.totals[0]:
            return Text.assemble(line, style="bold")
        most = max(t.cost for t in (self.blame if total in self.blame else self.totals[1:]))
        return line + text(bar(total.cost / (most or 1), width - line.cell_len - 1), "cyan")

    def place(self) -> Place:
        pane = self.scores if self.scores.has_class("first") else self.costs
        return Place(group=pane.id or "", row=str(pane.cursor))

    def go(self, place: Place) -> None:
        pane = self.scores if place.group == self.scores.id else self.costs
        for each in (self.scores, self.costs):
            each.set_class(each is pane, "first").add_class("home")
        pane.move(int(place.row) if place.row.isdecimal() else 0)

    @on(Rows.Chosen, "#scores")
    def _open_sentences(self) -> None:
        if (query := self.scores.chosen.query) is None:
            self.notes.focus()
        else:
            self.post_message(Jump(Place(query.strip()), "Sentences"))

    @on(Rows.Chosen, "#classes")
    def _open_errors(self) -> None:
        total = self.costs.chosen
        place = Place(total.class_) if total in self.blame else Place(group=total.class_)
        self.post_message(Jump(Place() if total is self.totals[0] else place, "Errors"))

    def export(self) -> exports.Export:
        return exports.errors(self.desk, self.analysis, "a report", "report.html")

    def plain(self) -> str:
        return as_text(summary(self.analysis.score, self.totals[1:]))

    def action_pan(self, down: int) -> None:
        self.notes.scroll_relative(y=down * self.notes.size.height, animate=False)
