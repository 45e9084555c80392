"""The controls that hold other controls: groups, and lists of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minutary.locales.messages import message
from minutary.meeting.plain_data import Document
from minutary_gateway.console.editor.controls import Control, Showing, Shown, refused_field
from minutary_gateway.console.editor.submission import Submission

MEASURES = ("moreThan", "atLeast", "count")


@dataclass(frozen=True, kw_only=True)
class Group(Control):
    """The keys of one entry. With no `key` of its own, it only lays out some of its parent's."""

    widget = "group"

    parts: Sequence[Control]
    look: str = "plain"
    """`plain`; `titled`; `card`; `folded` until it is filled; or `rare`, folded even then."""
    removal: str = ""
    """What removing it will do, if it can be removed as a whole."""

    def show(self, value: Any, name: str, page: Showing) -> Shown:
        data = self.opened(value)
        parts = [
            part.show(data.get(part.key), _join(name, part.key), page)
            if part.key
            else part.show(data, name, page)
            for part in self.parts
        ]
        remarks = page.take(name) if self.key else []
        return Shown(self, name, "", remarks, parts, any(part.filled for part in parts))

    def read(self, value: Any, name: str, sent: Submission) -> Any:
        if self.removal and sent.fields.get(f"{name}:remove"):
            return None
        before = self.opened(value)
        after = dict(before)
        for part in self.parts:
            if part.key:
                after[part.key] = part.read(after.get(part.key), _join(name, part.key), sent)
            else:
                after = part.read(after, name, sent) or {}
        after = {key: item for key, item in after.items() if item is not None}
        return value if after == before else self.closed(after, before) or None

    def opened(self, value: Any) -> Document:
        """The value as the parts see it. Text stands for the first of them, as a name does."""
        if isinstance(value, dict):
            return value
        return {} if value is None else {self.parts[0].key: value}

    def closed(self, after: Document, before: Document) -> Any:
        """The value to store, from what the parts made of it."""
        return after

    def trail(self, steps: Sequence[str | int]) -> Iterator[Control | str]:
        """Yields the controls and the row numbers that lead to the value at `steps`."""
        for part in self.parts:
            if not part.key and isinstance(part, Group):
                yield from part.trail(steps)
            elif steps and part.key == steps[0]:
                yield part
                yield from part.trail(steps[1:]) if isinstance(part, Group) else ()


class TextOrFile(Group):
    """A file and the text that may stand in its place, in that order. A new file replaces text."""

    def closed(self, after: Document, before: Document) -> Any:
        file, text = (part.key for part in self.parts)
        if not (after.get(file) and after.get(text)):
            return after
        if after[text] == before.get(text):
            return {key: value for key, value in after.items() if key != text}
        why = message("editor.field.text_or_file", "give the text or a file, not both.")
        raise refused_field(self, why)


class Narrative(TextOrFile):
    def opened(self, value: Any) -> Document:
        return {"text": value} if isinstance(value, str) else super().opened(value)

    def closed(self, after: Document, before: Document) -> Any:
        after = super().closed(after, before)
        return after.get("text", after)


class Proxy(Group):
    """A member's id or a name alone. With a position it is a person, whose name is printed."""

    def read(self, value: Any, name: str, sent: Submission) -> Any:
        read = super().read(value, name, sent)
        if read is value or not isinstance(read, dict):
            return read
        return read | {"name": sent.names[read["name"]]} if read.get("name") in sent.names else read

    def closed(self, after: Document, before: Document) -> Any:
        return after if "position" in after else after.get("name")


class Threshold(Group):
    """A quorum or a majority, as a `measure` and its `amount`."""

    def opened(self, value: Any) -> Document:
        data = dict(value) if isinstance(value, dict) else {"atLeast": value} if value else {}
        for measure in MEASURES:
            if measure in data:
                data |= {"measure": measure, "amount": data.pop(measure)}
        return data

    def closed(self, after: Document, before: Document) -> Any:
        measure, amount = after.pop("measure", None), after.pop("amount", None)
        if measure and amount:
            return after | {measure: amount}
        if not measure and amount in (None, before.get("amount")):
            return None if "measure" in before else after
        why = message("editor.field.threshold", "choose the rule, and give its share or number.")
        raise refused_field(self, why)


@dataclass(frozen=True, kw_only=True)
class Rows(Group):
    """A list, with a blank row after the last to add to it. `parts` are those of one row."""

    widget = "rows"

    adding: str
    ordered: bool = False
    """Whether a row can be moved."""
    only: Sequence[int] | None = None
    """The rows to show, if not all."""
    look: str = "folded"
    removal: str = message("editor.rows.removal", "This entry will be removed when you save.")

    @property
    def row(self) -> Group:
        return Group(self.key, parts=self.parts, removal=self.removal, caption=self.label)

    def show(self, value: Any, name: str, page: Showing) -> Shown:
        entries, row = self.entries(value), self.row
        places = range(len(entries)) if self.only is None else self.only
        rows = [
            replace(row.show(entries[at], f"{name}[{at}]", page), text=str(at + 1)) for at in places
        ]
        blank = row.show(None, f"{name}[{len(entries)}]", Showing())
        return Shown(self, name, "", page.take(name), [*rows, blank], bool(entries))

    def read(self, value: Any, name: str, sent: Submission) -> Any:
        before, row = self.entries(value), self.row
        after: dict[int, Any] = dict(enumerate(before))
        for at in _sent_rows(name, sent):
            old = after.get(at)
            after[at] = row.read(old, f"{name}[{at}]", sent)
            if old is not None and after[at] is not old:
                sent.rows.setdefault(name, []).append((row.opened(old), after[at]))

        def place(at: int) -> tuple[int, int]:
            """A row that was moved goes past the one whose place it takes."""
            typed = sent.fields.get(f"{name}[{at}]:place", "")
            wanted = int(typed) - 1 if re.fullmatch(r"[0-9]{1,6}", typed) else at
            return wanted, wanted - at

        kept = [after[at] for at in sorted(after, key=place) if after[at] is not None]
        return value if kept == before else self.stored(kept) or None

    def entries(self, value: Any) -> list[Any]:
        return value if isinstance(value, list) else [value] if value else []

    def stored(self, entries: list[Any]) -> Any:
        return entries

    def trail(self, steps: Sequence[str | int]) -> Iterator[Control | str]:
        if steps:
            yield str(steps[0] + 1 if isinstance(steps[0], int) else steps[0])
            yield from super().trail(steps[1:])


class Pairs(Rows):
    """A map, as rows of a `name` and a `value`."""

    def entries(self, value: Any) -> list[Any]:
        pairs = value.items() if isinstance(value, dict) else ()
        return [{"name": name} | ({} if item is None else {"value": item}) for name, item in pairs]

    def stored(self, entries: list[Any]) -> Any:
        pairs = {entry.get("name"): entry.get("value", "") for entry in entries}
        if None in pairs or len(pairs) < len(entries):
            why = message("editor.field.pair_names", "give each value a name of its own.")
            raise refused_field(self, why)
        return pairs


def _sent_rows(name: str, sent: Submission) -> list[int]:
    row = re.compile(rf"{re.escape(name)}\[([0-9]{{1,6}})]")
    names = (*sent.fields, *(upload.control for upload in sent.uploads))
    return sorted({int(found[1]) for each in names if (found := row.match(each))})


def _join(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key
