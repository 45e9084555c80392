"""Gives a template the text of a macro's or block's output, and hides the XML behind it.

That is XML, which a template must never get as a string: it could cut it, or print it. So a
template gets its text, and the XML is used only if the value is printed whole, where it fits.
"""

from collections.abc import Iterable
from html import unescape

from jinja2 import TemplateRuntimeError

from minutary.documents.templating.budget import budget
from minutary.documents.templating.xml_chunks import XmlChunk, split_xml, unmatched
from minutary.locales.messages import message
from minutary.word.markers import SLOT

_SCOPES = {"w:p": "p", "w:tbl": "p", SLOT: "p", "?minutary-keep?": "p", "w:tr": "tr", "w:tc": "tc"}
_MORE_THAN_TEXT = {SLOT, "w:tbl", "w:tr", "w:tc", "w:drawing", "w:pict", "w:object", "m:oMath"}
_MORE_THAN_TEXT |= {"w:fldChar", "w:fldSimple", "w:footnoteReference", "w:endnoteReference"}


class Captured:
    xml: str
    scope: str
    """What it stands in place of, as a tag's scope says it."""
    leaves: list[str]
    """The elements that it closes and opens again, from `w:t` outwards."""

    def __repr__(self) -> str:
        raise TemplateRuntimeError(
            message(
                "tag.macro_not_text",
                "what this macro or block makes is more than text, so print it unchanged, with "
                "the same kind of tag as defines it: {{{{p … }}}} for {{%p … %}}",
            )
        )


class CapturedText(str, Captured):
    """Holds only text, and so is a string too."""

    __slots__ = ()


def capture(output: Iterable[str | Captured]) -> Captured:
    xml = joined(output)
    budget.get().spend(xml.count("<") // 10, len(xml))
    chunks = split_xml(xml)
    leaves, _ = unmatched(chunks)
    names = [chunk.name for chunk in chunks]
    scope = "" if leaves else next((_SCOPES[name] for name in names if name in _SCOPES), "")
    is_text = _MORE_THAN_TEXT.isdisjoint(names)
    captured = CapturedText(_text(chunks, starts_in_text=not scope)) if is_text else Captured()
    captured.xml, captured.scope, captured.leaves = xml, scope, leaves
    return captured


def joined(output: Iterable[str | Captured]) -> str:
    """The XML that a template has put out. A recursive loop puts out its own capture."""
    return "".join(each.xml if isinstance(each, Captured) else each for each in output)


def _text(chunks: list[XmlChunk], starts_in_text: bool) -> str:
    text, in_text = [], starts_in_text
    for chunk in chunks:
        if chunk.name == "w:t":
            in_text = chunk.opens
        elif not chunk.name and in_text:
            text.append(unescape(chunk.xml))
        elif chunk.name == "w:br" or (chunk.name == "w:p" and chunk.closes):
            text.append("\n")
        elif chunk.xml == "<w:tab/>":
            text.append("\t")
    return "".join(text) if starts_in_text else "".join(text).removesuffix("\n")
