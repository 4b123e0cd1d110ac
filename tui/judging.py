"""The keys that give verdicts, for whatever shows something to judge."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.containers import Vertical
from textual.message import Message

from misparse.core.draw import paragraphs
from misparse.core.draw.canvas import Block
from misparse.core.draw.verdicts import said
from misparse.core.notes import MisparseError
from misparse.core.review import GOLD_WRONG, VERDICTS
from misparse.core.review.corrections import NO_CHANGE, Correction
from misparse.core.review.ledger import Change, Ledger
from misparse.core.review.outcome import attempt, standing
from misparse.core.review.verdict import Subject
from misparse.core.text import counted, printable
from misparse.tui.dialogs import VERDICT_KEYS, Prompt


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
        fault = self.fault_in(target.sentence)
        warning = [f"With its corrections, the sentence is {fault}."] if fault else []
        # Where the second file is no parser's, the keys' usual names do not say which is blamed.
        keys = zip(VERDICT_KEYS, target.subject.sides)
        hint = " · ".join(f"{key}: {side} is wrong" for key, side in keys)
        return (
            paragraphs([hint] if hint and not verdicts else [], width, "dim")
            + paragraphs(verdicts, width, "magenta")
            + paragraphs(warning, width, "bold yellow")
        )

    def fault_in(self, number: int) -> object:
        corrections = standing(self.ledger.in_sentence(number))
        return attempt(self.ledger, number, corrections)[1] if corrections else None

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
        self.ledger.give([change])

    def action_judge(self, verdict: str) -> None:
        if target := self.target():
            with self.saving():
                self.give(Change(target.sentence, target.subject, verdict))

    def action_accept(self) -> None:
        if target := self.target():
            with self.saving():
                if not (correction := target.proposal()):
                    raise MisparseError("there is no analysis to accept here; v edits gold")
                self.give(Change(target.sentence, target.subject, GOLD_WRONG, None, correction))

    def action_note(self) -> None:
        if not (target := self.target()):
            return

        def save(note: str) -> None:
            self.ledger.give([Change(target.sentence, target.subject, note=note)])
            self.changed()

        own = self.ledger.own(target.sentence, target.subject)
        hint = "" if own else "With no other verdict, this counts as unsure."
        self.app.push_screen(Prompt("Note", own.verdict.note if own else "", hint, save))

    def action_undo(self) -> None:
        with self.saving():
            undone = self.ledger.undo()
            self.notify(
                f"Took back {counted(undone, 'verdict')}" if undone else "Nothing to undo",
                timeout=2,
            )

    def action_withdraw(self) -> None:
        if (target := self.target()) and (own := self.ledger.own(target.sentence, target.subject)):
            with self.saving():
                self.ledger.withdraw([own])
