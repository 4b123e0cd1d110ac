"""A verdict, what it is about, and the record in which it is stored and exchanged."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from misparse.core.align.pairs import Pair, on_gold
from misparse.core.errors.error import Error
from misparse.core.formats.registry import is_writable
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.facts import facts, trimmed
from misparse.core.model.items import Arc, Item, Span, Tag, essentials, extent, renumbered, words_of
from misparse.core.model.sentence import Sentence
from misparse.core.model.verdicts import VERDICTS, WITHDRAWN
from misparse.core.support.enums import PlainEnum

FIELDS = ("id", "reviewer", "time", "verdict", "note", "details")
VERSION = 3  # of `details`; the earlier versions lack only fields that have defaults
SHAPES: dict[str, Callable[..., Item]] = {"tag": Tag, "span": Span, "arc": Arc}


class Scope(PlainEnum):
    """What kind of thing a verdict is about."""

    ERROR = "error"
    WORD = "word"
    SPAN = "span"
    SENTENCE = "sentence"


class Subject(NamedTuple):
    """What a verdict is about, within a sentence."""

    scope: str  # error, word, span or sentence
    start: int
    end: int
    has: tuple[Item, ...] = ()  # what gold says there
    lacks: tuple[Item, ...] = ()  # for an error that owns no gold item: what the system says
    class_: str = ""
    about: str = ""
    sides: tuple[str, ...] = ()  # what the two files are, if the second is no parser's output

    @classmethod
    def of_words(cls, gold: Sentence, start: int, end: int, about: str = "") -> Subject:
        has = within(facts(gold), start, end)
        whole = start == 0 and end >= len(gold.words) != 1
        scope = "sentence" if whole else "word" if end - start == 1 else "span"
        return cls(scope, start, min(end, len(gold.words)), has, about=about)

    @classmethod
    def of_error(cls, pair: Pair, error: Error, layer: str) -> Subject:
        owned = gold_items(error, layer)
        is_graph = not pair.gold.heads

        def is_apart(item: Item) -> bool:
            """Whether it takes the place of none of gold's."""
            return isinstance(item, Span) or (isinstance(item, Arc) and is_graph)

        extra = [on_gold(pair, item) for item in error.extra if is_apart(item) and not owned]
        has = as_written(pair, [trimmed(pair.gold, item) for item in owned])
        lacks = tuple(trimmed(pair.gold, item) for item in extra if extent(item)[1] > 0)
        if lacks:  # gold may have the item already, only less often
            gold = facts(pair.written_gold or pair.gold)
            has += tuple(item for item in dict.fromkeys(lacks) for _ in range(gold[item]))
        sides = sides_of(pair)
        about = error.class_, error.explanation
        return cls("error", error.start, error.end, has, lacks, *about, sides)

    def meaning(self, verdict: str) -> str:
        """A verdict on this, in words."""
        blamed = dict(zip(VERDICTS, self.sides))
        return f"{blamed[verdict]} is wrong" if verdict in blamed else VERDICTS[verdict]

    def key(self) -> tuple[object, ...]:
        """Equal for two systems' errors that own the same gold items."""
        if self.scope != "error":
            return ("sentence",) if self.scope == "sentence" else ("words", self.start, self.end)
        items = sorted(map(repr, self.has + self.lacks))
        return ("error", *items) if items else ("error", self.class_, self.start)

    def covers(self, error: Subject) -> bool:
        """Whether a verdict on this is also one on an error."""
        if self.scope == "sentence" or self.key() == error.key():
            return True
        if self.scope != "error" and self.start <= error.start and error.end <= self.end:
            return True
        return not set(self.has + self.lacks).isdisjoint(error.has + error.lacks)

    def holds_in(self, gold: Counter[Item]) -> bool:
        if self.scope != "error":
            return Counter(within(gold, self.start, self.end)) == Counter(self.has)
        has = Counter(self.has)
        is_lacking = all(gold[item] <= has[item] for item in self.lacks)
        return is_lacking and all(count <= gold[item] for item, count in has.items())

    def renumbered(self, word: Callable[[int], int]) -> Subject:
        has, lacks = (tuple(renumbered(i, word) for i in items) for items in (self.has, self.lacks))
        return self._replace(
            start=word(self.start), end=word(self.end - 1) + 1, has=has, lacks=lacks
        )


def sides_of(pair: Pair) -> tuple[str, ...]:
    names = {"penn": "the tree", "roles": "PropBank"}
    kinds = pair.gold.formalism, pair.system.formalism
    return tuple(names[kind] for kind in kinds) if {*kinds} == {*names} else ()


def as_written(pair: Pair, items: Sequence[Item]) -> tuple[Item, ...]:
    """Return some of gold's items with the labels of its file, where --map has renamed them."""
    if not pair.written_gold:
        return tuple(items)
    renamed = facts(pair.written_gold) - facts(pair.gold)
    by_place = {item._replace(label=""): item for item in renamed}
    written = facts(pair.written_gold)
    return tuple(
        item if item in written else by_place.get(item._replace(label=""), item) for item in items
    )


def gold_items(error: Error, layer: str) -> Sequence[Item]:
    """What gold says that an error contradicts, with each tag's layer named."""
    tags = [error.tags] if error.tags else () if error.missing else error.supertags
    return [gold._replace(layer=gold.layer or layer) for gold, _ in tags] or error.missing


def within(gold: Counter[Item], start: int, end: int) -> tuple[Item, ...]:
    return tuple(i for i in gold.elements() if start <= extent(i)[0] and extent(i)[1] <= end)


class Anchor(NamedTuple):
    """How to find a sentence again."""

    format: str
    file: str  # its name without the folder, for people
    number: int
    sent_id: str | None
    words: tuple[str, ...]
    before: str  # digests of the neighbouring sentences' text
    after: str
    twins: int  # how many sentences had this text
    analysis: str  # a digest, if no twin had the same analysis
    order: str  # a digest of all the sentences' text
    sketch: tuple[str, ...]  # the least few digests of those texts, to know the treebank by
    own: str | None = None  # of a standoff file: the words that it names, whatever gave the rest


@dataclass(frozen=True)
class Verdict:
    id: str  # the same for all verdicts on one subject, whoever gave them and whenever
    reviewer: str
    time: str
    verdict: str
    note: str
    anchor: Anchor
    subject: Subject
    correction: Correction = NO_CHANGE  # kept, but set aside, unless the verdict is gold-wrong
    store: str = ""  # the identity of the store in which it was given
    earlier: tuple[str, ...] = ()  # the times of its earlier versions
    # Whether verdict or note were changed in an export. None if that is too old to tell.
    is_edited: bool | None = field(default=None, compare=False)

    def author(self) -> tuple[str, str]:
        """Who gave it. Namesakes on two stores are two people."""
        return self.reviewer, self.store

    def history_key(self) -> tuple[str, str, str]:
        """Equal for all the versions of one person's verdict."""
        return self.id, self.reviewer, self.store

    def to_record(self) -> dict[str, Any]:
        subject, correction = self.subject._asdict(), self.correction._asdict()
        for part, names in ((subject, ("has", "lacks")), (correction, ("remove", "add"))):
            for name in names:
                part[name] = [
                    [type(item).__name__.lower(), *essentials(item)] for item in part[name]
                ]
        details = {
            "version": VERSION,
            "anchor": self.anchor._asdict(),
            "subject": subject,
            **correction,
            "store": self.store,
            "times": [*self.earlier, self.time],
            "checksum": checksum(self.verdict, self.note),
        }
        return dict(
            zip(FIELDS, (self.id, self.reviewer, self.time, self.verdict, self.note, details))
        )

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Verdict:
        """Raises ValueError, with the cause, for what `to_record` could not have written."""
        if lacking := [name for name in FIELDS if record.get(name) is None]:
            raise ValueError(f"the verdict has no {lacking[0]}")
        id, reviewer, time, verdict, note, details = (record[name] for name in FIELDS)
        if not all(isinstance(value, str) for value in (id, reviewer, time, verdict, note)):
            raise ValueError("id, reviewer, time, verdict and note must be text")
        if verdict not in (*VERDICTS, WITHDRAWN):
            raise ValueError(f"{verdict!r} is none of {', '.join(VERDICTS)}")
        try:
            time = timestamp(datetime.fromisoformat(time))
        except ValueError, OverflowError:
            raise ValueError(f"{time!r} is no time in ISO 8601") from None
        try:
            details = json.loads(details) if isinstance(details, str) else details
            if details["version"] < 3:
                return cls(id, reviewer, time, verdict, note, *read_details(details))
            if details["version"] <= VERSION:
                # A spreadsheet may have rounded the time in its own column.
                *earlier, time = (timestamp(datetime.fromisoformat(t)) for t in details["times"])
                if not re.fullmatch("([0-9a-f]{16})?", details["store"]):
                    raise ValueError
                return cls(
                    id,
                    reviewer,
                    time,
                    verdict,
                    note,
                    *read_details(details),
                    store=details["store"],
                    earlier=tuple(earlier),
                    is_edited=details["checksum"] != checksum(verdict, note),
                )
        except KeyError, TypeError, ValueError, OverflowError, RecursionError:
            raise ValueError("the verdict's details are damaged") from None
        raise ValueError("the verdict was written by a later version of misparse")


def read_details(details: dict[str, Any]) -> tuple[Anchor, Subject, Correction]:
    anchor, subject = Anchor(**details["anchor"]), Subject(**details["subject"])
    anchor = anchor._replace(words=tuple(anchor.words), sketch=tuple(anchor.sketch))
    length = len(anchor.words)

    def items(rows: Any) -> tuple[Item, ...]:
        return tuple(SHAPES[shape](*map(frozen, rest)) for shape, *rest in rows)

    subject = subject._replace(
        has=items(subject.has), lacks=items(subject.lacks), sides=tuple(subject.sides)
    )
    correction = Correction(items(details["remove"]), items(details["add"]))
    texts = [
        *anchor.words,
        *anchor.sketch,
        *anchor[:2],
        anchor.sent_id or "",
        anchor.own or "",
        *anchor[5:7],
        *anchor[8:10],
    ]
    texts += [subject.scope, subject.class_, subject.about, *subject.sides]
    numbers = [subject.start, subject.end]
    for item in (*subject.has, *subject.lacks, *correction.remove, *correction.add):
        texts.append(item.label)
        numbers += [*extent(item), *(max(word + 1, 0) for word in words_of(item))]
        numbers += [edge for gap in item.gaps for edge in gap] if isinstance(item, Span) else []
        texts += item.slots if isinstance(item, Arc) else []
    sound = all(isinstance(text, str) for text in texts) and all(
        type(n) is int and 0 <= n <= length for n in numbers
    )
    # A colleague's correction goes into the gold file, so its labels must be labels.
    sound = sound and all(is_writable(item, anchor.format) for item in correction.add)
    if not sound or type(anchor.number) is not int or type(anchor.twins) is not int:
        raise ValueError
    return anchor, subject, correction


def checksum(verdict: str, note: str) -> str:
    return sha256(f"{verdict} {note}".encode(errors="replace")).hexdigest()[:8]


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def just_after(time: str) -> str:
    """The next time that can be told from this one, if there is any."""
    last = datetime.max.replace(tzinfo=UTC) - timedelta(microseconds=1)
    return timestamp(min(datetime.fromisoformat(time), last) + timedelta(microseconds=1))


def timestamp(time: datetime) -> str:
    """In UTC and of one length, so that times sort as text."""
    return (
        time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="microseconds")
    )
