"""Likely errors in the gold standard, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import polars as pl

from misparse.core.analysis.aligned import AlignedCorpus
from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.query.compiler import Searchable
from misparse.core.analysis.settings import Settings
from misparse.core.formalisms.traits import TRAITS
from misparse.core.model.correction import (
    NO_CHANGE,
    Correction,
    CorrectionError,
    LostAnnotationError,
    is_function_tags,
)
from misparse.core.model.items import ROOT, Span
from misparse.core.model.quoting import excerpt, in_context, listing
from misparse.core.model.sentence import Sentence
from misparse.core.review.corrections import describe
from misparse.core.review.ledger import Ledger
from misparse.core.review.patch import corrected
from misparse.core.review.rules import Rulebook
from misparse.core.review.suspects.evidence import PLACE, weigh, weigh_violations
from misparse.core.review.suspects.facts import CONTEXTS
from misparse.core.review.suspects.ranking import best_first, rank
from misparse.core.review.suspects.reasons import best_context, proposal, reason
from misparse.core.review.suspects.tables import Tables
from misparse.core.review.tables import marks
from misparse.core.review.verdict import Subject
from misparse.core.support.progress import Progress

CERTAIN = 100.0  # the score of what is not well-formed
EXAMPLES = 3


class Example(NamedTuple):
    """The same words or circumstances, annotated the other way."""

    place: str
    text: str


@dataclass
class Suspect:
    sentence: int
    sent_id: str | None
    start: int
    end: int
    decision: str  # tag, label, head, bracket, rule, or form for what is not well-formed
    score: float
    reason: str
    text: str = ""
    context: str = ""  # the text, marked among its neighbours
    proposal: Correction = NO_CHANGE
    change: str = ""  # the proposal, in words
    examples: list[Example] = field(default_factory=list)
    repeats: list[tuple[int, int]] = field(default_factory=list)  # sentence and word, from 1

    def support(self) -> list[str]:
        """The lines that follow the reason."""
        lines = [f"Proposed: {self.change}"] if self.change else []
        lines += [f"Compare {example.place}: {example.text}" for example in self.examples]
        if numbers := list(dict.fromkeys(str(sentence) for sentence, _ in self.repeats)):
            lines.append(f"Likewise in sentence{'s' * bool(numbers[1:])} {listing(numbers)}")
        return lines

    def to_dict(self) -> dict[str, Any]:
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
    """`frame` ranks them all; each is put into words only when it is asked for."""

    def __init__(
        self,
        corpus: Corpus,
        systems: Sequence[AlignedCorpus],
        settings: Settings,
        progress: Progress | None = None,
    ) -> None:
        self.corpus, self.systems = corpus, systems
        self.scheme = corpus.scheme(settings.scheme)
        self.tables = Tables(corpus, systems, self.scheme, settings, progress)
        format = corpus.treebank.format
        votes = self.tables.votes
        decisions = TRAITS[corpus.treebank.formalism].decisions
        weighed = [weigh(self.tables.of(d), d, votes.filter(decision=d)) for d in decisions]
        weighed = weighed or [weigh(self.tables.words.clear(), "tag", votes.clear())]
        self.book = Rulebook.for_treebank(self.scheme, format, settings)
        if self.book:
            weighed.append(weigh_violations(*self.book.check(corpus)))
        doubts = best_first(pl.concat(weighed, how="diagonal"))
        self.doubts = doubts.unique([*PLACE, "decision"], keep="first", maintain_order=True)
        self._faults = list(self._ill_formed())
        places = rank(self.doubts, systems).with_columns(fault=pl.lit(None, pl.Int32))
        faults = [
            (f.sentence, f.start, f.end, f.decision, f.score, n) for n, f in enumerate(self._faults)
        ]
        columns = places.select(*PLACE, "decision", "score", "fault").schema
        ranked = pl.concat([places, pl.DataFrame(faults, columns, orient="row")], how="diagonal")
        ranked = (
            best_first(ranked).rename({"value": "gold", "form": "text"}).with_row_index("rank", 1)
        )
        self.frame = ranked.join(corpus.rows, on="sentence", maintain_order="left")
        if progress:
            progress(1)

    def table(self, ledger: Ledger) -> Searchable:
        rows = self.frame.drop("fault", "repeats")

        def verdicts() -> pl.DataFrame:
            ledger.refresh()
            reviewed = rows.filter(
                pl.col("sentence").is_in([p.sentence for p in ledger.all() if p.sentence])
            )
            found = [
                (rank, placed)
                for rank, number, start, end in reviewed.select("rank", *PLACE).rows()
                for placed in ledger.on(
                    number, Subject.of_words(self.corpus.sentence(number), start, end)
                )
            ]
            return marks("rank", pl.UInt32, found)

        return Searchable(rows, self.corpus.rows, self.corpus.table.tree, marks=verdicts)

    def _ill_formed(self) -> Iterator[Suspect]:
        words = self.tables.words.filter(pl.col("sentence") > 0)
        for number, sent_id in (
            self.corpus.rows.filter("broken").select("sentence", "sent_id").rows()
        ):
            sentence = self.corpus.sentence(number)
            fault = f"{sentence.problem or sentence.tree_fault()}."
            roots = [word for word, head in enumerate(sentence.heads) if head == ROOT]
            word = roots[1] if roots[1:] else 0
            yield Suspect(number, sent_id, word, word + 1, "form", CERTAIN, fault)
        is_root, labelled_root = (
            pl.col("head") == "root",
            pl.col("label").str.to_lowercase() == "root",
        )
        if (
            words["head"].count()
            and words.select((is_root & labelled_root).sum() > is_root.sum() / 2).item()
        ):
            for number, word, label in (
                words.filter(is_root != labelled_root).select("sentence", "start", "label").rows()
            ):
                fault = (
                    f"The relation is {label}, but root is for the word with HEAD 0, and it alone."
                )
                yield Suspect(
                    number,
                    self.corpus.rows["sent_id"][number - 1],
                    word,
                    word + 1,
                    "form",
                    CERTAIN,
                    fault,
                )

    def __getitem__(self, rank: int) -> Suspect:
        """The suspect with this `rank` in the frame."""
        row = self.frame.row(rank - 1, named=True)
        number, start, end = (row[name] for name in PLACE)
        gold = self.corpus.sentence(number)
        text, context = excerpt(gold.words, start, end), in_context(gold.words, start, end, 10)
        if row["fault"] is not None:
            return replace(
                self._faults[int(row["fault"])], text=text, context=context if gold.words else ""
            )
        here = self.doubts.filter(sentence=number, start=start, end=end).to_dicts()
        doubts = [d for d in here if (d["decision"] == "bracket") == (row["decision"] == "bracket")]
        reasons, correction, examples = [], NO_CHANGE, []
        if counted := [doubt for doubt in doubts if doubt["decision"] != "rule"]:
            reasons.append(reason(counted[0], gold, len(self.systems)))
            correction = proposal(counted, gold, self.systems, self.scheme)
            examples = self._examples(counted[0])
        for name in (doubt["rule"] for doubt in doubts if doubt["decision"] == "rule"):
            assert self.book
            reasons.append(f'"{text}" breaks the rule {name}: {self.book.rules[name].about}')
            correction = correction or self.book.correction(name, gold, start)
        if gold.formalism == "ccg":  # another supertag needs another derivation
            correction = NO_CHANGE
        if self._loses_annotation(gold, correction):
            correction = NO_CHANGE
        return Suspect(
            *(number, row["sent_id"], start, end, row["decision"], row["score"]),
            " ".join(reasons),
            text,
            context,
            correction,
            describe(correction, gold.words),
            examples,
            [(sentence, word) for sentence, word in row["repeats"]],
        )

    def _loses_annotation(self, gold: Sentence, correction: Correction) -> bool:
        """Return whether a proposal would delete function tags or an index.

        The counts behind a proposal see neither, so they are no evidence against them.
        """
        if any(map(is_function_tags, correction.remove)):
            return True
        if any(isinstance(item, Span) for item in correction.remove):
            try:
                corrected(self.corpus, gold, correction)
            except CorrectionError as error:
                return isinstance(error, LostAnnotationError)
        return False

    def _examples(self, doubt: dict[str, Any]) -> list[Example]:
        if (context := best_context(doubt)) is None:
            return []
        decision = doubt["decision"]
        same = {name: doubt[name] for name in CONTEXTS[decision][context].columns}
        rows = self.tables.of(decision).filter(**same, **{decision: doubt["alternative"]})
        examples = []
        for number, start, end in rows.select(PLACE).head(EXAMPLES).rows():
            if number < 0:
                path, line, text = self.tables.training[-number - 1]
                place, words = f"{path}:{line}", text.split(" ")
            else:
                place, words = f"sentence {number}", self.corpus.sentence(number).words
            examples.append(Example(place, in_context(words, start, end, 4)))
        return examples
