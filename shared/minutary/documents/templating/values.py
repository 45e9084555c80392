"""Values that are more than text, and how any value is printed into WordprocessingML."""

import re
from dataclasses import dataclass
from typing import Any

from jinja2 import TemplateRuntimeError, Undefined
from markupsafe import Markup

from minutary.word import bookmark, slot, xml_text

KEEP_MARK = "<?minutary-keep?>"
SLOT_START = slot("").split()[0]
OWN_PARAGRAPH = "stands for whole paragraphs, so write it as {{p … }} in a paragraph of its own"
_TEXT = '<w:t xml:space="preserve">'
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
        raise TemplateRuntimeError(f"this value {OWN_PARAGRAPH}")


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


def as_text(value: Any, look: str) -> Markup:
    """Printed in the middle of a `w:t`, whose run has the properties `look`."""
    if isinstance(value, Markup):  # what a macro made, out of values that were printed here
        return value
    if isinstance(value, Link):
        return Markup(f"</w:t></w:r>{_run(value, look)}<w:r>{look}{_TEXT}")
    return Markup(_inline(_plain(value)))


def as_paragraphs(value: Any, layout: str, look: str) -> Markup:
    """Printed in place of a paragraph with the properties `layout`."""
    if isinstance(value, Paragraphs):
        return Markup(value.xml())
    return Markup("".join(f"<w:p>{layout}{_run(line, look)}</w:p>" for line in _lines(value)))


def as_colour(value: Any) -> str:
    colour = _plain(value).removeprefix("#") or "auto"
    if not re.fullmatch(r"[0-9A-Fa-f]{6}|auto", colour):
        raise TemplateRuntimeError(f"{colour[:20]} is not a colour such as EEEEEE")
    return colour


def sentence(value: Any) -> str:
    text = _plain(value).rstrip()
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text.rstrip(',;')}."


def _lines(value: Any) -> list[Any]:
    if isinstance(value, Link):
        return [value]
    if isinstance(value, Lines):
        value = value.lines()
    items = value if isinstance(value, list | tuple) else [value]
    return [line for item in items for line in _BREAK.split(_plain(item)) if line.strip()]


def _plain(value: Any) -> str:
    if type(value) in (list, tuple):
        return ", ".join(map(_plain, value))
    if isinstance(value, Undefined) or not callable(value):
        return "" if value is None else str(value)
    raise TemplateRuntimeError("this is a function, and needs () after it")


def _run(value: str | Link, look: str) -> str:
    run = f"<w:r>{look}{_TEXT}{_inline(str(value))}</w:t></w:r>"
    if isinstance(value, Link):
        return f'<w:hyperlink w:anchor="{value.bookmark}">{run}</w:hyperlink>'
    return run


def _inline(text: str) -> str:
    text = _BREAK.sub(f"</w:t><w:br/>{_TEXT}", xml_text(text))
    return text.replace("\t", f"</w:t><w:tab/>{_TEXT}")
