"""The keys that give verdicts, for whatever shows something to judge."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.verdicts import GOLD_WRONG, VERDICTS
from misparse.core.render.terminal import paragraphs
from misparse.core.render.terminal.canvas import Block
from misparse.core.render.terminal.verdicts import said
from misparse.core.review.corrections import describe
from misparse.core.review.ledger import Change, Ledger, Placed
from misparse.core.review.outcome import in_force
from misparse.core.review.verdict import Subject
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import counted, printable
from misparse.tui.dialogs.prompts import VERDICT_KEYS, Prompt
from misparse.tui.shell import Shell
from misparse.tui.widgets.lines import Drawing


class Target(NamedTuple):
    sentence: int
    subject: Subject
    proposal: Callable[[], Correction] = lambda: NO_CHANGE  # what `a` would accept


class Reviewed(Message):
    """The verdicts have changed."""


class Judging(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        *((key, f"judge('{v}')", f"Verdict: {VERDICTS[v]}") for key, v in VERDICT_KEYS.items()),
        ("a", "accept", "Flag gold, and accept the other analysis as its correction"),
        ("t", "note", "Write a note"),
        ("u", "undo", "Undo the last verdict"),
        ("delete,backspace", "withdraw", "Withdraw your verdict"),
    ]
    ledger: Ledger
    drawing: Drawing

    def target(self) -> Target | None:
        raise NotImplementedError

    def reviewed(self) -> None:
        """Show the verdicts as they are now."""
        raise NotImplementedError

    def verdict_lines(self, target: Target, width: int) -> Block:
        """The verdicts on a target, and what is wrong with the sentence once it is corrected."""
        verdicts = [
            f"⚑ {said(placed)}" for placed in self.ledger.on(target.sentence, target.subject)
        ]
        reasons = "; ".join(in_force(self.ledger, target.sentence).reasons)
        warning = [f"This sentence's corrections are left out: {reasons}."] if reasons else []
        # Where the second file is no parser's, the keys' usual names do not say which is blamed.
        keys = zip(VERDICT_KEYS, target.subject.sides)
        hint = " · ".join(f"{key}: {side} is wrong" for key, side in keys)
        return (
            paragraphs([hint] if hint and not verdicts else [], width, "dim")
            + paragraphs(verdicts, width, "magenta")
            + paragraphs(warning, width, "bold yellow")
        )

    def was_on_screen(self) -> bool:
        """Whether the key being obeyed was typed in sight of what it would judge."""
        assert isinstance(self.app, Shell)
        if self.app.was_typed_after(self.drawing.visible_since):
            return True
        self.notify("That key was typed before this was on screen, so it was ignored.", timeout=3)
        return False

    def changed(self) -> None:
        self.reviewed()
        self.post_message(Reviewed())

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A verdict is shown only once it is on disk; otherwise the reason is."""
        try:
            yield
        except MisparseError as error:
            self.notify(printable(str(error)), severity="error", timeout=12, markup=False)
        else:
            self.changed()

    def give(self, change: Change) -> None:
        """Store a change, and say so if it replaces a correction instead of amending it."""
        old = self.ledger.own(change.sentence, change.subject)
        self.ledger.give([change])
        if not old or not old.verdict.correction or old.status == "resolved":
            return
        is_replaced = old.set_aside and change.correction and change.correction != old.set_aside
        if is_replaced or old.status == "changed":
            lost = printable(describe(old.verdict.correction, old.verdict.anchor.words))
            remark = f"This replaces your correction {lost}. u brings it back."
            self.notify(remark, severity="warning", timeout=8, markup=False)

    def action_judge(self, verdict: str) -> None:
        if self.was_on_screen() and (target := self.target()):
            with self.saving():
                self.give(Change(target.sentence, target.subject, verdict))

    def action_accept(self) -> None:
        if self.was_on_screen() and (target := self.target()):
            with self.saving():
                if not (correction := target.proposal()):
                    raise MisparseError("there is no analysis to accept here; v edits gold")
                self.give(Change(target.sentence, target.subject, GOLD_WRONG, None, correction))

    def action_note(self) -> None:
        if not self.was_on_screen() or not (target := self.target()):
            return

        def save(note: str) -> None:
            self.ledger.give([Change(target.sentence, target.subject, note=note)])
            self.changed()

        own = self.ledger.own(target.sentence, target.subject)
        hint = "" if own else "With no other verdict, this counts as unsure."
        self.app.push_screen(Prompt("Note", own.verdict.note if own else "", hint, save))

    def action_undo(self) -> None:
        if self.was_on_screen():
            self.undo()

    def undo(self) -> None:
        with self.saving():
            undone = self.ledger.undo()
            self.notify(
                f"Took back {counted(undone, 'verdict')}" if undone else "Nothing to undo",
                timeout=2,
            )

    def own_verdict(self) -> Placed | None:
        """The reviewer's verdict on what is shown."""
        target = self.target()
        return self.ledger.own(target.sentence, target.subject) if target else None

    def action_withdraw(self) -> None:
        if self.was_on_screen() and (own := self.own_verdict()):
            with self.saving():
                self.ledger.withdraw([own])
