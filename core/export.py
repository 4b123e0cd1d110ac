"""Writing records as JSON, JSON Lines or CSV, to a file that appears whole or not at all."""

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from misparse.core.notes import MisparseError
from misparse.core.settings import path_of
from misparse.core.text import UNPRINTABLE, cell

if TYPE_CHECKING:
    from misparse.core.comparison import Comparison, Explained
    from misparse.core.explain.error import Error
    from misparse.core.score.scoring import Progress

FORMATS = ("table", "json", "jsonl", "csv")
LONG_NAMES = {"md": "markdown", "tex": "latex"}  # what --format calls these suffixes
ENCODER = json.JSONEncoder(ensure_ascii=False)
INVISIBLE = re.compile(f"{UNPRINTABLE.pattern}|\ufeff")


def encode(record: dict[str, Any]) -> str:
    return visible(ENCODER.encode(record))


def visible(line: str) -> str:
    """One line of JSON, with letters as they are and whatever is invisible escaped."""
    return line if line.isprintable() else INVISIBLE.sub(lambda c: f"\\u{ord(c[0]):04x}", line)


def rounded(record: dict[str, Any], digits: int = 4) -> dict[str, Any]:
    return {k: round(v, digits) if isinstance(v, float) else v for k, v in record.items()}


def format_of(path: str) -> str:
    suffix = Path(path).suffix.lower().lstrip(".")
    return suffix if suffix in FORMATS else "table"


def write_json(document: dict[str, Any], out: TextIO) -> None:
    lines = json.dumps(document, ensure_ascii=False, indent=2).split("\n")
    out.writelines(visible(line) + "\n" for line in lines)


def write_records(
    records: Iterable[dict[str, Any]], columns: Sequence[str], format: str, out: TextIO
) -> None:
    if format == "csv":
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([cell(record.get(name)) for name in columns] for record in records)
    elif format == "jsonl":
        out.writelines(encode(record) + "\n" for record in records)
    else:
        out.write("[")
        out.writelines(f"{',' * (n > 0)}\n{encode(record)}" for n, record in enumerate(records))
        out.write("\n]\n")


@contextmanager
def output_file(path: str, inputs: Iterable[str], make_folders: bool = False) -> Iterator[TextIO]:
    """Refuses to write over an input, or into a folder that is one."""
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # such as /dev/null, never to be replaced
            with target.open("w", encoding="utf-8") as out:
                yield out
            return
        target = target.resolve()
        for source in filter(Path.exists, (Path(path_of(name)) for name in inputs)):
            if source.resolve() in target.parents or (target.exists() and source.samefile(target)):
                raise MisparseError(f"{path}: will not write over the input {source}")
        if make_folders:
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as out:
                yield out
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MisparseError(f"{path}: cannot be written: {error.strerror}") from None


def write_all_errors(
    comparison: Comparison, format: str, out: TextIO, progress: Progress | None
) -> None:
    """As `write_errors`, with the work shared out."""
    if format == "table":
        write_errors(comparison, comparison.errors(), format, out)
    else:
        records = chain.from_iterable(comparison.map(records_of, progress))
        write_records(records, error_columns(), format, out)


def records_of(explained: Explained) -> list[dict[str, Any]]:
    return [error.to_dict() for _, errors in explained for error in errors]


def error_columns() -> list[str]:
    from misparse.core.explain.error import Error

    return list(Error("", "", 0, 0).to_dict())


def write_errors(
    comparison: Comparison,
    errors: Iterable[Error],
    format: str,
    out: TextIO,
    beside: Comparison | None = None,
) -> None:
    """As data or, for `table`, drawn; with another system `beside` them, or else the oracle."""
    if format != "table":
        write_records((error.to_dict() for error in errors), error_columns(), format, out)
        return
    from rich.console import Console

    from misparse.core.draw import draw_in, heading

    console = Console(file=out, width=None if out.isatty() else 100)
    for error in errors:
        pair = comparison.pair(error.sentence)
        lines = [heading(pair, error), *draw_in(comparison, error, console.width, beside=beside)]
        if console.is_terminal:
            console.print(*lines, "", sep="\n", soft_wrap=True)
        else:
            out.writelines(f"{line.plain.rstrip()}\n" for line in lines)
            out.write("\n")
