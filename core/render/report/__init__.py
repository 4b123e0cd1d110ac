"""Reports, figures and tables for use outside the terminal. Start with `export`."""

# OLD: everything below goes once the browser has switched.
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from misparse.core.analysis.settings import Settings
lazy from misparse.core.render.report import contents, export
lazy from misparse.core.render.report.export import (
    FIGURE_FORMATS,  # noqa: F401
    TABLE_FORMATS,  # noqa: F401
    write_report,  # noqa: F401
)
lazy from misparse.core.review.study import ReviewedStudy


@dataclass(frozen=True)
class Origin:
    gold: Any
    systems: Any = ()
    settings: Settings = field(default_factory=Settings)

    def files(self) -> Any:
        return [getattr(file, "name", file) for file in (self.gold, *self.systems)]

    def inputs(self) -> Any:
        return self.study(()).inputs()

    def study(self, drawn: Any, ledger: Any = None) -> Any:
        study = ReviewedStudy(self.gold, self.systems, self.settings)
        if isinstance(drawn, list | tuple):
            study.evaluated = dict(enumerate(drawn))
        else:
            study.corpus = drawn
        if ledger:
            study.ledger, study.corpus = ledger, ledger.corpus
        return study

    def signed(self, signature: Any) -> Any:
        return self.study([SimpleNamespace(score=SimpleNamespace(signature=signature))])


def Report(origin: Origin, drawn: Any, where: str = "", ledger: Any = None) -> Any:
    made: Any = contents.Report(origin.study(drawn, ledger), where)
    made.classes = lambda: export.class_tables(made)
    return made


documents = SimpleNamespace(bare_tables=lambda *given: export.typeset(*given))


def figure_text(format: str, origin: Origin, drawn: Any, at: Any) -> str:
    return export.figure_text(format, origin.study(drawn), at)


def write_figure(path: str, origin: Origin, drawn: Any, at: Any) -> None:
    export.write_figure(path, origin.study(drawn), at)


def table_text(format: str, origin: Origin, rows: Any, signature: Any, command: Any) -> str:
    return export.table_text(format, origin.signed(signature), rows, command)


def write_table(path: str, origin: Origin, rows: Any, signature: Any, command: Any) -> None:
    export.write_table(path, origin.signed(signature), rows, command)
