"""Text and tables in LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from misparse.core.render.report.stamp import Stamp
from misparse.core.render.tables import Table

# Characters that are set as mathematical symbols, each with the name of its command.
SYMBOLS = {
    **{letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεζηθικμνξπρστυφχψω"},
    "λ": "lambda",  # which Unicode spells without the b
    "Γ": "Gamma",
    "Δ": "Delta",
    "Σ": "Sigma",
    "Φ": "Phi",
    "Ψ": "Psi",
    "Ω": "Omega",
    "→": "to",
    "←": "gets",
    "≤": "leq",
    "≥": "geq",
    "≠": "neq",
    "≈": "approx",
    "∼": "sim",
    "∞": "infty",
    "′": "prime",
    "⟨": "langle",
    "⟩": "rangle",
}
ESCAPES = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    # These three would be taken for part of a `\\` before them.
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "…": r"\dots{}",
    "⟦": r"\ensuremath{[\![}",
    "⟧": r"\ensuremath{]\!]}",
    "−": r"\ensuremath{-}",
    **{char: rf"\ensuremath{{\{name}}}" for char, name in SYMBOLS.items()},
    **{chr(0x2400 + code): rf"\texttt{{U+{code:04X}}}" for code in range(32)},  # see `printable`
    "\ufffd": r"\texttt{U+FFFD}",
}
# A Greek word stays as it is, whereas a lone letter, as in TGF-β, is a symbol.
# A `ligature` is a character that LaTeX would join to the next one, as in -- or ?`.
PIECES = re.compile(
    r"(?P<greek>[\u0370-\u03ff\u1f00-\u1fff]{2,})|(?P<ligature>-(?=-)|,(?=,)|[!?](?=`))|."
)
BEYOND_PDFLATEX = re.compile("[^\x00-\u017e\u0218-\u021b‐-—‘-‚“-„†-•‰‹›€™]|[ĦħĸĿŀŉŦŧ]")
CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
PAGE = 40  # lines of a table
PROSE = 40  # characters; a wider column must wrap


def escape(text: str) -> str:
    """Return the LaTeX that prints a text as it is."""
    return PIECES.sub(escape_piece, unicodedata.normalize("NFC", text))


def escape_piece(piece: re.Match[str]) -> str:
    if piece["ligature"]:
        return piece[0] + r"\/"
    return ESCAPES.get(piece[0], piece[0])


def fragment(body: str, packages: Iterable[str], remarks: Sequence[str], stamp: Stamp) -> str:
    """Return something to `\\input`, under comments on what it is and what it needs."""
    comments = [*remarks, rf"Needs \usepackage{{{','.join(packages)}}}", *font_advice(body), *stamp]
    return "".join(f"% {comment}\n" for comment in comments) + body + "\n"


def font_advice(body: str) -> Iterator[str]:
    """Yield lines on what it takes to print the characters in a fragment."""
    foreign = "".join(BEYOND_PDFLATEX.findall(body))
    if CHINESE.search(foreign):
        yield r"For the Chinese: XeLaTeX with \usepackage[scheme=plain]{ctex},"
        yield r"or \usepackage{CJKutf8} and \begin{CJK}{UTF8}{gbsn}...\end{CJK} around this"
    if others := "".join(dict.fromkeys(CHINESE.sub("", foreign))):
        yield rf"For {others[:12]}: XeLaTeX with \usepackage{{fontspec}},"
        yield r"and a font that has them, such as \setmainfont{DejaVu Serif}"
    elif not foreign and not body.isascii():
        yield r"For the accents: \usepackage[T1]{fontenc}"


def fitted(body: str) -> str:
    """Return a box that is shrunk if it is wider than the line, and is never enlarged."""
    return (
        f"\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{body}}}"
    )


def tables(tables: Sequence[Table], remarks: Sequence[str], stamp: Stamp, floating: bool) -> str:
    """Return a fragment with some tables.

    Those that are not `floating` have no caption, and can go inside the author's own `table`.
    """
    pieces = []
    for table in tables:
        caption = f"{table.title}. {table.note}".strip()
        for box in tabulars(table):
            pieces.append(captioned(box, caption) if floating else r"\noindent" + box)
            caption = f"{table.title}, continued"
    return fragment("\n\n".join(pieces), ["booktabs", "graphicx"], remarks, stamp)


def captioned(box: str, caption: str) -> str:
    lines = [r"\begin{table}[htbp]", r"\centering", box, rf"\caption{{{escape(caption)}}}"]
    return "\n".join([*lines, r"\end{table}"])


def tabulars(table: Table) -> Iterator[str]:
    """Yield a `tabular` for each page of a table.

    A `longtable` would fail in a paper of two columns, and cannot be shrunk.
    """
    cells, numeric = table.cells(), table.numeric()
    alignments = [
        alignment([row[index] for row in cells], is_numeric)
        for index, is_numeric in enumerate(numeric)
    ]
    for rows in pages(cells):
        lines = [rf"\begin{{tabular}}{{{''.join(alignments) or 'l'}}}", r"\toprule"]
        lines += [" & ".join(map(escape, table.headings())) + r" \\", r"\midrule"]
        lines += [" & ".join(map(cell, row, numeric)) + r" \\" for row in rows]
        yield fitted("\n".join([*lines, r"\bottomrule", r"\end{tabular}"]))


def alignment(column: list[str], is_numeric: bool) -> str:
    """Return how a `tabular` is to set a column."""
    if is_numeric:
        return "r"
    return "p{20em}" if any(len(text) > PROSE for text in column) else "l"


def pages(rows: list[list[str]]) -> Iterator[list[list[str]]]:
    """Yield the rows of a table, as many at a time as fill a page."""
    page: list[list[str]] = []
    lines = 0
    for row in rows:
        if lines >= PAGE:
            yield page
            page, lines = [], 0
        page.append(row)
        lines += 1 + max(map(len, row), default=0) // PROSE
    yield page


def cell(text: str, is_numeric: bool) -> str:
    """Return the LaTeX of a cell. A number's sign is set as mathematics, and not as a hyphen."""
    if is_numeric and text.startswith(("-", "+")):
        return f"${text[0]}${text[1:]}"
    return escape(text)
