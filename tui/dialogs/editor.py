"""One sentence, in which to choose words, judge them, and edit gold."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.correction import slot
from misparse.core.model.quoting import quote
from misparse.core.model.sentence import Sentence
from misparse.core.model.verdicts import GOLD_WRONG
from misparse.core.render.terminal import wrap
from misparse.core.render.terminal.canvas import Block, text
from misparse.core.render.terminal.layouts import analysis
from misparse.core.render.terminal.verdicts import draw_change
from misparse.core.review.corrections import edit
from misparse.core.review.ledger import Change, Ledger
from misparse.core.review.outcome import in_force
from misparse.core.review.verdict import Subject
from misparse.tui.dialogs.prompts import Prompt
from misparse.tui.tabs.judging import Judging, Target
from misparse.tui.widgets.lines import Drawing

KEYS = "h/l word · H/L extend · A all · f x o d m verdict · t note · u undo · Escape"
EDITS = {
    "tag": "T tag",
    "xpos": "X XPOS",
    "label": "R relabel",
    "head": "^ head",
    "add": "+ add bracket",
    "remove": "- remove bracket",
}
TITLES = {
    "tag": "Tag of",
    "xpos": "XPOS of",
    "label": "Label of",
    "head": "Head (a word's number, or 0) of",
    "add": "Label of the bracket to add over",
    "remove": "Label of the bracket to remove from",
}


class Editor(Judging):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "move(1, False)", "Next word", priority=True),
        Binding("h,left", "move(-1, False)", "Previous word", priority=True),
        ("L,shift+right", "move(1, True)", "Extend the choice to the right"),
        ("H,shift+left", "move(-1, True)", "Extend the choice to the left"),
        ("A", "all", "Choose all the words"),
        ("j", "pan(0.2)", "Scroll down a little"),
        ("k", "pan(-0.2)", "Scroll up a little"),
        ("space", "pan(1)", "Scroll down"),
        ("b", "pan(-1)", "Scroll up"),
        ("T", "edit('tag')", "Edit the tag"),
        ("X", "edit('xpos')", "Edit XPOS"),
        ("R", "edit('label')", "Edit the relation or label"),
        ("circumflex_accent", "edit('head')", "Edit the head"),
        ("plus", "edit('add')", "Add a bracket"),
        ("minus", "edit('remove')", "Remove a bracket"),
    ]

    def __init__(self, ledger: Ledger, number: int, start: int, end: int, tag_layer: str) -> None:
        super().__init__()
        self.ledger = ledger
        assert ledger.corpus
        self.number, self.tag_layer = number, tag_layer
        self.edits = TRAITS[ledger.corpus.treebank.formalism].edits
        self.gold = ledger.corpus.sentence(number)
        self.first, self.last = start, end - 1  # where the selection began, and the cursor
        self.drawing = Drawing("editing")

    def compose(self) -> ComposeResult:
        yield self.drawing
        yield Static(text(KEYS, "dim"))
        if self.edits:
            yield Static(text("Edit: " + " · ".join(EDITS[what] for what in self.edits), "dim"))

    def on_mount(self) -> None:
        self.reviewed()

    def target(self) -> Target:
        start, last = sorted((self.first, self.last))
        return Target(self.number, Subject.of_words(self.gold, start, last + 1))

    def _corrected(self) -> Sentence:
        return in_force(self.ledger, self.number).draft

    def reviewed(self) -> None:
        self.drawing.show(self._draw, f"Sentence {self.number}")

    def _draw(self, width: int, height: int) -> Block:
        target, corrected = self.target(), self._corrected()
        start, end = target.subject.start, target.subject.end
        line = Text()
        for number, word in enumerate(self.gold.words):
            chosen = start <= number < end
            form = "⟦" * (number == start) + word + "⟧" * (number == end - 1)
            line += text(f"{number + 1}:", "dim") + text(form, "reverse" * chosen) + Text(" ")
        lines = [*wrap(line, width), *self.verdict_lines(target, width), Text()]
        height -= len(lines)
        if corrected.source == self.gold.source:
            return lines + analysis(self.gold, width, height)
        return lines + draw_change(
            self.gold, corrected, start, end, "corrected", width, height, True
        )

    def action_move(self, step: int, extend: bool) -> None:
        if extend or self.first == self.last:
            self.last = min(max(self.last + step, 0), len(self.gold.words) - 1)
        else:  # from a span to the word at its end
            self.last = (max if step > 0 else min)(self.first, self.last)
        self.first = self.first if extend else self.last
        self.reviewed()

    def action_all(self) -> None:
        self.first, self.last = 0, len(self.gold.words) - 1
        self.reviewed()

    def action_pan(self, down: float) -> None:
        self.drawing.pan(0, down)

    def action_edit(self, what: str) -> None:
        if what not in self.edits:
            return
        subject = self.target().subject

        def save(value: str) -> None:
            correction = edit(
                self._corrected(), what, subject.start, subject.end, value, self.tag_layer
            )
            # To edit what one's own correction put there is to amend that correction.
            touched = set(map(slot, correction.remove))
            amended = [
                placed.subject
                for placed in in_force(self.ledger, self.number).undisputed
                if self.ledger.is_mine(placed.verdict)
                and not touched.isdisjoint(map(slot, placed.correction.add))
            ]
            self.give(Change(self.number, [*amended, subject][0], GOLD_WRONG, None, correction))
            self.changed()

        title = f"{TITLES[what]} {quote(self.gold.words, subject.start, subject.end)}"
        self.app.push_screen(Prompt(title, "", "", save))


class EditorScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,v,q", "dismiss", "close")]

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor

    def compose(self) -> ComposeResult:
        yield self.editor
