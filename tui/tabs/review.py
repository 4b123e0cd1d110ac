"""The Review tab: all the verdicts on this treebank, and their export."""

from functools import partial
from typing import ClassVar

from rich.text import Text

from misparse.core.model.correction import NO_CHANGE
from misparse.core.model.quoting import in_context
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.verdicts import draw_correction, verdict_line
from misparse.core.render.terminal.wrapping import paragraphs
from misparse.core.review.outcome import in_force
from misparse.core.review.placing import STATUSES, LocatedVerdict, Status
from misparse.core.review.tables import verdict_table
from misparse.tui.dialogs.verdict_keys import Target
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.drawing_tab import DrawingTab
from misparse.tui.tabs.pictures import Picture


class ReviewTab(DrawingTab):
    """Lists the verdicts, each drawn with what the corrections make of its sentence."""

    hints = "j/k row · e export · / filter · t note · Del withdraw · u undo · v edit · w wide"
    noun = "verdict"
    example = "status:open corrected:yes, or conflict:yes"
    key_columns: ClassVar[list[str]] = ["reviewer", "scope", "class", "text"]
    similar_columns: ClassVar[list[str]] = ["verdict", "class"]

    def __init__(self, context: TabContext) -> None:
        self.verdicts = context.ledger.all()
        super().__init__(context, verdict_table(context.ledger, self.verdicts))
        self._serial = context.ledger.serial  # tells whether the verdicts have changed since

    def _placed_at(self, index: int) -> LocatedVerdict:
        return self.verdicts[int(self.listed["row"][index])]

    def show_verdicts(self) -> None:
        if self._serial == self.ledger.serial:
            super().show_verdicts()
            return
        position = self.position()
        self._serial = self.ledger.serial
        self.verdicts = self.ledger.all()
        self.table = verdict_table(self.ledger, self.verdicts)
        self.matching, _ = self.table.where(self.filter_bar.applied)
        self.relist(position)

    def empty_advice(self) -> str:
        return (
            "No verdicts yet. In the other tabs f flags gold, and ? lists the other keys. "
            f"They are kept in {self.ledger.store.path}"
        )

    def target_at(self, index: int) -> Target | None:
        placed = self._placed_at(index)
        if not placed.sentence:
            return None
        is_open = placed.status == Status.OPEN
        proposal = (placed.correction or placed.set_aside) if is_open else NO_CHANGE
        return Target(placed.sentence, placed.subject, lambda: proposal)

    def verdict_at(self, index: int) -> str:
        return self._placed_at(index).verdict.verdict

    def own_verdict(self) -> LocatedVerdict | None:
        """Return the chosen verdict if it is the user's, even if its sentence cannot be found."""
        if self.visiting or self.listed.is_empty():
            return super().own_verdict()
        placed = self._placed_at(self.rows.cursor)
        return placed if self.ledger.is_mine(placed.verdict) else None

    def summarise(self, index: int, width: int) -> Text:
        row = self.listed.row(index, named=True)
        state = "conflict" if row["conflict"] else row["status"]
        if state == Status.OPEN:
            return text(row["text"])
        style = "green" if state == Status.RESOLVED else "yellow"
        return text(f"{state} ", style) + text(row["text"])

    def picture_at(self, index: int) -> Picture:
        placed = self._placed_at(index)
        subject = placed.subject
        title = f"Sentence {placed.sentence or '?'} · {subject.class_ or subject.scope}"
        to_the_minute = placed.verdict.time[:16].replace("T", " ")
        return Picture(title, f"{to_the_minute} UTC", partial(self._draw, placed))

    def _draw(self, placed: LocatedVerdict, width: int, height: int) -> Block:
        subject, number = placed.subject, placed.sentence
        remarks = [subject.about] if subject.about else []
        if placed.status != Status.OPEN:
            remarks.append(f"{placed.status.title()}: {STATUSES[placed.status]}.")
        if not number:
            anchor = placed.verdict.anchor
            origin = f"It was sentence {anchor.number} of {anchor.file}:"
            words = in_context(anchor.words, subject.start, subject.end)
            return paragraphs([verdict_line(placed), *remarks, origin, words], width)
        above = paragraphs(remarks, width, "bold")
        return above + draw_correction(
            self.context.corpus.formalism,
            self.context.corpus.sentence(number),
            in_force(self.ledger, number).draft,
            subject.start,
            subject.end,
            "corrected",
            width,
            height - len(above),
            self.is_unfolded,
            self.is_overlaid,
        )

    def export(self) -> exports.Export:
        listed = [self.verdicts[row] for row in self.listed["row"]]
        return exports.verdicts(self.context.study, listed, self.filter_bar.applied)
