"""Tables of words: through spreadsheets, from language models, and in other tools' columns."""

import csv
import io
from itertools import product

import pytest
from helpers import compare, conllu, counts, read, source, write
from hypothesis import given
from hypothesis import strategies as st

from misparse import InputError, sample_data
from misparse.core.formats.treebank import Treebank
from misparse.core.model.correction import Correction
from misparse.core.model.items import ROOT, Arc
from misparse.core.model.sentence import Fault
from misparse.core.support.notes import MisparseError, Notes
from misparse.core.support.source import Source

DEPS = '# sent_id = a\n# text = "Nets, tore\n' + conllu(
    '"/PUNCT/4/punct Nets/NOUN/4/nsubj/Case=Nom|Number=Plur ,/PUNCT/2/punct tore/VERB/0/root',
    "#/SYM/3/dep </SYM/3/dep turn/VERB/0/root ;/PUNCT/3/punct ./PUNCT/3/punct",
    "Gulls/NOUN/2/nsubj cry/VERB/0/root ./PUNCT/2/punct",
)
WORDS = [
    [row.split("\t") for row in block.split("\n") if row[0] != "#"]
    for block in DEPS.strip().split("\n\n")
]
HEADER = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]


def table(*columns, between="\t", end="\n"):
    """The same sentences, with these of CoNLL-U's columns, or with a text in place of one."""

    def cell(row, column):
        return (
            column(row) if callable(column) else row[column] if isinstance(column, int) else column
        )

    rows = ([between.join(cell(row, c) for c in columns) + "\n" for row in rows] for rows in WORDS)
    return "".join("".join(lines) + end for lines in rows)


TAGS = table(1, 3)
ROLES = sample_data.paths("head-roles")[0].read_text("utf-8")
PROPOSITIONS = table(
    *range(10),
    lambda r: "go.01" if r[6] == "0" else "_",
    lambda r: "A0" if r[7] == "nsubj" else "_",
)
LABELS = 'harbour\tHAR-bour\nwell, well\tWELL well\nsay "ah"\tsay AH\nlagoon\tla-GOON\n'
TEXTS = {
    "conllu": DEPS,
    "tags": TAGS,
    "2009": ROLES,
    "up": PROPOSITIONS,
    "labels": LABELS,
    "malt": table(1, 3, 6, 7),
}


def analyses(text):
    sentences = read(text)[0]
    assert not any(sentence.problem for sentence in sentences)
    lines = text.replace("\r\n", "\n").split("\n")
    for sentence in sentences:
        assert sentence.source in "\n".join(
            lines[sentence.line - 1 :][: sentence.source.count("\n") + 1]
        )
    return [(type(s), s.words, s.tags, s.all_arcs(), s.all_spans(), s.sent_id) for s in sentences]


def saved(text, delimiter, quoting=csv.QUOTE_MINIMAL, spare=0):
    rows = [line.split("\t") for line in text.splitlines()]
    width = max(map(len, rows)) + spare
    writer = csv.writer(out := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


def markdown(text, row="| {} |", bar="|"):
    def line(text):
        if "\t" not in text:
            return text
        return row.format(" | ".join(cell.replace("|", bar) for cell in text.split("\t")))

    return "\n".join(map(line, text.split("\n")))


def around(text, before, after, gap="\n"):
    return "".join(f"{before}{block}\n{after}{gap}" for block in text.strip().split("\n\n"))


WAYS = {
    "commas": lambda text: saved(text, ","),
    "semicolons": lambda text: saved(text, ";"),
    "quoted between tabs": lambda text: saved(text, "\t"),
    "all quoted, commas": lambda text: saved(text, ",", csv.QUOTE_ALL),
    "all quoted, tabs": lambda text: saved(text, "\t", csv.QUOTE_ALL),
    "spare columns": lambda text: saved(text, ",", spare=3),
    "spare tabs": lambda text: saved(text, "\t", spare=3),
    "direction marks": lambda text: text.replace("\t", "\u200f\t\u202a"),
    "no-break spaces": lambda text: text.replace("\t", "\xa0\t"),
    "Markdown": markdown,
    "Markdown with escapes": lambda text: markdown(text, bar=r"\|"),
    "markup": lambda text: "<text>\n" + around(text, '<s id="1">\n', "</s>\n") + "</text>\n",
    "fences and prose": lambda text: around(
        text, "Here is my analysis:\n```\n", "```\nI hope that this helps!\n"
    ),
    "prose at the rows": lambda text: around(
        text, "Sure! The analysis is:\n", "Ask me if you need more.\n"
    ),
    "footer": lambda text: text.rstrip() + "\n3 sentences parsed in 0.2 s\n\nDone.\n",
    "long log": lambda text: "INFO loading the next shard\n" * 400 + text,
    "rules": lambda text: around(text, "", "----------\n"),
    "long comment": lambda text: "<!-- left out:\n\n" + text + "-->\n" + text,
}


@pytest.mark.parametrize(
    ("kind", "way"), [each for each in product(TEXTS, WAYS) if each != ("labels", "markup")]
)
def test_a_table_reads_as_the_clean_one(kind, way):
    assert analyses(WAYS[way](TEXTS[kind])) == analyses(TEXTS[kind])


@pytest.mark.parametrize("kind", ["conllu", "tags", "malt", "2009"])
def test_markup_alone_parts_sentences(kind):
    assert analyses(around(TEXTS[kind], "<s>\n", "</s>\n", gap="")) == analyses(TEXTS[kind])


@pytest.mark.parametrize("write", [str, markdown, lambda text: saved(text, ";")])
@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("\t".join(HEADER), range(10)),
        ("#\tWord\tPOS\tHead\tRelation", (0, 1, 3, 6, 7)),
        ("deprel\thead\tupos\tform", (7, 6, 3, 1)),
    ],
)
def test_a_header_names_the_columns(header, columns, write):
    rule = "|---|---|---|\n" if write is markdown else ""
    text = around(write(table(*columns)).replace("\r", ""), write(header).strip() + "\n" + rule, "")
    assert counts(compare(DEPS, text)) == counts(compare(DEPS, text), "UPOS") == (12, 12, 12)


@pytest.mark.parametrize(("text", "header"), [(TAGS, "Word\tTag\n"), (LABELS, "item\tlabel\n")])
def test_a_header_is_no_word(text, header):
    assert analyses(saved("Second run\n\n" + header + text, "\t")) == analyses(text)
    assert analyses(header + text) == analyses(saved(header + text, ",")) == analyses(text)


@given(
    st.lists(st.text('a",;#<|`_1', min_size=1, max_size=4), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_word_survives_a_spreadsheet(words, delimiter):
    text = DEPS + conllu(" ".join(f"{word}/X/{n}/dep" for n, word in enumerate(words)))
    assert read(text)[0][-1].words == read(saved(text, delimiter))[0][-1].words == words


@pytest.mark.parametrize(
    "word", ['"', '""', '"Hi"', "<s>", "#", "%", "```", "---", "|", "<!--", "word"]
)
@pytest.mark.parametrize("columns", [range(10), (1, 3), (1, 3, 6), (1, 3, 1)])
def test_words_that_look_like_something_else(word, columns):
    text = table(*columns).replace('"', "q").replace("Gulls", word)
    assert read(text)[0][-1].words == [word, "cry", "."]


def numbered(first, root, runs_on=True):
    text, start = "", first
    for rows in WORDS:
        for row in rows:
            word = int(row[0]) - 1 + start
            head = root(word) if row[6] == "0" else int(row[6]) - 1 + start
            text += "\t".join([str(word), *row[1:6], str(head), *row[7:]]) + "\n"
        text, start = text + "\n", start + len(rows) if runs_on else first
    return text


@pytest.mark.parametrize(
    "text",
    [
        numbered(1, lambda _: 0),
        numbered(500, lambda _: 0),
        numbered(0, lambda word: word),
        numbered(0, lambda _: -1, runs_on=False),
        table(*range(10), "0.98", "O"),
        table(0, 1, 2, 2, 3, 3, 5, 5, 6, 6, 7, 7),
        "# global.columns = FORM DEPREL ID HEAD X:Y\n" + table(1, 7, 0, 6, "*"),
        table(1, 3, 6, 7),
        table(1, 3, 6, 7, between=" "),
        "\n".join(f"`{row}`" if "\t" in row else row for row in DEPS.split("\n")),
        DEPS.replace("\n2\tcry", "\n<g/>\n2\tcry"),
    ],
)
def test_other_tables_of_dependencies(text):
    assert counts(compare(DEPS, text)) == counts(compare(text, DEPS)) == (12, 12, 12)


def test_a_sentence_that_lost_its_first_rows_is_not_renumbered():
    text = DEPS.replace("1\tGulls\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n", "")
    assert read(text)[0][2].problem.message == "ID '2' stands where 1 should"


def test_malt_tab_without_relations():
    assert [s.heads for s in read(table(1, 3, 6))[0]] == [s.heads for s in read(DEPS)[0]]


POS = """*x* a notice *x*
======
[ "/PUNCT Nets/NOUN ]

[ ,/PUNCT ]
tore/VERB

======
#/SYM </SYM
[ turn/VERB ]
;/PUNCT ./PUNCT

[ Gulls/NOUN ]
cry/VERB ./PUNCT
"""
LINES = "\n".join(" ".join(f"{row[1]}/{row[3]}" for row in rows) for rows in WORDS) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        POS,
        saved(LINES, ","),
        LINES.replace("/NOUN", "\u200e/NOUN\u200f"),
        table(1, 3, "<unknown>"),
        table(1, 3, lambda row: row[1].lower()),
        table(1, lambda row: row[1].lower(), 3),
        table(0, 1, 3, end=""),
        "".join(f"The tags are `{line}`.\n" for line in LINES.splitlines()),
        "".join(f"`{line}`\n" for line in LINES.splitlines()),
        "".join(f"Output: {line}\n" for line in LINES.splitlines()),
        around(LINES.replace("\n", "\n\n"), "<s>\n", "</s>\n") + "Tagged 12 words at 300 words/s\n",
    ],
)
def test_other_tagged_text(text):
    assert analyses(text) == analyses(TAGS)


def test_a_closing_quote_stays_with_its_chunked_sentence():
    assert [len(s.words) for s in read(POS + "\n''/''\n")[0]] == [4, 5, 4]


def test_treetagger_ends_a_sentence_at_a_full_stop():
    assert [len(s.words) for s in read(table(1, 3, 1, end=""))[0]] == [9, 3]


@pytest.mark.parametrize(
    ("columns", "text", "metric"),
    [
        ("id,form,_,head,deprel", table(0, 1, "x", 6, 7), "LAS"),
        ("id,form,head,deprel", table(0, 1, 6, 7, "x"), "LAS"),
        ("head,deprel,form", table(6, 7, 1, between=" "), "LAS"),
        (";head,deprel,form", saved(table(6, 7, 1), ","), "LAS"),
        ("id,form,head,deprel,_,_,_,_,_,upos", table(0, 1, 6, 7, *"_____", 3), "LAS"),
        ("upos,form", table(3, 1), "UPOS"),
        (
            "sent_id,form,head,deprel",
            table(
                lambda r: str(next(n for n, s in enumerate(WORDS) if any(r is w for w in s))),
                1,
                6,
                7,
                end="",
            ),
            "LAS",
        ),
    ],
)
def test_columns_describe_the_side_that_is_not_conllu(columns, text, metric):
    assert counts(compare(DEPS, text, columns=columns), metric) == (12, 12, 12)


def test_columns_with_tags_only():
    chunks = table(1, "B-NP", 3, "O", between=" ")
    assert counts(compare(TAGS, chunks, columns="form,_,xpos,_")) == (12, 12, 12)
    assert counts(compare(table(3, 1), chunks, columns="upos,form;form,_,upos,_")) == (12, 12, 12)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("id,form,haed", "did you mean head"),
        ("id,head", "must name form"),
        ("form,form,head", "twice"),
    ],
)
def test_wrong_columns(columns, message):
    with pytest.raises(MisparseError, match=message):
        compare(DEPS, DEPS, columns=columns)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DEPS.replace("cry\t_\t", "cry\t"), "gold:15: the row has 9 columns, not 10"),
        (DEPS.replace("cry\t_\tVERB", "cry"), "gold:15: the row has 8 columns, not 10"),
        (DEPS.replace("0\troot\t_\t_\n3\t.", "0\t_\t_\n3\t."), "gold:15: the row has 9 columns"),
        (DEPS.replace("cry", "c\try"), "gold:15: the row has 11 columns, not 10"),
        (saved(DEPS.replace("cry\t_\t", "cry\t"), ","), "gold:15: the row has 9 columns, not 10"),
        (ROLES.replace("\t_\t_\t", "\t_\t", 1), r"gold:1: the row has \d+ columns"),
        ("Title\n" + table(0, 1, 3, 6, 7), "gold:2: .* 5 columns, not CoNLL-U's 10; name them"),
        (table(1, 3, "B-NP", between=" "), "gold:1: .* 3 columns"),
        ("Gulls_NOUN_1 cry_VERB ._PUNCT_1\n", "gold:1: 'Gulls_NOUN_1' has more fields"),
        ("A/DT/a gull/NN/gull cries/VBZ/cry ././.\n", "gold:1: 'A/DT/a' has more fields"),
        ("ID=1, log probability=-0.5\n (S\\NP)/NP N\n  eats fish\n", "gold:1: .*depccg's score"),
        ('{"words": ["a"]}\n', "JSON"),
        (DEPS.encode("utf-16-le"), "NUL bytes"),
        (DEPS.encode("utf-16").replace(b"G\0", b"\0\xd8"), "gold:14: not UTF-16-LE"),
        ("\n\nGulls cry.\n", "gold:3: .*plain text"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        compare(text, DEPS)


GULLS = conllu("Gulls/NOUN/2/nsubj cry/VERB/0/root ./PUNCT/2/punct")


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        (GULLS.replace("3\t.", "7\t."), [1, ROOT, 1]),
        (GULLS.replace("3\t.", "2\t."), [1, ROOT, 1]),
        (GULLS.replace("2\tcry", "9\tcry"), [1, ROOT, 1]),
        (GULLS.replace("3\t", "4\t").replace("2\t", "3\t"), [1, ROOT, 1]),
        (GULLS.replace("2\tnsubj", "8\tnsubj"), [1, ROOT, 1]),
        (GULLS.replace("0\troot", "ROOT\troot"), [1, ROOT, 1]),
        (GULLS.replace("Gulls\t_\tNOUN\t_\t_\t2", "Gulls\tNOUN\t_\t_\t3"), [2, ROOT, 1]),
        (GULLS[: GULLS.index("PUNCT")], [1, ROOT, 1]),
        (GULLS[: GULLS.index("\t.")], [1, ROOT]),
    ],
)
def test_repair(text, heads):
    broken = read(DEPS + text)[0][-1]
    assert broken.problem and broken.fault is Fault.NOT_A_TREE
    mended = list(Treebank([source(DEPS + text, "file")], Notes(), repair=True))[-1]
    assert (mended.problem, mended.fault, mended.heads) == (None, Fault.NOT_A_TREE, heads)
    assert (mended.source, mended.notes[0].line) == (broken.source, broken.problem.line)


@given(st.integers(0, len(DEPS)), st.integers(0, 30), st.text('\t\n -_.#0129²x|,"', max_size=6))
def test_repair_of_any_damage_gives_possible_heads(start, length, noise):
    text = DEPS + DEPS[:start] + noise + DEPS[start + length :]
    for sentence in Treebank([source(text, "file")], Notes(), "conllu", repair=True):
        assert all(head < len(sentence.words) for head in sentence.heads)


@pytest.mark.parametrize(
    "text",
    [*(write(DEPS) for write in WAYS.values()), numbered(0, lambda word: word), TEXTS["malt"]],
)
def test_one_field_is_rewritten_in_place(text):
    treebank = Treebank([source(text, "file")], Notes())
    old = list(treebank)[2]
    new = treebank.reader.patch(old, Correction(add=(Arc("a,b|c", 0, 2),)))
    new = treebank.reader.parse(old.line, new)
    assert (new.words, new.heads, new.relations[0]) == (old.words, [2, ROOT, 1], "a,b|c")


@pytest.mark.parametrize(
    "text", [*(write(TAGS) for write in WAYS.values()), POS, saved(LINES, ","), table(1, 3, 1)]
)
def test_one_tag_is_rewritten_in_place(text):
    treebank = Treebank([source(text, "file")], Notes())
    old = next(iter(treebank))
    new = treebank.reader.parse(old.line, treebank.reader.retag(old.source, {2: ","}))
    assert (new.words, new.tags["xpos"]) == (old.words, ["PUNCT", "NOUN", ",", "VERB"])


def test_the_actual_encoding_gives_the_same_bytes_back():
    for data in (DEPS.encode(), DEPS.encode("utf-16"), DEPS.encode("utf-8-sig")):
        encoding = Source("file", "latin-1", data).actual_encoding()
        assert data.decode(encoding).encode(encoding) == data
        assert data.decode(encoding).removeprefix("\ufeff") == DEPS


@pytest.mark.parametrize("words", ["\nit hums\n", "\n1\nit hums\n", "\n\nit\nhums\n\n"])
def test_a_text_that_starts_with_an_empty_line(words):
    write("words.txt", words + ("she\nsings\n" if " " not in words else ""))
    arcs = "root(ROOT-0, hums-2)\n"
    assert compare(arcs, arcs, text="words.txt").pair(1).gold.words == ["it", "hums"]
