"""Small dialogs that ask for a line of text, a file to write, or a verdict."""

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
REMARKS_SHOWN = 3  # after a file has been written


class Prompt(ModalScreen[None]):
    """Asks for a line of text, and passes it to `use`.

    If that raises a `MisparseError`, the prompt stays open and shows the message.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]

    def __init__(
        self, title: str, use: Callable[[str], Any], value: str = "", hint: str = ""
    ) -> None:
        super().__init__()
        self.heading = title
        self.use = use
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
            self.show_failure(str(error))
        else:
            self.dismiss()

    def show_failure(self, reason: str) -> None:
        self.remark.update(text(reason, "bold red"))
        self.field.disabled = False
        self.field.focus()


class ExportPrompt(Prompt):
    """Asks for the name of a file to write.

    `use` writes it in a worker, and may return remarks on what it left out.
    """

    warned_of: str | None = None  # the existing file that another Enter would replace

    def submit(self, answer: str) -> None:
        if not answer:
            return
        path = os.path.expanduser(answer)  # noqa: PTH111 (pathlib raises for an unknown `~user`)
        if os.path.lexists(path) and answer != self.warned_of:
            self.warned_of = answer
            self.remark.update(text(f"{answer} exists. Press Enter again to replace it.", "yellow"))
        else:
            self.remark.update("Writing…")
            self.field.disabled = True
            self._write(answer)

    @work(thread=True)
    def _write(self, path: str) -> None:
        try:
            finish = partial(self._show_success, path, self.use(path))
        except MisparseError as error:
            finish = partial(self.show_failure, str(error))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(finish)

    def _show_success(self, path: str, remarks: Sequence[object] | None) -> None:
        remarks = remarks or []
        lines = [f"Wrote {path}", *map(str, remarks[:REMARKS_SHOWN])]
        if len(remarks) > REMARKS_SHOWN:
            lines.append(f"and {len(remarks) - REMARKS_SHOWN} more")
        self.notify("\n".join(map(printable, lines)), markup=False)
        self.dismiss()


class VerdictPrompt(ModalScreen[str]):
    """Asks for the key of a verdict, and returns that verdict."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "cancel")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as dialog:
            dialog.border_title = self.heading
            dialog.border_subtitle = "Escape cancels"
            for key, verdict in VERDICT_KEYS.items():
                yield Static(text(f" {key}  ", "bold cyan") + text(VERDICTS[verdict]))
            yield Static(text("Those that you have judged already are left as they are.", "dim"))

    def on_key(self, event: events.Key) -> None:
        if verdict := VERDICT_KEYS.get(event.key):
            event.stop()
            self.dismiss(verdict)
