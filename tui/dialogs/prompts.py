"""Small questions: a line of text, a verdict, or a file to write."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input, Static
from textual.worker import get_current_worker

from misparse.core.model.verdicts import VERDICTS
from misparse.core.render.terminal.canvas import text
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import printable

VERDICT_KEYS = dict(zip("fxodm", VERDICTS))


class Prompt(ModalScreen[None]):
    """Hands the answer to `use`, and stays open with the message if that refuses it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]

    def __init__(self, title: str, value: str, hint: str, use: Callable[[str], Any]) -> None:
        super().__init__()
        self.heading, self.use = title, use
        self.field = Input(printable(value), compact=True)
        self.remark = Static(text(hint))

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title = text(self.heading)
            dialog.border_subtitle = "Enter confirms · Escape cancels"
            yield self.field
            yield self.remark

    def on_mount(self) -> None:
        self.set_focus(self.field)

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.submit(self.field.value.strip())

    def submit(self, answer: str) -> None:
        try:
            self.use(answer)
        except MisparseError as error:
            self.failed(str(error))
        else:
            self.dismiss()

    def failed(self, reason: str) -> None:
        self.remark.update(text(reason, "bold red"))
        self.field.disabled = False
        self.field.focus()


class ExportPrompt(Prompt):
    """`use` writes the file in the background, and may return remarks on what it left out."""

    warned_of: str | None = None

    def submit(self, answer: str) -> None:
        if not answer:
            return
        if os.path.lexists(os.path.expanduser(answer)) and answer != self.warned_of:  # noqa: PTH111
            self.warned_of = answer
            self.remark.update(text(f"{answer} exists. Press Enter again to replace it.", "yellow"))
        else:
            self.remark.update("Writing…")
            self.field.disabled = True
            self.write(answer)

    @work(thread=True)
    def write(self, path: str) -> None:
        try:
            finish = partial(self.written, path, self.use(path))
        except MisparseError as error:
            finish = partial(self.failed, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def written(self, path: str, remarks: Sequence[object] | None) -> None:
        lines = [f"Wrote {path}", *map(str, remarks or ())]
        lines[4:] = [f"and {len(lines) - 4} more"] * bool(lines[4:])
        self.notify("\n".join(map(printable, lines)), markup=False)
        self.dismiss()


class VerdictPrompt(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = self.heading, "Escape cancels"
            for key, verdict in VERDICT_KEYS.items():
                yield Static(text(f" {key}  ", "bold cyan") + text(VERDICTS[verdict]))
            yield Static(text("Those that you have judged already are left as they are.", "dim"))

    def on_key(self, event: events.Key) -> None:
        if verdict := VERDICT_KEYS.get(event.key):
            event.stop()
            self.dismiss(verdict)
