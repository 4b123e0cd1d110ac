"""A filter over a list, with the chosen row drawn beside it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import polars as pl
from rich.console import RenderableType
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.worker import get_current_worker

from misparse.core.corpus import Corpus
from misparse.core.draw import paragraphs, rendered
from misparse.core.draw.canvas import Block, text
from misparse.core.index.query import Searchable
from misparse.core.notes import MisparseError
from misparse.core.review.ledger import Ledger
from misparse.core.rules import Rulebook
from misparse.core.schemes import Scheme
from misparse.core.text import counted
from misparse.tui.dialogs import VERDICT_KEYS, VerdictPrompt
from misparse.tui.editor import Editor, EditorScreen
from misparse.tui.filter_bar import FilterBar
from misparse.tui.judging import Judging, Target
from misparse.tui.lines import Drawing, Rows

SIGNS = {verdict: key for key, verdict in VERDICT_KEYS.items()}


@dataclass
class Desk:
    """What every tab works on."""

    gold: str
    corpus: Corpus
    scheme: Scheme
    ledger: Ledger
    inputs: list[str]  # what must not be written over
    book: Rulebook | None


class Pager(Judging):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "filter"),
        Binding("j", "step(1)", "row", key_display="j/k"),
        Binding("k", "step(-1)", show=False),
        Binding("escape", "clear", show=False),
        Binding("v", "edit", "edit"),
        Binding("F", "judge_all", show=False),
        Binding("z", "unfold", show=False),
        Binding("w", "widen", show=False),
        Binding("space,J", "scroll_drawing(0, 1)", show=False),
        Binding("b,K", "scroll_drawing(0, -1)", show=False),
        Binding("l,right", "scroll_drawing(1, 0)", show=False),
        Binding("h,left", "scroll_drawing(-1, 0)", show=False),
    ]
    noun: ClassVar[str]
    example: ClassVar[str]

    def __init__(self, desk: Desk, table: Searchable, query: str = "") -> None:
        super().__init__(desk.ledger)
        self.desk = desk
        self.table = table
        self.frame = table.rows  # the rows that are listed
        self.bar = FilterBar(lambda typed: self.table.complete(typed), self.example)
        self.rows = Rows(f"{self.noun.title()}s", f"{self.noun}s", empty=" none")
        self.rows.add_class("first", "listed")
        self.drawing = Drawing("drawing")
        self.unfolded = False
        self._first_query = query

    def lists(self) -> Iterable[Rows]:
        return [self.rows]

    def compose(self) -> ComposeResult:
        yield self.bar
        with Horizontal():
            yield Vertical(*self.lists(), id="lists")
            yield self.drawing

    def on_mount(self) -> None:
        self.filtered(self.table.rows)
        if all(parent.display for parent in self.ancestors):  # unless another tab is open by now
            self.rows.focus()
        if self._first_query:
            self.apply(self._first_query)

    def target_at(self, index: int) -> Target | None:
        raise NotImplementedError

    def row(self, index: int, width: int) -> Text:
        raise NotImplementedError

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        """The title, the subtitle and the drawing of one row."""
        raise NotImplementedError

    def filtered(self, frame: pl.DataFrame, cursor: int = 0) -> None:
        self.frame = frame
        self.bar.tally.update(f" {self.tally()} ")
        self.rows.show(len(frame), self._row, cursor)
        self.draw()

    def tally(self) -> str:
        return counted(len(self.frame), self.noun)

    def _row(self, index: int, width: int) -> Text:
        """The sentence's number, and after it the key of the row's verdict."""
        number, sign = self.frame["sentence"][index], " "
        if self.ledger.in_sentence(number):
            sign = SIGNS.get(self.verdict_at(index), sign)
        place = text(f"{number or '?':>{len(str(len(self.desk.corpus)))}}", "dim")
        return Text.assemble(
            place, " ", (sign, "reverse magenta" * (sign != " ")), " ", self.row(index, width)
        )

    def verdict_at(self, index: int) -> str:
        target = self.target_at(index)
        verdicts = self.ledger.on(target.sentence, target.subject) if target else []
        return verdicts[-1].verdict.verdict if verdicts else ""

    @on(Rows.Moved, ".listed")
    def draw(self) -> None:
        if self.frame.is_empty():
            self.drawing.border_title = self.drawing.border_subtitle = None
            advice = (
                f"No {self.noun} matches. Escape clears the filter."
                if self.bar.applied
                else self.nothing()
            )
            self.drawing.show(lambda width, height: paragraphs([advice], width))
            return
        title, subtitle, picture = self.picture(self.rows.cursor)
        place = f"{self.rows.cursor + 1:,} of {len(self.frame):,}"
        self.show(title, f"{subtitle} · {place}", picture)

    def show(self, title: str, subtitle: str, picture: Callable[[int, int], Block]) -> None:
        def draw(width: int, height: int) -> Block:
            lines = self.verdict_lines(target, width) if target else []
            return lines + picture(width, height - len(lines))

        target = self.target()
        self.drawing.border_title, self.drawing.border_subtitle = text(title), text(subtitle)
        self.drawing.show(draw)

    def show_table(self, title: str, table: RenderableType, least_width: int) -> None:
        self.drawing.border_title, self.drawing.border_subtitle = title, "w widens · j returns"
        self.drawing.show(lambda width, height: rendered(table, max(width, least_width)))

    def nothing(self) -> str:
        return f"No {self.noun}s."

    def target(self) -> Target | None:
        return None if self.frame.is_empty() else self.target_at(self.rows.cursor)

    def reviewed(self) -> None:
        self.rows.refresh()
        self.draw()

    def apply(self, query: str) -> None:
        self.bar.type(query)
        self.bar.say("searching…")
        self._search(query)

    @work(thread=True, exclusive=True, group="search")
    def _search(self, query: str) -> None:
        """In a thread, since tgrep and the first look at items take a while."""
        finish: Callable[[], None]
        table = self.table
        try:
            condition, hints = table.condition(query)
            finish = partial(self._found, query, table.rows.filter(condition), hints)
        except MisparseError as error:
            finish = partial(self._refused, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def _found(self, query: str, frame: pl.DataFrame, hints: list[str]) -> None:
        if self.bar.input.has_focus:
            self._leave_bar()
        self.bar.applied = query
        self.bar.say("  ".join(hints), "yellow")
        self.filtered(frame)

    def _refused(self, reason: str) -> None:
        self.bar.say(reason, "bold red")
        self.bar.input.focus()

    @on(FilterBar.Applied)
    def _applied(self, event: FilterBar.Applied) -> None:
        self.apply(event.query)

    @on(FilterBar.Left)
    def _leave_bar(self) -> None:
        (self.drawing if self.has_class("wide") else self.rows).focus()

    def action_filter(self) -> None:
        self.bar.input.focus()
        self.bar.offer()

    def action_clear(self) -> None:
        self.apply("")

    def action_widen(self) -> None:
        self.toggle_class("wide")
        self._leave_bar()

    def action_unfold(self) -> None:
        self.unfolded = not self.unfolded
        self.draw()

    def action_step(self, step: int) -> None:
        before = self.rows.cursor
        self.rows.action_step(step)
        if self.rows.cursor == before:  # the drawing may be showing something else
            self.draw()

    def action_scroll_drawing(self, across: int, down: int) -> None:
        width, height = self.drawing.size
        self.drawing.scroll_relative(across * (width // 2), down * (height - 2), animate=False)

    def action_edit(self) -> None:
        if (target := self.target()) and self.desk.corpus.sentence(target.sentence).words:
            start, end = (0, 1) if target.subject.scope == "sentence" else target.subject[1:3]
            editor = Editor(self.ledger, target.sentence, start, end, self.desk.scheme.tag_layer)
            self.app.push_screen(EditorScreen(editor), lambda _: self.changed())

    def action_judge_all(self) -> None:
        def give(verdict: str | None) -> None:
            if verdict:
                with self.saving():
                    targets = filter(None, map(self.target_at, range(len(self.frame))))
                    given = self.ledger.give_to_all((target[:2] for target in targets), verdict)
                    self.notify(f"Gave {counted(given, 'verdict')}; u takes them back")

        if len(self.frame):
            self.app.push_screen(VerdictPrompt(f"A verdict for all {self.tally()}"), give)
