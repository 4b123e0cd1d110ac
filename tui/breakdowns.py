"""Tables whose every row opens the errors behind it: slices and confusions."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Literal

import polars as pl
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import DataTable, Static
from textual.worker import get_current_worker

from misparse.core.analysis import Analysis
from misparse.core.draw.canvas import padded, text
from misparse.core.draw.summary import HEADINGS, bar, figure
from misparse.core.index.slices import SLICES
from misparse.core.notes import MisparseError
from misparse.tui.lines import Rows

MATRIX = 24  # labels on each side of the matrix; the list has all


@dataclass
class Opened(Message):
    """Asks for the errors that a query selects."""

    query: str


class Breakdown(Horizontal):
    """Is filled when first shown, since that takes another pass over the treebank."""

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self.analysis = analysis
        self.frame = pl.DataFrame()
        self.filled = False

    def on_show(self) -> None:
        if not self.filled:
            self.filled = True
            self.compute(lambda: self.analysis.items, lambda _: self.fill())

    def fill(self) -> None:
        raise NotImplementedError

    @work(thread=True, exclusive=True)
    def compute(
        self, job: Callable[[], pl.DataFrame], then: Callable[[pl.DataFrame], None]
    ) -> None:
        with suppress(MisparseError):  # which is how a pass over the treebank is called off
            frame = job()
            if not get_current_worker().is_cancelled:
                self.app.call_from_thread(then, frame)

    @on(Rows.Chosen, ".values")
    def open_row(self, event: Rows.Chosen) -> None:
        self.post_message(Opened(self.frame["query"][event.rows.cursor]))


class Slices(Breakdown):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "step(1)", "row", key_display="j/k"),
        Binding("k", "step(-1)", show=False),
        Binding("c", "field(1)", "slice by", key_display="c/C"),
        Binding("C", "field(-1)", show=False),
    ]

    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis)
        self.names: list[str] = []
        self.fields = Rows("Slice by", "fields")
        self.heading = Static()
        self.values = Rows("", "slices", empty=" counting…")
        self.values.add_class("values", "first")

    def compose(self) -> ComposeResult:
        yield self.fields
        with Vertical(id="slice-table") as table:
            table.border_subtitle = "Enter opens a row's errors"
            yield self.heading
            yield self.values

    def fill(self) -> None:
        self.names = self.analysis.slice_fields()
        self.fields.show(len(self.names), lambda index, width: text(self.names[index]))
        self.slice()

    @on(Rows.Moved, "#fields")
    def slice(self) -> None:
        name = self.names[self.fields.cursor]
        about = SLICES.get(name, f"the feature {name} in gold")
        self.query_one("#slice-table").border_title = text(
            f"{self.analysis.score.main_metric} by {about}"
        )
        self.compute(lambda: self.analysis.by(name), self.show)

    @on(Rows.Chosen, "#fields")
    def to_values(self) -> None:
        self.values.focus()

    def show(self, frame: pl.DataFrame) -> None:
        self.frame = frame
        self.values.empty = " nothing to slice"
        self.values.show(len(frame), self._row)
        self.on_resize()

    def on_resize(self) -> None:
        if self.frame.width:
            width = self.values.scrollable_content_region.width - 1
            short = {**HEADINGS, "precision": "prec."}
            headings = [short.get(name, name) for name in self._columns()]
            self.heading.update(Text(" ") + self._line("", headings, width, "bold"))

    def _columns(self) -> list[str]:
        return [
            c
            for c in ("gold", "system", "precision", "recall", "f1", "tag_accuracy")
            if c in self.frame
        ]

    def _line(self, value: str, figures: list[str], width: int, style: str = "") -> Text:
        longest = (
            max(self.frame["value"].str.len_chars().to_list(), default=0)
            if len(self.frame) < 999
            else 99
        )
        name = text(value)
        name.truncate(
            max(min(longest + 1, width - 8 * len(figures)), 6), overflow="ellipsis", pad=True
        )
        return Text.assemble(
            name, *(padded(text(figure, style), 8, right=True) for figure in figures)
        )

    def _row(self, index: int, width: int) -> Text:
        row = self.frame.row(index, named=True)
        line = self._line(row["value"], [figure(row[name]) for name in self._columns()], width)
        room = min(width - line.cell_len - 2, 30)
        return line + text("  " + bar(row["f1"] / 100, room), "cyan") if room >= 5 else line

    def action_step(self, step: int) -> None:
        self.values.action_step(step)

    def action_field(self, step: int) -> None:
        self.fields.move((self.fields.cursor + step) % max(self.fields.count, 1))


class Confusions(Breakdown):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "step(1)", "row", key_display="j/k"),
        Binding("k", "step(-1)", show=False),
        Binding("c,C", "switch", "labels or tags"),
    ]

    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis)
        self.of: Literal["label", "tag"] = "label"
        self.pairs = Rows("", "pairs", empty=" counting…")
        self.pairs.add_class("values", "first")
        self.matrix: DataTable[Text] = DataTable(id="matrix", fixed_columns=1)
        self.matrix.border_title = "Gold down, system across"
        self.matrix.border_subtitle = "Enter opens a cell's errors"
        self.queries: dict[tuple[int, int], str] = {}

    def compose(self) -> ComposeResult:
        yield self.pairs
        yield self.matrix

    def fill(self) -> None:
        self.pairs.border_title = f"Gold {self.of} → system"
        self.compute(lambda: self.analysis.confusions(self.of), self.show)

    def show(self, frame: pl.DataFrame) -> None:
        self.frame = frame
        self.pairs.empty = " none confused"
        self.pairs.show(len(frame), self._row)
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

    def _row(self, index: int, width: int) -> Text:
        gold, system, count, _ = self.frame.row(index)
        return text(f"{count:>{len(str(self.frame['count'][0]))}} ", "cyan") + text(
            f"{gold} → {system}"
        )

    @on(DataTable.CellSelected)
    def open_cell(self, event: DataTable.CellSelected) -> None:
        if query := self.queries.get(event.coordinate):
            self.post_message(Opened(query))

    def action_step(self, step: int) -> None:
        self.pairs.action_step(step)

    def action_switch(self) -> None:
        self.of = "tag" if self.of == "label" else "label"
        self.fill()
