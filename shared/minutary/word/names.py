"""Gives out names that are unique in a document, ignoring case."""

from collections.abc import Set


class UniqueNames:
    def __init__(self, reserved: Set[str], pattern: str, longest: int) -> None:
        """`reserved` is in lower case. `pattern` joins a name and a number."""
        self._reserved = reserved
        self._pattern = pattern
        self._longest = longest
        self._claimed: set[str] = set()
        self._numbers: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """Returns the name itself if it is free, or else the name with a number."""
        name, stem = wanted, wanted[: self._longest - 6]
        while name.lower() in self._claimed or name.lower() in self._reserved:
            self._numbers[stem.lower()] = number = self._numbers.get(stem.lower(), 1) + 1
            name = self._pattern.format(stem, number)
        self._claimed.add(name.lower())
        return name
