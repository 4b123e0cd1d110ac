"""The file formats, and how each is told from the start of a file."""

import re
from typing import NamedTuple

from misparse.core.read import graph_patterns, tree_patterns
from misparse.core.read.tagged import is_one_label_an_item, layout_of


class Format(NamedTuple):
    reader: str
    telltale: str = ""  # a pattern for one of its lines


SENSE = r"[^\s.|=]+\.(?:\d+|[A-Z]{2})(?:\t|$)"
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
    "pointers": Format("read.pointers:PointerReader", r"^(?:\S+ )?\d+ \d+ .*\d:\d+-rel\b"),
    "props": Format(
        "read.props:PropsReader",
        graph_patterns.PROPS,
    ),
    "auto": Format("read.derivations:DerivationReader", graph_patterns.AUTO),
    "parg": Format("read.ccg_dependencies:PargReader", graph_patterns.PARG),
    "candc": Format("read.ccg_dependencies:CandcReader", graph_patterns.CANDC),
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
    "tags": Format("read.tagged:TaggedReader"),
    "labels": Format("read.tagged:LabelReader"),
    **NARROW,
}
# A system's file in these can be all failures, and so have no telltale.
WORDLESS = ("gr", "candc", "props")


def detect(head: str, like: str | None = None) -> str | None:
    """A file that could be several formats is taken to be `like` the one it is compared with."""

    def place(name: str, text: str) -> int | None:
        found = re.search(FORMATS[name].telltale, text, re.MULTILINE)
        return found.start() if found else None

    if narrow := next((name for name in NARROW if place(name, head) is not None), None):
        return narrow
    text = "\n".join(line for line in head.split("\n", 200)[:200] if not line.startswith("#"))
    if like == "stanford" and place(like, head) is not None:  # its trees may stand in between
        return like
    starts = {name: start for name in BROAD if (start := place(name, text)) is not None}
    first = min(starts, key=starts.__getitem__, default=None)
    if first in ("gr", "stanford", "supertags"):
        return first
    if like == "labels" and "\t" in head and not first:
        return like
    if like != "tags" and is_one_label_an_item(head):
        return "labels"
    if layout_of(head):
        return "tags"
    if not first:
        starts = {name: start for name in BROAD if (start := place(name, head)) is not None}
    return min(starts, key=starts.__getitem__, default=like if like in WORDLESS else None)
