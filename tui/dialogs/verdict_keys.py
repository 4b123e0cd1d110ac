"""The keys that give verdicts, shared by the sentence editor and the tabs that have a drawing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.verdicts import VERDICTS, VerdictKind
from misparse.core.render.terminal.canvas import Block
from misparse.core.render.terminal.verdicts import verdict_line
from misparse.core.render.terminal.wrapping import paragraphs
from misparse.core.review.corrections import describe
from misparse.core.review.ledger import Change, Ledger
from misparse.core.review.outcome import in_force
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.review.verdict import Subject
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted, printable
from misparse.tui.dialogs.prompts import VERDICT_KEYS, Prompt
from misparse.tui.widgets.drawing import Drawing
from misparse.tui.widgets.keyboard import keyboard_of


class Target(NamedTuple):
    """What a verdict would be given to."""

    sentence: int
    subject: Subject
    proposal: Callable[[], Correction] = lambda: NO_CHANGE  # returns what `a` would accept


class VerdictsChanged(Message):
    """The user has given, withdrawn or undone a verdict."""


class VerdictKeys(Vertical):
    """The base of a view that draws something to judge."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *[
            (key, f"judge('{verdict}')", f"Verdict: {VERDICTS[verdict]}")
            for key, verdict in VERDICT_KEYS.items()
        ],
        ("a", "accept", "Flag gold, and accept the other analysis as its correction"),
        ("t", "note", "Write a note"),
        ("u", "undo", "Undo the last verdict"),
        ("delete,backspace", "withdraw", "Withdraw your verdict"),
    ]
    ledger: Ledger
    drawing: Drawing

    def target(self) -> Target | None:
        """Return what is shown, if it can be judged."""
        raise NotImplementedError

    def show_verdicts(self) -> None:
        """Draw the view again, with the verdicts as they are now."""
        raise NotImplementedError

    def own_verdict(self) -> LocatedVerdict | None:
        """Return the user's verdict on what is shown, if there is one."""
        target = self.target()
        return self.ledger.own(target.sentence, target.subject) if target else None

    def verdict_lines(self, target: Target, width: int) -> Block:
        """Draw the verdicts on a target, and any reason to leave out its sentence's corrections."""
        lines: Block = []
        if verdicts := self.ledger.on(target.sentence, target.subject):
            lines += paragraphs(
                [f"⚑ {verdict_line(placed)}" for placed in verdicts], width, "magenta"
            )
        elif sides := target.subject.sides:
            # The second file is no parser's, so the keys' usual names do not say which is blamed.
            hint = " · ".join(f"{key}: {side} is wrong" for key, side in zip(VERDICT_KEYS, sides))
            lines += paragraphs([hint], width, "dim")
        if reasons := in_force(self.ledger, target.sentence).reasons:
            warning = f"This sentence's corrections are left out: {'; '.join(reasons)}."
            lines += paragraphs([warning], width, "bold yellow")
        return lines

    def was_on_screen(self) -> bool:
        """Return whether the user could see the drawing when typing this key. If not, say so."""
        if keyboard_of(self).was_typed_after(self.drawing.visible_since):
            return True
        self.notify("That key was typed before this was on screen, so it was ignored.", timeout=3)
        return False

    def announce_change(self) -> None:
        """Show the new verdicts here, and tell the rest of the browser."""
        self.show_verdicts()
        self.post_message(VerdictsChanged())

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Show the verdicts that a block gives once they are on disk, or else why they are not."""
        try:
            yield
        except MisparseError as error:
            self.notify(printable(str(error)), severity="error", timeout=12, markup=False)
        else:
            self.announce_change()

    def give(self, change: Change) -> None:
        """Store a change, and warn if it replaces the user's correction instead of amending it."""
        old = self.ledger.own(change.sentence, change.subject)
        self.ledger.give([change])
        if not old or not old.verdict.correction or old.status == Status.RESOLVED:
            return
        is_replaced = old.set_aside and change.correction and change.correction != old.set_aside
        if is_replaced or old.status == Status.CHANGED:
            lost = printable(describe(old.verdict.correction, old.verdict.anchor.words))
            warning = f"This replaces your correction {lost}. u brings it back."
            self.notify(warning, severity="warning", timeout=8, markup=False)

    def correct(self, sentence: int, subject: Subject, correction: Correction) -> None:
        """Flag gold as wrong, with a correction."""
        self.give(Change(sentence, subject, VerdictKind.GOLD_WRONG, correction=correction))

    def undo(self) -> None:
        """Take back the last change to the verdicts."""
        with self.saving():
            undone = self.ledger.undo()
            message = f"Took back {counted(undone, 'verdict')}" if undone else "Nothing to undo"
            self.notify(message, timeout=2)

    def action_judge(self, verdict: str) -> None:
        if self.was_on_screen() and (target := self.target()):
            with self.saving():
                self.give(Change(target.sentence, target.subject, verdict))

    def action_accept(self) -> None:
        if self.was_on_screen() and (target := self.target()):
            with self.saving():
                correction = target.proposal()
                if not correction:
                    raise MisparseError("there is no analysis to accept here; v edits gold")
                self.correct(target.sentence, target.subject, correction)

    def action_note(self) -> None:
        if not self.was_on_screen() or not (target := self.target()):
            return

        def save(note: str) -> None:
            self.ledger.give([Change(target.sentence, target.subject, note=note)])
            self.announce_change()

        if own := self.ledger.own(target.sentence, target.subject):
            prompt = Prompt("Note", save, own.verdict.note)
        else:
            prompt = Prompt("Note", save, hint="With no other verdict, this counts as unsure.")
        self.app.push_screen(prompt)

    def action_undo(self) -> None:
        if self.was_on_screen():
            self.undo()

    def action_withdraw(self) -> None:
        if self.was_on_screen() and (own := self.own_verdict()):
            with self.saving():
                self.ledger.withdraw([own])
