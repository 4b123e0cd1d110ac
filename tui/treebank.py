"""Paging through a treebank on its own."""

from functools import partial
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from misparse.core.corpus import Corpus
from misparse.core.draw import draw_sentence, wrap
from misparse.core.draw.canvas import text
from misparse.core.text import counted
from misparse.tui.lines import Rows
from misparse.tui.pager import Pager


class TreebankPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,n", "step(1)", "sentence", key_display="j/k"),
        Binding("k,p", "step(-1)", show=False),
    ]

    def __init__(self, corpus: Corpus, query: str) -> None:
        rows = Rows("Sentences", "sentences", empty=" none")
        super().__init__(corpus.table, rows, '"some words" len<10, or broken:yes', query)
        self.corpus = corpus
        self.listed = corpus.table.rows

    def compose(self) -> ComposeResult:
        yield self.bar
        with Horizontal():
            with Vertical(id="lists"):
                yield self.rows
            yield self.drawing

    def filtered(self, frame: pl.DataFrame) -> None:
        self.listed = frame
        self.bar.tally.update(f" {counted(len(frame), 'sentence')} ")
        self.rows.show(len(frame), self._row)
        self.draw()

    def _row(self, index: int, width: int) -> Text:
        number = self.listed["sentence"][index]
        place = text(f"{number:>{len(str(len(self.corpus)))}} ", "dim")
        if fault := self.corpus.faults.get(number):
            return place + text(f"✗ {fault.message}", "red")
        return place + text(self.listed["sentence.text"][index][:width])

    @on(Rows.Moved)
    def draw(self) -> None:
        if self.listed.is_empty():
            self.drawing.border_title = self.drawing.border_subtitle = None
            advice = Text("No sentence matches. Escape clears the filter.")
            self.drawing.show(lambda width, height: wrap(advice, width))
            return
        row = self.listed.row(self.rows.cursor, named=True)
        sentence = self.corpus.with_traces(row["sentence"])
        name = f" · {row['sent_id']}" if row["sent_id"] else ""
        self.drawing.border_title = text(f"Sentence {row['sentence']}{name}")
        place = f"{self.rows.cursor + 1:,} of {len(self.listed):,}"
        self.drawing.border_subtitle = f"line {sentence.line} · {place}"
        self.drawing.show(partial(draw_sentence, sentence))
