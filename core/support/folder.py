"""Lists the files of a treebank's folder."""

import os
import re
from collections import deque
from pathlib import Path

from misparse.core.support.notes import InputError, Note

# What is shipped beside the data. A README quotes examples, so its content would pass for data.
NOT_DATA = re.compile(
    r"""(?: (?i: \d*read_?me | licen[cs]e | copying | contributing | changelog )
          | (?:README|LICEN[CS]E|COPYING) [-_. ].*
          | AUTHORS | CHANGES | CITATION | COPYRIGHT | NOTICE | Makefile
        ) (?i: \.(?:md|txt|rst|html?) )?
      | (?i: stats\.xml | eval\.log | thumbs\.db | desktop\.ini | __MACOSX | __pycache__ )
      | (?i: .*\.(?:pdf|png|jpe?g|docx?|py|sh|cff|bib|ya?ml|toml|dtd) )
      | \..* | .*~""",
    re.VERBOSE,
)


def files_in(folder: Path) -> list[Path]:
    """Return the files of data under a folder, in order of name.

    Symbolic links are followed. A file that can be reached in several ways is listed once, under
    its own name if that is in the folder.
    """
    top = folder.resolve()
    seen = set(top.parents)  # a link to one of these would be a loop
    files = []
    waiting = deque([(folder, top)])  # each path, and where it really leads
    while waiting:
        path, target = waiting.popleft()
        if target in seen:
            continue
        seen.add(target)
        if not path.is_dir():
            if path.is_file() or not path.exists():  # reading will say what is wrong with it
                files.append(path)
            continue
        for entry in entries(path):
            if entry.is_symlink():
                # Links come last, so that a file is first met under its own name.
                waiting.append((path / entry.name, Path(os.path.realpath(entry))))
            else:
                waiting.appendleft((path / entry.name, target / entry.name))
    return sorted(files)


def entries(folder: Path) -> list[os.DirEntry[str]]:
    """Return what a folder directly holds that may be data, in order of name."""
    try:
        with os.scandir(folder) as listing:
            found = [entry for entry in listing if not NOT_DATA.fullmatch(entry.name)]
    except OSError as error:
        raise InputError(Note(str(folder), 0, f"cannot be read: {error.strerror}")) from None
    return sorted(found, key=lambda entry: entry.name)
