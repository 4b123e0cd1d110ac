"""Fills the tables that suspects are found in: gold's decisions, and the systems' votes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.settings import Settings
from misparse.core.analysis.tables.rows import Table
from misparse.core.model.items import ROOT
from misparse.core.model.sentence import Sentence
from misparse.core.review.suspects import facts
from misparse.core.review.suspects.facts import PHRASES, PLACE, WORDS, Row
from misparse.core.schemes import Scheme
from misparse.core.support.progress import Progress

VOTES = {**PLACE, "system": pl.Int32, "decision": pl.String, "alternative": pl.String}


class Tables:
    def __init__(
        self,
        corpus: Corpus,
        systems: Sequence[AlignedCorpus],
        scheme: Scheme,
        settings: Settings,
        progress: Progress | None,
    ) -> None:
        self.scheme = scheme
        self.training: list[tuple[str, int, str]] = []  # path, line and text of sentence -1, -2…
        words, phrases, votes = Table(WORDS), Table(PHRASES), Table(VOTES)
        strings: set[str] = set()
        if is_tree := corpus.treebank.format == "penn":
            strings.update(s for tree in corpus for s in facts.phrase_strings(tree))

        def add(number: int, sentence: Sentence, proposed: list[tuple[int, int]]) -> list[Row]:
            words.extend(facts.word_rows(number, sentence, scheme))
            rows = list(facts.phrase_rows(number, sentence, strings, proposed) if is_tree else ())
            phrases.extend(rows)
            return rows

        # A test set that is part of the training data would otherwise vouch for itself.
        own = set(corpus.rows["sentence.text"]) if settings.train else set()
        for sentence in settings.training():
            if (
                bool(sentence.heads) == (corpus.treebank.format == "conllu")
                and (text := " ".join(sentence.words)) not in own
            ):
                self.training.append((sentence.path, sentence.line, text))
                add(-len(self.training), sentence, [])
        for number in range(1, len(corpus) + 1):
            pairs = {
                n: p for n, system in enumerate(systems) if (p := system.pair(number)).system.words
            }
            gold = next(iter(pairs.values())).gold if pairs else corpus.sentence(number)
            spans = {n: system_spans(pair) for n, pair in pairs.items() if not gold.heads}
            rows = add(number, gold, [span for found in spans.values() for span in found])
            for n, pair in pairs.items():
                votes.extend((number, w, w + 1, n, *vote) for w, *vote in self._word_votes(pair))
                for _, start, end, *_ in rows:
                    label = spans[n].get((start, end), facts.NO_BRACKET)
                    votes.extend([(number, start, end, n, "bracket", label)])
            if progress and number % 500 == 0:
                progress(0.9 * number / len(corpus))
        self.words, self.phrases, self.votes = words.frame(), phrases.frame(), votes.frame()

    def of(self, decision: str) -> pl.DataFrame:
        return self.phrases if decision == "bracket" else self.words

    def _word_votes(self, pair: Pair) -> Iterator[tuple[int, str, str]]:
        system, to_gold = pair.system, pair.to_gold()
        tags = system.layer(self.scheme.tag_layer)
        for s, word in enumerate(to_gold):
            if word >= 0 and tags[s] != "_":
                yield word, "tag", tags[s]
            if word >= 0 and system.heads:
                head = system.heads[s]
                if head == ROOT or (head >= 0 and to_gold[head] >= 0):
                    yield word, "head", facts.offset(word, to_gold[head] if head >= 0 else head)
                    yield word, "label", system.relations[s].split(":")[0].replace("ROOT", "root")


def system_spans(pair: Pair) -> dict[tuple[int, int], str]:
    """The labels that the system has over each span of gold words."""
    brackets = [
        (label, pair.gold_word_at(start), pair.gold_word_at(end - 1) + 1)
        for label, start, end in pair.system.brackets
        if end <= len(pair.system.words)
    ]
    on_gold_words = replace(pair.gold, brackets=brackets)
    return {span: facts.chain_label(chain) for span, chain in facts.chains(on_gold_words).items()}
