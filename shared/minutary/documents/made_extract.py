"""The result of a question's job. It stands apart so that importing it loads no Word code."""

from dataclasses import dataclass, field

from minutary.errors import Problem


@dataclass(frozen=True)
class MadeExtract:
    extract: bytes = field(repr=False)
    """A Word file."""
    block: bytes = field(repr=False)
    """A stored fragment, for the protocol."""
    warnings: tuple[Problem, ...]
