"""EVALB's parameter files."""

from dataclasses import dataclass, field

from misparse.core.notes import InputError, Note
from misparse.core.read.source import Source


@dataclass
class Parameters:
    """The defaults are EVALB's for a file that says nothing."""

    name: str
    labelled: bool = True
    cutoff: int = 40
    deleted: set[str] = field(default_factory=set)
    deleted_for_length: set[str] = field(default_factory=set)
    quote_tags: set[str] = field(default_factory=set)
    same_label: dict[str, str] = field(default_factory=dict)  # onto one label of each set
    same_word: dict[str, str] = field(default_factory=dict)


COLLINS = Parameters(
    "COLLINS",
    deleted={"TOP", "-NONE-", ",", ":", "``", "''", "."},
    deleted_for_length={"-NONE-"},
    same_label={"PRT": "ADVP"},
)


def read_prm(path: str) -> Parameters:
    from hashlib import sha256

    lines = "".join(Source(path).chunks()).split("\n")
    settings = [(n, line.split()) for n, line in enumerate(lines, 1) if line.strip()[:1] not in "#"]
    if not settings:
        raise InputError(Note(path, 1, "holds no settings"))
    # Two files of one name must not give one signature.
    digest = sha256(repr([words for _, words in settings]).encode()).hexdigest()
    prm = Parameters(digest[:8])
    for number, words in settings:
        match words:
            case ["DEBUG" | "MAX_ERROR", _]:
                pass
            case ["CUTOFF_LEN", length] if length.isdecimal():
                prm.cutoff = int(length)
            case ["LABELED", "0" | "1" as labelled]:
                prm.labelled = labelled == "1"
            case ["DELETE_LABEL", label]:
                prm.deleted.add(label)
            case ["DELETE_LABEL_FOR_LENGTH", label]:
                prm.deleted_for_length.add(label)
            case ["QUOTE_LABEL", label]:
                prm.quote_tags.add(label)
            case ["EQ_LABEL", one, other]:
                equate(prm.same_label, one, other)
            case ["EQ_WORD", one, other]:
                equate(prm.same_word, one, other)
            case _:
                raise InputError(
                    Note(path, number, f"{' '.join(words)[:60]!r} is no EVALB setting")
                )
    return prm


def equate(same: dict[str, str], one: str, other: str) -> None:
    kept, merged = same.get(one, one), same.get(other, other)
    same.update({name: kept for name in [*same, merged] if same.get(name, name) == merged})
