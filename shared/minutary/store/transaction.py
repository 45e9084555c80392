"""What a query needs of its connection."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

import sqlalchemy as sa

Result = TypeVar("Result")
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


class Transaction(Protocol):
    """The part of SQLAlchemy's `AsyncConnection` that both databases' drivers give."""

    @property
    def dialect(self) -> sa.Dialect: ...

    @property
    def info(self) -> dict[Any, Any]: ...

    async def execute(
        self, statement: sa.Executable, parameters: Parameters = None
    ) -> sa.CursorResult[*tuple[Any, ...]]:
        """The result has its rows, or else a `rowcount`. Use nothing else of the cursor."""

    async def scalar(
        self, statement: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> Any: ...

    async def scalars(
        self, statement: sa.Executable, parameters: Parameters = None
    ) -> sa.ScalarResult[Any]: ...

    async def run_sync(self, work: Callable[[sa.Connection], Result], /) -> Result: ...
