"""What a lossy conversion leaves within a parser's reach."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from misparse.core.scoring.convention import Convention, Counts, Metric, add_up


@dataclass
class Subset:
    sentences: int
    metrics: dict[str, Metric]


@dataclass
class Oracle:
    """The converted gold's own metrics, and the system's on the sentences that convert well."""

    metrics: dict[str, Metric]
    lossless: Subset
    above_95: Subset

    @classmethod
    def of(
        cls, convention: Convention, oracle: Sequence[Counts], system: Sequence[Counts]
    ) -> Oracle:
        """From the counts of each gold sentence."""
        nothing = tuple(0 for _ in system[0])
        lossless, above_95 = [], []
        for converted, parsed in zip(oracle, system):
            if convention.left_out(converted) or convention.left_out(parsed):
                continue
            main = convention.main(converted)
            if is_lossless := main.correct == main.gold == main.system:
                lossless.append(parsed)
            if is_lossless or 200 * main.correct > 95 * (main.gold + main.system):
                above_95.append(parsed)
        subsets = (
            Subset(len(rows), convention.metrics(add_up([nothing, *rows])))
            for rows in (lossless, above_95)
        )
        return cls(convention.metrics(add_up(oracle)), *subsets)

    def to_dict(self) -> dict[str, Any]:
        def figures(metrics: dict[str, Metric]) -> dict[str, Any]:
            return {"metrics": {name: metric.to_dict() for name, metric in metrics.items()}}

        return {
            **figures(self.metrics),
            "lossless": {"sentences": self.lossless.sentences, **figures(self.lossless.metrics)},
            "above_95": {"sentences": self.above_95.sentences, **figures(self.above_95.metrics)},
        }
