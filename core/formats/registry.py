"""The file formats, and a line by which each is recognised."""

from importlib import import_module
from typing import Any, NamedTuple

from misparse.core.formats import graph_patterns
from misparse.core.formats.penn import patterns as tree_patterns


class Format(NamedTuple):
    reader: str
    telltale: str = ""  # a pattern for one of its lines


SENSE = r"(?!-?\d\.)[^\s.|=]+\.(?:\d+|[A-Z]{2})(?:\t|$)"
# Any file in one of these would also pass for CoNLL-U or for tagged text.
NARROW = {
    "conll2009": Format(
        "formats.roles.head_roles:Conll2009Reader",
        r"^1(?:[ \t]+\S+){7}(?:[ \t]+(?:\d+|_)){2}(?:[ \t]+\S+){2}[ \t]+[Y_-][ \t]+\S",
    ),
    "up": Format(
        "formats.roles.head_roles:UniversalPropositionsReader",
        rf"^\d+\t(?:[^\t\n]*\t){{7}}(?:Y\t|[^\t\n]*\t[^\t\n]*\t){SENSE}|^#.*columns.* UP:PRED",
    ),
    "pointers": Format("formats.roles.pointers:PointerReader", graph_patterns.POINTERS),
    "props": Format(
        "formats.roles.props:PropsReader",
        graph_patterns.PROPS,
    ),
    "auto": Format("formats.ccg.derivations:DerivationReader", graph_patterns.AUTO),
    "parg": Format("formats.ccg.dependencies:PargReader", graph_patterns.PARG),
    "candc": Format("formats.ccg.dependencies:CandcReader", graph_patterns.CANDC),
    "discbracket": Format("formats.penn.variants:DiscbracketReader", tree_patterns.DISCBRACKET),
    "square": Format("formats.penn.variants:SquareReader", tree_patterns.SQUARE),
    "sinica": Format("formats.penn.variants:SinicaReader", tree_patterns.SINICA),
}
# Of these, the one whose telltale comes first.
BROAD = {
    "gr": Format(
        "formats.relations.reader:RelationReader",
        graph_patterns.GR,
    ),
    "stanford": Format("formats.relations.stanford:StanfordReader", graph_patterns.STANFORD),
    "supertags": Format(
        "formats.tagged.reader:SupertagReader", r"^(?:[^\s|]+\|[^\s|]*\|\S+(?: +|$))+$"
    ),
    "conllu": Format(
        "formats.conllu.reader:ConlluReader",
        r"^ *1(?:-\d+)?(?: *\t.*\t|(?: +[^\s(]\S*| +\(){6,} *$)",
    ),
    "penn": Format("formats.penn.reader:PennReader", tree_patterns.PENN),
}
FORMATS = {
    **dict(reversed(BROAD.items())),
    "tags": Format("formats.tagged.columns:tagged_reader"),
    "labels": Format("formats.tagged.labels:LabelReader"),
    **NARROW,
}
# A system's file in these can be all failures, and so have no telltale.
WORDLESS = ("gr", "candc", "props")


def load(name: str) -> Any:
    """The class that `module:Class` names, within the core."""
    module, _, member = name.partition(":")
    return getattr(import_module(f"misparse.core.{module}"), member)
