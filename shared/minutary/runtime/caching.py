"""Caches that are limited by the size of what they hold."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from typing import Generic, ParamSpec, TypeVar

from cachetools import LRUCache

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class SizedCache(Generic[Value]):
    """Keeps the most recently used values: at most `entries` of them, within `budget` bytes.

    A value larger than the budget is kept alone, or it would be made again for each use.
    """

    def __init__(self, budget: int, entries: int) -> None:
        self._budget, self._smallest = budget, budget // entries
        self._held: LRUCache[Hashable, tuple[Value, int]] = LRUCache(budget, itemgetter(1))
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            held = self._held.get(key)
        return held[0] if held else None

    def put(self, key: Hashable, value: Value, size: int) -> None:
        with self._lock:
            self._held[key] = value, min(max(size, self._smallest), self._budget)


def sized_cache(
    budget: int, entries: int, size: Callable[..., int]
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """Like `lru_cache`, on a `SizedCache`. `size` takes the function's arguments."""

    def decorate(make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        cache = SizedCache[Value](budget, entries)

        @wraps(make)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
            key = (args, *kwargs.items())
            if (value := cache.get(key)) is None:
                value = make(*args, **kwargs)
                cache.put(key, value, size(*args, **kwargs))
            return value

        return cached

    return decorate
