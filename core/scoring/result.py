"""A system's scores, and how many sentences they cover."""

from dataclasses import asdict, dataclass, field
from typing import Any

from misparse.core.scoring.convention import Metric, metrics_to_dict
from misparse.core.scoring.validity import Validity
lazy from misparse.core.scoring.oracle import Oracle

type OptionalOracle = Oracle | None  # an alias, so that a run without --oracle need not import it


@dataclass
class Coverage:
    """How many sentences each side has, and how many of them were not scored as usual."""

    gold: int = 0
    system: int = 0
    failed: int = 0  # gold sentences whose parse is missing, empty or malformed
    unpaired: int = 0  # system sentences with no gold
    left_out: int = 0  # gold sentences that an official score does not count

    @property
    def scored(self) -> int:
        """The number of gold sentences whose parse counts towards the score."""
        return self.gold - max(self.failed, self.left_out)


@dataclass
class FileScore:
    """The score of one file in a folder."""

    name: str  # of the gold file
    sentences: int
    failed: int
    metrics: dict[str, Metric]

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "metrics": metrics_to_dict(self.metrics)}


@dataclass
class Score:
    """All that is known of one system without looking at single errors."""

    name: str
    signature: str
    main_metric: str
    sentences: Coverage
    metrics: dict[str, Metric]
    statistics: dict[str, dict[str, float]] = field(default_factory=dict)
    caveat: str | None = None  # how the reference scorer differs
    oracle: OptionalOracle = None
    agreed: int | None = None  # with no gold: the sentences on which the two parsers agree
    files: list[FileScore] = field(default_factory=list)  # if gold is a folder
    validity: Validity = field(default_factory=Validity)
    mismatches: list[str] = field(default_factory=list)  # how the two sides' schemes differ

    @property
    def main(self) -> Metric:
        return self.metrics[self.main_metric]

    def to_dict(self) -> dict[str, Any]:
        figures: dict[str, Any] = {
            "name": self.name,
            "main_metric": self.main_metric,
            "sentences": asdict(self.sentences),
            "metrics": metrics_to_dict(self.metrics),
            "statistics": {
                subset: {name: round(figure, 4) for name, figure in figures.items()}
                for subset, figures in self.statistics.items()
            },
            "caveat": self.caveat,
            "validity": self.validity.to_dict(self.main),
            "mismatches": self.mismatches,
        }
        if self.oracle:
            figures["oracle"] = self.oracle.to_dict()
        if self.agreed is not None:
            figures["agreed"] = self.agreed
        if self.files:
            figures["files"] = [file.to_dict() for file in self.files]
        return figures
