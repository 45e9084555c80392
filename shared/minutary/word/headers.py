"""Warns of the text in a draft's headers and footers, which the template's own replace."""

import re
from collections.abc import Iterator
from contextlib import suppress

from minutary.errors import Problem, Refusal
from minutary.locales.messages import Message, message
from minutary.word.fields import find_fields
from minutary.word.namespaces import VML, R, W, tags
from minutary.word.notices import first_words
from minutary.word.paragraphs import inside
from minutary.word.revisions import accept_revisions
from minutary.word.source import WordFile
from minutary.word.tree import Element, child, is_on, remove_all

_PAGE_FIELDS = {"PAGE", "NUMPAGES", "SECTIONPAGES"}
_PAGE_NUMBER = re.compile(
    r"(?:\W|_|\b(?:page|pg|p|of|стр|страница|с|лист|листов|всего|из|seite|von)\b)*(?:\d{1,3}\W*)?",
    re.IGNORECASE,
)
"""What is left of "Page 2 of 5" without its fields, or a number that was typed by hand."""


def header_warnings(source: WordFile) -> list[Problem]:
    """Returns a warning for each header or footer that says more than the page number."""
    found: dict[Message, None] = {}
    for kind, name in _printed_parts(source):
        # A header that can't be read is no reason to refuse a decision that can.
        with suppress(Refusal):
            if text := _text_of(source.package.parse_story(name), source):
                found[_describe(kind, first_words(text))] = None
    return [Problem(code="HEADER_LEFT_OUT", message=text) for text in found]


def _printed_parts(source: WordFile) -> list[tuple[str, str]]:
    """Word keeps the headers of first and even pages when they are switched off."""
    sections = list(source.body.iter(W + "sectPr"))
    kinds = tags("headerReference footerReference")
    references = [each for section in sections for each in section.iterchildren(*kinds)]
    types = {each.get(W + "type") for each in references}
    unused = set()
    if not any(is_on(child(section, W + "titlePg")) for section in sections):
        unused.add("first")
    if "even" in types and not _has_even_headers(source):
        unused.add("even")
    known = source.package.relationships(source.package.main)
    links = (known.get(e.get(R + "id", "")) for e in references if e.get(W + "type") not in unused)
    return list(dict.fromkeys((link.kind, link.target) for link in links if link))


def _has_even_headers(source: WordFile) -> bool:
    with suppress(Refusal):
        if name := source.part("settings"):
            return is_on(child(source.package.parse(name), W + "evenAndOddHeaders"))
    return False


def _text_of(root: Element, source: WordFile) -> str:
    accept_revisions(root)
    for field in find_fields(root):
        if field.keyword in _PAGE_FIELDS:
            remove_all(field.result)
    # Word saves a text box twice: as a drawing, and as its fallback.
    lines = dict.fromkeys(_lines(root, source))
    return " ".join(line for line in lines if not _PAGE_NUMBER.fullmatch(line))


def _lines(root: Element, source: WordFile) -> Iterator[str]:
    for paragraph in root.iter(W + "p"):
        runs = (run for run in inside(paragraph, W + "r") if not source.styles.is_hidden(run))
        pieces = (each for run in runs for each in run.iterchildren(*tags("t tab ptab br")))
        yield "".join((each.text or "") if each.tag == W + "t" else " " for each in pieces)
    for watermark in root.iter(VML + "textpath"):
        yield watermark.get("string", "")


def _describe(kind: str, text: str) -> Message:
    if kind == "footer":
        return message("word.footer_left_out", "its footer was left out: «{text}»", text=text)
    return message("word.header_left_out", "its header was left out: «{text}»", text=text)
