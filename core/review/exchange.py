"""Exports verdicts as JSON Lines, CSV, Markdown or a patch, and reads the first two back."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TextIO

from misparse.core.analysis.corpus import Corpus
from misparse.core.model.quoting import excerpt, in_context
from misparse.core.model.verdicts import VerdictKind
from misparse.core.review.corrections import describe
from misparse.core.review.diff import patch_name, unified_diff
from misparse.core.review.ledger import Ledger
from misparse.core.review.outcome import Corrections
from misparse.core.review.patch import corrected_files
from misparse.core.review.placing import LocatedVerdict, Status
from misparse.core.review.records import FIELDS, TEXT_FIELDS, from_record, to_record
from misparse.core.review.verdict import Verdict
from misparse.core.support.notes import InputError, MisparseError, Note
from misparse.core.support.output import write_records
from misparse.core.support.source import Source
from misparse.core.support.text import UNPRINTABLE, printable

SUFFIXES = {
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".md": "markdown",
    ".patch": "patch",
    ".diff": "patch",
}
IMPORTED = ("jsonl", "csv")  # the formats that can be read back
# The columns that are only for people to read.
SHOWN = [
    "status",
    "file",
    "sentence",
    "sent_id",
    "word",
    "scope",
    "class",
    "text",
    "about",
    "correction",
]

# A character that a CSV cell spells out, or a backslash that would be taken for the start of one.
NEEDS_ESCAPE = re.compile(rf"{UNPRINTABLE.pattern}|\ufeff|\\(?=u[0-9a-f]{{4}})")
MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~$&!#]|^[-+=]|(?<=\d)[.)](?= )")


def record(placed: LocatedVerdict) -> dict[str, Any]:
    """Return a verdict's stored record, with the SHOWN columns before its `details`."""
    verdict = placed.verdict
    anchor, subject = verdict.anchor, verdict.subject
    stored = to_record(verdict)
    details = stored.pop("details")
    return {
        **stored,
        "status": str(placed.status),
        "file": anchor.file,
        "sentence": placed.sentence,
        "sent_id": anchor.sent_id,
        "word": placed.subject.start + 1,
        "scope": str(subject.scope),
        "class": subject.class_,
        "text": excerpt(anchor.words, subject.start, subject.end),
        "about": subject.about,
        "correction": describe(verdict.correction, anchor.words) if placed.correction else "",
        "details": details,
    }


def shown_record(placed: LocatedVerdict) -> dict[str, Any]:
    """Return a `record` for a table that is not imported, in which namesakes are told apart."""
    return {**record(placed), "reviewer": placed.reviewer}


def write(
    ledger: Ledger,
    verdicts: Sequence[LocatedVerdict],
    format: str,
    out: TextIO,
    reviewers: Collection[str] | None = None,
) -> list[Note]:
    """Write verdicts, and return notes on the corrections that a patch leaves out.

    If `reviewers` are named, only their verdicts can dispute a correction.
    """
    if format == "jsonl":
        write_records(map(record, verdicts), (), format, out)
    elif format == "csv":
        write_records(map(csv_row, verdicts), [*TEXT_FIELDS, *SHOWN, "details"], format, out)
    elif not ledger.corpus:
        raise MisparseError(f"a {format} export needs the gold file")
    elif format == "markdown":
        out.writelines(task_list(ledger.corpus, verdicts))
    else:
        corrections = Corrections.of(ledger, verdicts, reviewers)
        write_patch(ledger.corpus, corrections, out)
        return corrections.left_out
    return []


def write_patch(corpus: Corpus, corrections: Corrections, out: TextIO) -> None:
    """Write corrections as a patch, which is in the bytes of gold's own encoding."""
    if any(source.is_compressed() for source in corpus.treebank.sources):
        raise MisparseError("a compressed file cannot be patched; `review apply` writes a copy")
    files = corrected_files(corpus, corrections.made)
    patch = b"".join(unified_diff(patch_name(name), old, new) for name, old, new in files)
    out.flush()
    out.buffer.write(patch)


def csv_row(placed: LocatedVerdict) -> dict[str, Any]:
    """Return a verdict's `record` in cells that are safe to show and can be read back."""
    row = record(placed)
    for name in TEXT_FIELDS:
        row[name] = escape(row[name])
    row["details"] = json.dumps(row["details"])
    return row


def escape(text: str) -> str:
    """Return text with its control characters spelt out, as in `\\u001b`."""
    return NEEDS_ESCAPE.sub(lambda character: f"\\u{ord(character[0]):04x}", text)


def unescape(cell: str) -> str:
    """Return the text that a CSV cell was made from."""
    # An apostrophe keeps a spreadsheet from running a formula, and the spreadsheet may drop it.
    cell = re.sub(r"^'(?=\s*[=+\-@'])", "", cell)
    return re.sub(r"\\u([0-9a-f]{4})", lambda escaped: chr(int(escaped[1], 16)), cell)


def read(path: str, encoding: str = "utf-8") -> list[Verdict]:
    """Return the verdicts of an exported file, or raise InputError at the first damaged one."""
    text = "".join(Source(path, encoding).chunks())
    rows = json_lines(text) if text.lstrip().startswith("{") else csv_rows(text)
    verdicts = []
    line = 1
    try:
        for line, row in rows:  # noqa: B007 (a message names the line)
            fields = json.loads(row) if isinstance(row, str) else row
            if not isinstance(fields, dict):
                raise ValueError("this is no verdict")
            verdicts.append(from_record(fields))
    except (ValueError, RecursionError, csv.Error) as error:
        raise InputError(Note(path, line, getattr(error, "msg", str(error)))) from None
    return verdicts


def json_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not empty, with its number."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, line


def csv_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row of a CSV export by its columns' names, with the number of its line.

    The header is the first row that has the stored fields, however a spreadsheet separated them.
    """
    csv.field_size_limit(1 << 30)
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=delimiter)
        if header := find_header(rows):
            for row in rows:
                if "".join(row).strip():
                    yield rows.line_num, as_exported(dict(zip(header, row)))
            return
    if text.strip():
        raise ValueError(f"expected JSON Lines, or CSV with the columns {', '.join(FIELDS)}")


def find_header(rows: Iterator[list[str]]) -> list[str] | None:
    """Read rows up to the header, and return its names."""
    for row in rows:
        names = [cell.strip().lower() for cell in row]
        if set(FIELDS) <= set(names):
            return names
    return None


def as_exported(cells: dict[str, str]) -> dict[str, str]:
    """Return a row without its escapes, and without the spaces and capitals that editing adds."""
    for name in cells.keys() & TEXT_FIELDS:
        cells[name] = unescape(cells[name] if name == "note" else cells[name].strip())
    if "verdict" in cells:
        cells["verdict"] = cells["verdict"].lower()
    return cells


def task_list(corpus: Corpus, verdicts: Sequence[LocatedVerdict]) -> Iterator[str]:
    """Yield the lines of a Markdown list of the places where gold is flagged and not mended."""
    for placed in verdicts:
        verdict, subject = placed.verdict, placed.subject
        is_open_flag = verdict.verdict == VerdictKind.GOLD_WRONG and placed.status == Status.OPEN
        if not is_open_flag or not placed.sentence:
            continue
        gold = corpus.sentence(placed.sentence)
        sent_id = gold.comment("sent_id")
        name = code(sent_id) if sent_id else f"Sentence {placed.sentence}"
        words = code(in_context(gold.words, subject.start, subject.end, 12))
        yield f"- [ ] {name} ({code(patch_name(gold.path))}, line {gold.line}): {words}\n"
        if placed.correction:
            yield f"  - Change {code(describe(placed.correction, gold.words))}\n"
        elif subject.about:
            yield f"  - {prose(subject.about)}\n"
        if verdict.note:
            yield f"  - {prose(placed.reviewer)}: {prose(verdict.note)}\n"


def code(text: str) -> str:
    """Return text as a Markdown code span."""
    most_backticks = max(map(len, re.findall("`+", text)), default=0)
    if not most_backticks:
        return f"`{printable(text)}`"
    fence = "`" * (most_backticks + 1)
    return f"{fence} {printable(text)} {fence}"


def prose(text: str) -> str:
    """Return text on one line, escaped so that Markdown shows it as it is."""
    escaped = MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(" ".join(text.split())))
    # A zero-width space keeps a tracker from taking @name for a mention, or #12 for an issue.
    return re.sub("[@#]", r"\g<0>&#8203;", escaped)
