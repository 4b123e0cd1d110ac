"""Whole sentences: those of a treebank on its own, or those behind a figure of the overview."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text

from misparse.core.draw.canvas import text
from misparse.core.index.query import Searchable
from misparse.core.review.tables import sentence_marks
from misparse.tui.judging import Target
from misparse.tui.pager import Pager, Shown
from misparse.tui.tab import Desk


class SentencePager(Pager):
    hints = "j/k row · / filter · : go to · w wide · V source · v edit · e export · S sort · f flag"
    noun = "sentence"
    example = '"some words" len<10, or broken:yes'
    identity: ClassVar[list[str]] = ["sentence"]
    likeness: ClassVar[list[str]] = ["doc"]

    def __init__(self, desk: Desk, scored: Searchable | None = None) -> None:
        marks = partial(sentence_marks, desk.ledger)
        super().__init__(desk, scored or replace(desk.corpus.table, marks=marks))
        self.hints = "Esc back · " * bool(scored) + self.hints

    def target_at(self, index: int) -> Target:
        return self.whole(self.frame["sentence"][index])

    def row(self, index: int, width: int) -> Text:
        words = self.frame["sentence.text"][index][: 2 * width]
        return (
            text(f"✗ {words or 'unreadable'}", "red")
            if self.frame["broken"][index]
            else text(words)
        )

    def picture(self, index: int) -> Shown:
        return self.sentence_picture(self.frame["sentence"][index])

    def action_neighbour(self, step: int) -> None:
        if len(self.frame) == len(self.desk.corpus) and self.order == "by position":
            self.action_step(step)
        else:
            super().action_neighbour(step)
