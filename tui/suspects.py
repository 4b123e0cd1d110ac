"""Likely errors in gold, best first, each with its evidence and a correction to accept."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from misparse.core.draw import paragraphs
from misparse.core.draw.canvas import Block, text
from misparse.core.draw.verdicts import draw_change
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
        change = (
            row["decision"]
            if row["decision"] in ("head", "rule")
            else f"{row['gold']}→{row['alternative']}"
        )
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
