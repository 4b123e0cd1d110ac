"""Turns a verdict into the record in which it is stored and exported, and back."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from typing import Any

from misparse.core.formats.registry import is_writable
from misparse.core.model.correction import Correction
from misparse.core.model.items import Arc, Item, Span, Tag, essentials, extent, words_of
from misparse.core.model.verdicts import VERDICTS, VerdictKind
from misparse.core.review.verdict import Anchor, Scope, Subject, Verdict, timestamp

TEXT_FIELDS = ("id", "reviewer", "time", "verdict", "note")
FIELDS = (*TEXT_FIELDS, "details")
DETAILS_VERSION = 3  # the earlier versions lack only fields that have defaults
SHAPES: dict[str, Callable[..., Item]] = {"tag": Tag, "span": Span, "arc": Arc}


def to_record(verdict: Verdict) -> dict[str, Any]:
    """Return a verdict as a record with the keys in FIELDS, which JSON can hold."""
    subject = verdict.subject
    details = {
        "version": DETAILS_VERSION,
        "anchor": verdict.anchor._asdict(),
        "subject": {
            **{name: value for name, value in subject._asdict().items() if name != "extra"},
            "has": write_items(subject.has),
            "lacks": write_items(subject.lacks),
        },
        "remove": write_items(verdict.correction.remove),
        "add": write_items(verdict.correction.add),
        "store": verdict.store,
        "times": [*verdict.earlier, verdict.time],
        "checksum": checksum(verdict),
    }
    return {name: str(getattr(verdict, name)) for name in TEXT_FIELDS} | {"details": details}


def write_items(items: Iterable[Item]) -> list[list[object]]:
    """Return each item as the name of its shape, followed by its fields."""
    return [[type(item).__name__.lower(), *essentials(item)] for item in items]


def checksum(verdict: Verdict) -> str:
    """Return a digest of verdict and note, which shows whether an export has been edited."""
    return sha256(f"{verdict.verdict} {verdict.note}".encode(errors="replace")).hexdigest()[:8]


def from_record(record: Mapping[str, Any]) -> Verdict:
    """Return the verdict in a record, whose `details` may still be JSON text.

    Raises ValueError, with the cause, for anything that `to_record` could not have written.
    """
    check_fields(record)
    try:
        details = record["details"]
        if isinstance(details, str):
            details = json.loads(details)
        if details["version"] <= DETAILS_VERSION:
            return read_verdict(record, details)
    except KeyError, TypeError, ValueError, OverflowError, RecursionError:
        raise ValueError("the verdict's details are damaged") from None
    raise ValueError("the verdict was written by a later version of misparse")


def check_fields(record: Mapping[str, Any]) -> None:
    """Raise ValueError if a field is missing, or if one that a person might edit is wrong."""
    for name in FIELDS:
        if record.get(name) is None:
            raise ValueError(f"the verdict has no {name}")
    if not all(isinstance(record[name], str) for name in TEXT_FIELDS):
        raise ValueError("id, reviewer, time, verdict and note must be text")
    if record["verdict"] not in VerdictKind:
        raise ValueError(f"{record['verdict']!r} is none of {', '.join(VERDICTS)}")
    try:
        read_time(record["time"])
    except ValueError, OverflowError:
        raise ValueError(f"{record['time']!r} is no time in ISO 8601") from None


def read_verdict(record: Mapping[str, Any], details: dict[str, Any]) -> Verdict:
    """Return the verdict in a record with checked fields. Damaged details raise an exception."""
    anchor, subject = Anchor(**details["anchor"]), Subject(**details["subject"])
    verdict = Verdict(
        id=record["id"],
        reviewer=record["reviewer"],
        time=read_time(record["time"]),
        verdict=VerdictKind(record["verdict"]),
        note=record["note"],
        anchor=anchor._replace(words=tuple(anchor.words), sketch=tuple(anchor.sketch)),
        subject=subject._replace(
            scope=Scope(subject.scope),
            has=read_items(subject.has),
            lacks=read_items(subject.lacks),
            sides=tuple(subject.sides),
        ),
        correction=Correction(read_items(details["remove"]), read_items(details["add"])),
    )
    if not is_sound(verdict.anchor, verdict.subject, verdict.correction):
        raise ValueError
    if details["version"] < 3:
        return verdict
    if not re.fullmatch("([0-9a-f]{16})?", details["store"]):
        raise ValueError
    # The time comes from the details, as a spreadsheet may have rounded it in its own column.
    *earlier, time = map(read_time, details["times"])
    return replace(
        verdict,
        time=time,
        store=details["store"],
        earlier=tuple(earlier),
        is_edited=details["checksum"] != checksum(verdict),
    )


def read_time(text: str) -> str:
    """Return a time in ISO 8601 as a timestamp."""
    return timestamp(datetime.fromisoformat(text))


def read_items(rows: Any) -> tuple[Item, ...]:
    """Return the items that `write_items` wrote."""
    return tuple(SHAPES[shape](*map(with_tuples, fields)) for shape, *fields in rows)


def with_tuples(value: Any) -> Any:
    """Return a value from JSON with a tuple in place of each list."""
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value


def is_sound(anchor: Anchor, subject: Subject, correction: Correction) -> bool:
    """Return whether details that were read have the right types, and stay inside the sentence."""
    texts = [anchor.format, anchor.file, anchor.sent_id or "", anchor.own or "", *anchor.words]
    texts += [anchor.before, anchor.after, anchor.analysis, anchor.order, *anchor.sketch]
    texts += [subject.class_, subject.about, *subject.sides]
    positions = [subject.start, subject.end]
    for item in (*subject.items, *correction.remove, *correction.add):
        texts.append(item.label)
        positions += extent(item)
        positions += [max(word + 1, 0) for word in words_of(item)]  # a special head is negative
        if isinstance(item, Span):
            positions += [edge for gap in item.gaps for edge in gap]
        elif isinstance(item, Arc):
            texts += item.slots
    return (
        all(isinstance(text, str) for text in texts)
        and all(type(number) is int for number in [anchor.number, anchor.twins, *positions])
        and all(0 <= position <= len(anchor.words) for position in positions)
        # A colleague's correction goes into the gold file, so its labels must be fit for it.
        and all(is_writable(item, anchor.format) for item in correction.add)
    )
