"""Figures as source for `forest` and `tikz-dependency`."""

from collections.abc import Iterator

from misparse.core.render.report import latex
from misparse.core.render.report.figures import Branch, Figure, Label, Strip
from misparse.core.render.report.origin import Stamp
from misparse.core.render.report.svg import is_abreast, is_italic, lanes

STYLES = r"""\tikzset{
  misparse missing/.style={draw=green!40!black, text=green!40!black, thick, solid},
  misparse extra/.style={draw=red!70!black, text=red!70!black, thick, densely dashed}}%"""
# Forest's own `roof` is in a library, which the author would have to load.
ROOF = r"""\forestset{misparse roof/.style={edge path={\noexpand\path[\forestoption{edge}]
  (!u.parent anchor) -- (.north west) -- (.north east) -- cycle;}}}%"""
SIGNS = {"missing": r"\,$\surd$", "extra": r"\,$\times$", "other": "*"}
WRONG = ("missing", "extra")


def text(label: Label) -> str:
    escaped = latex.escape(label.text).replace(r"\&", r"\symbol{38}")  # or it would end a cell
    style = r"\textbf" if label.kind in WRONG else r"\textit" if is_italic(label) else ""
    return (f"{style}{{{escaped}}}" if style else escaped) + SIGNS.get(label.kind, "")


def forest(root: Branch) -> Iterator[str]:
    yield r"\begin{forest}"
    yield "for tree={parent anchor=south, child anchor=north, s sep=2mm, l sep=3mm, inner sep=2pt}"
    nodes = list(root.preorder())
    for (branch, depth), (_, next_depth) in zip(nodes, [*nodes[1:], (root, 0)]):
        kind = branch.label.kind
        options = ", misparse roof" * branch.roof + f", misparse {kind}, rounded corners" * (
            kind in WRONG
        )
        yield f"{'  ' * depth}[{{{text(branch.label)}}}{options}{']' * (depth + 1 - next_depth)}"
    yield r"\end{forest}"


def dependency(strip: Strip) -> Iterator[str]:
    cells = [list(map(text, line)) for line in strip.lines]
    for label, row, first, last in strip.groups:
        cells[row][(first + last) // 2] = text(label)
    yield r"\begin{dependency}[edge slant=2pt, label style={font=\large, inner sep=2.5pt}]"
    yield r"\begin{deptext}[column sep=.6em, row sep=.5ex]"
    gaps = [0.0] * len(cells[0])  # in ems: a short arc must be as long as its label
    for label, dependent, head in strip.links:
        if head is not None and abs(head - dependent) == 1:
            room = sum(max(len(line[n].text) for line in strip.lines) for n in (dependent, head))
            lacking = 0.45 * len(label.text) + 1.2 * (label.kind in WRONG) + 1 - room / 4
            gaps[min(head, dependent)] = max(gaps[min(head, dependent)], lacking)
    breaks = [rf" \&[{gap:.1f}em] " if gap else r" \& " for gap in gaps[:-1]]
    yield "  " + "".join(map("".join, zip(cells[0], [*breaks, r" \\"])))
    for line in cells[1:]:
        yield "  " + r" \& ".join(rf"{{\footnotesize {cell}}}" for cell in line) + r" \\"
    yield r"\end{deptext}"
    for (label, dependent, head), lane in zip(strip.links, lanes(strip.links)):
        options = [f"edge height={3.4 * lane + 1.2 * (head is None):.1f}ex"]
        if label.kind in WRONG:
            style = f"{{misparse {label.kind}}}"
            options += [f"edge style={style}", f"label style={style}"]
        words = f"{{{dependent + 1}}}" if head is None else f"{{{head + 1}}}{{{dependent + 1}}}"
        command = r"\deproot" if head is None else r"\depedge"
        yield f"{command}[{', '.join(options)}]{words}{{{text(label)}}}"
    boxes = [
        (label, row, column, column)
        for row, line in enumerate(strip.lines)
        for column, label in enumerate(line)
        if label.kind in WRONG
    ]
    for label, row, first, last in (*boxes, *strip.groups):  # as wide as the words above
        own = node(row, (first + last) // 2)
        ends = f"({node(0, first)}.west |- {own})({node(0, last)}.east |- {own})"
        style = f"misparse {label.kind}" if label.kind in WRONG else "draw"
        yield rf"\node[{style}, rounded corners, inner sep=0pt, fit={{({own}){ends}}}] {{}};"
    yield r"\end{dependency}"


def node(row: int, column: int) -> str:
    return rf"\wordref{{{row + 1}}}{{{column + 1}}}"


def fragment(figure: Figure, stamp: Stamp) -> str:
    """A box to `\\input` inside a `figure`, or anywhere else."""
    trees = [body for _, body in figure.panels if isinstance(body, Branch)]
    names = [rf"\textbf{{{latex.escape(name)}}}" if name else "" for name, _ in figure.panels]
    bodies = [
        "\n".join(forest(body) if isinstance(body, Branch) else dependency(body))
        for _, body in figure.panels
    ]
    if is_abreast(figure):
        rows = [" & ".join(names)] * any(names) + ["\n&\n".join(bodies)]
        columns = r"@{\qquad}".join("l" * len(bodies))
    else:
        rows, columns = [part for panel in zip(names, bodies) for part in panel if part], "l"
    lines = [rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}", " \\\\\n".join(rows), r"\end{tabular}"]
    packages = ["forest"] * bool(trees) + ["tikz-dependency"] * (len(trees) < len(bodies))
    roofs = any(branch.roof for tree in trees for branch, _ in tree.preorder())
    body = "\n".join([STYLES, *[ROOF] * roofs, r"\noindent" + latex.fitted("\n".join(lines))])
    return latex.fragment(body, packages, [figure.title, *figure.legend()], stamp)
