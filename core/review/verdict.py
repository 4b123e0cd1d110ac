"""A verdict, with what it is about and how to find its sentence again."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.items import Item, extent, renumbered
from misparse.core.model.verdicts import VERDICTS, VerdictKind
from misparse.core.support.enums import PlainEnum

type Key = tuple[object, ...]
type Author = tuple[str, str]  # a reviewer's name, and the identity of their store
type HistoryKey = tuple[str, str, str]  # a verdict's id, and then its author


class Scope(PlainEnum):
    """What kind of thing a verdict is about."""

    ERROR = "error"
    WORD = "word"
    SPAN = "span"
    SENTENCE = "sentence"


class Subject(NamedTuple):
    """What a verdict is about, within a sentence. The names of its fields are stored."""

    scope: Scope
    start: int
    end: int
    has: tuple[Item, ...] = ()  # what gold says there
    lacks: tuple[Item, ...] = ()  # for an error that owns no gold item: what the system says
    class_: str = ""  # an error's class
    about: str = ""  # an error's explanation
    sides: tuple[str, ...] = ()  # what the two files are called, if the second is not a parser's
    # For an error that owns gold items too: what the system says. This alone is not stored.
    extra: tuple[Item, ...] = ()

    @property
    def items(self) -> tuple[Item, ...]:
        """All the items that it mentions."""
        return self.has + self.lacks

    def meaning(self, verdict: str) -> str:
        """Return a verdict on this subject in words."""
        if self.sides and verdict == VerdictKind.GOLD_WRONG:
            return f"{self.sides[0]} is wrong"
        if self.sides and verdict == VerdictKind.PARSER_WRONG:
            return f"{self.sides[-1]} is wrong"
        return VERDICTS[verdict]

    def key(self) -> Key:
        """Return a value that is equal for the same subject, whichever system made the error.

        The ids of verdicts are digests of its `repr`, so that must not change.
        """
        if self.scope == Scope.SENTENCE:
            return ("sentence",)
        if self.scope != Scope.ERROR:
            return ("words", self.start, self.end)
        if self.items:
            return ("error", *sorted(map(repr, self.items)))
        return ("error", self.class_, self.start)

    def covers(self, other: Subject) -> bool:
        """Return whether a verdict on this subject is also one on another in its sentence."""
        if self.scope == Scope.SENTENCE or self.key() == other.key():
            return True
        if self.scope != Scope.ERROR and self.start <= other.start and other.end <= self.end:
            return True
        if self.scope == Scope.ERROR and not self.items:  # --classes may have renamed its class
            return (self.start, self.about) == (other.start, other.about)
        # An extra item may have been an error of its own when the verdict was given.
        if not set(self.lacks).isdisjoint(other.extra):
            return True
        return not set(self.items).isdisjoint(other.items)

    def holds_in(self, gold: Counter[Item]) -> bool:
        """Return whether a sentence with these items still says what it said here."""
        has = Counter(self.has)
        if self.scope != Scope.ERROR:
            return Counter(within(gold, self.start, self.end)) == has
        return has <= gold and all(gold[item] <= has[item] for item in self.lacks)

    def renumbered(self, new_number: Callable[[int], int]) -> Subject:
        """Return the same subject in other word numbers."""
        return self._replace(
            start=new_number(self.start),
            end=new_number(self.end - 1) + 1,
            has=tuple(renumbered(item, new_number) for item in self.has),
            lacks=tuple(renumbered(item, new_number) for item in self.lacks),
        )


def within(items: Counter[Item], start: int, end: int) -> tuple[Item, ...]:
    """Return the items that lie on the words from `start` up to `end`."""
    found = []
    for item in items.elements():
        item_start, item_end = extent(item)
        if start <= item_start and item_end <= end:
            found.append(item)
    return tuple(found)


class Anchor(NamedTuple):
    """What a verdict keeps in order to find its sentence. The names of its fields are stored."""

    format: str
    file: str  # the file's name without its folder, for people to read
    number: int
    sent_id: str | None
    words: tuple[str, ...]
    before: str  # a digest of the previous sentence's text
    after: str  # a digest of the next sentence's text
    twins: int  # how many sentences had this text
    analysis: str  # a digest of its items, if that told it from the others with its text
    order: str  # a digest of the text of the whole treebank
    sketch: tuple[str, ...]  # the smallest digests of all the sentences: a sample of the treebank
    own: str | None = None  # in a standoff file: the words that the file itself names


@dataclass(frozen=True)
class Verdict:
    """One version of what one reviewer said about one subject."""

    id: str  # the same for all verdicts on one subject, whoever gave them and whenever
    reviewer: str
    time: str
    verdict: VerdictKind
    note: str
    anchor: Anchor
    subject: Subject
    correction: Correction = NO_CHANGE  # kept, but set aside, unless the verdict is gold-wrong
    store: str = ""  # the identity of the store in which it was given
    earlier: tuple[str, ...] = ()  # the times of its earlier versions
    # Whether verdict or note were changed in an export. None if the export is too old to tell.
    is_edited: bool | None = field(default=None, compare=False)

    def author(self) -> Author:
        """Return who gave it. Reviewers with one name in two stores are two people."""
        return self.reviewer, self.store

    def history_key(self) -> HistoryKey:
        """Return a value that is equal for all the versions of one person's verdict."""
        return self.id, self.reviewer, self.store


def timestamp(time: datetime) -> str:
    """Return a time as text, in UTC and of one length, so that times sort as text."""
    in_utc = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    return in_utc.isoformat(timespec="microseconds")


def now() -> str:
    """Return the present time as a timestamp."""
    return timestamp(datetime.now(UTC))


def just_after(time: str) -> str:
    """Return the next timestamp after this one, or the same if it is the last that there is."""
    step = timedelta(microseconds=1)
    last = datetime.max.replace(tzinfo=UTC)
    return timestamp(min(datetime.fromisoformat(time), last - step) + step)
