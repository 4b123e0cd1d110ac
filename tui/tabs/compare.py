"""Two systems: the errors that the second fixed, made and kept, each beside gold and the first."""

import re
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from misparse.core.analysis.comparison.systems import CHANGES, SystemComparison
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.render.report import Report, write_report
from misparse.core.render.terminal import rendered, short_name
from misparse.core.render.terminal.canvas import text
from misparse.core.render.terminal.comparison import contest_tables
from misparse.core.render.terminal.findings import finding, worst_first
from misparse.core.support.text import counted
from misparse.tui import exports
from misparse.tui.context import TabContext
from misparse.tui.dialogs.sheet import Sheet
from misparse.tui.state import Place
from misparse.tui.tabs.errors import ErrorPager
from misparse.tui.tabs.pager import Shown

SIGNS = {"fixed": ("−", "green"), "new": ("+", "red"), "shared": ("=", "dim")}
EXPORTED = ["change", "id", "sentence", "sent_id", "class", "cost", "text", "explanation"]


class ComparePager(ErrorPager):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("r", "next_change", "List the fixed, the new or the shared errors"),
        ("i", "tables", "Show the tables of both systems"),
    ]
    hints = "j/k row · c class · r fixed/new · i tables · / filter · e export · w wide · z unfold"
    example = "change:new class:pp-attachment"

    def __init__(self, desk: TabContext, contest: SystemComparison) -> None:
        self.contest, (self.duel,) = contest, contest.duels
        super().__init__(desk, self.duel.sides[1], self.duel.table)
        self.tests = {difference.of: difference for difference in contest.differences}
        self.change_in_errors = self.duel.errors(1).height - self.duel.errors(0).height
        self.finding = Static(id="finding")

    def compose(self) -> ComposeResult:
        yield self.finding
        yield from super().compose()

    def relist(self, place: Place) -> None:
        super().relist(place)
        self.on_resize()
        self.finding.update(finding(self.contest, self.group))

    def _is_narrow(self) -> bool:
        return self.app.size.width < 110

    def on_resize(self) -> None:
        self.groups.border_subtitle = "change in errors" if self._is_narrow() else "−fixed +new"

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        tests = (self.tests[name] for name in frame["class"].unique())
        return ["all", *(test.of for test in worst_first(tests))]

    def figures(self, index: int, width: int) -> Text:
        """Of the whole class, whatever the filter, as its test is."""
        test = self.tests[self.names[index] if index else "overall"]
        sign = {"better": text("▲", "green"), "worse": text("▼", "bold red")}.get(test.verdict, " ")
        if self._is_narrow():
            change = test.after - test.before if index else self.change_in_errors
            style = "red" if change > 0 else "green" if change else "dim"
            return text(f" {change:+,.0f}" if change else " 0", style) + sign
        return Text.assemble((f" −{test.fixed}", "green"), (f" +{test.new}", "red"), sign)

    def row(self, index: int, width: int) -> Text:
        sign, style = SIGNS[self.frame["change"][index]]
        return text(f"{sign} ", style) + super().row(index, width)

    def owner_at(self, index: int) -> tuple[Evaluation, Evaluation | None]:
        side: int = self.frame["side"][index]
        return self.duel.sides[side], self.duel.sides[1 - side]

    def picture(self, index: int) -> Shown:
        title, caption, draw = super().picture(index)
        change, name = self.frame["change"][index], short_name(self.duel.sides[1])
        verb = {"fixed": "fixed by", "new": "new in", "shared": "also in"}[change]
        return f"{title} · {verb} {name}", caption, draw

    def action_next_change(self) -> None:
        """Step the filter through fixed, new, shared and all."""
        query = self.place().query
        now = next((n for n, change in enumerate(CHANGES) if f"change:{change}" in query), -1)
        rest = re.sub(r"\bchange:\w+", "", query).strip()
        query = " ".join([*(f"change:{c}" for c in CHANGES[now + 1 : now + 2]), rest]).strip()
        self.go(Place(query, self.group))

    def action_tables(self) -> None:
        tables = contest_tables(self.contest, for_screen=True)
        self.app.push_screen(
            Sheet("Both systems", lambda width, _: rendered(tables, width), self.action_export)
        )

    def export(self) -> exports.Export:
        """A report on both systems; or the listed errors, as data or if a change is singled out."""
        query, frame = self.selection(), self.frame.select(EXPORTED)
        origin = self.desk.origin_of(self.duel.sides)
        change = re.search(r"\bchange[:=](\w+)", query)
        rest = re.sub(r"\(\s*\)", "", query.replace(change[0], "")).strip() if change else query
        command = ["compare", *(["--list", change[1]] if change else []), *exports.where(rest)]
        what = counted(len(frame), "error")
        rows = exports.table(self.desk, what, "changes", lambda: frame, command, origin)

        def write(path: str) -> None:
            if not change and exports.suffix(path) in ("html", "md", "tex"):
                write_report(path, Report(origin, self.duel.sides, query))
            else:
                rows.write(path)

        return rows._replace(write=write)
