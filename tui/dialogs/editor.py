"""The view of one sentence, in which to select words, judge them, and edit gold."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from misparse.core.errors.editor import EditKind
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.sentences import draw_analysis
from misparse.core.render.terminal.verdicts import draw_correction
from misparse.core.render.terminal.wrapping import wrap
from misparse.core.review.outcome import amended_subject, in_force
from misparse.core.review.subjects import subject_of_words
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.dialogs.verdict_keys import Target, VerdictKeys
from misparse.tui.state.study import TabContext
from misparse.tui.widgets.drawing import Drawing

HINTS = "h/l word · H/L extend · A all · f x o d m verdict · t note · u undo · Escape"
EDIT_KEYS = {  # each edit's key, and its description in the palette
    EditKind.TAG: ("T", "Edit the tag"),
    EditKind.XPOS: ("X", "Edit XPOS"),
    EditKind.LABEL: ("R", "Edit the relation or label"),
    EditKind.HEAD: ("^", "Edit the head"),
    EditKind.ADD: ("+", "Add a bracket"),
    EditKind.REMOVE: ("-", "Remove a bracket"),
}


class SentenceEditor(VerdictKeys):
    """Shows sentence `number`, with the words from `start` up to `end` selected.

    Gold's formalism says which edits there are, and works out their corrections.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "move(1)", "Next word", priority=True),
        Binding("h,left", "move(-1)", "Previous word", priority=True),
        ("L,shift+right", "extend(1)", "Extend the choice to the right"),
        ("H,shift+left", "extend(-1)", "Extend the choice to the left"),
        ("A", "select_sentence", "Choose all the words"),
        ("j", "pan(0.2)", "Scroll down a little"),
        ("k", "pan(-0.2)", "Scroll up a little"),
        ("space", "pan(1)", "Scroll down"),
        ("b", "pan(-1)", "Scroll up"),
        *[(key, f"edit('{kind}')", about) for kind, (key, about) in EDIT_KEYS.items()],
    ]

    def __init__(self, context: TabContext, number: int, start: int, end: int) -> None:
        super().__init__()
        self.context = context
        self.ledger = context.ledger
        self.editor = context.corpus.formalism.editor()
        self.number = number
        self.gold = context.corpus.sentence(number)
        self.origin = start  # the word at which the selection began
        self.cursor = end - 1  # the word at its other end
        self.drawing = Drawing("editing")

    def compose(self) -> ComposeResult:
        yield self.drawing
        yield Static(text(HINTS, "dim"))
        if self.editor.edits:
            hints = [f"{EDIT_KEYS[kind][0]} {kind.action}" for kind in self.editor.edits]
            yield Static(text("Edit: " + " · ".join(hints), "dim"))

    def on_mount(self) -> None:
        self.show_verdicts()

    def target(self) -> Target:
        first, last = sorted((self.origin, self.cursor))
        subject = subject_of_words(self.context.corpus, self.number, first, last + 1)
        return Target(self.number, subject)

    def show_verdicts(self) -> None:
        self.drawing.show(self._draw, f"Sentence {self.number}")

    def _corrected(self) -> Sentence:
        """Return the sentence with the corrections that have been made so far."""
        return in_force(self.ledger, self.number).draft

    def _draw(self, width: int, height: int) -> Block:
        formalism = self.context.corpus.formalism
        target, corrected = self.target(), self._corrected()
        start, end = target.subject.start, target.subject.end
        above = wrap(self._numbered_words(start, end), width)
        above += [*self.verdict_lines(target, width), Text()]
        height -= len(above)
        if corrected.source == self.gold.source:
            return above + draw_analysis(formalism, self.gold, width, height)
        return above + draw_correction(
            formalism, self.gold, corrected, start, end, "corrected", width, height, unfold=True
        )

    def _numbered_words(self, start: int, end: int) -> Text:
        """Draw the words with their numbers, and mark those from `start` up to `end`."""
        line = Text()
        for index, word in enumerate(self.gold.words):
            if index == start:
                word = f"⟦{word}"
            if index == end - 1:
                word = f"{word}⟧"
            style = "reverse" if start <= index < end else ""
            line += text(f"{index + 1}:", "dim") + text(word, style) + Text(" ")
        return line

    def _move_cursor(self, step: int) -> None:
        self.cursor = min(max(self.cursor + step, 0), len(self.gold.words) - 1)

    def action_move(self, step: int) -> None:
        """Select the next or previous word or, if several are selected, the last or first one."""
        if self.origin == self.cursor:
            self._move_cursor(step)
        elif step > 0:
            self.cursor = max(self.origin, self.cursor)
        else:
            self.cursor = min(self.origin, self.cursor)
        self.origin = self.cursor
        self.show_verdicts()

    def action_extend(self, step: int) -> None:
        self._move_cursor(step)
        self.show_verdicts()

    def action_select_sentence(self) -> None:
        self.origin, self.cursor = 0, len(self.gold.words) - 1
        self.show_verdicts()

    def action_pan(self, down: float) -> None:
        self.drawing.pan(0, down)

    def action_edit(self, name: str) -> None:
        """Ask for the value of an edit, and store it as a correction of the selected words."""
        kind = EditKind[name.upper()]
        if kind not in self.editor.edits:
            return
        selected = self.target().subject
        start, end = selected.start, selected.end

        def save(value: str) -> None:
            layer = self.context.study.scheme.tag_layer
            correction = self.editor.edit(self._corrected(), kind, start, end, value, layer)
            subject = amended_subject(self.ledger, self.number, correction) or selected
            self.correct(self.number, subject, correction)
            self.announce_change()

        self.app.push_screen(Prompt(f"{kind.prompt} {quote(self.gold.words, start, end)}", save))


class EditorScreen(ModalScreen[None]):
    """Holds the sentence editor over the tabs."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,v,q", "dismiss", "close")]

    def __init__(self, editor: SentenceEditor) -> None:
        super().__init__()
        self.editor = editor

    def compose(self) -> ComposeResult:
        yield self.editor
