"""Two systems: the errors that the second fixed, made and kept, each beside gold and the first."""

import re
from collections.abc import Callable
from typing import ClassVar

import polars as pl
from rich.text import Text
from textual.binding import Binding, BindingType

from misparse.core.analysis import Analysis
from misparse.core.comparison import Comparison
from misparse.core.draw import short_name
from misparse.core.draw.canvas import Block, text
from misparse.core.draw.contest import contest_tables
from misparse.core.export import format_of, output_file, write_records
from misparse.core.text import counted
from misparse.core.versus import CHANGES, Contest
from misparse.tui.dialogs import ExportPrompt
from misparse.tui.errors import ErrorPager
from misparse.tui.pager import Desk

SIGNS = {"fixed": ("−", "green"), "new": ("+", "red"), "shared": ("=", "dim")}
EXPORTED = ["change", "id", "sentence", "sent_id", "class", "cost", "text", "explanation"]


class ComparePager(ErrorPager):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "next_change", "fixed/new"),
        Binding("i", "tables", "tables"),
        Binding("n", "sentence(1)", show=False),
        Binding("v", "edit", show=False),
    ]
    example = "change:new class:pp-attachment"

    def __init__(self, desk: Desk, contest: Contest) -> None:
        self.contest, (self.duel,) = contest, contest.duels
        super().__init__(desk, self.duel.sides[1], "", self.duel.table)
        self.groups.border_subtitle = "−fixed +new, ▲▼ not chance"
        self.tests = {difference.of: difference for difference in contest.differences}

    def groups_of(self, frame: pl.DataFrame) -> list[str]:
        """The class that grew most first."""
        tests = (self.tests[name] for name in frame["class"].unique().sort())
        return [
            "all",
            *(test.of for test in sorted(tests, key=lambda test: test.before - test.after)),
        ]

    def figures(self, index: int, width: int) -> Text:
        """Of the whole class, whatever the filter, as its test is."""
        test = self.tests[self.names[index] if index else "overall"]
        sign = {"better": text("▲", "green"), "worse": text("▼", "bold red")}.get(test.verdict, " ")
        return Text.assemble((f" −{test.fixed}", "green"), (f" +{test.new}", "red"), sign)

    def row(self, index: int, width: int) -> Text:
        sign, style = SIGNS[self.frame["change"][index]]
        return text(f"{sign} ", style) + super().row(index, width)

    def owner_at(self, index: int) -> tuple[Analysis, Comparison | None]:
        side: int = self.frame["side"][index]
        return self.duel.sides[side], self.duel.sides[1 - side].comparison

    def picture(self, index: int) -> tuple[str, str, Callable[[int, int], Block]]:
        title, _, draw = super().picture(index)
        change, name = self.frame["change"][index], short_name(self.duel.sides[1].comparison)
        test = self.tests[self.frame["class"][index]]
        verb = {"fixed": "fixed by", "new": "new in", "shared": "also in"}[change]
        return (
            f"{title} · {verb} {name}",
            f"class {test.after - test.before:+.0f}, p {test.p:.3f}",
            draw,
        )

    def action_next_change(self) -> None:
        """Step the filter through fixed, new, shared and all."""
        query = self.bar.applied
        now = next((n for n, change in enumerate(CHANGES) if f"change:{change}" in query), -1)
        rest = re.sub(r"\bchange:\w+", "", query).strip()
        self.keeps_group = True
        self.apply(" ".join([*(f"change:{c}" for c in CHANGES[now + 1 : now + 2]), rest]).strip())

    def action_tables(self) -> None:
        self.show_table("Both systems", contest_tables(self.contest), 76)

    def action_export(self) -> None:
        frame = self.frame.select(EXPORTED)

        def write(path: str) -> str:
            with output_file(path, self.desk.inputs) as out:
                format = format_of(path).replace("table", "csv")
                write_records(frame.iter_rows(named=True), EXPORTED, format, out)
            return f"Wrote {counted(len(frame), 'error')} to {path}"

        title, hint = (
            f"Export {counted(len(frame), 'error')}",
            "End the name in .csv, .jsonl or .json.",
        )
        self.app.push_screen(ExportPrompt(title, "changes.csv", hint, write))
