"""Text and tables in LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from misparse.core.render.report.origin import Stamp
from misparse.core.render.report.tables import Table

GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi".split()  # noqa: SIM905
MATH = {
    **{chr(0x3B1 + n): name for n, name in enumerate(GREEK)},
    **dict(
        zip("πρστυφχψω", ["pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega"])
    ),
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
SPECIAL = {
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
    **{char: rf"\ensuremath{{\{name}}}" for char, name in MATH.items()},
    **{chr(0x2400 + code): rf"\texttt{{U+{code:04X}}}" for code in range(32)},  # see `printable`
    "\ufffd": r"\texttt{U+FFFD}",
}
# Greek words stay as they are; a lone letter, as in TGF-β, is a symbol. Then ligatures.
PIECES = re.compile(
    r"(?P<greek>[\u0370-\u03ff\u1f00-\u1fff]{2,})|(?P<tie>-(?=-)|,(?=,)|[!?](?=`))|."
)
BEYOND_PDFLATEX = re.compile("[^\x00-\u017e\u0218-\u021b‐-—‘-‚“-„†-•‰‹›€™]|[ĦħĸĿŀŉŦŧ]")
CHINESE = re.compile("[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
PAGE = 40  # lines of a table
PROSE = 40  # characters; a wider column must wrap


def escape(text: str) -> str:
    def piece(found: re.Match[str]) -> str:
        return found["greek"] or SPECIAL.get(found[0], found[0]) + r"\/" * bool(found["tie"])

    return PIECES.sub(piece, unicodedata.normalize("NFC", text))


def fragment(body: str, packages: Iterable[str], remarks: Sequence[str], stamp: Stamp) -> str:
    """Something to `\\input`, under comments on what it is and what it needs."""
    needs = [rf"Needs \usepackage{{{','.join(packages)}}}"]
    foreign = "".join(BEYOND_PDFLATEX.findall(body))
    if CHINESE.search(foreign):
        needs.append(r"For the Chinese: XeLaTeX with \usepackage[scheme=plain]{ctex},")
        needs.append(r"or \usepackage{CJKutf8} and \begin{CJK}{UTF8}{gbsn}...\end{CJK} around this")
    if others := "".join(dict.fromkeys(CHINESE.sub("", foreign))):
        needs.append(rf"For {others[:12]}: XeLaTeX with \usepackage{{fontspec}},")
        needs.append(r"and a font that has them, such as \setmainfont{DejaVu Serif}")
    elif not foreign and not body.isascii():
        needs.append(r"For the accents: \usepackage[T1]{fontenc}")
    return "".join(f"% {line}\n" for line in (*remarks, *needs, *stamp)) + body + "\n"


def fitted(body: str) -> str:
    """Shrunk if it is wider than the line, and never enlarged."""
    return (
        f"\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{body}}}"
    )


def cell(text: str, numeric: bool) -> str:
    return f"${text[0]}${text[1:]}" if numeric and text.startswith(("-", "+")) else escape(text)


def pages(table: Table) -> Iterator[list[list[str]]]:
    """A long table in pieces: `longtable` fails in two columns, and cannot be shrunk."""
    rows: list[list[str]] = []
    lines = 0
    for row in table.rows:
        if lines >= PAGE:
            yield rows
            rows, lines = [], 0
        rows.append(row)
        lines += 1 + max(map(len, row), default=0) // PROSE
    yield rows


def typeset(table: Table, floating: bool) -> Iterator[str]:
    """A table that does not float can go inside the author's own `table`."""
    numeric = table.numeric()
    wraps = [any(len(row[n]) > PROSE for row in table.rows) for n in range(len(numeric))]
    columns = "".join("r" if n else "p{20em}" if w else "l" for n, w in zip(numeric, wraps)) or "l"
    for number, rows in enumerate(pages(table)):
        lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
        lines += [" & ".join(map(escape, table.columns)) + r" \\", r"\midrule"]
        lines += [" & ".join(map(cell, row, numeric)) + r" \\" for row in rows]
        box = fitted("\n".join([*lines, r"\bottomrule", r"\end{tabular}"]))
        caption = f"{table.title}, continued" if number else f"{table.title}. {table.note}".strip()
        lines = [r"\begin{table}[htbp]", r"\centering", box, rf"\caption{{{escape(caption)}}}"]
        yield "\n".join([*lines, r"\end{table}"]) if floating else r"\noindent" + box


def tables(tables: Sequence[Table], floating: bool, remarks: Sequence[str], stamp: Stamp) -> str:
    body = "\n\n".join(piece for table in tables for piece in typeset(table, floating))
    return fragment(body, ["booktabs", "graphicx"], remarks, stamp)
