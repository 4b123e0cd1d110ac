"""The Sentences tab: those of a treebank on its own, or those behind a figure of the overview."""

from typing import ClassVar

from rich.text import Text

from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.tables.figures import plain_sentences
from misparse.core.render.terminal.canvas import text
from misparse.core.support.text import counted
from misparse.tui.dialogs.verdict_keys import Target
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.drawing_tab import DrawingTab
from misparse.tui.tabs.list_tab import BY_POSITION
from misparse.tui.tabs.pictures import Picture, sentence_picture


class SentencesTab(DrawingTab):
    """Lists whole sentences. `scored` is their table with a system's scores, if one is shown."""

    hints = "j/k row · / filter · : go to · w wide · V source · v edit · e export · S sort · f flag"
    noun = "sentence"
    example = '"some words" len<10, or broken:yes'
    key_columns: ClassVar[list[str]] = ["sentence"]
    similar_columns: ClassVar[list[str]] = ["doc"]

    def __init__(self, context: TabContext, scored: Searchable | None = None) -> None:
        super().__init__(context, scored or plain_sentences(context.corpus, context.study))
        if scored:  # the user has come from the overview
            self.hints = f"Esc back · {self.hints}"

    def summarise(self, index: int, width: int) -> Text:
        words = self.listed["sentence.text"][index][: 2 * width]  # more than can be shown
        if self.listed["broken"][index]:
            return text(f"✗ {words or 'unreadable'}", "red")
        return text(words)

    def picture_at(self, index: int) -> Picture:
        return sentence_picture(self.context, self.listed["sentence"][index], self.is_overlaid)

    def target_at(self, index: int) -> Target:
        return self.sentence_target(self.listed["sentence"][index])

    def export(self) -> exports.Export:
        rows = self.matching
        what = counted(len(rows), "sentence")
        command = ["sentences", *exports.where_option(self.filter_bar.applied)]
        return exports.table(self.context.shown_study(), what, "sentences", lambda: rows, command)

    def action_neighbour(self, step: int) -> None:
        lists_whole_file = len(self.listed) == len(self.context.corpus)
        if lists_whole_file and self.order == BY_POSITION:
            self.action_step(step)
        else:
            super().action_neighbour(step)
