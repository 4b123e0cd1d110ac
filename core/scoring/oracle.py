"""Scores against an oracle: gold after a conversion that loses information."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from misparse.core.scoring.convention import Convention, Counts, Metric, add_up, metrics_to_dict


@dataclass
class Subset:
    """The system's metrics on some of the sentences."""

    sentences: int
    metrics: dict[str, Metric]

    def to_dict(self) -> dict[str, Any]:
        return {"sentences": self.sentences, "metrics": metrics_to_dict(self.metrics)}


@dataclass
class Oracle:
    """The converted gold's own metrics, and the system's on the sentences that convert well."""

    metrics: dict[str, Metric]
    lossless: Subset  # the sentences that the conversion does not change
    above_95: Subset  # those in which it keeps an F1 of over 95

    @classmethod
    def of(
        cls, convention: Convention, oracle: Sequence[Counts], system: Sequence[Counts]
    ) -> Oracle:
        """Work the figures out from the oracle's and the system's counts of each gold sentence."""
        lossless, above_95 = [], []
        for converted, parsed in zip(oracle, system):
            if convention.left_out(converted) or convention.left_out(parsed):
                continue
            main = convention.main(converted)
            is_lossless = main.correct == main.gold == main.system
            if is_lossless:
                lossless.append(parsed)
            if is_lossless or main.f1 > 95:
                above_95.append(parsed)
        zeros = tuple(0 for _ in system[0])  # so that an empty subset has metrics too

        def subset(rows: list[Counts]) -> Subset:
            return Subset(len(rows), convention.metrics(add_up([zeros, *rows])))

        return cls(convention.metrics(add_up(oracle)), subset(lossless), subset(above_95))

    def to_dict(self) -> dict[str, Any]:
        return {
            "metrics": metrics_to_dict(self.metrics),
            "lossless": self.lossless.to_dict(),
            "above_95": self.above_95.to_dict(),
        }
