"""Draws a derivation: categories under the words, and a line for each rule that combines them."""

from operator import itemgetter

from rich.text import Text

from misparse.core.errors.picture import Branch, Tree
from misparse.core.render.terminal.canvas import Block, placed, text
from misparse.core.render.terminal.trees import Extents, label_text, words_of


def draw_derivation(tree: Tree, longest: int) -> Block:
    """Return a tree with its words at the top, and at most `longest` of a folded phrase's."""
    nodes = [node for node, _ in tree.root.preorder()]
    labels = {node: label_text(node.label, node.kind) for node in nodes}
    words = {node: words_of(tree, node, longest) for node in nodes if not node.children}
    needed = {node: max(labels[node].cell_len, len(node.rule) + 1) for node in nodes}
    for node, shown in words.items():
        needed[node] = max(needed[node], shown.cell_len)
    extents = Extents(nodes, needed)
    level: dict[Branch, int] = {}
    for node in reversed(nodes):
        level[node] = max((level[child] + 1 for child in node.children), default=0)

    # The first line has the words. Each level then has a line of rules and a line of categories.
    lines: list[list[tuple[int, Text]]] = [[] for _ in range(2 * level[tree.root] + 3)]
    for node, shown in words.items():
        lines[0].append((extents.centred(node, shown.cell_len), shown))
    for node, label in labels.items():
        rule = node.rule.rjust(extents.width[node], "┄" if node.is_folded else "─")
        lines[2 * level[node] + 1].append((extents.left[node], text(rule, "dim")))
        lines[2 * level[node] + 2].append((extents.centred(node, label.cell_len), label))
    return [placed(sorted(pieces, key=itemgetter(0))) for pieces in lines]
