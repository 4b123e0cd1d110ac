"""The formats of semantic roles."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from misparse.core.formats.format import Format, WriteError
from misparse.core.formats.reader import Reader
from misparse.core.formats.record_format import BEFORE_RECORD
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import TreeSentence
lazy from misparse.core.formats.fields import has_all_words
lazy from misparse.core.formats.roles.head_roles import Conll2009Reader, UniversalPropositionsReader
lazy from misparse.core.formats.roles.pointers import PointerReader
lazy from misparse.core.formats.roles.props import PropsReader
lazy from misparse.core.formats.roles.write_head_roles import UP2_HEADER, write_conll2009, write_up
lazy from misparse.core.formats.roles.write_pointers import write_pointers
lazy from misparse.core.formats.roles.write_props import write_props

SENSE = r"(?!-?\d\.)[^\s.|=]+\.(?:\d+|[A-Z]{2})(?:\t|$)"  # such as eat.01
ROLE_CELL = r"(?:\([^\s*]*+)?\*(?:\S*\))?"


class Conll2009(Format):
    """Dependencies with roles on heads, as in the CoNLL-2009 shared task."""

    name = "conll2009"
    telltale = r"^1(?:[ \t]+\S+){7}(?:[ \t]+(?:\d+|_)){2}(?:[ \t]+\S+){2}[ \t]+[Y_-][ \t]+\S"
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return Conll2009Reader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_conll2009(sentence)


class UniversalPropositions(Format):
    """CoNLL-U with further columns for roles on heads."""

    name = "up"
    telltale = (
        rf"^\d+\t(?:[^\t\n]*\t){{7}}(?:Y\t|[^\t\n]*\t[^\t\n]*\t){SENSE}|^#.*columns.* UP:PRED"
    )
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return UniversalPropositionsReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_up(sentence)

    def write_all(self, sentences: Iterable[Sentence]) -> str:
        sentences = list(sentences)
        is_wordless = not all(map(has_all_words, sentences))
        return (UP2_HEADER if is_wordless else "") + super().write_all(sentences)


class Pointers(Format):
    """PropBank's pointers into trees."""

    name = "pointers"
    points_into = "penn"
    telltale = rf"{BEFORE_RECORD}(?:\S++[ \t])?\d++[ \t]\d++[ \t].*\d:\d++-rel\b"

    def reader(self, path: str, head: str) -> Reader:
        return PointerReader(path, head)

    def write(self, sentence: Sentence, tree: TreeSentence | None = None, number: int = 0) -> str:
        """Return a sentence's propositions as pointers into tree `number` of its file.

        `tree` is that tree with its traces as words, as its reader's `with_traces` gives it.
        """
        if tree is None:
            raise WriteError("pointers need the tree that they point into")
        return write_pointers(sentence, tree, number)

    def write_all(self, sentences: Iterable[Sentence], trees: Iterable[TreeSentence] = ()) -> str:
        """Return a file of pointers. `trees` are whole files, with a tree for each sentence."""
        trees = iter(trees)
        written: Counter[str] = Counter()  # by the file of the trees
        texts = []
        for sentence in sentences:
            tree = next(trees, None)
            path = tree.path if tree else ""
            try:
                text = self.write(sentence, tree, written[path])
            except WriteError as error:
                raise self.refusal(sentence, str(error)) from None
            written[path] += 1
            if text:
                texts.append(text + self.separator)
        return "".join(texts)


class Props(Format):
    """A column of spans for each predicate, as in CoNLL-2005 and CoNLL-2012."""

    name = "props"
    telltale = (
        # A predicate's row, or the first row of a sentence in `gold_conll`.
        rf"^ *+[^\s(](?>.*[ \t]\(V\*)\S*+(?:[ \t]++{ROLE_CELL}(?!\S))*+"
        r"(?:[ \t]++[-(\d)|]++)?[ \t]*+$"
        r"|^\S++[ \t]++\d++[ \t]++0[ \t]++\S++[ \t]++\S++[ \t]++\((?>\S*\*)\)*+[ \t]"
    )
    may_lack_telltale = True
    separator = "\n\n"

    def reader(self, path: str, head: str) -> Reader:
        return PropsReader(path, head)

    def write(self, sentence: Sentence) -> str:
        return write_props(sentence)

    def write_all(self, sentences: Iterable[Sentence]) -> str:
        # `gold_conll` has a column for the sentence's number.
        numbered = (replace(each, name=str(number)) for number, each in enumerate(sentences))
        return super().write_all(numbered)
