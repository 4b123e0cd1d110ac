"""Likely errors in gold, best first, each with its evidence and a correction to accept."""

from functools import lru_cache
from typing import ClassVar

from rich.text import Text

from misparse.core.model.correction import CorrectionError
from misparse.core.render.terminal import paragraphs
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.verdicts import draw_change, said
from misparse.core.review.ledger import Change
from misparse.core.review.outcome import in_force
from misparse.core.review.patch import corrected
from misparse.core.review.suspects import Suspects
from misparse.core.review.verdict import Subject
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.state import Place
from misparse.tui.tabs.judging import Target
from misparse.tui.tabs.pager import Pager, Shown

PATCH = ("patch", "diff")


class SuspectPager(Pager):
    """A verdict leads on to the next suspect that has none, so that each takes one key."""

    hints = (
        "a accept · x gold is right · m unsure · u undo · e export · f flag · j/k row · / filter"
        " · t note · v edit · w wide · z unfold"
    )
    noun = "suspect"
    example = "decision:tag -verdict:any"
    identity: ClassVar[list[str]] = ["start", "end", "decision"]
    likeness: ClassVar[list[str]] = ["decision", "gold", "alternative"]

    def __init__(self, desk: TabContext, suspects: Suspects) -> None:
        super().__init__(desk, suspects.table(desk.ledger))
        self.suspect = lru_cache(maxsize=256)(suspects.__getitem__)
        self.judged: list[tuple[Change, Place]] = []

    def give(self, change: Change) -> None:
        super().give(change)
        self.judged.append((change, self.place()))
        # Corrections that are left out need seeing to first.
        if self.visiting or in_force(self.ledger, change.sentence).reasons:
            return
        given = self.ledger.on(change.sentence, change.subject)[-1]
        done = f"{len(self.ledger.all()):,} so far. Sentence {change.sentence}, {said(given)}"
        self.bar.say(done, "magenta")
        later = range(self.rows.cursor + 1, len(self.frame))
        self.rows.place(next((n for n in later if not self.verdict_at(n)), self.rows.cursor))

    def undo(self) -> None:
        """Returns to the suspect, if its verdict is what was taken back."""
        super().undo()
        if self.judged:
            change, place = self.judged[-1]
            own = self.ledger.own(change.sentence, change.subject)
            if not own or own.verdict.verdict != change.verdict:
                self.judged.pop()
                self.rows.move(self.index_of(place) or 0)
                self.bar.say("")

    def export(self) -> exports.Export:
        """The listed suspects, or a patch of all the corrections so far."""
        ranks = self.frame["rank"]
        rows = exports.table(
            self.desk,
            counted(len(ranks), "suspect"),
            "suspects",
            lambda: (self.suspect(rank).to_dict() for rank in exports.until_cancelled(ranks)),
            ["suspects", "--top", str(max(len(ranks), 1)), *exports.where(self.bar.applied)],
            self.desk.origin,
        )
        verdicts = self.ledger.all()
        if not (corrected := sum(bool(placed.correction) for placed in verdicts)):
            return rows
        patch = exports.verdicts(self.desk, verdicts)
        return patch._replace(
            what=f"{counted(corrected, 'correction')} as a patch, or {rows.what}",
            hint="End the name in .patch for the corrections. Any other format lists the suspects.",
            write=lambda path: (patch if exports.suffix(path) in PATCH else rows).write(path),
        )

    def nothing(self) -> str:
        advice = "Press 1 to browse, and f there flags whatever is wrong in gold."
        return f"No suspects were found. {advice}"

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

    def picture(self, index: int) -> Shown:
        suspect = self.suspect(self.frame["rank"][index])
        gold = proposed = self.desk.corpus.sentence(suspect.sentence)
        support = suspect.support()
        try:
            proposed = corrected(self.desk.corpus, gold, suspect.proposal)
        except CorrectionError as error:
            support.insert(1, f"That cannot be applied as it stands: {error}")

        def draw(width: int, height: int) -> Block:
            above, below = paragraphs([suspect.reason], width, "bold"), paragraphs(support, width)
            span = suspect.start, suspect.end
            drawn = draw_change(
                gold,
                proposed,
                *span,
                "proposed",
                width,
                height - len(above),
                self.unfolded,
                self.overlaid,
            )
            return [*above, *drawn, Text(), *below]

        return (
            f"Sentence {suspect.sentence} · {suspect.decision}",
            f"score {suspect.score:.1f}",
            draw,
        )
