"""Each decision in a treebank as a row, beside the circumstances in which it was made."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.tables.rows import Schema
from misparse.core.formalisms.constituency.prm import COLLINS
from misparse.core.model.labels import WRAPPERS, bare
from misparse.core.model.sentence import Sentence
from misparse.core.model.tree import Node, build
from misparse.core.schemes import Scheme

Row = tuple[Any, ...]
NO_BRACKET = "-"
LONGEST_PHRASE = 5  # longer strings of words hardly ever recur

PLACE: Schema = {"sentence": pl.Int32, "start": pl.Int32, "end": pl.Int32}
WORDS: Schema = {
    **PLACE,
    **dict.fromkeys(["form", "before", "after", "tag", "xpos", "feats", "label"], pl.String),
    **dict.fromkeys(["head", "head_form", "head_tag", "side", "markers", "repeated"], pl.String),
}
PHRASES: Schema = {
    **PLACE,
    **dict.fromkeys(["form", "before", "after", "bracket", "children", "parent"], pl.String),
}


class Context(NamedTuple):
    """Circumstances in which a decision usually comes out the same way."""

    columns: tuple[str, ...]
    phrase: str  # how a reason names them

    @property
    def lexical(self) -> bool:
        return "form" in self.columns


CONTEXTS = {  # by the column that holds the decision
    "tag": [
        Context(("form",), "the same word"),
        Context(("form", "label"), "the same word {role}"),
        Context(("xpos", "feats"), "a word that is {xpos} with these features"),
        Context(("form", "before", "after"), "the same word between the same neighbours"),
        Context(("form", "head_form"), 'the same word under "{head_form}"'),
        Context(("label", "head_tag", "markers"), "a word {role} under {head_tag}"),
    ],
    "label": [
        Context(("form", "head_form", "side"), 'the same word under "{head_form}"'),
        Context(("form", "head_tag", "side"), "the same word under {head_tag}"),
        Context(("tag", "head_form", "markers"), 'such a {tag} under "{head_form}"'),
        Context(("tag", "head_tag", "side"), "{tag} under {head_tag}"),
        Context(("tag", "head_tag", "markers"), "{tag} with such function words under {head_tag}"),
    ],
    "head": [
        Context(("form", "before", "after"), "the same word between the same neighbours"),
        Context(("form", "tag", "after"), 'the same word before "{after}"'),
        Context(("form", "tag", "before"), 'the same word after "{before}"'),
    ],
    "bracket": [
        Context(("form", "before", "after"), "the same string between the same neighbours"),
        Context(("form", "before"), 'the same string after "{before}"'),
        Context(("form", "after"), 'the same string before "{after}"'),
        Context(("children", "parent"), "{children} inside {parent}"),
    ],
}
CONFIGURATION = {  # what makes an item rare
    "tag": ("tag", "head_tag", "label", "repeated"),
    "label": ("tag", "head_tag", "label", "repeated"),
    "head": ("tag", "head_tag", "label", "repeated"),
    "bracket": ("bracket", "children"),
}


def offset(word: int, head: int) -> str:
    return str(head - word) if head >= 0 else "root"


def word_rows(number: int, sentence: Sentence, scheme: Scheme) -> Iterator[Row]:
    forms = ["", *(word.lower() for word in sentence.words), ""]
    tags, xpos, feats = map(sentence.layer, (scheme.tag_layer, "xpos", "feats"))
    syntax = in_graph(sentence, scheme) if sentence.heads else in_tree(sentence)
    for word, columns in enumerate(syntax):
        around = forms[word + 1], forms[word], forms[word + 2]
        other_tag = None if xpos[word] in ("_", tags[word]) else xpos[word]
        yield number, word, word + 1, *around, tags[word], other_tag, feats[word], *columns


def in_graph(sentence: Sentence, scheme: Scheme) -> Iterator[Row]:
    """For each word, the columns from `label` on. `markers` are its function words."""
    roles, tags = scheme.roles, sentence.layer(scheme.tag_layer)
    marking = roles.case | roles.complementizer | roles.conjunction | {"cop"}
    labels = [relation.split(":")[0] for relation in sentence.relations]
    markers: list[set[str]] = [set() for _ in labels]
    for head, label in zip(sentence.heads, labels):
        if head >= 0 and label not in roles.punctuation:
            markers[head].add(label if label in marking else "")  # any other shows it is no leaf
    sisters = Counter(zip(sentence.heads, sentence.relations))
    for word, (head, label) in enumerate(zip(sentence.heads, labels)):
        above = (sentence.words[head].lower(), tags[head]) if head >= 0 else ("", "ROOT")
        twice = label in roles.unique and sisters[head, sentence.relations[word]] > 1
        marked = repr(sorted(markers[word] - {""}) or markers[word])
        yield label, offset(word, head), *above, str(word < head), marked, "twice" * twice


def in_tree(sentence: Sentence) -> Iterator[Row]:
    """Here `label` is the phrase above a word, and `head_tag` the phrase above that."""
    for leaf in tree_nodes(sentence, punctuation=True)[0]:
        assert leaf.parent
        above = leaf.parent.parent.label if leaf.parent.parent else ""
        label = leaf.parent.label if sentence.brackets else None  # tagged text has no phrases
        yield label, None, None, above, None, str(leaf is leaf.parent.children[-1]), ""


def tree_nodes(sentence: Sentence, punctuation: bool = False) -> tuple[list[Node], list[Node]]:
    """Leaves and phrases, without function tags and, unless asked for, punctuation."""
    tags = enumerate(sentence.layer("xpos"))
    leaves = [Node(t, w, w + 1) for w, t in tags if punctuation or t not in COLLINS.deleted]
    brackets = [(bare(label), a, b) for label, a, b in sentence.brackets if label not in WRAPPERS]
    phrases = build(leaves, brackets)[:-1]
    for phrase in phrases:
        phrase.children = [child for child in phrase.children if child.start < child.end]
        edges = phrase.children or [Node("", 0, 0)]
        phrase.start, phrase.end = edges[0].start, edges[-1].end
    return leaves, [phrase for phrase in phrases if phrase.children]


def chains(sentence: Sentence) -> dict[tuple[int, int], list[Node]]:
    """The phrases over each span, the innermost first."""
    spans: dict[tuple[int, int], list[Node]] = {}
    for phrase in tree_nodes(sentence)[1]:
        spans.setdefault((phrase.start, phrase.end), []).append(phrase)
    return spans


def chain_label(chain: list[Node]) -> str:
    return "+".join(phrase.label for phrase in reversed(chain)) or NO_BRACKET


def phrase_rows(
    number: int, sentence: Sentence, strings: set[str], proposed: list[tuple[int, int]]
) -> Iterator[Row]:
    """A row for each bracketed span; and for each bare one that is a phrase elsewhere."""
    forms = ["", *(word.lower() for word in sentence.words), ""]
    spans = chains(sentence)
    for start in range(len(sentence.words)):
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(sentence.words)) + 1):
            if " ".join(forms[start + 1 : end + 1]) in strings:
                spans.setdefault((start, end), [])
    for span in proposed:
        spans.setdefault(span, [])
    for (start, end), chain in spans.items():
        children = " ".join(child.label for child in chain[0].children) if chain else None
        parent = chain[-1].parent.label or "the top" if chain and chain[-1].parent else None
        around = " ".join(forms[start + 1 : end + 1]), forms[start], forms[end + 1]
        yield number, start, end, *around, chain_label(chain), children, parent


def phrase_strings(sentence: Sentence) -> Iterator[str]:
    for start, end in chains(sentence):
        if 1 < end - start <= LONGEST_PHRASE:
            yield " ".join(sentence.words[start:end]).lower()
