"""Finds a template's tags in WordprocessingML, even where Word has split them across runs."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from minutary.documents.templating.places import ADDRESS_MARK, Place, PlaceKind, places_in
from minutary.locales.messages import message
from minutary.word.namespaces import W
from minutary.word.tree import Element

STRAY = re.compile(r"\{\{|\{%|\{#|(?<!_)%\}")
SCOPE = re.compile(r"(p|tr|tc|r)\s")
QUOTES = {'"': '"“”', "“": '”“"', "”": '”"', "„": '“”"', "«": "»", "'": "'’", "‘": "’'", "’": "’'"}
STRING = re.compile("|".join(f"{start}[^{ends}]*[{ends}]" for start, ends in QUOTES.items()))
# The second pattern lets a string hold `%}`, as the format "{:.0%}" does.
TAG = re.compile(
    r"\{\{(?:(?!\{\{).)*?\}\}"
    r"""|\{%(?:["“][^"“”{]*\{:[^"“”{]*["”]|['‘][^'‘’{]*\{:[^'‘’{]*['’]|(?!\{%).)*?%\}"""
    r"|\{#.*?#\}",
    re.DOTALL,
)
# In an equation, braces within braces are more often sets.
TAG_IN_EQUATION = re.compile(r"\{\{\s*[a-z_]{2,}\.[a-z](?:(?!\{\{).)*?\}\}")
# What Word's autocorrection makes of a space and a minus sign.
TYPOGRAPHY = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": "", "–": "-", "\n": " "})
QUOTED_LENGTH = 60


class TagError(Exception):
    """What is wrong with a template, and the text around the place."""

    def __init__(self, reason: str, near: str = "") -> None:
        quoted = message(
            "template.mistake_near", "{reason}, in «{near}».", reason=reason, near=near
        )
        super().__init__(
            quoted if near else message("template.mistake", "{reason}.", reason=reason)
        )


@dataclass
class Tag:
    kind: str
    """`{` prints, `%` steers, `#` is a comment."""
    scope: str
    """The element that the tag stands in place of: p, tr, tc, or none."""
    code: str
    joins_previous: bool
    joins_next: bool
    near: str
    text: Element
    place: Place
    printer: str = ""
    """The filter that prints a value here, if this is not a paragraph's text."""
    before: str = ""
    after: str = ""
    """Jinja source of our own, to stand before and after the tag."""

    @property
    def keyword(self) -> str:
        return _NOT_A_WORD.split(self.code, 1)[0] if self.kind == "%" else ""

    def holder(self, name: str) -> Element:
        for element in self.text.iterancestors(W + name):
            return element
        raise TagError(
            message("tag.outside_table", "this tag works only inside a table"), self.near
        )


def token(index: int) -> str:
    """Stands for a tag in the tree. These two characters are never assigned by Unicode."""
    return f"\ufdee{index}\ufdef"


_NOT_A_WORD = re.compile(r"\W")
TOKEN = re.compile(r"\ufdee(\d+)\ufdef")
TOKEN_EDGES = "\ufdee\ufdef"


def take_tags(root: Element) -> tuple[list[Tag], list[tuple[str, TagError]]]:
    """Replace each tag with its token, in the run where the tag begins.

    Brackets in the text that have no pair stay, and are returned with what to say about them.
    """
    strays: list[tuple[str, TagError]] = []
    tags: list[Tag] = []
    for place in list(places_in(root)):
        pieces = place.read()
        whole, ends = "".join(pieces), list(accumulate(map(len, pieces)))
        if place.content is PlaceKind.TEXT:
            strays += _strays(whole)
        letters = list(whole)
        for found in (TAG_IN_EQUATION if place.content is PlaceKind.EQUATION else TAG).finditer(
            whole
        ):
            letters[found.start() : found.end()] = [token(len(tags))] + [""] * (len(found[0]) - 1)
            tags.append(_read(found, place.elements[bisect_right(ends, found.start())], place))
        for element, piece, end in zip(place.elements, pieces, ends, strict=True):
            if (changed := "".join(letters[end - len(piece) : end])) != piece:
                place.write(element, changed)
    return tags, strays


def in_order(root: Element, tags: list[Tag]) -> list[Tag]:
    """Sorts tags in document order, as Jinja will meet them."""
    order = {element: at for at, element in enumerate(root.iter())}
    return sorted(tags, key=lambda tag: order[tag.text])


def _strays(text: str) -> list[tuple[str, TagError]]:
    unopened = message("tag.not_opened", "a tag is not opened")
    unclosed = message("tag.not_closed", "a tag is not closed")
    return [
        (stray[0], TagError(unopened if stray[0] == "%}" else unclosed, _around(text, stray)))
        for stray in STRAY.finditer(TAG.sub(lambda found: " " * len(found[0]), text))
    ]


def _read(found: re.Match[str], text: Element, place: Place) -> Tag:
    kind, code = found[0][1], _straighten(found[0][2:-2])
    before, after = (kind == "%" and edge == "-" for edge in (code[:1], code[-1:]))
    code = re.sub(r"^[-+]|[-+]$" if kind == "%" else "^-|-$", "", code)
    scope = SCOPE.match(code)
    code = code[scope.end() :] if scope else code
    name = scope[1] if scope and scope[1] != "r" else ""
    near = _around(found.string, found).replace(ADDRESS_MARK, "")
    tag = Tag(kind, name, code.strip(), before, after, near, text, place)
    if place.content is not PlaceKind.TEXT:
        # Of an earlier tag, it matters only whether it prints.
        earlier = TAG.sub(lambda e: "x" * (e[0][1] == "{"), found.string[: found.start()])
        tag.printer = place.printer(earlier)
    # Jinja's other ways to print, and to choose how, would get round ours.
    if tag.keyword == "print":
        tag.kind, tag.code = "{", tag.code.removeprefix("print").strip()
    elif tag.keyword in ("autoescape", "endautoescape"):
        tag.kind = "#"
    return tag


def _straighten(code: str) -> str:
    """Undo autocorrection, except inside strings, where «these» are the author's own."""
    outside = [part.translate(TYPOGRAPHY) for part in STRING.split(code)]
    strings = [re.sub(r'(?<!\\)"', r'\\"', found[1:-1]) for found in STRING.findall(code)]
    return outside[0] + "".join(
        f'"{s}"{rest}' for s, rest in zip(strings, outside[1:], strict=True)
    )


def _around(text: str, found: re.Match[str]) -> str:
    start, end = max(found.start() - QUOTED_LENGTH, 0), found.end() + QUOTED_LENGTH
    return f"{'…' if start else ''}{text[start:end].strip()}{'…' if end < len(text) else ''}"


def write_before(element: Element, text: str) -> None:
    if (previous := element.getprevious()) is not None:
        previous.tail = (previous.tail or "") + text
    elif (parent := element.getparent()) is not None:
        parent.text = (parent.text or "") + text
