"""The controls of single values. Each shows a value, and reads it back if it was changed.

A control's name in the form is the path of its value, as a problem spells it.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from pydantic.alias_generators import to_snake

from minutary.locales.messages import message
from minutary.meeting.readers.parsed_file import Unquoted
from minutary.meeting.readers.values import free_value
from minutary_gateway.console.editor.submission import Submission
from minutary_gateway.console.labels import label
from minutary_gateway.console.remarks import Remark
from minutary_gateway.rejection import invalid

WORD_FILES = ".docx,.docm,.dotx,.doc,.rtf,.odt"
_BOOLEANS = {"true": True, "false": False}
_PICKERS = {"date": r"(\d{4}-\d\d-\d\d)?", "time": r"(\d\d:\d\d)?"}


@dataclass
class Showing:
    """What a page's controls need beside their values."""

    names: dict[str, str] = field(default_factory=dict)
    """The members' names, by id."""
    remarks: list[Remark] = field(default_factory=list)
    """The remarks that no control has taken yet."""

    def take(self, path: str, file_id: str | None = None) -> list[Remark]:
        """Takes the remarks about the value at `path`, and those about the file with this id."""
        taken, left = list[Remark](), list[Remark]()
        for remark in self.remarks:
            is_meant = remark.is_under(path) or (file_id and remark.problem.file == file_id)
            (taken if is_meant else left).append(remark)
        self.remarks = left
        return taken


@dataclass(frozen=True)
class Shown:
    """A control with its value, for `editor/controls.html` to draw."""

    control: "Control"
    name: str
    text: str = ""
    remarks: Sequence[Remark] = ()
    parts: Sequence["Shown"] = ()
    filled: bool = False

    @property
    def summary(self) -> list[tuple[str, str]]:
        """The label and the text of each part that is filled in, but for an id."""
        filled = [part for part in self.parts if part.filled and part.control.key != "id"]
        return [(p.control.label, p.text or p.parts[0].text) for p in filled]

    @property
    def has_remarks(self) -> bool:
        return bool(self.remarks) or any(part.has_remarks for part in self.parts)


@dataclass(frozen=True)
class Control:
    widget: ClassVar[str] = "text"

    key: str
    hint: str = ""
    _: KW_ONLY
    caption: str = ""
    """In place of the key's own label."""
    wide: bool = False

    @property
    def label(self) -> str:
        return self.caption or label("field", to_snake(self.key))

    def show(self, value: Any, name: str, page: Showing) -> Shown:
        text = self.text(value, page.names)
        return Shown(self, name, text, page.take(name), filled=text != self.text(None, {}))

    def read(self, value: Any, name: str, sent: Submission) -> Any:
        """Returns the new value: None for none, and `value` itself if it was left alone."""
        typed = sent.changed(name, self.text(value, sent.names))
        return value if typed is None else self.parse(typed, sent.names) if typed else None

    def text(self, value: Any, names: dict[str, str]) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        return json.dumps(value, ensure_ascii=False)

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        """Most values stay text, and are read as those of a meeting file are."""
        return typed


@dataclass(frozen=True, kw_only=True)
class Text(Control):
    kind: str = "text"
    """`date` or `time` for the browser's picker, `lines` for prose, `person` to offer members."""

    def text(self, value: Any, names: dict[str, str]) -> str:
        text = super().text(value, names)
        return re.sub(r"(?<=\d\d:\d\d):00$", "", text) if self.kind == "time" else text

    def input_for(self, text: str) -> str:
        """A browser would empty a picker whose value it can't read, and join a field's lines."""
        if self.kind == "lines" or "\n" in text:
            return "lines"
        return self.kind if re.fullmatch(_PICKERS.get(self.kind, "(?!)"), text) else "text"


@dataclass(frozen=True, kw_only=True)
class MemberName(Text):
    """A member, who is shown by name and stored by id. Any other name is stored as it is."""

    kind: str = "person"

    def text(self, value: Any, names: dict[str, str]) -> str:
        text = super().text(value, names)
        return names.get(text, text)

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        found = [member_id for member_id, name in names.items() if name == typed]
        return found[0] if len(found) == 1 else typed


@dataclass(frozen=True, kw_only=True)
class Names(Text):
    """One person, or several with semicolons between them."""

    kind: str = "person"

    def text(self, value: Any, names: dict[str, str]) -> str:
        listed = value if isinstance(value, list) else [value]
        return "; ".join(Control.text(self, each, names) for each in listed)

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        return [name.strip() for name in typed.split(";") if name.strip()]


class AnyValue(Text):
    """A value for templates: text, a number, true or false, or a list or a map in JSON."""

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        if typed.startswith(("[", "{")):
            with suppress(ValueError, RecursionError):
                return free_value(json.loads(typed))
        return free_value(Unquoted(typed))


@dataclass(frozen=True, kw_only=True)
class Choice(Control):
    widget = "choice"

    values: Sequence[str]
    labels: str
    """The kind of the values' labels."""
    unset: str = ""
    """What having no value is called. Without it, the first value is the default."""

    def options(self, current: str) -> dict[str, str]:
        """A stored value that is not offered is added, so that saving doesn't change it."""
        offered = {value: label(self.labels, value) for value in self.values}
        offered = {"": self.unset} | offered if self.unset else offered
        return offered if current in offered else offered | {current: current}

    def text(self, value: Any, names: dict[str, str]) -> str:
        return super().text(value, names) or ("" if self.unset else self.values[0])

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        return _BOOLEANS.get(typed, typed)


@dataclass(frozen=True, kw_only=True)
class Tick(Control):
    widget = "tick"

    default: bool = False

    def text(self, value: Any, names: dict[str, str]) -> str:
        return super().text(self.default if value is None else value, names)

    def parse(self, typed: str, names: dict[str, str]) -> Any:
        return _BOOLEANS.get(typed, typed)


@dataclass(frozen=True, kw_only=True)
class File(Control):
    """The file that is in place, to download, replace or remove."""

    widget = "file"

    accept: str = WORD_FILES
    chooser: str = ""
    """The name of the file's input, in place of the path."""
    replacing: str = message("editor.file.replace", "Replace the file")
    wide: bool = True

    def show(self, value: Any, name: str, page: Showing) -> Shown:
        file_id = self.text(value, {})
        return Shown(self, name, file_id, page.take(name, file_id), filled=bool(file_id))

    def read(self, value: Any, name: str, sent: Submission) -> Any:
        if upload := sent.upload(self.chooser or name):
            return sent.keep(upload, value)
        return None if sent.fields.get(f"{name}:remove") else value


def refused_field(control: Control, text: str) -> Exception:
    return invalid(message("editor.field.refused", "{field}: {why}", field=control.label, why=text))
