"""Two reviewers with one login work and exchange files, beside a model of what they mean."""

import io
import itertools
import tempfile
from pathlib import Path
from typing import NamedTuple

from helpers import conllu, flag, ledger_for, read
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from reviewing import edit_cells, read_rows

from misparse.core.review import exchange
from misparse.core.review.importing import import_files
from misparse.core.review.outcome import Corrections, in_force
from misparse.core.review.patch import corrected_files
from misparse.core.review.selection import select_verdicts, withdrawals

GOLD = conllu("gulls/X/2/nsubj cry/X/0/root", "tides/X/0/root")
WORDS = [(1, 0), (1, 1), (2, 0)]  # sentence and word
people = st.sampled_from([0, 1])
words = st.sampled_from(WORDS)
verdicts = st.sampled_from(["gold-wrong", "parser-wrong", "unsure"])


class Opinion(NamedTuple):
    time: int
    verdict: str
    tag: str | None


class Export(NamedTuple):
    path: str
    sender: int
    rows: list[tuple[int, tuple[int, int]]]  # whose each is, and on which word
    opinions: dict
    cells: list[str]  # each row's verdict, as it now stands in the file


class Review(RuleBasedStateMachine):
    """`known[person]` has the latest opinion, by author and word, that has reached a person."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.ledgers = [ledger_for(GOLD, "root", f"{self.folder.name}/{n}") for n in (0, 1)]
        self.known = [{}, {}]
        self.exports = []
        self.clock = itertools.count()

    def teardown(self):
        self.folder.cleanup()

    def decide(self, person, word, verdict, tag):
        self.known[person][person, word] = Opinion(next(self.clock), verdict, tag)

    def own(self, person, word):
        opinion = self.known[person].get((person, word))
        return opinion if opinion and opinion.verdict != "withdrawn" else None

    @initialize(person=people, word=words)
    def begin(self, person, word):
        self.edit(person, word, "NOUN")
        self.export(person)

    @rule(person=people, word=words, verdict=verdicts)
    def judge(self, person, word, verdict):
        flag(self.ledgers[person], *word, verdict)
        own = self.own(person, word)
        self.decide(person, word, verdict, own.tag if own else None)

    @rule(person=people, word=words, tag=st.sampled_from(["NOUN", "VERB"]))
    def edit(self, person, word, tag):
        flag(self.ledgers[person], *word, change=("tag", tag))
        self.decide(person, word, "gold-wrong", tag)

    @rule(person=people, word=words)
    def withdraw(self, person, word):
        ledger, (number, start) = self.ledgers[person], word
        if own := self.own(person, word):
            here = [p for p in ledger.in_sentence(number) if p.subject.start == start]
            ledger.withdraw(p for p in here if ledger.is_mine(p.verdict))
            self.decide(person, word, "withdrawn", own.tag)

    @rule(person=people)
    def export(self, person):
        ledger, path = self.ledgers[person], f"{self.folder.name}/{len(self.exports)}.csv"
        listed = ledger.all() + withdrawals(ledger, "")
        with Path(path).open("w", encoding="utf-8", newline="") as out:
            exchange.write(ledger, listed, "csv", out)
        rows = [
            (person if ledger.is_mine(p.verdict) else 1 - person, (p.sentence, p.subject.start))
            for p in listed
        ]
        assert sorted(rows) == sorted(self.known[person])
        cells = [row["verdict"] for row in read_rows(path)]
        self.exports.append(Export(path, person, rows, dict(self.known[person]), cells))

    def take(self, person, path):
        ledger = self.ledgers[person]
        imported = import_files(ledger.store, "root", [(path, exchange.read(path))])
        ledger.refresh()
        return imported.new

    @rule(person=people, data=st.data())
    def import_any_export(self, person, data):
        export, known = data.draw(st.sampled_from(self.exports)), self.known[person]
        later = {
            key: opinion
            for key, opinion in export.opinions.items()
            if key not in known or known[key].time < opinion.time
        }
        assert self.take(person, export.path) == len(later)
        known.update(later)

    @rule(data=st.data(), verdict=verdicts)
    def edit_own_row_in_a_spreadsheet_and_import(self, data, verdict):
        """Each export has one working copy, which is edited over and over."""
        export = data.draw(st.sampled_from(self.exports))
        person, copy = export.sender, f"{export.path}.edited"
        own = [row for row, (author, _) in enumerate(export.rows) if author == person]
        if not own:
            return
        row = data.draw(st.sampled_from(own))
        word = export.rows[row][1]
        # In a second working copy, the same cell cannot be told from a copy of the first.
        time = export.opinions[person, word].time
        exported = [(e, e.opinions.get((person, word))) for e in self.exports]
        if (
            next(e for e, o in exported if e.sender == person and o and o.time == time)
            is not export
        ):
            return
        edit_cells(copy if Path(copy).exists() else export.path, row, copy, verdict=verdict)
        self.take(person, copy)
        now = self.known[person][person, word]
        if verdict not in (export.cells[row], now.verdict):
            self.decide(person, word, verdict, now.tag)
        export.cells[row] = verdict

    def meant(self, person, authors):
        """The tag of each word once what some authors agree on is corrected."""
        tags, disputed = dict.fromkeys(WORDS, "X"), set()
        for word in WORDS:
            opinions = [self.known[person].get((author, word)) for author in authors]
            opinions = [o for o in opinions if o and o.verdict != "withdrawn"]
            wanted = {o.tag for o in opinions if o.verdict == "gold-wrong" and o.tag}
            if len(wanted) > 1 or (wanted and any(o.verdict != "gold-wrong" for o in opinions)):
                disputed.add(word[0])
            elif wanted:
                tags[word] = wanted.pop()
        return ["X" if word[0] in disputed else tags[word] for word in WORDS]

    @invariant()
    def copy_patch_score_and_screen_hold_what_is_meant(self):
        for person, ledger in enumerate(self.ledgers):
            everyone = self.meant(person, [0, 1])
            made = [in_force(ledger, number).correction for number in (1, 2)]
            on_screen = {(n, t.word): t.label for n, c in enumerate(made, 1) for t in c.add}
            assert [on_screen.get(word, "X") for word in WORDS] == everyone
            for where, meant in [
                ("verdict:gold-wrong", everyone),
                ("reviewer:root", self.meant(person, [person])),
            ]:
                listed, reviewers, _ = select_verdicts(ledger, where)
                corrections = Corrections.of(ledger, listed, reviewers)
                ((_, _, copy),) = corrected_files(ledger.corpus, corrections.made)
                sentences, _ = read(copy)
                assert [tag for sentence in sentences for tag in sentence.tags["upos"]] == meant
                for number, scored in corrections.sentences.items():
                    assert scored.tags["upos"] == sentences[number - 1].tags["upos"]
                with io.TextIOWrapper(io.BytesIO()) as out:
                    exchange.write(ledger, listed, "patch", out, reviewers)
                    lines = out.buffer.getvalue().decode().splitlines()
                added = [line.split("\t")[3] for line in lines[3:] if line.startswith("+")]
                assert added == [tag for tag in meant if tag != "X"]


TestReview = Review.TestCase
TestReview.settings = settings(max_examples=settings().max_examples // 6, stateful_step_count=25)
