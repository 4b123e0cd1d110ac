"""The Suspects tab: likely errors in gold, each with its evidence and a correction to accept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from rich.text import Text

from misparse.core.model.correction import CorrectionError
from misparse.core.render.report.export import suffix_of
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.verdicts import draw_correction, verdict_line
from misparse.core.render.terminal.wrapping import paragraphs
from misparse.core.review.ledger import Change
from misparse.core.review.outcome import in_force
from misparse.core.review.patch import corrected
from misparse.core.review.subjects import subject_of_words
from misparse.core.review.suspects.suspects import Suspects
from misparse.core.support.text import counted
from misparse.tui.dialogs.verdict_keys import Target
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.drawing_tab import DrawingTab
from misparse.tui.tabs.pictures import Picture

PATCH_SUFFIXES = ("patch", "diff")


class SuspectsTab(DrawingTab):
    """Lists the suspects. A verdict moves on to the next without one, so each takes one key."""

    hints = (
        "a accept · x gold is right · m unsure · u undo · e export · f flag · j/k row · / filter"
        " · t note · v edit · w wide · z unfold"
    )
    noun = "suspect"
    example = "decision:tag -verdict:any"
    key_columns: ClassVar[list[str]] = ["start", "end", "decision"]
    similar_columns: ClassVar[list[str]] = ["decision", "gold", "alternative"]

    def __init__(self, context: TabContext, suspects: Suspects) -> None:
        super().__init__(context, suspects.table(context.ledger))
        self.with_rank = lru_cache(maxsize=256)(lambda rank: suspects[rank])
        self.judged: list[tuple[Change, Position]] = []  # so that undo can return to a suspect

    def give(self, change: Change) -> None:
        super().give(change)
        self.judged.append((change, self.position()))
        # If the sentence's corrections are left out, the user has to see why before moving on.
        if self.visiting or in_force(self.ledger, change.sentence).reasons:
            return
        given = self.ledger.on(change.sentence, change.subject)[-1]
        remark = (
            f"{len(self.ledger.all()):,} so far. Sentence {change.sentence}, {verdict_line(given)}"
        )
        self.filter_bar.show_remark(remark, "magenta")
        for index in range(self.rows.cursor + 1, len(self.listed)):
            if not self.verdict_at(index):
                self.rows.set_cursor(index)
                break

    def undo(self) -> None:
        """Take back the last verdict and, if it was given here, return to its suspect."""
        super().undo()
        if not self.judged:
            return
        change, position = self.judged[-1]
        own = self.ledger.own(change.sentence, change.subject)
        if not own or own.verdict.verdict != change.verdict:
            self.judged.pop()
            self.rows.move(self.index_of(position))
            self.filter_bar.show_remark("")

    def empty_advice(self) -> str:
        return (
            "No suspects were found. "
            "Press 1 to browse, and f there flags whatever is wrong in gold."
        )

    def target_at(self, index: int) -> Target:
        row = self.listed.row(index, named=True)
        subject = subject_of_words(self.context.corpus, row["sentence"], row["start"], row["end"])
        return Target(row["sentence"], subject, lambda: self.with_rank(row["rank"]).proposal)

    def summarise(self, index: int, width: int) -> Text:
        row = self.listed.row(index, named=True)
        if row["decision"] == "form":
            return text("not well-formed", "red")
        if row["decision"] in ("head", "rule"):  # these have no short alternative to show
            change = row["decision"]
        else:
            change = f"{row['gold']}→{row['alternative']}"
        return text(f"{row['text']} ") + text(change, "cyan")

    def picture_at(self, index: int) -> Picture:
        corpus = self.context.corpus
        suspect = self.with_rank(self.listed["rank"][index])
        gold = corpus.sentence(suspect.sentence)
        support = suspect.support()
        try:
            proposed = corrected(corpus, gold, suspect.proposal)
        except CorrectionError as error:
            proposed = gold
            support.insert(1, f"That cannot be applied as it stands: {error}")  # after the proposal

        def draw(width: int, height: int) -> Block:
            above = paragraphs([suspect.reason], width, "bold")
            drawn = draw_correction(
                corpus.formalism,
                gold,
                proposed,
                suspect.start,
                suspect.end,
                "proposed",
                width,
                height - len(above),
                self.is_unfolded,
                self.is_overlaid,
            )
            return [*above, *drawn, Text(), *paragraphs(support, width)]

        title = f"Sentence {suspect.sentence} · {suspect.decision}"
        return Picture(title, f"score {suspect.score:.1f}", draw)

    def export(self) -> exports.Export:
        """Offer the listed suspects and, if there are corrections so far, a patch of them all."""
        study, ranks = self.context.study, self.listed["rank"]
        top = str(max(len(ranks), 1))
        table = exports.table(
            study,
            counted(len(ranks), "suspect"),
            "suspects",
            lambda: (self.with_rank(rank).to_dict() for rank in exports.until_cancelled(ranks)),
            ["suspects", "--top", top, *exports.where_option(self.filter_bar.applied)],
        )
        verdicts = self.ledger.all()
        corrections = [placed for placed in verdicts if placed.correction]
        if not corrections:
            return table
        patch = exports.verdicts(study, verdicts)

        def write(path: str) -> Sequence[object] | None:
            return patch.write(path) if suffix_of(path) in PATCH_SUFFIXES else table.write(path)

        return patch._replace(
            what=f"{counted(len(corrections), 'correction')} as a patch, or {table.what}",
            hint="End the name in .patch for the corrections. Any other format lists the suspects.",
            write=write,
        )
