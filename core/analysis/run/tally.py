"""What the sentences of one piece come to. The tallies of the pieces add up to the files'."""

from collections import Counter

from misparse.core.scoring.convention import Counts, add_up
from misparse.core.scoring.mismatch import Usage
from misparse.core.scoring.validity import Validity
from misparse.core.support.notes import Notes
lazy from misparse.core.align.sentence_text import Leftover


class Tally:
    """The counts of some sentences, and what was learnt in aligning them."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        # These three are kept for each gold file.
        self.gold_sentences: Counter[str] = Counter()
        self.failed: Counter[str] = Counter()
        self.counts: dict[str, Counts] = {}
        self.system_sentences = 0
        self.unpaired = 0  # system sentences with no gold
        self.gold_words = 0
        self.system_words = 0
        self.paired_words = 0  # of the gold sentences that have a parse
        self.is_irregular = False  # whether a strict reference scorer would refuse the files
        self.is_reordered = False
        self.longest_stretch = 0  # the most gold sentences that were aligned together
        self.gold_leftovers: list[Leftover] = []
        self.system_leftovers: list[Leftover] = []
        self.validity = Validity()
        self.usage = Usage()  # of labels and tags, in the first sentences

    def sentences(self) -> tuple[int, int]:
        """Return the numbers of gold and system sentences."""
        return self.gold_sentences.total(), self.system_sentences

    def add_counts(self, path: str, sentences: int, counts: Counts) -> None:
        """Add the total counts of some sentences of one gold file."""
        self.gold_sentences[path] += sentences
        self.counts[path] = add_up([self.counts[path], counts]) if path in self.counts else counts

    def add(self, other: Tally) -> None:
        """Add the tally of the next piece."""
        self.notes.merge(other.notes)
        for path, counts in other.counts.items():
            self.add_counts(path, other.gold_sentences[path], counts)
        self.failed.update(other.failed)
        self.system_sentences += other.system_sentences
        self.unpaired += other.unpaired
        self.gold_words += other.gold_words
        self.system_words += other.system_words
        self.paired_words += other.paired_words
        self.is_irregular = self.is_irregular or other.is_irregular
        self.is_reordered = self.is_reordered or other.is_reordered
        self.longest_stretch = max(self.longest_stretch, other.longest_stretch)
        self.gold_leftovers += other.gold_leftovers
        self.system_leftovers += other.system_leftovers
        self.validity.add(other.validity)
        self.usage.add(other.usage)
