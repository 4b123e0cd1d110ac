"""Likely errors in the gold standard, best first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.settings import Settings
from misparse.core.errors.syntax import Decision
from misparse.core.model.correction import NO_CHANGE, Correction
from misparse.core.model.quoting import excerpt, in_context, listing
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import describe
from misparse.core.review.ledger import Ledger
from misparse.core.review.rules.rulebook import Rulebook
from misparse.core.review.subjects import subject_of_words
from misparse.core.review.suspects.contexts import CONTEXTS
from misparse.core.review.suspects.decisions import PLACE
from misparse.core.review.suspects.evidence import BROKEN_RULE, weigh, weigh_violations
from misparse.core.review.suspects.ill_formed import ill_formed
from misparse.core.review.suspects.proposals import is_safe, proposal
from misparse.core.review.suspects.ranking import best_first, rank
from misparse.core.review.suspects.reasons import Doubt, best_context, reason
from misparse.core.review.suspects.tables import Tables
from misparse.core.review.tables import marks
from misparse.core.support.progress import Progress

ILL_FORMED = "form"  # what stands in `decision` for a suspect that is not well formed
CERTAIN = 100.0  # its score
MOST_EXAMPLES = 3
# The words that are quoted on either side of a suspect, and of an example.
AROUND_SUSPECT, AROUND_EXAMPLE = 10, 4


class Example(NamedTuple):
    """The same words or circumstances, annotated the other way."""

    place: str
    text: str


@dataclass
class Suspect:
    """Some words whose analysis in gold may be wrong, with the evidence and a correction."""

    sentence: int
    sent_id: str | None
    start: int
    end: int
    decision: str  # a Decision, BROKEN_RULE or ILL_FORMED
    score: float
    reason: str
    text: str = ""
    context: str = ""  # the text, marked among its neighbours
    proposal: Correction = NO_CHANGE
    change: str = ""  # the proposal, in words
    examples: list[Example] = field(default_factory=list)
    repeats: list[tuple[int, int]] = field(default_factory=list)  # sentence and word, from 1

    def support(self) -> list[str]:
        """Return the lines that follow the reason."""
        lines = [f"Proposed: {self.change}"] if self.change else []
        lines += [f"Compare {example.place}: {example.text}" for example in self.examples]
        if numbers := list(dict.fromkeys(str(sentence) for sentence, _ in self.repeats)):
            noun = "sentence" if len(numbers) == 1 else "sentences"
            lines.append(f"Likewise in {noun} {listing(numbers)}")
        return lines

    def to_dict(self) -> dict[str, Any]:
        """Return the suspect as one row of output, in which words are numbered from 1."""
        return {
            "sentence": self.sentence,
            "sent_id": self.sent_id,
            "word": self.start + 1,
            "text": self.text,
            "decision": self.decision,
            "score": round(self.score, 2),
            "reason": self.reason,
            "change": self.change,
            "examples": [example._asdict() for example in self.examples],
            "repeats": [{"sentence": sentence, "word": word} for sentence, word in self.repeats],
        }


class Suspects:
    """All the suspects in a corpus, on the evidence of its own habits, its rules and any systems.

    `frame` ranks them. Each is put into words only when it is asked for.
    """

    def __init__(
        self,
        corpus: Corpus,
        evaluations: Sequence[Evaluation],
        settings: Settings,
        progress: Progress | None = None,
    ) -> None:
        self.corpus = corpus
        self.evaluations = evaluations
        self._syntax = corpus.formalism.syntax()
        self._tables = Tables(corpus, evaluations, settings, progress)
        self._book = Rulebook.for_corpus(corpus, settings)
        self._doubts = self._best_doubts()
        self.frame = self._ranked()
        if progress:
            progress(1)

    def table(self, ledger: Ledger) -> Searchable:
        """Return the suspects as a table for queries, with the verdicts on their words."""
        rows = self.frame.drop("ill_formed", "repeats")

        def verdicts() -> pl.DataFrame:
            ledger.refresh()
            reviewed = rows.filter(pl.col("sentence").is_in(ledger.sentence_numbers()))
            found = []
            for position, number, start, end in reviewed.select("rank", *PLACE).rows():
                subject = subject_of_words(self.corpus, number, start, end)
                found += [(position, placed) for placed in ledger.on(number, subject)]
            return marks("rank", pl.UInt32, found)

        return Searchable(rows, self.corpus.rows, self.corpus.table.tree, marks=verdicts)

    def __getitem__(self, rank: int) -> Suspect:
        """Return the suspect that has this `rank` in the frame."""
        row = self.frame.row(rank - 1, named=True)
        number, start, end = row["sentence"], row["start"], row["end"]
        gold = self.corpus.sentence(number)
        suspect = Suspect(number, row["sent_id"], start, end, row["decision"], row["score"], "")
        suspect.text = excerpt(gold.words, start, end)
        if gold.words:
            suspect.context = in_context(gold.words, start, end, AROUND_SUSPECT)
        if row["ill_formed"]:
            suspect.reason = row["ill_formed"]
        else:
            suspect.repeats = [(sentence, word) for sentence, word in row["repeats"]]
            self._explain(suspect, gold)
        return suspect

    def _best_doubts(self) -> pl.DataFrame:
        """Return the best doubt about each decision at each place, best first."""
        tables = self._tables
        weighed = [
            weigh(tables.of(decision), decision, tables.votes.filter(decision=decision))
            for decision in self._syntax.decisions
        ]
        if not weighed:  # an empty table supplies the columns
            weighed.append(weigh(tables.words.clear(), Decision.TAG, tables.votes.clear()))
        if self._book:
            weighed.append(weigh_violations(self._book.check(self.corpus.words)))
        doubts = best_first(pl.concat(weighed, how="diagonal"))
        return doubts.unique([*PLACE, "decision"], keep="first", maintain_order=True)

    def _ranked(self) -> pl.DataFrame:
        """Return a row for each suspect, best first, with the fields of its sentence."""
        doubtful = rank(self._doubts, self.evaluations)
        certain = pl.DataFrame(
            [
                (fault.sentence, fault.word, fault.word + 1, ILL_FORMED, CERTAIN, fault.reason)
                for fault in ill_formed(self.corpus)
            ],
            {**doubtful.select(*PLACE, "decision", "score").schema, "ill_formed": pl.String},
            orient="row",
        )
        return (
            best_first(pl.concat([doubtful, certain], how="diagonal"))
            .rename({"value": "gold", "form": "text"})
            .with_row_index("rank", 1)
            .join(self.corpus.rows, on="sentence", maintain_order="left")
        )

    def _explain(self, suspect: Suspect, gold: Sentence) -> None:
        """Fill in a suspect's reason, proposal and examples, from the doubts about its place."""
        here = self._doubts.filter(sentence=suspect.sentence, start=suspect.start, end=suspect.end)
        # A word and a phrase of that one word are different suspects.
        is_phrase = pl.col("decision") == Decision.BRACKET
        here = here.filter(is_phrase if suspect.decision == Decision.BRACKET else ~is_phrase)
        reasons, correction = [], NO_CHANGE
        if doubts := here.filter(pl.col("decision") != BROKEN_RULE).to_dicts():
            systems = len(self.evaluations)
            reasons.append(reason(doubts[0], gold.words, systems, self._syntax.has_heads))
            correction = proposal(doubts, self.corpus, self.evaluations)
            suspect.examples = self._examples(doubts[0])
        for doubt in here.filter(decision=BROKEN_RULE).to_dicts():
            assert self._book
            rule = self._book.rules[doubt["rule"]]
            reasons.append(f'"{suspect.text}" breaks the rule {rule.name}: {rule.about}')
            correction = correction or self._book.correction(rule.name, gold, suspect.start)
        suspect.reason = " ".join(reasons)
        if is_safe(correction, gold, self.corpus):
            suspect.proposal = correction
            suspect.change = describe(correction, gold.words)

    def _examples(self, doubt: Doubt) -> list[Example]:
        """Return the first few places that have a doubt's alternative, in its best context."""
        context = best_context(doubt)
        if context is None:
            return []
        decision = doubt["decision"]
        wanted = {name: doubt[name] for name in CONTEXTS[decision][context].columns}
        wanted[decision] = doubt["alternative"]
        rows = self._tables.of(decision).filter(**wanted)
        examples = []
        for number, start, end in rows.select(PLACE).head(MOST_EXAMPLES).rows():
            if number < 0:
                sentence = self._tables.training[-number - 1]
                place, words = f"{sentence.path}:{sentence.line}", sentence.text.split(" ")
            else:
                place, words = f"sentence {number}", self.corpus.sentence(number).words
            examples.append(Example(place, in_context(words, start, end, AROUND_EXAMPLE)))
        return examples
