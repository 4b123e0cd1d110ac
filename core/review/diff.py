"""Writes the difference between two versions of a file as a patch for `git apply`."""

import os
import re
from pathlib import Path

from rapidfuzz.distance import Levenshtein, Opcode

CONTEXT = 3  # unchanged lines on each side of a change
LINE = re.compile(rb"[^\n]*\n|[^\n]+")  # Git ends a line at nothing but a line feed


def patch_name(path: str) -> str:
    """Return a file's path from the top of its repository, or else from the current folder."""
    file = Path(path).resolve()
    for folder in file.parents:
        if (folder / ".git").exists():
            return file.relative_to(folder).as_posix()
    here = Path.cwd().resolve()
    return file.relative_to(here).as_posix() if here in file.parents else file.name


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    """Return the patch that turns a file's old bytes into its new ones."""
    if old == new:
        return b""
    before, after = LINE.findall(old), LINE.findall(new)
    hunks: list[list[Opcode]] = []
    # RapidFuzz compares the lines, as difflib is far too slow for a large treebank.
    for change in Levenshtein.opcodes(before, after, score_hint=64):
        if change.tag == "equal":
            continue
        if hunks and change.src_start - hunks[-1][-1].src_end <= 2 * CONTEXT:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    end = "\t" if " " in name else ""  # which tells Git where a name with spaces ends
    header = f"diff --git a/{name} b/{name}\n--- a/{name}{end}\n+++ b/{name}{end}\n"
    return os.fsencode(header) + b"".join(write_hunk(hunk, before, after) for hunk in hunks)


def write_hunk(changes: list[Opcode], before: list[bytes], after: list[bytes]) -> bytes:
    """Return some neighbouring changes with their context, under a line that says where."""
    first, last = changes[0], changes[-1]
    leading = min(CONTEXT, first.src_start)
    trailing = min(CONTEXT, len(before) - last.src_end)
    old_start, new_start = first.src_start - leading, first.dest_start - leading
    old_size, new_size = last.src_end + trailing - old_start, last.dest_end + trailing - new_start
    lines = [b"@@ -%d,%d +%d,%d @@\n" % (old_start + 1, old_size, new_start + 1, new_size)]
    done = old_start
    for change in changes:
        lines += [b" " + line for line in before[done : change.src_start]]
        lines += [b"-" + line for line in before[change.src_start : change.src_end]]
        lines += [b"+" + line for line in after[change.dest_start : change.dest_end]]
        done = change.src_end
    lines += [b" " + line for line in before[done : done + trailing]]
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
