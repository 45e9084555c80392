"""Runs small blocking calls in one thread hop per batch: a hop costs more than such a call."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class ThreadBatcher(Generic[Item, Result]):
    """Batches the calls made in one turn of the event loop, so none waits for a batch to fill.

    `finish` runs last, with the results of the calls that succeeded. If it raises, they all fail.
    """

    def __init__(
        self,
        call: Callable[[Item], Result],
        batch_size: int,
        finish: Callable[[list[Result]], None] = lambda _: None,
    ) -> None:
        self._call, self._batch_size, self._finish = call, batch_size, finish
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []

    async def __call__(self, item: Item) -> Result:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._dispatch, loop)
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((item, future))
        return await future

    def _dispatch(self, loop: asyncio.AbstractEventLoop) -> None:
        waiting, self._waiting = self._waiting, []
        for start in range(0, len(waiting), self._batch_size):
            items, futures = zip(*waiting[start : start + self._batch_size], strict=True)
            batch = loop.run_in_executor(None, self._run_batch, items)
            batch.add_done_callback(partial(_resolve, futures))

    def _run_batch(self, items: Sequence[Item]) -> list[Result | Exception]:
        outcomes: list[Result | Exception] = []
        for item in items:
            try:
                outcomes.append(self._call(item))
            except Exception as error:
                outcomes.append(error)
        self._finish([each for each in outcomes if not isinstance(each, Exception)])
        return outcomes


def _resolve(
    futures: Sequence[asyncio.Future[Result]], batch: asyncio.Future[list[Result | Exception]]
) -> None:
    for index, future in enumerate(futures):
        if future.cancelled():
            continue
        outcome = batch.exception() or batch.result()[index]
        if isinstance(outcome, BaseException):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
