"""The Slices tab: the main score for each value of a field, such as label or length."""

from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.tables.slices import SLICES
from misparse.core.render.tables import HEADINGS, formatted
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.tables import bar
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.breakdown_tab import Breakdown, BreakdownTab
from misparse.tui.widgets.line_view import fitted
from misparse.tui.widgets.row_list import RowList

FIGURES = ("gold", "system", "precision", "recall", "f1", "tag_accuracy")
SHORT_HEADINGS = {**HEADINGS, "precision": "prec."}
NARROWEST_COLUMN = 6
SHORTEST_BAR, LONGEST_BAR = 5, 30


class SlicesTab(BreakdownTab):
    """Has the fields on the left, and the chosen field's slices on the right."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("l,right", "focus_slices", "To the slices"),
        ("h,left", "focus_fields", "To the fields"),
    ]
    hints = "Enter open · j/k row · c/C slice by · h/l pane · e export · y copy"
    contents = "slices"
    option = "--by"

    def __init__(self, context: TabContext, evaluation: Evaluation) -> None:
        super().__init__(context, evaluation)
        self.field_list = RowList("Slice by", "fields")
        self.rows.border_subtitle = "Enter opens a row's errors"
        self.columns: list[str] = []  # those of `FIGURES` that the table has
        self.longest_value = 0

    def compose(self) -> ComposeResult:
        yield Horizontal(self.field_list, self.rows)

    def break_down(self, field: str) -> Breakdown:
        fields = self.fields or self.evaluation.slice_fields()
        if field not in fields:
            field = fields[0]
        return Breakdown(fields, field, self.evaluation.by(field))

    def show_table(self) -> None:
        self.field_list.show(len(self.fields), self._draw_field, self.fields.index(self.field))
        self.columns = [column for column in FIGURES if column in self.table]
        self.longest_value = max(map(cell_len, self.table["value"]), default=0)
        about = SLICES.get(self.field, f"the feature {self.field} in gold")
        self.rows.border_title = text(f"{self.evaluation.score.main_metric} by {about}")
        self.rows.empty = "Nothing has this field. c goes to the next."
        self.rows.heading = self._draw_heading

    def draw_row(self, index: int, width: int) -> Text:
        row = self.table.row(index, named=True)
        line = self._line(row["value"], [formatted(row[name]) for name in self.columns], width)
        room = min(width - line.cell_len - 2, LONGEST_BAR)
        if room >= SHORTEST_BAR:
            line += text(" " + bar(row["f1"] / 100, room), "cyan")
        return line

    def _draw_field(self, index: int, width: int) -> Text:
        return text(self.fields[index])

    def _draw_heading(self, width: int) -> Text:
        headings = [SHORT_HEADINGS.get(column, column) for column in self.columns]
        return self._line("", headings, width, "bold")

    def _line(self, value: str, cells: list[str], width: int, style: str = "") -> Text:
        """Draw a value, followed by cells in columns of equal width."""
        cell_width = max(len(formatted(self.table["gold"].max())), NARROWEST_COLUMN) + 1
        room = width - cell_width * len(cells)
        name = fitted(text(value), max(min(self.longest_value + 1, room), NARROWEST_COLUMN))
        return name + text("".join(cell.rjust(cell_width) for cell in cells), style)

    @on(RowList.Moved, "#fields")
    def _slice_by_chosen_field(self) -> None:
        self.go_to(Position(group=self.fields[self.field_list.cursor]))

    @on(RowList.Chosen, "#fields")
    def action_focus_slices(self) -> None:
        self.screen.set_focus(self.rows)

    def action_focus_fields(self) -> None:
        self.screen.set_focus(self.field_list)
