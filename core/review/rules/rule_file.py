"""Reads a TOML file of rules, or one of the built-in packs."""

from dataclasses import dataclass
from pathlib import Path

from misparse.core.support.notes import InputError, MisparseError, Note
from misparse.core.support.text import did_you_mean
from misparse.core.support.toml import line_of_key, read_toml

PACKS = ("biomedical", "roles", "ud")


@dataclass(frozen=True)
class Rule:
    """Wherever the query `when` holds of a word, the query `then` must hold too."""

    name: str
    when: str
    then: str
    about: str  # the rule in a sentence
    path: str
    line: int

    def fault(self, cause: object) -> InputError:
        """Return an error that points at the rule in its file."""
        return InputError(Note(self.path, self.line, f"{self.name}: {cause}"))


def read_rules(name: str) -> dict[str, Rule]:
    """Return the rules of a pack or a file by their names, in the order in which they stand."""
    if name in PACKS:
        path = str(Path(__file__).with_name(f"{name}.toml"))
    elif Path(name).is_file():
        path = name
    else:
        cause = f"the rules {name!r} are neither a file nor one of {', '.join(PACKS)}"
        raise MisparseError(cause + did_you_mean(name, PACKS))
    tables = read_toml(path)
    if not tables:
        raise InputError(Note(path, 1, "expected a table [name] for each rule"))
    return {title: rule_from(path, title, table) for title, table in tables.items()}


def rule_from(path: str, name: str, table: object) -> Rule:
    """Check one table of a file, and return it as a rule."""
    line = line_of_key(path, name)
    if (
        not isinstance(table, dict)
        or set(table) - {"about"} != {"when", "then"}
        or not all(isinstance(value, str) for value in table.values())
    ):
        cause = "a rule has the queries `when` and `then`, and may have an `about`"
        raise InputError(Note(path, line, f"{name}: {cause}"))
    when, then = table["when"], table["then"]
    about = table.get("about", f"Where {when}, {then} must hold.")
    return Rule(name, when, then, about, path, line)
