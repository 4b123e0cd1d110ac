"""A corrected file keeps its encoding, its byte order mark and its layout, byte for byte."""

import codecs
import re
from pathlib import Path

import pytest
from helpers import SHARED, conllu, flag, ledger_for, needs_shared, run
from rapidfuzz.distance import Indel

from misparse import MisparseError, evaluate
from misparse.core.errors.editor import Editor
from misparse.core.formats.conllu.reader import ConlluReader
from misparse.core.formats.read_back import differences
from misparse.core.model.correction import CorrectionError
from misparse.core.model.shapes import GraphSentence, SpanSentence
from misparse.core.review.corrections import correction_for
from misparse.core.review.patch import corrected, corrected_files

TEXT = conllu(*["Café/X/2/nsubj shut/X/0/root ,/X/2/punct"] * 40, "cod/X/2/dep swim/X/0/root")
MENDED = TEXT.replace("2\tdep", "2\tnsubj")


def rows(text, write):
    return "".join(write(line.split("\t")) + "\n" if line else "\n" for line in text.splitlines())


def quoted(cells, separator):
    return separator.join(f'"{cell}"' if separator in cell else cell for cell in cells)


LAYOUTS = {
    "mixed line ends": lambda text: text.replace("\n1", "\r\n1").encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "commas": lambda text: rows(text, lambda cells: quoted(cells, ",")).encode(),
    "semicolons": lambda text: rows(text, lambda cells: quoted(cells, ";")).encode(),
    "quoted": lambda text: rows(text, lambda cells: "\t".join(f'"{c}"' for c in cells)).encode(),
    "Markdown": lambda text: rows(text, lambda cells: f"| {' | '.join(cells)} |").encode(),
    "direction marks": lambda text: rows(text, "\u200e\t".join).encode(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_corrected_cell_changes(layout):
    Path("gold").write_bytes(LAYOUTS[layout](TEXT))
    flag(ledger_for("gold"), 41, change=("label", "nsubj"))
    run("review", "apply", "gold", "-o", "copy")
    assert Path("copy").read_bytes() == LAYOUTS[layout](MENDED)


def test_a_value_with_the_separator_in_it_is_quoted():
    Path("gold").write_bytes(LAYOUTS["commas"](TEXT))
    flag(ledger_for("gold"), 41, change=("tag", ","))
    run("review", "apply", "gold", "-o", "copy")
    assert Path("copy").read_bytes() == LAYOUTS["commas"](TEXT.replace("cod\t_\tX", "cod\t_\t,"))


def test_a_head_is_written_in_the_files_own_numbering():
    row = "{}\tw\t_\tX\t_\t_\t{}\tdep\t_\t_\n".format
    before, after = (f"{row(1, 0)}\n{row(2, 0)}{row(3, 2)}{row(4, head)}" for head in (2, 3))
    Path("gold").write_text(before)
    flag(ledger_for("gold"), 2, 2, change=("head", "2"))
    run("review", "apply", "gold", "-o", "copy")
    assert Path("copy").read_text() == after


def test_a_table_with_columns_of_its_own():
    Path("gold").write_text("cod\t1\tdep\t2\nswim\t2\troot\t0\n")
    columns = "form,id,deprel,head"
    flag(ledger_for("gold", columns=columns), 1, change=("label", "nsubj"))
    run("review", "apply", "gold", "--columns", columns, "-o", "copy")
    assert Path("copy").read_text() == "cod\t1\tnsubj\t2\nswim\t2\troot\t0\n"


def test_a_character_that_the_encoding_lacks_is_refused_at_once():
    Path("gold").write_bytes(TEXT.encode("cp1252"))
    corpus = ledger_for("gold", encoding="cp1252").corpus
    with pytest.raises(CorrectionError, match="'ж' cannot be written in the file's encoding"):
        corrected(corpus, corpus.sentence(1), Editor().retag(corpus.sentence(1), 0, "ж", "xpos"))


def test_a_tag_that_would_be_read_as_part_of_its_word_is_refused():
    corpus = ledger_for("the/DT cod/NN\n").corpus
    with pytest.raises(CorrectionError, match="cannot be written"):
        corrected(
            corpus, corpus.sentence(1), Editor().retag(corpus.sentence(1), 1, "NN/VB", "xpos")
        )


def test_a_correction_that_is_written_wrongly_is_refused(monkeypatch):
    monkeypatch.setattr(
        ConlluReader, "patch", lambda _, sentence, *rest: sentence.source.replace("X", "NOUN")
    )
    corpus = ledger_for(TEXT).corpus
    with pytest.raises(CorrectionError, match="cannot be written"):
        corrected(corpus, corpus.sentence(1), Editor().retag(corpus.sentence(1), 0, "NOUN", "upos"))


def test_a_file_that_has_changed_since_it_was_read_is_not_patched():
    Path("gold").write_text(TEXT, "utf-8")
    corpus = ledger_for("gold").corpus
    Path("gold").write_text(TEXT.replace("cod", "eel"), "utf-8")
    with pytest.raises(MisparseError, match=r"gold:161: .*has changed since it was read"):
        list(corrected_files(corpus, {41: Editor().reattach(corpus.sentence(41), 0, "nsubj")}))


def test_the_copy_of_a_folder_keeps_its_licence():
    Path("gold").mkdir()
    Path("gold/a.conllu").write_text(TEXT, "utf-8")
    Path("gold/LICENSE").write_text("Free to all who fish.\n")
    flag(ledger_for("gold"), 41, change=("label", "nsubj"))
    run("review", "apply", "gold", "-o", "copy")
    copied = {file.name: file.read_text("utf-8") for file in Path("copy").iterdir()}
    assert copied == {"a.conllu": MENDED, "LICENSE": "Free to all who fish.\n"}


# Pairs with a file that is refused, at least as gold.
UNREADABLE = {
    "failed-parse-marker",
    "gbk-system-file",
    "llm-unclosed-tree",
    "newline-as-token",
    "word-tag-head",
}


def cases():
    """Return each pair of files that people have had trouble with, both ways round."""
    pairs = [sorted(case.glob("[gs]*")) for case in sorted(SHARED.glob("cases/*"))]
    return [
        pytest.param(*pair[::order], id=f"{pair[0].parent.name}-{pair[::order][0].stem}")
        for pair in pairs
        if len(pair) == 2
        for order in (1, -1)
    ]


def corrections_in(result):
    """Yield the correction for each error, and a new tag for the last word of each sentence."""
    for error in result.errors:
        try:
            yield error.sentence, correction_for(result, error)
        except CorrectionError:
            continue
    for number, gold in enumerate(result.corpus, 1):
        if (
            "xpos" in gold.tags
            and not (isinstance(gold, SpanSentence) and gold.spans)
            and not (isinstance(gold, GraphSentence) and gold.arcs)
            and result.formalism.name != "ccg"
        ):
            yield number, Editor().retag(gold, len(gold.words) - 1, "XY", "xpos")


@needs_shared
@pytest.mark.parametrize(("gold", "system"), cases())
def test_files_as_people_have_them_are_patched_or_refused(gold, system):
    try:
        result = evaluate(gold, system)
        corpus = result.corpus
    except MisparseError:
        assert gold.parent.name in UNREADABLE
        return
    for number, correction in corrections_in(result):
        try:
            shown = corrected(corpus, corpus.sentence(number), correction)
        except CorrectionError as error:
            assert re.search("discontinuous|notation|grammatical relations", str(error))
            continue
        [(_, old, new)] = corrected_files(corpus, {number: correction})
        Path("mended").write_bytes(new)
        mended = evaluate("mended", system).corpus
        for other, (before, after) in enumerate(zip(corpus, mended, strict=True), 1):
            wanted = shown if other == number else before
            assert not differences(corpus.formalism.editor().items(wanted), after, wanted)
            assert after.source == wanted.source
        assert 0 < Indel.distance(old, new) < 80 * len(correction.remove + correction.add)
