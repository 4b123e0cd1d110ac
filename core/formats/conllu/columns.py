"""Names the columns of a table of words, by --columns, a declaration, a header or a known layout.

A column that is not read is called `_`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from misparse.core.formats.cells import Table, filled, sample
from misparse.core.formats.surroundings import is_markup
from misparse.core.support.notes import MisparseError
lazy from misparse.core.support.text import did_you_mean

type Rows = Sequence[list[str]]

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
CONLL_2009 = ["ID", "FORM", "LEMMA", "_", "XPOS", "_", "FEATS", "_", "HEAD", "_", "DEPREL", "_"]
# The title and columns of the narrower layouts, by their width.
LAYOUTS = {
    7: ("CoreNLP's seven columns", ["ID", "FORM", "LEMMA", "XPOS", "NER", "HEAD", "DEPREL"]),
    8: ("the first eight CoNLL columns", COLUMNS[:8]),
    9: ("the first nine CoNLL columns", COLUMNS[:9]),
}
# What headers and --columns may call each. POS and TAG become UPOS or XPOS, by their tags.
SPELLINGS = {
    "ID": "id index idx i no # tokenid wordid",
    "FORM": "form word token text wordform item",
    "LEMMA": "lemma",
    "UPOS": "upos upostag cpos cpostag",
    "XPOS": "xpos xpostag",
    "POS": "pos postag partofspeech",
    "TAG": "tag",
    "FEATS": "feats feat features morph",
    "HEAD": "head headid headindex governor parent",
    "DEPREL": "deprel dep rel relation label dependency dependencyrelation",
    "DEPS": "deps",
    "MISC": "misc",
    "SENT_ID": "sentid sent sentence sentenceid",
}
NAMES = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split()}
UNKNOWN_LEMMA = "<unknown>"  # TreeTagger's
WITHOUT_JOINERS = str.maketrans("", "", " _.-")
UNIVERSAL_TAGS = set(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
DECLARED_COLUMNS = re.compile(r"^[ \"]*+# *+global\.columns *+=(.*)", re.MULTILINE)
WORD_ID = re.compile(r"[0-9]+(?:[-.][0-9]+)?")
FIRST_STANDARD_ROW = re.compile(r"(?:#.*\n)*+1\t(?:[^\t\n]*+\t){5}[0-9]+\t")


def name_of(spelling: str) -> str:
    """Return the name of the column that a header's cell stands for, or `_`."""
    return NAMES.get(spelling.lower().translate(WITHOUT_JOINERS), "_")


def parse_columns(option: str) -> list[str]:
    """Return the columns that `--columns id,form,_,upos` names."""
    names = []
    for spelling in map(str.strip, option.split(",")):
        name = name_of(spelling)
        if name == "_" and spelling not in ("_", "-", ""):
            known = [each.lower() for each in [*COLUMNS, "SENT_ID"]]
            hint = did_you_mean(spelling, known) or f"; use {', '.join(known)}, or _ to skip one"
            raise MisparseError(f"--columns: no column is called {spelling!r}{hint}")
        if name != "_" and name in names:
            raise MisparseError(f"--columns: {spelling!r} is named twice")
        names.append(name)
    if not are_enough(names):
        raise MisparseError("--columns must name form, and either head or a tag: upos or xpos")
    return names


def declared_names(text: str) -> list[str]:
    """Return the names after `# global.columns =`, which a spreadsheet may have padded."""
    return re.findall(r'[^\s,;"]+', text.upper())


def are_enough(names: Sequence[str]) -> bool:
    """Return whether some columns give words, and heads or tags to score."""
    return "FORM" in names and not {"HEAD", "UPOS", "XPOS", "POS", "TAG"}.isdisjoint(names)


def header_of(fields: list[str]) -> list[str] | None:
    """Return the columns that a row names, if it is a header."""
    fields = filled(fields)
    names = list(map(name_of, fields))
    if "FORM" not in names or any(field.isdigit() for field in fields):
        return None
    known = [name for name in names if name != "_"]
    has_repeats = len(set(known)) < len(known)
    if has_repeats or len(known) < 2 or len(known) <= len(names) / 2:
        return None
    if "HEAD" not in names and not are_enough(names):  # the label is then a tag
        names = ["POS" if name == "DEPREL" else name for name in names]
    return names if are_enough(names) else None


def rows_of(head: str, table: Table) -> list[list[str]]:
    """Return the first rows of a table, without what stands around them."""
    lines = [(line, table.cells(line)) for line in sample(head)]
    rows = [cells for _, cells in lines if len(filled(cells)) > 1]
    spaced = [table.fields(line) for line, cells in lines if not is_markup(cells[0])]
    spaced = [row for row in spaced if len(filled(row)) > 1]
    if len(spaced) > 4 * len(rows):  # spaces separate the columns
        rows = spaced
    return [row for row in rows if not row[0].startswith(("# ", "---", ":--"))]


def width_of(rows: Iterable[list[str]]) -> int:
    """Return the commonest number of cells. A tie goes to the number nearer to ten."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], -abs(width - 10)), default=0)


def share(rows: Rows, column: int, test: Callable[[str], object]) -> float:
    """Return the share of the rows whose cell in a column passes a test."""
    passed = sum(1 for row in rows if column < len(row) and test(row[column]))
    return passed / max(len(rows), 1)


def has_heads(rows: Rows, names: Sequence[str]) -> bool:
    """Return whether heads stand where these names put them, and not where the relations do."""
    heads = share(rows, names.index("HEAD"), lambda cell: cell.isdigit() or cell in ("_", ""))
    return heads > 0.5 and share(rows, names.index("DEPREL"), str.isdigit) < 0.5


def conll_layout(rows: Rows) -> tuple[str, list[str]] | None:
    """Return the title and columns of the CoNLL layout that numbered rows have, if they have one.

    The standard layout has no title.
    """
    width, used = width_of(rows), width_of(map(filled, rows))
    heads_in_2009 = share(rows, CONLL_2009.index("HEAD"), str.isdigit)
    if used >= 12 and heads_in_2009 > 0.5 and share(rows, HEAD, str.isdigit) < 0.5:
        return "CoNLL-2009's first twelve columns", CONLL_2009 + ["_"] * (width - 12)
    if width >= 10 and has_heads(rows, COLUMNS):
        title = "the ten CoNLL columns, and others that are ignored" if used > 10 else ""
        return title, COLUMNS + ["_"] * (width - 10)
    if used in LAYOUTS and has_heads(rows, LAYOUTS[used][1]):
        return LAYOUTS[used]
    return ("", COLUMNS) if width == 10 else None


def are_numbered(rows: Rows) -> bool:
    """Return whether most rows start with a word's ID."""
    return share(rows, 0, WORD_ID.fullmatch) > 0.6


def tool_layout(rows: Rows) -> list[str] | None:
    """Return the columns of Malt-TAB, or of a tagger such as TreeTagger, if the rows have them."""
    width = width_of(map(filled, rows))
    full = [row for row in rows if len(filled(row)) == width]
    if width not in (3, 4) or len(full) <= len(rows) / 2:
        return None
    numbers = [column for column in range(width) if share(full, column, str.isdigit) > 0.7]
    if numbers == [2] and any(row[2] == "0" for row in full):
        return ["FORM", "POS", "HEAD", "DEPREL"][:width]
    if width == 3 and numbers == [0]:
        return ["ID", "FORM", "POS"]
    if width == 3 and not numbers:
        for names in (["FORM", "POS", "LEMMA"], ["FORM", "LEMMA", "POS"]):
            lemma = names.index("LEMMA")
            alike = sum(is_lemma(row[lemma], row[0]) for row in full)
            same = sum(row[lemma].lower() in (row[0].lower(), UNKNOWN_LEMMA) for row in full)
            if alike > len(full) / 2 and same > len(full) / 8:
                return names
    return None


def is_lemma(cell: str, form: str) -> bool:
    """Return whether a cell may be a word's lemma: it starts alike, and is no tag in capitals."""
    is_like = cell[:2].lower() == form[:2].lower() and not (cell.isupper() and form.islower())
    return is_like or cell == UNKNOWN_LEMMA


def columns_of(head: str, table: Table, given: list[str] | None = None) -> list[str] | None:
    """Return a file's columns, or None if they are a CoNLL layout or cannot be told."""
    if given:
        return with_tag_names(given, rows_of(head, table))
    if "global.columns" in head and (declared := DECLARED_COLUMNS.search(head)):
        return declared_names(declared[1])
    if FIRST_STANDARD_ROW.match(head):
        return None
    rows = rows_of(head, table)
    for index, row in enumerate(rows[:5]):
        if names := header_of(row):
            below = rows[index + 1 :]
            if is_standard_header(names, below):
                return None
            if width_of(map(filled, below)) <= len(names) <= width_of(below):
                return with_tag_names(names, below)
    names = tool_layout(rows)
    return with_tag_names(names, rows) if names else None


def is_standard_header(names: list[str], rows: Rows) -> bool:
    """Return whether a header only has other words for CoNLL-U's columns."""
    in_place = (name in (standard, "_", "POS", "TAG") for name, standard in zip(names, COLUMNS))
    return len(names) == 10 and all(in_place) and has_heads(rows, COLUMNS)


def with_tag_names(names: list[str], rows: Rows) -> list[str]:
    """Return the names with UPOS or XPOS in place of POS and TAG."""
    names = names.copy()
    for column, name in enumerate(names):
        if name in ("POS", "TAG"):
            is_universal = share(rows, column, UNIVERSAL_TAGS.__contains__) > 0.6
            choices = ("UPOS", "XPOS") if is_universal else ("XPOS", "UPOS")
            names[column] = next((choice for choice in choices if choice not in names), "_")
    return names


def fit(names: Sequence[str], rows: Rows) -> float:
    """Return how much the rows look like these columns, by the columns that can be recognised."""
    tests: dict[str, Callable[[str], object]] = {
        "ID": WORD_ID.fullmatch,
        "HEAD": str.isdigit,
        **dict.fromkeys(["UPOS", "POS", "TAG"], UNIVERSAL_TAGS.__contains__),
    }
    return sum(
        share(rows, column, tests[name]) for column, name in enumerate(names) if name in tests
    )
