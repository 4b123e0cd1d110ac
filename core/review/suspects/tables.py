"""Fills the tables that suspects are found in: gold's decisions, and the systems' votes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from misparse.core.align.pairs import Pair
from misparse.core.analysis.corpus import SENTENCES_PER_REPORT, Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.settings import Settings, TrainingData
from misparse.core.analysis.tables.builder import Row, Schema, TableBuilder
from misparse.core.analysis.tables.words import word_table
from misparse.core.errors.syntax import Chains, Decision, Syntax
from misparse.core.model.items import ROOT
from misparse.core.model.sentence import Sentence
from misparse.core.review.suspects import decisions
from misparse.core.review.suspects.decisions import PHRASES, PLACE
from misparse.core.support.progress import Progress

# A vote is what one system has decided at one place.
VOTES: Schema = {
    **dict.fromkeys([*PLACE, "system"], pl.Int32),
    **dict.fromkeys(["decision", "alternative"], pl.Categorical),
}
SHARE_OF_WORK = 0.9  # of finding suspects, for reports of progress


class TrainingSentence(NamedTuple):
    """As much of a sentence of the training data as it takes to quote it."""

    path: str
    line: int
    text: str


class Tables:
    """The tables `words` and `phrases` of decisions, and the table of `votes`.

    Sentences of the training data are numbered -1, -2 and so on, and come before gold's.
    """

    def __init__(
        self,
        corpus: Corpus,
        evaluations: Sequence[Evaluation],
        settings: Settings,
        progress: Progress | None,
    ) -> None:
        self._corpus = corpus
        self._syntax = syntax = corpus.formalism.syntax()
        self._scheme = scheme = corpus.scheme
        self._has_phrases = Decision.BRACKET in syntax.decisions
        self._phrases = TableBuilder(PHRASES)
        self._votes = TableBuilder(VOTES)
        self._strings: set[str] = set()  # that are a phrase somewhere in gold
        self.training: list[TrainingSentence] = []

        if self._has_phrases:
            for gold in corpus:
                self._strings.update(decisions.phrase_strings(gold.words, syntax.chains(gold)))
        if settings.map and evaluations:  # the votes are in the new labels, so gold must be too
            words = word_table((pair.gold for pair in evaluations[0]), syntax, scheme)
        else:
            words = corpus.words
        training = settings.training()
        if training and training.formalism.syntax().has_heads == syntax.has_heads:
            more = word_table(self._read_training(training), training.formalism.syntax(), scheme)
            words = pl.concat([more.with_columns(-pl.col("sentence")), words], rechunk=True)
        self.words = decisions.word_decisions(words, scheme, syntax.has_heads)

        if evaluations:
            for number, pairs in enumerate(zip(*evaluations), 1):
                self._add_votes(pairs, evaluations)
                if progress and number % SENTENCES_PER_REPORT == 0:
                    progress(SHARE_OF_WORK * number / len(corpus))
        elif self._has_phrases:
            for number, gold in enumerate(corpus, 1):
                self._add_phrases(number, gold, syntax)
        self.phrases = self._phrases.frame()
        self.votes = self._votes.frame()

    def of(self, decision: str) -> pl.DataFrame:
        """Return the table that has one kind of decision."""
        return self.phrases if decision == Decision.BRACKET else self.words

    def _read_training(self, training: TrainingData) -> Iterator[Sentence]:
        """Yield the sentences of the training data, and record their places and phrases."""
        # A test set that is part of the training data would otherwise vouch for itself.
        in_gold = set(self._corpus.rows["sentence.text"])
        syntax = training.formalism.syntax()
        for sentence in training:
            text = " ".join(sentence.words)
            if text in in_gold:
                continue
            self.training.append(TrainingSentence(sentence.path, sentence.line, text))
            if self._has_phrases:
                self._add_phrases(-len(self.training), sentence, syntax)
            yield sentence

    def _add_phrases(
        self, number: int, sentence: Sentence, syntax: Syntax, proposed: Iterable[Chains] = ()
    ) -> list[tuple[int, int]]:
        """Add a row for each span that is a phrase here, elsewhere in gold, or for a system.

        Return those spans.
        """
        chains = syntax.chains(sentence)
        spans = [*chains, *decisions.spans_of_strings(sentence.words, self._strings)]
        for system_chains in proposed:
            spans += system_chains
        spans = list(dict.fromkeys(spans))
        self._phrases.extend(decisions.phrase_rows(number, sentence.words, chains, spans))
        return spans

    def _add_votes(self, pairs: Sequence[Pair], evaluations: Sequence[Evaluation]) -> None:
        """Add the votes of each system that has parsed one sentence, and the sentence's phrases."""
        number, gold = pairs[0].number, pairs[0].gold
        proposed: dict[int, Chains] = {}
        for system, (pair, evaluation) in enumerate(zip(pairs, evaluations)):
            if not pair.system.words:
                continue
            syntax = evaluation.formalism.syntax()
            self._votes.extend(
                (number, word, word + 1, system, decision, alternative)
                for word, decision, alternative in self._word_votes(pair, syntax)
            )
            if self._has_phrases:
                proposed[system] = syntax.system_chains(pair)
        if not self._has_phrases:
            return
        spans = self._add_phrases(number, gold, self._syntax, proposed.values())
        for system, chains in proposed.items():
            for start, end in spans:
                bracket = decisions.bracket_decision(chains.get((start, end), []))
                self._votes.append((number, start, end, system, Decision.BRACKET, bracket))

    def _word_votes(self, pair: Pair, syntax: Syntax) -> Iterator[Row]:
        """Yield a gold word, a decision and the system's choice, for each that it has made."""
        to_gold = pair.to_gold()
        for word, tag in zip(to_gold, pair.system.layer(self._scheme.tag_layer)):
            if word >= 0 and tag != "_":
                yield word, Decision.TAG, tag
        if not syntax.has_heads:
            return
        system = syntax.words(pair.system)
        for word, label, head in zip(to_gold, system.labels, system.heads):
            gold_head = to_gold[head] if head >= 0 else head
            if word >= 0 and label is not None and (head == ROOT or gold_head >= 0):
                relation, _, _ = label.partition(":")
                yield word, Decision.HEAD, decisions.head_decision(word, gold_head)
                yield word, Decision.LABEL, relation.replace("ROOT", "root")
