"""Verdicts as tables and files: JSON Lines and CSV both ways, Markdown and patches out."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TextIO

from misparse.core.analysis.corpus import Corpus
from misparse.core.model.quoting import excerpt, in_context
from misparse.core.model.verdicts import GOLD_WRONG
from misparse.core.review.corrections import describe
from misparse.core.review.ledger import Ledger, Placed
from misparse.core.review.outcome import Corrections
from misparse.core.review.patch import corrected_files, patch_name, unified_diff
from misparse.core.review.verdict import FIELDS, Verdict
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
IMPORTED = ("jsonl", "csv")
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


def record(placed: Placed) -> dict[str, Any]:
    """What is stored, and between its fields some that are only for people to read."""
    verdict, anchor = placed.verdict, placed.verdict.anchor
    subject = verdict.subject
    *stored, details = verdict.to_record().items()
    shown = [placed.status, anchor.file, placed.sentence, anchor.sent_id, placed.subject.start + 1]
    shown += [subject.scope, subject.class_, excerpt(anchor.words, subject.start, subject.end)]
    correction = describe(verdict.correction, anchor.words) if placed.correction else ""
    shown += [subject.about, correction]
    return dict([*stored, *zip(SHOWN, shown), details])


def shown_record(placed: Placed) -> dict[str, Any]:
    """As `record`, for tables that are not imported: namesakes are told apart by name."""
    return {**record(placed), "reviewer": placed.reviewer}


def write(
    ledger: Ledger,
    verdicts: Sequence[Placed],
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
        rows = ({**row, "details": json.dumps(row["details"])} for row in map(record, verdicts))
        escaped = (
            {k: escape(v) if k in FIELDS[:-1] else v for k, v in row.items()} for row in rows
        )
        write_records(escaped, [*FIELDS[:-1], *SHOWN, "details"], format, out)
    elif not ledger.corpus:
        raise MisparseError(f"a {format} export needs the gold file")
    elif format == "markdown":
        out.writelines(markdown(ledger.corpus, verdicts))
    else:
        if any(source.is_compressed() for source in ledger.corpus.treebank.sources):
            raise MisparseError("a compressed file cannot be patched; `review apply` writes a copy")
        corrections = Corrections.of(ledger, verdicts, reviewers)
        files = corrected_files(ledger.corpus, corrections.made)
        patch = [unified_diff(patch_name(name), old, new) for name, old, new in files if old != new]
        out.flush()
        out.buffer.write(b"".join(patch))
        return corrections.left_out
    return []


def escape(text: str) -> str:
    """Control characters as `\\u001b`, so that a CSV cell is safe to show and can be read back."""
    return re.sub(
        rf"{UNPRINTABLE.pattern}|\ufeff|\\(?=u[0-9a-f]{{4}})", lambda c: f"\\u{ord(c[0]):04x}", text
    )


def unescape(cell: str) -> str:
    # A spreadsheet may have dropped the apostrophe that kept it from running a formula.
    cell = re.sub(r"^'(?=\s*[=+\-@'])", "", cell)
    return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), cell)


def read(path: str, encoding: str = "utf-8") -> list[Verdict]:
    """All the verdicts of an exported file, or none."""
    text = "".join(Source(path, encoding).chunks())
    verdicts = []
    line = 1
    try:
        for line, row in json_rows(text) if text.lstrip().startswith("{") else csv_rows(text):  # noqa: B007
            fields = json.loads(row) if isinstance(row, str) else row
            if not isinstance(fields, dict):
                raise ValueError("this is no verdict")
            verdicts.append(Verdict.from_record(fields))
    except (ValueError, RecursionError, csv.Error) as error:
        raise InputError(Note(path, line, getattr(error, "msg", str(error)))) from None
    return verdicts


def json_rows(text: str) -> Iterator[tuple[int, Any]]:
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def csv_rows(text: str) -> Iterator[tuple[int, Any]]:
    """The header is the first row that has our columns, however a spreadsheet separated them."""
    csv.field_size_limit(1 << 30)
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=False)
        header = next(
            (
                names
                for row in rows
                if set(FIELDS) <= set(names := [c.strip().lower() for c in row])
            ),
            None,
        )
        if header:
            break
    else:
        if text.strip():
            raise ValueError(f"expected JSON Lines, or CSV with the columns {', '.join(FIELDS)}")
        return
    for row in rows:
        if "".join(row).strip():
            cells = dict(zip(header, row))
            for name in cells.keys() & FIELDS[:-1]:
                cells[name] = unescape(cells[name] if name == "note" else cells[name].strip())
            if "verdict" in cells:  # spreadsheets capitalise what is typed
                cells["verdict"] = cells["verdict"].lower()
            yield rows.line_num, cells


def markdown(corpus: Corpus, verdicts: Sequence[Placed]) -> Iterator[str]:
    """A task list of the places where gold is flagged and not yet mended."""
    for placed in verdicts:
        verdict, subject = placed.verdict, placed.subject
        if verdict.verdict != GOLD_WRONG or placed.status != "open" or not placed.sentence:
            continue
        gold = corpus.sentence(placed.sentence)
        name = (
            code(sent_id) if (sent_id := gold.comment("sent_id")) else f"Sentence {placed.sentence}"
        )
        yield f"- [ ] {name} ({code(patch_name(gold.path))}, line {gold.line}): "
        yield code(in_context(gold.words, subject.start, subject.end, 12)) + "\n"
        if placed.correction:
            yield f"  - Change {code(describe(placed.correction, gold.words))}\n"
        elif subject.about:
            yield f"  - {prose(subject.about)}\n"
        if verdict.note:
            yield f"  - {prose(placed.reviewer)}: {prose(verdict.note)}\n"


def code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " * (len(fence) > 1)
    return f"{fence}{pad}{printable(text)}{pad}{fence}"


def prose(text: str) -> str:
    """Also keeps a tracker from taking @name for a mention, or #12 for an issue."""
    plain = re.sub(
        r"[\\`*_\[\]<>|~$&!#]|^[-+=]|(?<=\d)[.)](?= )",
        r"\\\g<0>",
        printable(" ".join(text.split())),
    )
    return re.sub("[@#]", r"\g<0>&#8203;", plain)
