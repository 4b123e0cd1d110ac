"""Where a report came from, and the command that makes it again."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple

from misparse.core import VERSION
from misparse.core.analysis.settings import Settings
from misparse.core.support.output import LONG_NAMES
from misparse.core.support.paths import Input
from misparse.core.support.source import Source
from misparse.core.support.text import printable

IMMATERIAL = ("jobs", "scheduler")  # settings that never change a result


class Stamp(NamedTuple):
    """What every report carries. Each is one line of printable text."""

    signature: str
    command: str

    @classmethod
    def of(cls, signature: str | None, arguments: Sequence[str]) -> Stamp:
        command = " ".join(map(quote, ["misparse", *arguments]))
        return cls(printable(signature or f"misparse:{VERSION}"), command)


@dataclass(frozen=True)
class Origin:
    """The files, as the command line would name them, and the settings."""

    gold: Input
    systems: Sequence[Input] = ()
    settings: Settings = field(default_factory=Settings)

    def files(self) -> list[str]:
        return [argument(file) for file in (self.gold, *self.systems)]

    def inputs(self) -> list[str]:
        """What no output may be written over."""
        return [*self.files(), *self.settings.files()]

    def stamp(
        self, signature: str | None, command: Sequence[str], path: str | None, format: str
    ) -> Stamp:
        """`command` is a subcommand, of one word or two, and then its own options."""
        names = next((n for n, word in enumerate(command) if word.startswith("-")), len(command))
        options = [*command[names:], *self._options()]
        if Path(path or "").suffix.lower() != f".{format}":
            options += ["--format", LONG_NAMES.get(format, format)]
        options += ["-o", path] if path else []
        files = self.files()
        if any(file.startswith("-") and file != "-" for file in files):
            return Stamp.of(signature, [*command[:names], *options, "--", *files])
        return Stamp.of(signature, [*command[:names], *files, *options])

    def _options(self) -> Iterator[str]:
        for setting in fields(self.settings):
            value = getattr(self.settings, setting.name)
            if value != setting.default and setting.name not in IMMATERIAL:
                yield "--" + setting.name.replace("_", "-")
                if value is not True:
                    yield argument(value)


def argument(value: object) -> str:
    return value.name if isinstance(value, Source) else str(value)


def quote(word: str) -> str:
    """For a shell. A line break or an escape character is spelt out, as in `$'\\033'`."""
    if word.isprintable():
        return shlex.quote(word)
    spelt = (
        char if char.isprintable() else "".join(f"\\{byte:03o}" for byte in os.fsencode(char))
        for char in re.sub(r"[\\']", r"\\\g<0>", word)
    )
    return f"$'{''.join(spelt)}'"
