"""Prometheus metrics. Each is declared where it is fed, and listed in docs/observability.md.

They do nothing until `expose()`, so a process that serves none never imports Prometheus's client.
A label's values must come from a fixed set.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

Series = Iterable[Sequence[str]]

QUICK = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
SLOW = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 3600)


class _Metric:
    declared: ClassVar[list["_Metric"]] = []

    def __init__(self, name: str, about: str, labels: Sequence[str], series: Series) -> None:
        """`series` start at zero. Without that, `increase()` would miss their first event."""
        self._declaration, self._series = (name, about, labels), list(series)
        self._exposed: Any = None
        self.declared.append(self)

    def expose(self) -> None:
        if self._exposed is None:
            self._exposed = self._register()
            for values in self._series:
                self._exposed.labels(*values)

    def _register(self) -> Any:
        raise NotImplementedError


class Counter(_Metric):
    def add(self, *labels: str, amount: int = 1) -> None:
        if self._exposed:
            self._exposed.labels(*labels).inc(amount)

    def _register(self) -> Any:
        import prometheus_client

        return prometheus_client.Counter(*self._declaration)


class Durations(_Metric):
    def __init__(
        self, name: str, about: str, labels: Sequence[str], series: Series, buckets: Sequence[float]
    ) -> None:
        super().__init__(name, about, labels, series)
        self._buckets = buckets

    def add(self, seconds: float, *labels: str, trace_id: str | None = None) -> None:
        if self._exposed:
            exemplar = {"trace_id": trace_id} if trace_id else None
            self._exposed.labels(*labels).observe(max(seconds, 0), exemplar)

    def _register(self) -> Any:
        import prometheus_client

        return prometheus_client.Histogram(*self._declaration, buckets=self._buckets)


@dataclass(frozen=True)
class Gauge:
    """A gauge's declaration. It keeps no value: each scrape reads one afresh."""

    name: str
    about: str
    labels: tuple[str, ...] = ()

    def reads(self, value: float, *labels: str) -> "GaugeReading":
        return GaugeReading(self, labels, value)


class GaugeReading(NamedTuple):
    gauge: Gauge
    labels: tuple[str, ...]
    value: float


def expose() -> None:
    """Registers every metric that has been declared so far with Prometheus's client."""
    for metric in _Metric.declared:
        metric.expose()
