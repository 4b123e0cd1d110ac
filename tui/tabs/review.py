"""All the verdicts on this treebank, and the way out for them."""

from typing import ClassVar

from rich.text import Text

from misparse.core.model.correction import NO_CHANGE
from misparse.core.model.quoting import in_context
from misparse.core.render.terminal import paragraphs
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.verdicts import draw_change, said
from misparse.core.review.ledger import STATUSES, Placed
from misparse.core.review.outcome import in_force
from misparse.core.review.tables import verdict_table
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.tabs.judging import Target
from misparse.tui.tabs.pager import Pager, Shown


class ReviewPager(Pager):
    hints = "j/k row · e export · / filter · t note · Del withdraw · u undo · v edit · w wide"
    noun = "verdict"
    example = "status:open corrected:yes, or conflict:yes"
    identity: ClassVar[list[str]] = ["reviewer", "scope", "class", "text"]
    likeness: ClassVar[list[str]] = ["verdict", "class"]

    def __init__(self, desk: TabContext) -> None:
        self.verdicts = desk.ledger.all()
        super().__init__(desk, verdict_table(desk.ledger, self.verdicts))
        self._serial = desk.ledger.serial

    def _placed(self, index: int) -> Placed:
        return self.verdicts[int(self.frame["row"][index])]

    def reviewed(self) -> None:
        if self._serial != self.ledger.serial:
            place = self.place()
            self._serial, self.verdicts = self.ledger.serial, self.ledger.all()
            self.table = verdict_table(self.ledger, self.verdicts)
            self.matching = self.table.rows.filter(self.table.condition(self.bar.applied)[0])
            self.relist(place)
        else:
            super().reviewed()

    def nothing(self) -> str:
        advice = "No verdicts yet. In the other tabs f flags gold, and ? lists the other keys."
        return f"{advice} They are kept in {self.ledger.store.path}"

    def target_at(self, index: int) -> Target | None:
        placed = self._placed(index)
        if not placed.sentence:
            return None
        return Target(
            placed.sentence,
            placed.subject,
            lambda: (
                (placed.correction or placed.set_aside) if placed.status == "open" else NO_CHANGE
            ),
        )

    def verdict_at(self, index: int) -> str:
        return self._placed(index).verdict.verdict

    def row(self, index: int, width: int) -> Text:
        row = self.frame.row(index, named=True)
        state = "conflict" if row["conflict"] else row["status"]
        return text(
            f"{state} " * (state != "open"), "green" if state == "resolved" else "yellow"
        ) + text(row["text"])

    def picture(self, index: int) -> Shown:
        placed = self._placed(index)
        number, verdict, subject = placed.sentence, placed.verdict, placed.subject
        lines = [subject.about] if subject.about else []
        lines += [f"{placed.status.title()}: {STATUSES[placed.status]}."] * (
            placed.status != "open"
        )

        def draw(width: int, height: int) -> Block:
            if not number:
                anchor = verdict.anchor
                was = f"It was sentence {anchor.number} of {anchor.file}:"
                return paragraphs(
                    [said(placed), *lines, was, in_context(anchor.words, *subject[1:3])], width
                )
            above = paragraphs(lines, width, "bold")
            result = in_force(self.ledger, number).draft
            gold, height = self.desk.corpus.sentence(number), height - len(above)
            return above + draw_change(
                gold,
                result,
                *subject[1:3],
                "corrected",
                width,
                height,
                self.unfolded,
                self.overlaid,
            )

        return (
            f"Sentence {number or '?'} · {subject.class_ or subject.scope}",
            verdict.time[:16].replace("T", " ") + " UTC",
            draw,
        )

    def own_verdict(self) -> Placed | None:
        """Also one that has no sentence any more."""
        if self.visiting or self.frame.is_empty():
            return super().own_verdict()
        placed = self._placed(self.rows.cursor)
        return placed if self.ledger.is_mine(placed.verdict) else None

    def export(self) -> exports.Export:
        listed = [self.verdicts[row] for row in self.frame["row"]]
        return exports.verdicts(self.desk, listed, self.bar.applied)
