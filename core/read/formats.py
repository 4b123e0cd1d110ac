"""The file formats, and a line by which each is recognised."""

from typing import NamedTuple

from misparse.core.read import graph_patterns, tree_patterns


class Format(NamedTuple):
    reader: str
    telltale: str = ""  # a pattern for one of its lines


SENSE = r"(?!-?\d\.)[^\s.|=]+\.(?:\d+|[A-Z]{2})(?:\t|$)"
# Any file in one of these would also pass for CoNLL-U or for tagged text.
NARROW = {
    "conll2009": Format(
        "read.head_roles:Conll2009Reader",
        r"^1(?:[ \t]+\S+){7}(?:[ \t]+(?:\d+|_)){2}(?:[ \t]+\S+){2}[ \t]+[Y_-][ \t]+\S",
    ),
    "up": Format(
        "read.head_roles:UniversalPropositionsReader",
        rf"^\d+\t(?:[^\t\n]*\t){{7}}(?:Y\t|[^\t\n]*\t[^\t\n]*\t){SENSE}|^#.*columns.* UP:PRED",
    ),
    "pointers": Format("read.pointers:PointerReader", graph_patterns.POINTERS),
    "props": Format(
        "read.props:PropsReader",
        graph_patterns.PROPS,
    ),
    "auto": Format("read.derivations:DerivationReader", graph_patterns.AUTO),
    "parg": Format("read.ccg_dependencies:PargReader", graph_patterns.PARG),
    "candc": Format("read.ccg_dependencies:CandcReader", graph_patterns.CANDC),
    "discbracket": Format("read.penn_variants:DiscbracketReader", tree_patterns.DISCBRACKET),
    "square": Format("read.penn_variants:SquareReader", tree_patterns.SQUARE),
    "sinica": Format("read.penn_variants:SinicaReader", tree_patterns.SINICA),
}
# Of these, the one whose telltale comes first.
BROAD = {
    "gr": Format(
        "read.relations:RelationReader",
        graph_patterns.GR,
    ),
    "stanford": Format("read.stanford:StanfordReader", graph_patterns.STANFORD),
    "supertags": Format("read.tagged:SupertagReader", r"^(?:[^\s|]+\|[^\s|]*\|\S+(?: +|$))+$"),
    "conllu": Format(
        "read.conllu:ConlluReader", r"^ *1(?:-\d+)?(?: *\t.*\t|(?: +[^\s(]\S*| +\(){6,} *$)"
    ),
    "penn": Format("read.penn:PennReader", tree_patterns.PENN),
}
FORMATS = {
    **dict(reversed(BROAD.items())),
    "tags": Format("read.tag_columns:tagged_reader"),
    "labels": Format("read.labels:LabelReader"),
    **NARROW,
}
# A system's file in these can be all failures, and so have no telltale.
WORDLESS = ("gr", "candc", "props")
