"""What a treebank's labels mean. The TOML files beside this one hold the facts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from misparse.core.model.labels import bare
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, MisparseError, Note
from misparse.core.support.toml import line_of_key, read_toml

BUILT_IN = ("penn", "ctb", "ud", "stanford", "ccg", "gr", "propbank")
WITH_TAGS = ("penn", "ctb")  # the schemes that say which universal tag each of their tags is
TABLES = ("roles", "genitive_words", "language_words", "upos", "heads", "glosses")
Labels = frozenset[str]
Tables = dict[str, dict[str, list[str]]]


@dataclass(frozen=True, eq=False)
class Roles:
    """Sets of phrase labels and tags, or of relations. `docs/schemes.md` describes each."""

    telltale: Labels = frozenset()
    pp: Labels = frozenset()
    np: Labels = frozenset()
    vp: Labels = frozenset()
    clause: Labels = frozenset()
    modifier: Labels = frozenset()
    premodifier: Labels = frozenset()
    parenthetical: Labels = frozenset()
    conjunction: Labels = frozenset()
    conjunct: Labels = frozenset()  # for trees, the labels that only a coordination has
    function_word: Labels = frozenset()
    punctuation: Labels = frozenset()
    relative: Labels = frozenset()
    maybe_relative: Labels = frozenset()
    relative_marker: Labels = frozenset()
    complementizer: Labels = frozenset()
    genitive: Labels = frozenset()
    sentence: Labels = frozenset()  # phrase labels only
    copula: Labels = frozenset()  # for trees, its forms
    # Relations only.
    auxiliary: Labels = frozenset()
    subject: Labels = frozenset()
    expletive: Labels = frozenset()
    peripheral: Labels = frozenset()
    case: Labels = frozenset()
    apposition: Labels = frozenset()
    parataxis: Labels = frozenset()
    name: Labels = frozenset()
    fixed: Labels = frozenset()
    unique: Labels = frozenset()
    core: Labels = frozenset()  # and semantic roles


@dataclass
class Scheme:
    """The facts about one treebank's labels and tags."""

    name: str  # of the built-in scheme that it is or extends, or else of its file
    roles: Roles
    genitive_words: Labels
    upos: dict[str, str] = field(default_factory=dict)  # for each of the treebank's own tags
    # For each phrase label, searches to try in turn: whether from the right, and for what.
    heads: dict[str, list[tuple[bool, Labels]]] = field(default_factory=dict)
    glosses: dict[str, str] = field(default_factory=dict)  # for each relation or type of sentence
    tag_layer: str = "xpos"

    def universal_tag(self, sentence: Sentence, word: int) -> str:
        """Return a word's UPOS, worked out from the treebank's own tag if need be."""
        tag = sentence.layer(self.tag_layer)[word]
        return self.upos.get(tag, tag)


def load(name: str | None, built_in: Sequence[str], sample: Sequence[Sentence]) -> Scheme:
    """Return the scheme of that name or file, or else the built-in one that fits a sample best."""
    if name is None or name in built_in:
        name = name or detect(built_in, sample)
        tables = built_in_tables(name)
    elif Path(name).is_file():
        own = read_toml(name)
        own.setdefault("extends", detect(built_in, sample))
        tables = tables_of(name, own, built_in)
        name = own["extends"] or name  # so that it has the same default rules
    else:
        raise MisparseError(
            f"the scheme {name!r} is neither a file nor one of {', '.join(built_in)}"
        )
    words = {word.lower() for sentence in sample for word in sentence.words}
    known_by = tables.get("language_words", {})
    has_upos = any(tag != "_" for sentence in sample for tag in sentence.layer("upos"))
    return Scheme(
        name,
        Roles(**{role: frozenset(labels) for role, labels in tables["roles"].items()}),
        frozenset(
            word
            for language, genitives in tables.get("genitive_words", {}).items()
            if language not in known_by or not words.isdisjoint(known_by[language])
            for word in genitives
        ),
        {tag: upos for upos, tags in tables.get("upos", {}).items() for tag in tags},
        {
            label: [(rule.startswith("last"), frozenset(rule.split()[1:])) for rule in rules]
            for label, rules in tables.get("heads", {}).items()
        },
        {label: gloss for gloss, labels in tables.get("glosses", {}).items() for label in labels},
        "upos" if has_upos else "xpos",
    )


def detect(built_in: Sequence[str], sample: Sequence[Sentence]) -> str:
    """Return the name of the built-in scheme with most telltale labels in some gold sentences."""
    # Collapsed Stanford dependencies add the preposition to their label, as in prep_of.
    labels = [bare(label).split("_")[0] for sentence in sample for label in sentence.labels()]

    def fit(candidate: str) -> int:
        telltale = set(built_in_tables(candidate)["roles"].get("telltale", ()))
        return sum(label in telltale for label in labels)

    return max(built_in, key=fit)


def built_in_tables(name: str) -> Tables:
    """Return the tables of a built-in scheme."""
    path = str(Path(__file__).with_name(f"{name}.toml"))
    return tables_of(path, read_toml(path), BUILT_IN)


def tables_of(path: str, own: dict[str, Any], bases: Sequence[str]) -> Tables:
    """Check a scheme file's tables, and put its lists in front of those that it extends."""
    base, tags_from = own.get("extends"), own.get("tags_from")
    if base and base not in bases:
        cause = f"`extends` must be one of {', '.join(bases)}, or false"
        raise InputError(Note(path, line_of_key(path, "extends"), cause))
    tables = built_in_tables(base) if base else {"roles": {}}
    if tags_from:
        if tags_from not in WITH_TAGS:
            cause = f"`tags_from` must be one of {', '.join(WITH_TAGS)}"
            raise InputError(Note(path, line_of_key(path, "tags_from"), cause))
        tables["upos"] = built_in_tables(tags_from)["upos"]
    for title, table in own.items():
        if title in ("extends", "tags_from"):
            continue
        known = title in TABLES
        if not known or not isinstance(table, dict):
            raise InputError(Note(path, 0, f"a scheme has no table [{title}]"))
        for key, values in table.items():
            if title == "roles" and key not in {role.name for role in fields(Roles)}:
                raise InputError(Note(path, 0, f"there is no role {key!r}"))
            if not isinstance(values, list) or not all(isinstance(v, str) for v in values):
                raise InputError(Note(path, 0, f"{title}.{key} must be a list of strings"))
            tables.setdefault(title, {})[key] = values + tables.get(title, {}).get(key, [])
    return tables
