"""Printing what was measured, and whether it meets its target."""

from collections.abc import Sequence
from statistics import median


def show(label: str, values: Sequence[float], unit: str) -> float:
    """Prints the median with its range, and returns it."""
    middle, count = median(values), len(values)
    spread = f"  ({_short(min(values))} to {_short(max(values))}, {count} runs)" * (count > 1)
    print(f"{label:52}{_short(middle):>8} {unit}{spread}")
    return middle


def at_least(target: float, label: str, value: float) -> bool:
    return _verdict(label, value, f"at least {_short(target)}", value >= target)


def at_most(target: float, label: str, value: float) -> bool:
    return _verdict(label, value, f"at most {_short(target)}", value <= target)


def _verdict(label: str, value: float, target: str, met: bool) -> bool:
    print(f"{label:52}{_short(value):>8}  {'met' if met else 'MISSED'}: {target}")
    return met


def _short(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:,.0f}"
