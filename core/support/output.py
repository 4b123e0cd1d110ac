"""Writes records as JSON, JSON Lines or CSV, to a file that appears whole or not at all."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from misparse.core.support.files import remove_temporary, temporary
from misparse.core.support.guard import descriptor_of, guarded, refuse_inputs
from misparse.core.support.notes import MisparseError
from misparse.core.support.text import UNPRINTABLE, cell

FORMATS = ("table", "json", "jsonl", "csv")
LONG_NAMES = {"md": "markdown", "tex": "latex"}  # what --format calls these suffixes
ENCODER = json.JSONEncoder(ensure_ascii=False)
INVISIBLE = re.compile(f"{UNPRINTABLE.pattern}|\ufeff")


def encode(record: dict[str, Any]) -> str:
    """Return a record as one line of JSON."""
    return visible(ENCODER.encode(record))


def visible(line: str) -> str:
    """Return a line of JSON with its invisible characters escaped. Letters stay as they are."""
    return line if line.isprintable() else INVISIBLE.sub(lambda c: f"\\u{ord(c[0]):04x}", line)


def rounded(record: dict[str, Any], digits: int = 4) -> dict[str, Any]:
    """Return a record with its fractions rounded."""
    return {k: round(v, digits) if isinstance(v, float) else v for k, v in record.items()}


def write_json(document: dict[str, Any], out: TextIO) -> None:
    """Write one indented JSON document."""
    lines = json.dumps(document, ensure_ascii=False, indent=2).split("\n")
    out.writelines(visible(line) + "\n" for line in lines)


def write_records(
    records: Iterable[dict[str, Any]], columns: Sequence[str], format: str, out: TextIO
) -> None:
    """Write records as CSV with these columns, as JSON Lines, or as a JSON array."""
    if format == "csv":
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([cell(record.get(name)) for name in columns] for record in records)
    elif format == "jsonl":
        out.writelines(encode(record) + "\n" for record in records)
    else:
        out.write("[")
        separator = "\n"
        for record in records:
            out.write(separator + encode(record))
            separator = ",\n"
        out.write("\n]\n")


@contextmanager
def output_file(path: str, inputs: Iterable[str], make_folders: bool = False) -> Iterator[TextIO]:
    """Open a file that appears whole or not at all, and never in place of an input.

    Every file that has been read is an input. `inputs` names more, which may not have been read
    yet, and folders. A stream such as /dev/stdout or a pipe is written to as it is.
    """
    inputs = list(inputs)
    with reporting_failure(path):
        target = Path(path).expanduser()
        if (descriptor := descriptor_of(target)) is not None:
            # Opening it by name would empty a file that the shell is appending to.
            with (
                guarded(path, target, inputs, is_stream=True),
                open(descriptor, "w", encoding="utf-8", errors="replace", closefd=False) as out,
            ):
                yield out
        elif target.exists() and not target.is_file():
            with target.open("w", encoding="utf-8", errors="replace") as out:
                yield out
        else:
            with (
                drafted(path, inputs, make_folders) as draft,
                draft.open("x", encoding="utf-8", errors="replace", newline="") as out,
            ):
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield out


@contextmanager
def output_folder(path: str, inputs: Iterable[str]) -> Iterator[Path]:
    """Give a folder to fill, which takes the name `path` once it is complete."""
    with reporting_failure(path), drafted(path, list(inputs), make_folders=True) as draft:
        draft.mkdir()
        yield draft


@contextmanager
def drafted(path: str, inputs: Sequence[str], make_folders: bool) -> Iterator[Path]:
    """Give a temporary name beside `path`, and move what is written there into its place."""
    target = Path(path).expanduser().resolve()
    with guarded(path, target, inputs):
        if make_folders:
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = temporary(target.parent, ".misparse-", ".part")
        try:
            yield draft
            refuse_inputs(path, target, inputs)  # more files may have been read by now
            draft.replace(target)
        finally:
            remove_temporary(draft)


@contextmanager
def reporting_failure(path: str) -> Iterator[None]:
    """Turn a failure of the operating system into a message about the output."""
    try:
        yield
    except OSError as error:
        raise MisparseError(f"{path}: cannot be written: {error.strerror or error}") from None
