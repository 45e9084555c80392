"""Prints a template's values as WordprocessingML.

All that a template prints goes through one of the `as_` filters, which is chosen by the tag's place
and returns XML that fits there.
"""

import re
from dataclasses import dataclass, is_dataclass
from typing import Any
from urllib.parse import quote

from jinja2 import TemplateRuntimeError, Undefined

from minutary.documents.templating.captures import Captured
from minutary.locales.messages import message
from minutary.word import bookmark, slot, xml_text

KEEP_MARK = "<?minutary-keep?>"
SLOT_START = slot("").split()[0]
_TEXT = '<w:t xml:space="preserve">'
_IN_NEW_PARAGRAPH = "w:t w:r w:p"
_MOST_COLUMNS = 63
_BREAK = re.compile(r"\r\n|[\r\n]")


class Lines:
    """A value that chooses its own paragraphs in `{{p … }}`."""

    def lines(self) -> list[str]:
        raise NotImplementedError


class Paragraphs:
    """A value that only `{{p … }}` can print."""

    def xml(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        raise TemplateRuntimeError(
            message(
                "tag.value_needs_paragraph",
                "this value stands for whole paragraphs, so write it as {{{{p … }}}} in a "
                "paragraph of its own",
            )
        )


@dataclass(frozen=True)
class Insert(Paragraphs):
    """The place of a draft or a block. Its content goes in afterwards, so Jinja never sees it."""

    slot: str
    bookmark: str = ""

    def xml(self) -> str:
        start, end = bookmark(self.bookmark) if self.bookmark else ("", "")
        return start + slot(self.slot) + end


class KeepWithPrevious(Paragraphs):
    def xml(self) -> str:
        return KEEP_MARK


@dataclass(frozen=True)
class Link:
    text: str
    bookmark: str

    def __str__(self) -> str:
        return self.text


def as_text(value: Any, look: str, path: str) -> str:
    """Printed in a `w:t`, whose run has the properties `look`. `path` names what is around it."""
    if isinstance(value, Captured) and _fits(value, path):
        return f"{value.xml}</w:t></w:r><w:r>{look}{_TEXT}" if value.leaves else value.xml
    if isinstance(value, Link):
        return f"</w:t></w:r>{_run(value, look)}<w:r>{look}{_TEXT}"
    return _inline(_plain(value))


def as_paragraphs(value: Any, layout: str, look: str) -> str:
    """Printed in place of a paragraph with the properties `layout`."""
    if isinstance(value, Paragraphs):
        return value.xml()
    if isinstance(value, Captured) and value.scope == "p":
        return value.xml
    if isinstance(value, Captured) and value.leaves and _fits(value, _IN_NEW_PARAGRAPH):
        return f"<w:p>{layout}<w:r>{look}{_TEXT}{value.xml}</w:t></w:r></w:p>"
    return "".join(f"<w:p>{layout}{_run(line, look)}</w:p>" for line in _lines(value))


def as_table_part(value: Any, scope: str) -> str:
    """Printed in place of a row or a cell."""
    if isinstance(value, Captured) and value.scope == scope:
        return value.xml
    if _plain(value).strip():
        raise TemplateRuntimeError(
            message(
                "tag.not_rows_or_cells",
                "only a macro made of rows or cells can replace a row or a cell",
            )
        )
    return ""


def as_label(value: Any) -> str:
    """Printed in an attribute, or in another text that has no runs and no lines."""
    return xml_text(_one_line(value))


def as_argument(value: Any, in_quotes: bool) -> str:
    """Printed in a field's code, where it must not end an argument or be read as a switch."""
    text = re.sub(r'["“”\\]', r"\\\g<0>", _one_line(value))
    return xml_text(text if in_quotes or not re.search(r"[\s\\]", text) else f'"{text}"')


def as_address(value: Any, is_start: bool) -> str:
    """Printed in a link's address. Only at its start can a value bring `?`, `&` or `#`."""
    text = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", _one_line(value).strip())
    safe = "%/:@," + ("?#&=+;!$*'()[]" if is_start else "")
    return xml_text(quote(text, safe, errors="ignore"))


def as_number(question: Any) -> str:
    """A question's number, or nothing if the value is not a question."""
    return as_label(getattr(question, "number", "") if hasattr(question, "label") else "")


def as_span(value: Any) -> str:
    text = _plain(value).removesuffix(".0")
    if not (text.isascii() and text.isdigit() and 1 <= int(text[:9]) <= _MOST_COLUMNS):
        raise TemplateRuntimeError(
            message("tag.bad_span", "a cell spans from 1 to {limit} columns", limit=_MOST_COLUMNS)
        )
    return text


def as_colour(value: Any) -> str:
    colour = _plain(value).removeprefix("#") or "auto"
    if not re.fullmatch(r"[0-9A-Fa-f]{6}|auto", colour):
        raise TemplateRuntimeError(
            message("tag.bad_colour", "{value} is not a colour such as EEEEEE", value=colour[:20])
        )
    return colour


def sentence(value: Any) -> str:
    text = _plain(value).rstrip()
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text.rstrip(',;')}."


def _fits(captured: Captured, path: str) -> bool:
    return not captured.scope and path.split()[: len(captured.leaves)] == captured.leaves


def _one_line(value: Any) -> str:
    return _BREAK.sub(" ", _plain(value)).replace("\t", " ")


def _lines(value: Any) -> list[Any]:
    if isinstance(value, Link):
        return [value]
    if isinstance(value, Lines):
        value = value.lines()
    items = value if isinstance(value, list | tuple) else [value]
    return [line for item in items for line in _BREAK.split(_plain(item)) if line.strip()]


def _plain(value: Any) -> str:
    if isinstance(value, list | tuple) and not isinstance(value, Lines):
        return ", ".join(map(_plain, value))
    if is_dataclass(value) and type(value).__str__ is object.__str__:
        raise TemplateRuntimeError(
            message("tag.several_values", "this holds several values; name one of them after a dot")
        )
    if isinstance(value, Undefined) or not callable(value):
        return "" if value is None else str(value)
    raise TemplateRuntimeError(
        message("tag.function_not_called", "this is a function, and needs () after it")
    )


def _run(value: str | Link, look: str) -> str:
    run = f"<w:r>{look}{_TEXT}{_inline(str(value))}</w:t></w:r>"
    if isinstance(value, Link):
        return f'<w:hyperlink w:anchor="{value.bookmark}">{run}</w:hyperlink>'
    return run


def _inline(text: str) -> str:
    text = _BREAK.sub(f"</w:t><w:br/>{_TEXT}", xml_text(text))
    return text.replace("\t", f"</w:t><w:tab/>{_TEXT}")
