"""Paging through a treebank on its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from misparse.core.draw import draw_sentence
from misparse.core.draw.canvas import Block, text
from misparse.core.review.tables import sentence_marks
from misparse.core.review.verdict import Subject
from misparse.tui.judging import Target
from misparse.tui.pager import Desk, Pager


class TreebankPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "step(1)", show=False),
        Binding("p", "step(-1)", show=False),
    ]
    noun = "sentence"
    example = '"some words" len<10, or broken:yes'

    def __init__(self, desk: Desk, query: str) -> None:
        super().__init__(
            desk, replace(desk.corpus.table, marks=partial(sentence_marks, desk.ledger)), query
        )

    def target_at(self, index: int) -> Target:
        gold = self.desk.corpus.sentence(number := self.frame["sentence"][index])
        return Target(number, Subject.of_words(gold, 0, len(gold.words)))

    def row(self, index: int, width: int) -> Text:
        words = self.frame["sentence.text"][index][:width]
        return (
            text(f"✗ {words or 'unreadable'}", "red")
            if self.frame["broken"][index]
            else text(words)
        )

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        number, sent_id = self.frame["sentence"][index], self.frame["sent_id"][index]
        sentence = self.desk.corpus.with_traces(self.desk.corpus.sentence(number))
        title = f"Sentence {number}" + f" · {sent_id}" * bool(sent_id)
        return title, f"line {sentence.line}", partial(draw_sentence, sentence)
