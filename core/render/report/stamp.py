"""The stamp on every report: the signature of its scores, and the command that makes it again."""

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import takewhile
from typing import NamedTuple

from misparse.core import VERSION
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.study import Study
from misparse.core.support.output import LONG_NAMES
from misparse.core.support.source import Source
from misparse.core.support.text import printable

IMMATERIAL = ("jobs", "scheduler")  # settings that never change a result


class Stamp(NamedTuple):
    """A signature and a shell command. Each is one line of printable text."""

    signature: str
    command: str

    @classmethod
    def of(cls, signature: str | None, arguments: Sequence[str]) -> Stamp:
        """Make a stamp from a command's arguments. With no signature, it has the version alone."""
        command = " ".join(map(quote, ["misparse", *arguments]))
        return cls(printable(signature or f"misparse:{VERSION}"), command)


def signature_of(study: Study) -> str | None:
    """Return the signature of a study's scores, or None if it has no system."""
    return study.evaluation().score.signature if study.systems else None


def arguments_for(study: Study, command: Sequence[str], path: str | None, format: str) -> list[str]:
    """Return the arguments that run a command on a study, and write its result to `path`.

    `command` is a subcommand, of one word or two, and then its own options.
    """
    subcommand = list(takewhile(lambda word: not word.startswith("-"), command))
    options = [*command[len(subcommand) :], *options_for(study.settings)]
    if not path or not path.lower().endswith(f".{format}"):
        options += ["--format", LONG_NAMES.get(format, format)]
    if path:
        options += ["-o", path]
    files = [as_argument(file) for file in (study.gold, *study.systems)]
    if any(file.startswith("-") and file != "-" for file in files):  # they look like options
        return [*subcommand, *options, "--", *files]
    return [*subcommand, *files, *options]


def options_for(settings: Settings) -> Iterator[str]:
    """Yield the command line's options for the settings that are not at their defaults."""
    for setting in fields(settings):
        value = getattr(settings, setting.name)
        if value != setting.default and setting.name not in IMMATERIAL:
            yield "--" + setting.name.replace("_", "-")
            if value is not True:
                yield as_argument(value)


def as_argument(value: object) -> str:
    return value.name if isinstance(value, Source) else str(value)


def quote(word: str) -> str:
    """Quote a word for a shell. A line break or an escape is spelt out, as in `$'\\033'`."""
    if word.isprintable():
        return shlex.quote(word)
    return "$'" + "".join(map(escaped, word)) + "'"


def escaped(character: str) -> str:
    """Return a character as it is written inside a shell's `$'…'`."""
    if character in "\\'":
        return "\\" + character
    if character.isprintable():
        return character
    return "".join(f"\\{byte:03o}" for byte in os.fsencode(character))
