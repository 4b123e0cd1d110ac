"""The Compare tab: the errors that a system fixed, made and kept, set against a baseline."""

import re
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from misparse.core.analysis.comparison.changes import Change
from misparse.core.analysis.comparison.systems import SystemComparison
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.render.report.contents import Report
from misparse.core.render.report.export import suffix_of, write_report
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.comparison import comparison_tables
from misparse.core.render.terminal.findings import finding, worst_first
from misparse.core.render.terminal.sentences import short_name
from misparse.core.render.terminal.wrapping import rendered
from misparse.core.support.text import counted
from misparse.tui.dialogs.page import Page
from misparse.tui.state.session import Position
from misparse.tui.state.study import TabContext
from misparse.tui.tabs import exports
from misparse.tui.tabs.errors import ErrorsTab
from misparse.tui.tabs.grouped_tab import ALL
from misparse.tui.tabs.pictures import Picture

CHANGE_SIGNS = {Change.FIXED: ("−", "green"), Change.NEW: ("+", "red"), Change.SHARED: ("=", "dim")}
CHANGE_WORDS = {Change.FIXED: "fixed by", Change.NEW: "new in", Change.SHARED: "also in"}
SIGNIFICANCE_SIGNS = {"better": ("▲", "green"), "worse": ("▼", "bold red")}
# The term of the filter that `r` puts in place of each one.
NEXT_TERM = {"change:fixed": "change:new", "change:new": "change:shared", "change:shared": ""}
EXPORTED = ["change", "id", "sentence", "sent_id", "class", "cost", "text", "explanation"]
NARROW = 110  # below this many columns, a class shows only its net change


class CompareTab(ErrorsTab):
    """Lists the errors of two systems, each drawn beside gold and the other system."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("r", "next_change", "List the fixed, the new or the shared errors"),
        ("i", "tables", "Show the tables of both systems"),
    ]
    hints = "j/k row · c class · r fixed/new · i tables · / filter · e export · w wide · z unfold"
    example = "change:new class:pp-attachment"

    def __init__(self, context: TabContext, comparison: SystemComparison) -> None:
        changes = comparison.changes[0]
        super().__init__(context, changes.system, changes.table)
        self.comparison = comparison
        self.changes = changes
        self.differences = {difference.of: difference for difference in comparison.differences}
        before, after = changes.errors(changes.baseline), changes.errors(changes.system)
        self.net_change = len(after) - len(before)
        self.finding = Static(id="finding")

    def compose(self) -> ComposeResult:
        yield self.finding
        yield from super().compose()

    def on_resize(self) -> None:
        self._label_figures()

    def relist(self, position: Position) -> None:
        super().relist(position)
        self._label_figures()
        self.finding.update(finding(self.comparison, self.group))

    def _is_narrow(self) -> bool:
        return self.app.size.width < NARROW

    def _label_figures(self) -> None:
        self.groups.border_subtitle = "change in errors" if self._is_narrow() else "−fixed +new"

    def find_groups(self, rows: pl.DataFrame) -> list[str]:
        differences = [self.differences[name] for name in rows["class"].unique()]
        return [difference.of for difference in worst_first(differences)]

    def group_figures(self, index: int, width: int) -> Text:
        """Return the figures of a whole class, whatever the filter, since its test is of that."""
        difference = self.differences["overall" if index == ALL else self.group_names[index]]
        sign = SIGNIFICANCE_SIGNS.get(difference.verdict, " ")
        if not self._is_narrow():
            fixed, new = f" −{difference.fixed}", f" +{difference.new}"
            return Text.assemble((fixed, "green"), (new, "red"), sign)
        net = self.net_change if index == ALL else difference.after - difference.before
        if net == 0:
            return Text.assemble((" 0", "dim"), sign)
        return Text.assemble((f" {net:+,.0f}", "red" if net > 0 else "green"), sign)

    def summarise(self, index: int, width: int) -> Text:
        sign, style = CHANGE_SIGNS[self.listed["change"][index]]
        return text(f"{sign} ", style) + super().summarise(index, width)

    def evaluations_at(self, index: int) -> tuple[Evaluation, Evaluation | None]:
        return self.changes.owners(self.listed["change"][index])

    def picture_at(self, index: int) -> Picture:
        picture = super().picture_at(index)
        change = f"{CHANGE_WORDS[self.listed['change'][index]]} {short_name(self.changes.system)}"
        return picture._replace(title=f"{picture.title} · {change}")

    def export(self) -> exports.Export:
        """Offer a report on both systems or, as data or for one change, the listed errors."""
        study = self.context.study.restricted_to([self.changes.baseline, self.changes.system])
        query, rows = self.listed_query(), self.listed.select(EXPORTED)
        if change := re.search(r"\bchange[:=](\w+)", query):
            # The command line has an option for the change. That may leave empty brackets.
            rest = re.sub(r"\(\s*\)", "", query.replace(change[0], "")).strip()
            command = ["compare", "--list", change[1], *exports.where_option(rest)]
        else:
            command = ["compare", *exports.where_option(query)]
        table = exports.table(study, counted(len(rows), "error"), "changes", lambda: rows, command)

        def write(path: str) -> None:
            if not change and suffix_of(path) in ("html", "md", "tex"):
                write_report(path, Report(study, query))
            else:
                table.write(path)

        return table._replace(write=write)

    def action_next_change(self) -> None:
        """Step the filter through the fixed, the new, the shared and all errors."""
        query = self.position().query
        term = next((NEXT_TERM[old] for old in NEXT_TERM if old in query), "change:fixed")
        rest = re.sub(r"\bchange:\w+", "", query).strip()
        self.go_to(Position(f"{term} {rest}".strip(), self.group))

    def action_tables(self) -> None:
        tables = comparison_tables(self.comparison, for_screen=True)

        def draw(width: int, height: int) -> Block:
            return rendered(tables, width)

        self.app.push_screen(Page("Both systems", draw, self.action_export))
