"""Finding a template's tags in WordprocessingML, however Word has cut them up."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from minutary.word.namespaces import XML_SPACE, W
from minutary.word.tree import Element

TAG = re.compile(r"\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}|\{#.*?#\}", re.DOTALL)
STRAY = re.compile(r"\{\{|\{%|\{#|(?<!_)%\}")
SCOPE = re.compile(r"(p|tr|tc|r)\s")
QUOTES = {'"': '"“”', "“": '”“"', "”": '”"', "„": '“”"', "«": "»", "'": "'’", "‘": "’'", "’": "’'"}
STRING = re.compile("|".join(f"{start}[^{ends}]*[{ends}]" for start, ends in QUOTES.items()))
# What Word's autocorrection makes of a space and a minus sign.
TYPOGRAPHY = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": "", "–": "-", "\n": " "})
QUOTED_LENGTH = 60


class TagError(Exception):
    """What is wrong with a template, and the text around the place."""

    def __init__(self, reason: str, near: str = "") -> None:
        super().__init__(f"{reason}, in «{near}»" if near else reason)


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

    @property
    def keyword(self) -> str:
        return re.split(r"\W", self.code)[0] if self.kind == "%" else ""

    def holder(self, name: str) -> Element:
        for element in self.text.iterancestors(W + name):
            return element
        raise TagError("this tag works only inside a table", self.near)


def token(index: int) -> str:
    """Stands for a tag in the tree. These two characters are never assigned by Unicode."""
    return f"\ufdee{index}\ufdef"


TOKEN = re.compile(r"\ufdee(\d+)\ufdef")


def take_tags(root: Element) -> tuple[list[Tag], list[tuple[str, TagError]]]:
    """Replace each tag with its token, in the run where the tag begins.

    Brackets that have no pair stay as text, and are returned with what to say about them.
    """
    strays = []
    tags: list[Tag] = []
    for texts in _paragraph_texts(root):
        pieces = [TOKEN.sub("", text.text or "") for text in texts]
        whole, ends = "".join(pieces), list(accumulate(map(len, pieces)))
        for stray in STRAY.finditer(TAG.sub(lambda found: " " * len(found[0]), whole)):
            reason = "a tag is not opened" if stray[0] == "%}" else "a tag is not closed"
            strays.append((stray[0], TagError(reason, _around(whole, stray))))
        letters = list(whole)
        for found in TAG.finditer(whole):
            letters[found.start() : found.end()] = [token(len(tags))] + [""] * (len(found[0]) - 1)
            tags.append(_read(found, texts[bisect_right(ends, found.start())]))
        for text, start, end in zip(texts, [0, *ends], ends, strict=False):
            if (changed := "".join(letters[start:end])) != (text.text or ""):
                text.text = changed
                text.set(XML_SPACE, "preserve")
    return tags, strays


def _paragraph_texts(root: Element) -> Iterator[list[Element]]:
    """The texts of each paragraph, apart from those of the text boxes anchored in it."""
    paragraphs: dict[Element | None, list[Element]] = {}
    for text in root.iter(W + "t"):
        paragraphs.setdefault(next(text.iterancestors(W + "p"), None), []).append(text)
    yield from paragraphs.values()


def _read(found: re.Match[str], text: Element) -> Tag:
    kind, code = found[0][1], _straighten(found[0][2:-2])
    before, after = (kind == "%" and edge == "-" for edge in (code[:1], code[-1:]))
    code = code.removeprefix("-").removesuffix("-")
    scope = SCOPE.match(code)
    code = code[scope.end() :] if scope else code
    name = scope[1] if scope and scope[1] != "r" else ""
    return Tag(kind, name, code.strip(), before, after, _around(found.string, found), text)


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
