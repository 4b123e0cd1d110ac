"""What every tab works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from misparse.core.analysis.corpus import Corpus
from misparse.core.analysis.evaluation import Evaluation
from misparse.core.render.report import Origin
from misparse.core.review.ledger import Ledger
from misparse.core.review.rules import Rulebook
from misparse.core.schemes import Scheme


@dataclass
class TabContext:
    origin: Origin
    corpus: Corpus
    scheme: Scheme
    ledger: Ledger
    book: Rulebook | None
    analyses: dict[int, Evaluation]  # of the systems that have been read, by number
    current: int = 0
    is_preview: bool = False  # of the first sentences, while the rest is being read

    @property
    def analysis(self) -> Evaluation | None:
        """Of the system being browsed."""
        return self.analyses.get(self.current)

    def origin_of(self, analyses: Sequence[Evaluation]) -> Origin:
        numbers = {analysis: number for number, analysis in self.analyses.items()}
        return replace(self.origin, systems=[self.origin.systems[numbers[a]] for a in analyses])

    def own_origin(self) -> Origin:
        return self.origin_of([self.analysis] if self.analysis else [])
