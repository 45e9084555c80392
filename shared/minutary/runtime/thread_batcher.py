"""Small blocking calls, taken to a thread several at a time: the trip costs more than a call."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class ThreadBatcher(Generic[Item, Result]):
    """Calls made in one turn of the event loop go together, so none waits for company.

    `finish` ends a trip, with the results of the calls that succeeded. Its error is theirs too.
    """

    def __init__(
        self,
        call: Callable[[Item], Result],
        seats: int,
        finish: Callable[[list[Result]], None] = lambda _: None,
    ) -> None:
        self._call, self._seats, self._finish = call, seats, finish
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []

    async def __call__(self, item: Item) -> Result:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._leave, loop)
        answer: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((item, answer))
        return await answer

    def _leave(self, loop: asyncio.AbstractEventLoop) -> None:
        waiting, self._waiting = self._waiting, []
        for start in range(0, len(waiting), self._seats):
            items, answers = zip(*waiting[start : start + self._seats], strict=True)
            trip = loop.run_in_executor(None, self._travel, items)
            trip.add_done_callback(partial(_answer, answers))

    def _travel(self, items: Sequence[Item]) -> list[Result | Exception]:
        outcomes: list[Result | Exception] = []
        for item in items:
            try:
                outcomes.append(self._call(item))
            except Exception as error:
                outcomes.append(error)
        self._finish([each for each in outcomes if not isinstance(each, Exception)])
        return outcomes


def _answer(
    answers: Sequence[asyncio.Future[Result]], trip: asyncio.Future[list[Result | Exception]]
) -> None:
    for place, answer in enumerate(answers):
        if answer.cancelled():
            continue
        outcome = trip.exception() or trip.result()[place]
        if isinstance(outcome, BaseException):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)
