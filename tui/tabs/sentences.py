"""Whole sentences: those of a treebank on its own, or those behind a figure of the overview."""

from typing import ClassVar

from rich.text import Text

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.outcomes import plain_sentences
from misparse.core.render.terminal.canvas import text
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.tabs.judging import Target
from misparse.tui.tabs.pager import Pager, Shown


class SentencePager(Pager):
    hints = "j/k row · / filter · : go to · w wide · V source · v edit · e export · S sort · f flag"
    noun = "sentence"
    example = '"some words" len<10, or broken:yes'
    identity: ClassVar[list[str]] = ["sentence"]
    likeness: ClassVar[list[str]] = ["doc"]

    def __init__(self, desk: TabContext, scored: Searchable | None = None) -> None:
        super().__init__(desk, scored or plain_sentences(desk.corpus, desk.ledger))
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

    def export(self) -> exports.Export:
        rows, command = self.matching, ["sentences", *exports.where(self.bar.applied)]
        what = counted(len(rows), "sentence")
        return exports.table(self.desk, what, "sentences", lambda: rows, command)

    def action_neighbour(self, step: int) -> None:
        if len(self.frame) == len(self.desk.corpus) and self.order == "by position":
            self.action_step(step)
        else:
            super().action_neighbour(step)
