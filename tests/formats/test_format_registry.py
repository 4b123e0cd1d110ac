"""A new format is one class and one entry in the registry."""

import subprocess
import sys

import pytest
from helpers import DEPS, source

from misparse.core.formats.format import Format, WriteError
from misparse.core.formats.read_back import read_patched
from misparse.core.formats.reader import Reader, lines_of
from misparse.core.formats.registry import FORMATS
from misparse.core.formats.treebank import Treebank
from misparse.core.model.correction import Correction, CorrectionError
from misparse.core.model.items import Tag
from misparse.core.model.sentence import Sentence
from misparse.core.support.notes import InputError, Notes

TEXT = "@ gulls=N fly=V\n@ fish=N swim=V\n"


class ToyReader(Reader):
    title = "toy sentences"
    shape = Sentence
    formalisms = ("tags",)

    def read(self, chunks):
        return (self.parse(*line) for line in lines_of(chunks, self.first_line))

    def build(self, line, source):
        words, tags = zip(*(token.split("=") for token in source.split()[1:]))
        return self.sentence(line, source, list(words), tags={"xpos": list(tags)})


class Toy(Format):
    name = "toy"
    telltale = r"^@ \w+=\w"

    def reader(self, path, head):
        return ToyReader(path, head)


def test_a_format_is_detected_once_it_is_registered(monkeypatch):
    with pytest.raises(InputError):
        Treebank([source(TEXT, "file")], Notes())
    monkeypatch.setitem(FORMATS, "toy", Toy())
    treebank = Treebank([source(TEXT, "file")], Notes())
    assert treebank.format == "toy"
    assert FORMATS["tags"].write_all(treebank) == "gulls\tN\nfly\tV\n\nfish\tN\nswim\tV\n\n"


def test_a_format_that_only_reads_says_so():
    reader = ToyReader("file", TEXT)
    sentence = next(reader.read([TEXT]))
    with pytest.raises(WriteError, match="only read"):
        Toy().write(sentence)
    with pytest.raises(CorrectionError, match="cannot be written into toy sentences"):
        read_patched(reader, sentence, Correction(add=(Tag("V", 0, "xpos"),)))


def test_opening_clean_conllu_loads_no_other_reader_and_no_writer():
    program = f"""
import sys
from misparse.core.formats.treebank import Notes, Source, Treebank
list(Treebank([Source({DEPS[0]!r})], Notes()))
print(*(name for name in sys.modules if name.endswith((".reader", ".writer", ".patch"))))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = {name.removeprefix("misparse.core.formats.") for name in run.stdout.split()}
    assert loaded == {"reader", "conllu.reader"}
