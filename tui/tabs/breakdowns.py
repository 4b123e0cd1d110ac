"""Tables whose every row opens the errors behind it: slices and confusions."""

from contextlib import suppress
from typing import ClassVar

import polars as pl
from rich.cells import cell_len
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable
from textual.worker import get_current_worker

from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.tables.slices import SLICES
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.summary import HEADINGS, as_text, bar, figure, table
from misparse.core.support.notes import MisparseError
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.state import Place
from misparse.tui.tabs.tab import START, Jump, Tab
from misparse.tui.widgets.lines import Rows, fitted

MATRIX = 24  # labels on each side of the matrix; the list has all
FIGURES = ("gold", "system", "precision", "recall", "f1", "tag_accuracy")


class Breakdown(Tab):
    """Is filled in the background, since that takes another pass over the treebank."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("c", "field(1)", "Next field"),
        ("C", "field(-1)", "Previous field"),
    ]
    option: ClassVar[str]  # of `misparse score`, for the same table

    def __init__(self, desk: TabContext, analysis: Evaluation) -> None:
        super().__init__()
        self.desk, self.analysis = desk, analysis
        self.frame = pl.DataFrame({"query": []})
        self.names: list[str] = []  # of the fields that there are
        self.field = ""
        self.wanted: Place | None = START  # until its table is on show
        self.values = Rows("", "values", empty="counting…", clicks=1)
        self.values.add_class("first", "home")

    def compute(self, field: str) -> tuple[list[str], str, pl.DataFrame]:
        """The fields, that one or else the first, and its table."""
        raise NotImplementedError

    def show(self) -> None:
        raise NotImplementedError

    def line(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def place(self) -> Place:
        row = self.frame["query"][self.values.cursor] if len(self.frame) else ""
        return self.wanted or Place(group=self.field, row=row)

    def go(self, place: Place) -> None:
        self.wanted = place
        self._compute(place)

    @work(thread=True, exclusive=True)
    def _compute(self, place: Place) -> None:
        with suppress(MisparseError):  # which is how a pass over the treebank is called off
            found = self.compute(place.group)
            if not get_current_worker().is_cancelled:
                self.app.call_from_thread(self._computed, place, *found)

    def _computed(self, place: Place, names: list[str], field: str, frame: pl.DataFrame) -> None:
        self.wanted, self.names, self.field, self.frame = None, names, field, frame
        self.show()
        self.values.show(len(frame), self.line, frame["query"].index_of(place.row) or 0)

    def export(self) -> exports.Export:
        frame, name = self.frame, type(self).__name__.lower()
        what, command = f"the {name} by {self.field}", ["score", self.option, self.field]
        return exports.table(self.desk, what, name, lambda: frame, command)

    def plain(self) -> str:
        frame = self.frame.drop("query")
        return as_text(table(frame.columns, frame.rows()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.names)

    @on(Rows.Chosen, "#values")
    def _open_row(self) -> None:
        self.post_message(Jump(Place(self.frame["query"][self.values.cursor]), "Errors"))

    def action_field(self, step: int) -> None:
        now = self.names.index(self.place().group or self.field)
        self.go(Place(group=self.names[(now + step) % len(self.names)]))


class Slices(Breakdown):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("l,right", "pane(1)", "To the slices"),
        ("h,left", "pane(0)", "To the fields"),
    ]
    hints = "Enter open · j/k row · c/C slice by · h/l pane · e export · y copy"
    option = "--by"

    def __init__(self, desk: TabContext, analysis: Evaluation) -> None:
        super().__init__(desk, analysis)
        self.fields = Rows("Slice by", "fields")
        self.values.border_subtitle = "Enter opens a row's errors"
        self.longest = 0

    def compose(self) -> ComposeResult:
        yield Horizontal(self.fields, self.values)

    def compute(self, field: str) -> tuple[list[str], str, pl.DataFrame]:
        names = self.names or self.analysis.slice_fields()
        field = field if field in names else names[0]
        return names, field, self.analysis.by(field)

    def show(self) -> None:
        chosen = self.names.index(self.field)
        self.fields.show(len(self.names), lambda index, width: text(self.names[index]), chosen)
        about = SLICES.get(self.field, f"the feature {self.field} in gold")
        self.values.border_title = text(f"{self.analysis.score.main_metric} by {about}")
        self.values.empty = "Nothing has this field. c goes to the next."
        self.longest = max(map(cell_len, self.frame["value"]), default=0)
        headings = [{**HEADINGS, "precision": "prec."}.get(c, c) for c in self._columns()]
        self.values.heading = lambda width: self._line("", headings, width, "bold")

    @on(Rows.Moved, "#fields")
    def _slice(self) -> None:
        self.go(Place(group=self.names[self.fields.cursor]))

    @on(Rows.Chosen, "#fields")
    def _to_values(self) -> None:
        self.action_pane(1)

    def action_pane(self, number: int) -> None:
        self.screen.set_focus((self.fields, self.values)[number])

    def _columns(self) -> list[str]:
        return [column for column in FIGURES if column in self.frame]

    def _line(self, value: str, figures: list[str], width: int, style: str = "") -> Text:
        each = max(len(figure(self.frame["gold"].max())), 6) + 1
        name = fitted(text(value), max(min(self.longest + 1, width - each * len(figures)), 6))
        return name + text("".join(cell.rjust(each) for cell in figures), style)

    def line(self, index: int, width: int) -> Text:
        row = self.frame.row(index, named=True)
        line = self._line(row["value"], [figure(row[name]) for name in self._columns()], width)
        room = min(width - line.cell_len - 2, 30)
        return line + text(" " + bar(row["f1"] / 100, room), "cyan") if room >= 5 else line


class Matrix(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("j", "cursor_down"),
        ("k", "cursor_up"),
        ("l", "cursor_right"),
        ("h", "cursor_left"),
        ("g", "scroll_top"),
        ("G", "scroll_bottom"),
    ]


class Confusions(Breakdown):
    BINDINGS: ClassVar[list[BindingType]] = [("l,right", "app.focus('matrix')", "To the matrix")]
    hints = "Enter open · j/k row · c labels or tags · Tab pane · e export · y copy"
    option = "--confusions"

    def __init__(self, desk: TabContext, analysis: Evaluation) -> None:
        super().__init__(desk, analysis)
        self.matrix = Matrix(id="matrix", classes="home", fixed_columns=1)
        self.matrix.border_title = "Gold down, system across"
        self.matrix.border_subtitle = "Enter opens a cell's errors"
        self.queries: dict[tuple[int, int], str] = {}

    def compose(self) -> ComposeResult:
        yield Horizontal(self.values, self.matrix)

    def compute(self, field: str) -> tuple[list[str], str, pl.DataFrame]:
        """Unless one is asked for, labels; or tags, if no labels are confused."""
        if field != "tag" and (len(labels := self.analysis.confusions("label")) or field):
            return ["label", "tag"], "label", labels
        return ["label", "tag"], "tag", self.analysis.confusions("tag")

    def show(self) -> None:
        frame = self.frame
        self.values.border_title = f"Gold {self.field} → system"
        self.values.empty = f"None. c shows {'tags' if self.field == 'label' else 'labels'}."
        commonest = (self.line(index, 0).cell_len for index in range(min(len(frame), MATRIX)))
        needed = max(commonest, default=0) + 4
        has_room = 2 * needed <= self.app.size.width  # long labels, as in CCG, leave none
        if self.matrix.has_focus and not has_room:
            self.values.focus()
        self.matrix.display = self.matrix.can_focus = has_room
        self.values.styles.width = needed if has_room else "1fr"
        golds, systems = (
            frame[side].unique(maintain_order=True)[:MATRIX] for side in ("gold", "system")
        )
        cells = {(gold, system): (count, query) for gold, system, count, query in frame.rows()}
        self.queries.clear()
        self.matrix.clear(columns=True).add_columns("", *map(text, systems))
        for row, gold in enumerate(golds):
            line = [text(gold, "bold")]
            for column, system in enumerate(systems, 1):
                count, self.queries[row, column] = cells.get((gold, system), (0, ""))
                style = "bold yellow" if 3 * count >= frame["count"][0] else "" if count else "dim"
                line.append(Text(str(count or "·"), style, justify="right"))
            self.matrix.add_row(*line)
        self.matrix.move_cursor(column=1)

    def line(self, index: int, width: int) -> Text:
        gold, system, count, _ = self.frame.row(index)
        number = text(f"{count:>{len(str(self.frame['count'][0]))}} ", "cyan")
        return number + text(f"{gold} → {system}")

    @on(DataTable.CellSelected)
    def _open_cell(self, event: DataTable.CellSelected) -> None:
        if query := self.queries.get(event.coordinate):
            self.post_message(Jump(Place(query), "Errors"))
