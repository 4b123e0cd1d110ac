"""Asks for a file, and writes the listed errors to it."""

import os
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input, Static
from textual.worker import get_current_worker

from misparse.core.analysis import Errors
from misparse.core.draw.canvas import text
from misparse.core.explain.error import Error
from misparse.core.export import format_of, output_file, write_errors
from misparse.core.notes import MisparseError
from misparse.core.text import counted, printable


class ExportDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]

    def __init__(self, errors: Errors, inputs: list[str]) -> None:
        super().__init__()
        self.errors = errors
        self.inputs = inputs
        self.warned_of: str | None = None
        self.remark = Static(
            "End the name in .csv, .jsonl or .json for data, or .txt for drawings."
        )

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title = f"Export {counted(len(self.errors), 'error')}"
            dialog.border_subtitle = "Enter writes · Escape cancels"
            yield Input("errors.csv")
            yield self.remark

    @on(Input.Submitted)
    def submit(self, event: Input.Submitted) -> None:
        if not (path := event.value.strip()):
            return
        if os.path.lexists(os.path.expanduser(path)) and path != self.warned_of:  # noqa: PTH111
            self.warned_of = path
            self.remark.update(text(f"{path} exists. Press Enter again to replace it.", "yellow"))
        else:
            self.remark.update("Writing…")
            event.input.disabled = True
            self.write(path)

    @work(thread=True)
    def write(self, path: str) -> None:
        worker = get_current_worker()

        def unless_cancelled() -> Iterator[Error]:
            for error in self.errors:
                if worker.is_cancelled:
                    raise MisparseError("cancelled")
                yield error

        try:
            with output_file(path, self.inputs) as out:
                write_errors(
                    self.errors.analysis.comparison, unless_cancelled(), format_of(path), out
                )
            finish = partial(self.written, path)
        except MisparseError as error:
            finish = partial(self.failed, str(error))
        if not worker.is_cancelled:
            self.app.call_from_thread(finish)

    def written(self, path: str) -> None:
        self.notify(
            printable(f"Wrote {counted(len(self.errors), 'error')} to {path}"), markup=False
        )
        self.dismiss()

    def failed(self, reason: str) -> None:
        self.remark.update(text(reason, "bold red"))
        field = self.query_one(Input)
        field.disabled = False
        field.focus()
