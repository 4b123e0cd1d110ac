"""The metrics of the Universal Dependencies scorer, from Tokens to EULAS."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple
from unicodedata import normalize

from misparse.core.align.pairs import Pair
from misparse.core.formalisms.dependency.checks import differing_tree_layers, missing_head
from misparse.core.formalisms.dependency.enhanced_scoring import (
    count_enhanced,
    with_enhanced_relabelled,
)
from misparse.core.model.items import NOWHERE, SPECIAL_HEADS, Item
from misparse.core.model.sentence import Sentence
from misparse.core.model.shapes import DependencySentence
from misparse.core.scoring.convention import Convention, Counts, Metric
from misparse.core.scoring.diff import Diff, differing, unmatched
from misparse.core.support.cache import memoize
from misparse.core.support.notes import Note, Notes

# The relations of content words and of function words, and the features that are universal.
CONTENT = frozenset(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed
    flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative
    xcomp""".split()  # noqa: SIM905
)
FUNCTIONAL = frozenset({"aux", "case", "cc", "clf", "cop", "det", "mark"})
FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person
    Polarity Polite Poss PronType Reflex Tense VerbForm Voice""".split()  # noqa: SIM905
)


class UdCounts(NamedTuple):
    """The fields of a sentence's counts. Those named for a metric count its correct items."""

    gold_tokens: int
    system_tokens: int
    tokens: int
    gold_sentences: int
    system_sentences: int
    sentences: int
    gold_words: int
    system_words: int
    words: int
    upos: int
    xpos: int
    ufeats: int
    all_tags: int
    lemmas: int
    uas: int
    las: int
    gold_content: int
    system_content: int
    clas: int
    mlas: int
    blex: int
    gold_enhanced: int
    system_enhanced: int
    elas: int
    eulas: int
    capital_roots: int  # sentences with the relation ROOT


@memoize
def universal_features(feats: str) -> tuple[str, ...]:
    """Return the features of a FEATS field that the scorer compares."""
    return tuple(sorted(pair for pair in feats.split("|") if pair.split("=")[0] in FEATURES))


class Attachment(Convention[DependencySentence]):
    """Scores dependency trees as the scorer of the CoNLL 2018 shared task does."""

    main_metric = "LAS"
    reference_scorer = "the UD scorer"
    reference_is_strict = True

    def __init__(self, official: bool = False) -> None:
        super().__init__(official)
        self.relation = memoize(self._relation)
        self._is_content = memoize(lambda deprel: self.relation(deprel) in CONTENT)
        self._is_functional = memoize(lambda deprel: self.relation(deprel) in FUNCTIONAL)

    def _relation(self, deprel: str) -> str:
        """Return a relation as it is compared, which is without its subtype."""
        return "root" if deprel == "ROOT" and not self.official else deprel.split(":")[0]

    def diff(self, pair: Pair[DependencySentence]) -> Diff:
        gold, system = pair.gold.all_arcs(), pair.system.all_arcs()
        missing, extra = self.wrong_words(pair)
        missing_arcs: list[Item] = [gold[word] for word in missing]
        return Diff(gold, system, missing_arcs, [system[word] for word in extra])

    def wrong_words(self, pair: Pair[DependencySentence]) -> tuple[list[int], list[int]]:
        """Return the words of gold, and those of the system, whose arcs are wrong for LAS."""
        gold, system = pair.gold, pair.system
        if not pair.alignment:  # with the same words on both sides, the columns can be compared
            wrong = list(differing(gold.heads, system.heads))
            if gold.relations != system.relations:
                relation = self.relation
                for word in differing(gold.relations, system.relations):
                    has_right_head = gold.heads[word] == system.heads[word]
                    if has_right_head and relation(gold.relations[word]) != relation(
                        system.relations[word]
                    ):
                        insort(wrong, word)
            return wrong, wrong
        gold_words, system_words = range(len(gold.words)), range(len(system.words))
        dependents = pair.alignment.to_gold
        gold_arcs = zip(gold_words, gold.heads, map(self.relation, gold.relations))
        system_arcs = zip(dependents, heads_on_gold(pair), map(self.relation, system.relations))
        return unmatched(gold_words, system_words, list(gold_arcs), list(system_arcs))

    def count(self, pair: Pair[DependencySentence], notes: Notes) -> Counts:
        """Return the fields of `UdCounts`, as a plain tuple since that is quicker to make."""
        gold, system, alignment = pair.gold, pair.system, pair.alignment
        tokens = len(gold.words)
        for _, start, end in gold.multiwords:
            tokens -= end - start - 1
        if alignment:
            token_counts = tokens, alignment.system_tokens, alignment.matched_tokens
            segmentation = *token_counts, 1, len(alignment.starts), alignment.same_bounds
        else:
            segmentation = tokens, tokens, tokens, 1, 1, True
        has_capital_root = "ROOT" in system.relations or "ROOT" in gold.relations
        if has_capital_root and not self.official:
            side = system if "ROOT" in system.relations else gold
            notes.add([Note(side.path, side.line, "the relation ROOT is read as root")])
        return *segmentation, *self._count_words(pair), *count_enhanced(pair), has_capital_root

    def _count_words(self, pair: Pair[DependencySentence]) -> Counts:
        """Return the fields of `UdCounts` from `gold_words` to `blex`."""
        gold, system, alignment = pair.gold, pair.system, pair.alignment
        words = len(gold.words)
        missing, extra = self.wrong_words(pair)
        unaligned: Sequence[int] = ()
        system_tags, heads = system.tags, system.heads
        if alignment:
            to_system = alignment.to_system()
            unaligned = [word for word, twin in enumerate(to_system) if twin == NOWHERE]
            system_tags, heads = tags_on_gold(pair, to_system), heads_on_gold(pair)
        aligned = words - len(unaligned)
        wrong_upos, wrong_xpos, wrong_feats, wrong_lemmas = self._wrong_tags(gold.tags, system_tags)
        las = uas = words - len(missing)
        # MLAS wants a word's own arc, UPOS and features to be right, and its function words' too.
        wrong_for_mlas = {*wrong_upos, *wrong_feats}
        wrong_for_all_tags = len(wrong_for_mlas.union(wrong_xpos))
        is_functional = self._is_functional
        for word in (*wrong_for_mlas, *missing):
            if is_functional(gold.relations[word]):
                wrong_for_mlas.add(gold.heads[word])
        for system_word in extra:
            word = alignment.to_gold[system_word] if alignment else system_word
            if word != NOWHERE and gold.heads[word] == heads[system_word]:
                uas += 1
            if is_functional(system.relations[system_word]):
                wrong_for_mlas.add(heads[system_word])
        if alignment:
            for head, relation in alignment.outside_dependents:
                if is_functional(relation):
                    wrong_for_mlas.add(alignment.to_gold[head])
        content = set(compress(range(words), map(self._is_content, gold.relations)))
        gold_content = len(content)
        content.difference_update(missing)
        # Each right arc of a content word is on both sides, so only the wrong ones need counting.
        extra_content = [word for word in extra if self._is_content(system.relations[word])]
        return (
            words,
            len(system.words),
            aligned,
            aligned - len(wrong_upos),
            aligned - len(wrong_xpos),
            aligned - len(wrong_feats),
            aligned - wrong_for_all_tags,
            aligned - len(wrong_lemmas),
            uas,
            las,
            gold_content,
            len(content) + len(extra_content),
            len(content),
            len(content - wrong_for_mlas),
            len(content.difference(wrong_lemmas)),
        )

    def _wrong_tags(
        self, gold: dict[str, list[str]], system: dict[str, list[str]]
    ) -> tuple[Sequence[int], Sequence[int], Sequence[int], Sequence[int]]:
        """Return the words with a wrong UPOS, a wrong XPOS, wrong features and a wrong lemma."""
        upos: Sequence[int] = ()
        xpos: Sequence[int] = ()
        feats: Sequence[int] = ()
        lemmas: Sequence[int] = ()
        if gold["upos"] != system["upos"]:
            upos = list(differing(gold["upos"], system["upos"]))
        if gold["xpos"] != system["xpos"]:
            xpos = list(differing(gold["xpos"], system["xpos"]))
        gold_feats, system_feats = gold["feats"], system["feats"]
        if gold_feats != system_feats:
            feats = [
                word
                for word in differing(gold_feats, system_feats)
                if universal_features(gold_feats[word]) != universal_features(system_feats[word])
            ]
        gold_lemmas, system_lemmas = gold["lemma"], system["lemma"]
        if gold_lemmas != system_lemmas:
            lemmas = [
                word
                for word in differing(gold_lemmas, system_lemmas)
                if not self._accepts_lemma(gold_lemmas[word], system_lemmas[word])
            ]
        return upos, xpos, feats, lemmas

    def _accepts_lemma(self, gold: str, system: str) -> bool:
        """Return whether a lemma counts as right, though it is not written as gold's is."""
        if gold == "_":
            return True
        return not self.official and normalize("NFC", gold) == normalize("NFC", system)

    def metrics(self, total: Counts) -> dict[str, Metric]:
        counts = UdCounts(*total)
        words = counts.gold_words, counts.system_words
        content = counts.gold_content, counts.system_content
        enhanced = counts.gold_enhanced, counts.system_enhanced
        return {
            "Tokens": Metric(counts.tokens, counts.gold_tokens, counts.system_tokens),
            "Sentences": Metric(counts.sentences, counts.gold_sentences, counts.system_sentences),
            "Words": Metric(counts.words, *words),
            "UPOS": Metric(counts.upos, *words),
            "XPOS": Metric(counts.xpos, *words),
            "UFeats": Metric(counts.ufeats, *words),
            "AllTags": Metric(counts.all_tags, *words),
            "Lemmas": Metric(counts.lemmas, *words),
            "UAS": Metric(counts.uas, *words),
            "LAS": Metric(counts.las, *words),
            "CLAS": Metric(counts.clas, *content),
            "MLAS": Metric(counts.mlas, *content),
            "BLEX": Metric(counts.blex, *content),
            "ELAS": Metric(counts.elas, *enhanced),
            "EULAS": Metric(counts.eulas, *enhanced),
        }

    def main(self, counts: Counts) -> Metric:
        named = UdCounts(*counts)
        return Metric(named.las, named.gold_words, named.system_words)

    def caveat(self, total: Counts, acceptable: bool) -> str | None:
        if not acceptable:
            return "The UD scorer (--official) refuses these files."
        if UdCounts(*total).capital_roots and not self.official:
            return "The UD scorer (--official) differs: it does not read ROOT as root."
        return None

    def settings(self) -> str:
        return "ud"

    def missing_annotation(self, sentence: Sentence) -> Note | None:
        return missing_head(sentence)

    def structure_fault(self, sentence: Sentence) -> Note | None:
        return sentence.structure_fault()

    def compared_label(self, label: str) -> str | None:
        return self.relation(label)

    def relabelled(self, sentence: Sentence, rename: Callable[[str], str]) -> Sentence:
        return with_enhanced_relabelled(sentence.relabelled(rename), rename)

    def reversed_relations(self, pair: Pair[DependencySentence]) -> list[str]:
        gold, heads = pair.gold, heads_on_gold(pair)
        system_arcs = set(zip(pair.to_gold(), heads))
        return [
            gold.relations[word]
            for word, head in enumerate(gold.heads)
            if (head, word) in system_arcs
        ]

    def differing_layers(self, pair: Pair) -> Iterable[str]:
        return differing_tree_layers(pair)


def heads_on_gold(pair: Pair[DependencySentence]) -> Sequence[int]:
    """Return the head of each system word, in gold's word numbers."""
    if not pair.alignment:
        return pair.system.heads
    to_gold = pair.alignment.to_gold + SPECIAL_HEADS
    return [to_gold[head] for head in pair.system.heads]


def tags_on_gold(pair: Pair, to_system: list[int]) -> dict[str, list[str]]:
    """Return the system's tags for each gold word.

    A word that the system lacks keeps gold's, since it is counted as unaligned and not as wrong.
    """
    tags = {}
    for layer in ("upos", "xpos", "feats", "lemma"):
        gold, system = pair.gold.tags[layer], pair.system.layer(layer)
        tags[layer] = [system[twin] if twin >= 0 else tag for tag, twin in zip(gold, to_system)]
    return tags
