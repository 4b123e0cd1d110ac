"""Short ways to write treebanks and to run misparse on them."""

import re
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from misparse import sample_data
from misparse.cli import main
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings
from misparse.core.formats.treebank import Treebank
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import (
    DependencySentence,
    DependencySpanSentence,
    GraphSentence,
    SpanSentence,
    TreeSentence,
)
from misparse.core.review.ledger import Change, Ledger
from misparse.core.review.store import Store
from misparse.core.review.subjects import subject_of_words
from misparse.core.support.notes import Notes
from misparse.core.support.source import Source

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared")
TREES = [str(path) for path in sample_data.paths("trees")]
TAGS = [str(path) for path in sample_data.paths("rules")]
DEPS = [str(path) for path in sample_data.paths("dependencies")]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def source(text, name):
    return Source(name, data=text if isinstance(text, bytes) else text.encode())


def read(text, format=None):
    notes = Notes()
    sentences = list(Treebank([source(text, "file")], notes, format))
    for sentence in sentences:
        notes.add(sentence.notes)
    return sentences, [str(note) for note in notes]


def compare(gold, system, **settings):
    return Evaluation(source(gold, "gold"), source(system, "system"), Settings(**settings))


def counts(comparison, metric=None):
    found = comparison.score.metrics[metric] if metric else comparison.score.main
    return found.correct, found.gold, found.system


def classes(gold, system, **settings):
    return [error.class_ for error in compare(gold, system, **settings).iter_errors()]


def penn(text):
    """`[NP the/DT sail/NN]` as Penn brackets."""
    leaves = re.sub(r"([^\s\[\]]+)/([^\s\[\]]+)", r"(\2 \1)", text)
    return leaves.replace("[", "(").replace("]", ")") + "\n"


def conllu(*sentences):
    """Each word as `form/UPOS/head/relation`, and then its features if it has any."""
    text = ""
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, upos, head, relation, feats, *_ = *word.split("/"), "_"
            text += f"{number}\t{form}\t_\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"
        text += "\n"
    return text


def flat(*sentences):
    """Plain sentences as trees of two brackets each."""
    words = (" ".join(f"(NN {word})" for word in sentence.split()) for sentence in sentences)
    return "".join(f"(TOP (S (NP {leaves})))\n" for leaves in words)


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def ledger_for(gold, reviewer="first", store=None, **settings):
    """The verdicts on a file, or on a text."""
    file = source(gold, "gold") if "\n" in gold else gold
    ledger = Ledger(
        Store(store), Corpus.read(Settings(**settings).treebank(file, Notes())), reviewer
    )
    ledger.refresh()
    return ledger


def flag(ledger, number, word=0, verdict="gold-wrong", note=None, change=None):
    """Judge one word; `change` is such as ("tag", "ADJ")."""
    corpus, correction = ledger.corpus, None
    if change:
        gold, (kind, value) = corpus.sentence(number), change
        layer = "upos" if "upos" in gold.tags else "xpos"
        correction = corpus.formalism.editor().edit(gold, kind, word, word + 1, value, layer)
    subject = subject_of_words(corpus, number, word, word + 1)
    ledger.give([Change(number, subject, verdict, note, correction)])


def git_apply(patch):
    subprocess.run(["git", "apply", "--whitespace=nowarn", patch], check=True, capture_output=True)


def made(words, tags, **fields):
    """Return a sentence of the simplest shape that has some fields."""
    shapes = Sentence, TreeSentence, DependencySentence, GraphSentence, SpanSentence
    for shape in (*shapes, DependencySpanSentence):
        if fields.keys() <= shape.__dataclass_fields__.keys():
            return shape("made", 1, "", words, tags, **fields)
    raise TypeError(f"no shape has the fields {list(fields)}")
