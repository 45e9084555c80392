"""Gives ids to the lists of one output, and writes the definitions that drafts share."""

from collections.abc import Callable
from itertools import count

from minutary.word.fragment import SharedList
from minutary.word.template import TemplateParts

_DEFINITION = b'<w:abstractNum w:abstractNumId="%d"><w:nsid w:val="%s"/>%s</w:abstractNum>'
_LIST = b'<w:num w:numId="%d"><w:abstractNumId w:val="%d"/>%s</w:num>'
_RESTART = b'<w:lvlOverride w:ilvl="0"><w:startOverride w:val="%d"/></w:lvlOverride>'


class ListTable:
    def __init__(self, template: TemplateParts, append: Callable[[str, bytes], None]) -> None:
        self._append = append
        self._ids = count(template.highest_list + 1)
        self.definition_ids = count(template.highest_list + 1)
        # Word takes lists with the same `nsid` for one list.
        signatures = (f"{number:08X}" for number in count(0x4D000001))
        self.signatures = (each for each in signatures if each not in template.list_signatures)
        self.total = template.lists["num"].count(b"<w:num ")
        self._definitions: dict[tuple[bytes, int], int] = {}
        self._bulleted: dict[bytes, int] = {}

    def new_id(self) -> int:
        self.total += 1
        return next(self._ids)

    def add(self, shared: SharedList, copy: int) -> int:
        """Returns a list's id. Numbered lists that may run side by side differ in `copy`."""
        if shared.start is None:
            if shared.levels not in self._bulleted:
                self._bulleted[shared.levels] = self._write(shared.levels, 0, b"")
            return self._bulleted[shared.levels]
        used = (shared.levels, copy) in self._definitions
        return self._write(shared.levels, copy, _RESTART % shared.start if used else b"")

    def _write(self, levels: bytes, copy: int, restart: bytes) -> int:
        if (levels, copy) not in self._definitions:
            self._definitions[levels, copy] = number = next(self.definition_ids)
            signature = next(self.signatures).encode()
            self._append("abstractNum", _DEFINITION % (number, signature, levels))
        list_id = self.new_id()
        self._append("num", _LIST % (list_id, self._definitions[levels, copy], restart))
        return list_id
