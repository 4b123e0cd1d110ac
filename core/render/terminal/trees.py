"""Draws a tree from the top down or, where that is too wide, from the left."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rich.text import Text

from misparse.core.errors.picture import Branch, BranchKind, Label, Tree
from misparse.core.model.quoting import excerpt
from misparse.core.render.terminal.canvas import Block, marked, placed, text

GAP = 2  # columns between sisters
LEVELS = 32  # of indentation; deeper ones start again at the left, after their number


@lru_cache(maxsize=1024)  # labels recur, and a tree is drawn in several ways until one fits
def label_text(label: Label, kind: BranchKind) -> Text:
    """Return a node's label, which is shared and must not be changed. Phrases stand out most."""
    return marked(label, "cyan" if kind is BranchKind.PHRASE else "dim")


def words_of(tree: Tree, branch: Branch, longest: int) -> Text:
    """Return the words under a node that has no children, or at most `longest` of them."""
    words = excerpt(tree.words, branch.start, branch.end, longest)
    return text(words, "italic" if branch.is_folded else "")


class Extents:
    """The columns that each node of an upright tree takes, with all that is below it.

    `nodes` has parents before their children. `needed` gives the room that a node needs for itself.
    """

    def __init__(self, nodes: Sequence[Branch], needed: Mapping[Branch, int]) -> None:
        self.width: dict[Branch, int] = {}
        below: dict[Branch, int] = {}
        for node in reversed(nodes):
            below[node] = sum(self.width[child] + GAP for child in node.children) - GAP
            self.width[node] = max(below[node], needed[node])
        self.left = {nodes[0]: 0}
        for node in nodes:
            column = self.centred(node, below[node])
            for child in node.children:
                self.left[child] = column
                column += self.width[child] + GAP

    def centred(self, node: Branch, width: int) -> int:
        """Return the column at which something of that width starts in the middle of a node."""
        return self.left[node] + (self.width[node] - width) // 2


def draw_top_down(tree: Tree, longest: int) -> Block:
    """Return a tree with its root at the top, and at most `longest` words under a folded phrase."""
    depths = dict(tree.root.preorder())
    nodes = list(depths)
    labels = {node: label_text(node.label, node.kind) for node in nodes}
    words = {node: words_of(tree, node, longest) for node in nodes if not node.children}
    needed = {node: label.cell_len for node, label in labels.items()}
    for node, shown in words.items():
        needed[node] = max(needed[node], shown.cell_len)
    extents = Extents(nodes, needed)
    centre: dict[Branch, int] = {}
    for node in reversed(nodes):
        if node.children:
            centre[node] = (centre[node.children[0]] + centre[node.children[-1]]) // 2
        else:
            centre[node] = extents.centred(node, 1)

    # Each level has a line of labels, and beneath it a line of forks and words.
    lines: list[list[tuple[int, Text]]] = [[] for _ in range(2 * max(depths.values()) + 2)]
    for node, depth in depths.items():
        column = max(centre[node] - (labels[node].cell_len - 1) // 2, extents.left[node])
        lines[2 * depth].append((column, labels[node]))
        if node.children:
            ends = [centre[child] for child in node.children]
            beneath = ends[0], text(fork(ends, centre[node]), "dim")
        else:
            beneath = extents.centred(node, words[node].cell_len), words[node]
        lines[2 * depth + 1].append(beneath)
    return [placed(pieces) for pieces in lines]


def fork(ends: Sequence[int], stem: int) -> str:
    """Return the line from a parent in column `stem` to its children in the columns `ends`."""
    if len(ends) == 1:
        return "│"
    line = ["─"] * (ends[-1] - ends[0] + 1)
    for end in ends:
        line[end - ends[0]] = "┬"
    line[stem - ends[0]] = "┼" if stem in ends else "┴"
    line[0], line[-1] = "╭", "╮"
    return "".join(line)


def draw_sideways(tree: Tree, longest: int) -> Block:
    """Return a tree with a line for each node, indented by its depth."""
    lines = []
    # Each node comes with the lines that lead to it, and those that pass on to its children.
    stack = [(tree.root, "", "")]
    while stack:
        node, indent, passing = stack.pop()
        line = Text.assemble((shortened_indent(indent), "dim"), label_text(node.label, node.kind))
        if not node.children:
            line.append(" ").append_text(words_of(tree, node, longest))
        lines.append(line)
        for child in reversed(node.children):
            if child is node.children[-1]:
                stack.append((child, passing + "╰ ", passing + "  "))
            else:
                stack.append((child, passing + "├ ", passing + "│ "))
    return lines


def shortened_indent(indent: str) -> str:
    """Return an indent of two columns a level, with a count in place of the outer levels."""
    depth = len(indent) // 2
    if depth <= LEVELS:
        return indent
    hidden = (depth - 1) // LEVELS * LEVELS
    return f"+{hidden} {indent[2 * hidden :]}"
