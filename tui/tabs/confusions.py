"""The Confusions tab: which labels or tags were taken for which, as a list and as a matrix."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.render.terminal.canvas import text
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs.base import Jump
from misparse.tui.tabs.breakdown_tab import Breakdown, BreakdownTab

FIELDS = ["label", "tag"]
MATRIX_SIZE = 24  # labels on each side of the matrix; the list has them all


class Matrix(DataTable[Text]):
    """A table with the browser's keys for moving."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("j", "cursor_down"),
        ("k", "cursor_up"),
        ("l", "cursor_right"),
        ("h", "cursor_left"),
        ("g", "scroll_top"),
        ("G", "scroll_bottom"),
    ]


class ConfusionsTab(BreakdownTab):
    """Lists the confusions, the commonest first, with a matrix beside them if there is room."""

    BINDINGS: ClassVar[list[BindingType]] = [("l,right", "app.focus('matrix')", "To the matrix")]
    hints = "Enter open · j/k row · c labels or tags · Tab pane · e export · y copy"
    contents = "confusions"
    option = "--confusions"

    def __init__(self, context: TabContext, evaluation: Evaluation) -> None:
        super().__init__(context, evaluation)
        self.matrix = Matrix(id="matrix", classes="remembered", fixed_columns=1)
        self.matrix.border_title = "Gold down, system across"
        self.matrix.border_subtitle = "Enter opens a cell's errors"
        self.cell_queries: dict[tuple[int, int], str] = {}  # by row and column

    def compose(self) -> ComposeResult:
        yield Horizontal(self.rows, self.matrix)

    def break_down(self, field: str) -> Breakdown:
        """Make the table of labels or tags. The default is labels, unless none is confused."""
        if field != "tag":
            labels = self.evaluation.confusions("label")
            if field or not labels.is_empty():
                return Breakdown(FIELDS, "label", labels)
        return Breakdown(FIELDS, "tag", self.evaluation.confusions("tag"))

    def show_table(self) -> None:
        self.rows.border_title = f"Gold {self.field} → system"
        self.rows.empty = f"None. c shows {'tags' if self.field == 'label' else 'labels'}."
        self._share_width()
        self._fill_matrix()

    def draw_row(self, index: int, width: int) -> Text:
        gold, system, count, _ = self.table.row(index)
        digits = len(str(self.table["count"][0]))
        return text(f"{count:>{digits}} ", "cyan") + text(f"{gold} → {system}")

    def _share_width(self) -> None:
        """Give the list the width that it needs, and hide the matrix if that is over half."""
        commonest = range(min(len(self.table), MATRIX_SIZE))
        widest = max((self.draw_row(index, 0).cell_len for index in commonest), default=0)
        needed = widest + 4  # with the frame, the cursor and the scroll bar
        has_room = 2 * needed <= self.app.size.width
        if self.matrix.has_focus and not has_room:
            self.rows.focus()
        self.matrix.display = has_room
        self.matrix.can_focus = has_room
        self.rows.styles.width = needed if has_room else "1fr"

    def _fill_matrix(self) -> None:
        golds = self.table["gold"].unique(maintain_order=True).head(MATRIX_SIZE)
        systems = self.table["system"].unique(maintain_order=True).head(MATRIX_SIZE)
        cells = {(gold, system): (n, query) for gold, system, n, query in self.table.rows()}
        self.cell_queries.clear()
        self.matrix.clear(columns=True).add_columns("", *map(text, systems))
        for row, gold in enumerate(golds):
            line = [text(gold, "bold")]
            for column, system in enumerate(systems, 1):
                count, query = cells.get((gold, system), (0, ""))
                self.cell_queries[row, column] = query
                line.append(self._draw_cell(count))
            self.matrix.add_row(*line)
        self.matrix.move_cursor(column=1)

    def _draw_cell(self, count: int) -> Text:
        """Draw a count, which stands out if it is at least a third of the highest."""
        if count == 0:
            return Text("·", "dim", justify="right")
        is_common = 3 * count >= self.table["count"][0]
        return Text(str(count), "bold yellow" if is_common else "", justify="right")

    @on(DataTable.CellSelected)
    def _open_cell(self, event: DataTable.CellSelected) -> None:
        if query := self.cell_queries.get(event.coordinate):
            self.post_message(Jump(Position(query), "Errors"))
