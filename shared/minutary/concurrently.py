"""Many slow calls at once, but not all of them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from minutary.loop import together

Item = TypeVar("Item")
Result = TypeVar("Result")
AT_ONCE = 32


async def concurrently(
    call: Callable[[Item], Awaitable[Result]], items: Sequence[Item], at_once: int = AT_ONCE
) -> list[Result]:
    """The results in the order of `items`. The first error stops the rest."""
    results: dict[int, Result] = {}
    waiting = iter(enumerate(items))

    async def take_next() -> None:
        for index, item in waiting:
            results[index] = await call(item)
            await asyncio.sleep(0)

    await together(*(take_next() for _ in range(min(at_once, len(items)))))
    return [results[index] for index in range(len(items))]
