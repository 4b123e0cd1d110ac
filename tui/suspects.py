"""Likely errors in gold, best first, each with its evidence and a correction to accept."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static
from textual.worker import get_current_worker

from misparse.core.draw import paragraphs
from misparse.core.draw.canvas import Block, text
from misparse.core.draw.verdicts import draw_change
from misparse.core.notes import MisparseError
from misparse.core.review.corrections import CorrectionError
from misparse.core.review.patch import corrected
from misparse.core.review.verdict import Subject
from misparse.core.suspects import Suspects
from misparse.tui.judging import Target
from misparse.tui.pager import Desk, Pager


class SuspectPager(Pager):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("a", "accept", "accept")]
    noun = "suspect"
    example = "decision:tag -verdict:any"

    def __init__(self, desk: Desk, suspects: Suspects) -> None:
        super().__init__(desk, suspects.table(desk.ledger))
        self.suspect = lru_cache(maxsize=256)(suspects.__getitem__)

    def target_at(self, index: int) -> Target:
        number, start, end, rank = (
            self.frame[name][index] for name in ("sentence", "start", "end", "rank")
        )
        subject = Subject.of_words(self.desk.corpus.sentence(number), start, end)
        return Target(number, subject, lambda: self.suspect(rank).proposal)

    def row(self, index: int, width: int) -> Text:
        row = self.frame.row(index, named=True)
        if row["decision"] == "form":
            return text("not well-formed", "red")
        change = "head" if row["decision"] == "head" else f"{row['gold']}→{row['alternative']}"
        return text(f"{row['text']} ") + text(change, "cyan")

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        suspect = self.suspect(self.frame["rank"][index])
        gold = proposed = self.desk.corpus.sentence(suspect.sentence)
        support = suspect.support()
        try:
            proposed = corrected(self.desk.corpus, gold, suspect.proposal)
        except CorrectionError as error:
            support.insert(1, f"On its own that is not a tree: {error}")

        def draw(width: int, height: int) -> Block:
            above, below = paragraphs([suspect.reason], width, "bold"), paragraphs(support, width)
            span = suspect.start, suspect.end
            drawn = draw_change(
                gold, proposed, *span, "proposed", width, height - len(above), self.unfolded
            )
            return [*above, *drawn, Text(), *below]

        return (
            f"Sentence {suspect.sentence} · {suspect.decision}",
            f"score {suspect.score:.1f}",
            draw,
        )


class SuspectsTab(Container, can_focus=True):
    """Looks for suspects when it is first opened."""

    def __init__(self, desk: Desk, find: Callable[[], Suspects]) -> None:
        super().__init__(Static(" Weighing the evidence…"), classes="first")
        self.desk, self.find = desk, find

    def on_mount(self) -> None:
        self._search()

    @work(thread=True)
    def _search(self) -> None:
        found: Suspects | MisparseError
        try:
            found = self.find()
        except MisparseError as error:
            found = error
        if not get_current_worker().is_cancelled:
            self.call_later(self._show, found)

    async def _show(self, found: Suspects | MisparseError) -> None:
        if isinstance(found, MisparseError):
            self.query_one(Static).update(text(f" {found}", "bold red"))
            return
        self.remove_class("first")
        self.query_one(Static).display = False
        await self.mount(SuspectPager(self.desk, found))
        self.can_focus = False
