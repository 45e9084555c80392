"""Removes from a web page whatever would load from outside, and keeps every other byte."""

import re
from collections.abc import Set
from html import escape
from html.parser import HTMLParser
from itertools import accumulate

Attributes = list[tuple[str, str | None]]

_LOADING_TAGS = {"script", "iframe", "frame", "object", "applet", "embed", "param", "base"}
_ADDRESSES = {"src", "srcset", "background", "lowsrc", "dynsrc", "poster", "data", "manifest"}
_ADDRESSES |= {"href", "althref"}
_LINKS = {"a", "area"}
_IN_THE_FILE = ("data:", "cid:", "wordml:", "#")
_CSS_ADDRESS = re.compile(r"url\(([^)]*)\)?|@import\b([^;]*)|image-set\(([^)]*)", re.IGNORECASE)
_CSS_ESCAPED_LETTER = re.compile(r"\\(?:0{0,4}([46][1-9a-f]|[57][0-9a])\s?|([g-z]))", re.IGNORECASE)


def without_outside_links(page: str, saved: Set[str]) -> str:
    """`saved` are the addresses whose content came with the page."""
    return _Cleaner(page, saved).cleaned()


class _Cleaner(HTMLParser):
    # Word reads markup inside the other elements whose content a browser takes for text.
    CDATA_CONTENT_ELEMENTS = ("script", "style")  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, page: str, saved: Set[str]) -> None:
        super().__init__()
        self._page, self._saved = page, saved
        self._line_starts = [0, *accumulate(len(line) + 1 for line in page.split("\n"))]
        self._pieces: list[str] = []
        self._copied = 0
        self._raw_tag = ""

    def cleaned(self) -> str:
        self.feed(self._page)
        # What the parser still waits on is a style, a script or a tag that never ends.
        rest = self._page[self._offset() :]
        if self._raw_tag:
            self.handle_data(rest)
        elif rest.startswith("<") and "=" in rest:
            self._replace(rest, "")
        return "".join(self._pieces) + self._page[self._copied :]

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._raw_tag = tag if tag in self.CDATA_CONTENT_ELEMENTS else ""
        self.handle_startendtag(tag, attrs)

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        written = self.get_starttag_text() or ""
        kept = [
            (name, self._css(text) if name == "style" and text else text)
            for name, text in attrs
            if not self._loads(tag, name, text or "")
        ]
        redirects = any(k == "http-equiv" and "refresh" in (v or "").lower() for k, v in attrs)
        if tag in _LOADING_TAGS or redirects or (tag == "link" and kept != attrs):
            # With nothing in its place, the text on both sides could join into a new tag.
            self._replace(written, " ")
        elif kept != attrs:
            listed = "".join(f' {k}="{escape(v)}"' if v is not None else f" {k}" for k, v in kept)
            end = "/>" if written.endswith("/>") else ">"
            self._replace(written, f"{written[: len(tag) + 1]}{listed}{end}")

    def handle_endtag(self, tag: str) -> None:
        self._raw_tag = ""

    def handle_data(self, data: str) -> None:
        if self._raw_tag:
            self._replace(data, self._css(data) if self._raw_tag == "style" else "")

    def handle_comment(self, data: str) -> None:
        """Word's own pages keep their shapes in comments, and their fields too."""
        start = self._page.find(data, self._offset())
        safe = "" if "mso-element:field" in data else without_outside_links(data, self._saved)
        self._replace(data, safe, start)

    def _loads(self, tag: str, name: str, address: str) -> bool:
        if name.rpartition(":")[2] not in _ADDRESSES or name.startswith("xmlns"):
            return False
        return not (name == "href" and tag in _LINKS) and not self._is_saved(address)

    def _is_saved(self, address: str) -> bool:
        address = address.strip("\"' \t\r\n")
        return address.lower().startswith(_IN_THE_FILE) or address in self._saved

    def _css(self, rules: str) -> str:
        plain = _CSS_ESCAPED_LETTER.sub(lambda m: m[2] or chr(int(m[1], 16)), rules)
        safe = _CSS_ADDRESS.sub(
            lambda m: m[0] if self._is_saved(m[m.lastindex or 0]) else " ", plain
        )
        return rules if safe == plain else safe

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _replace(self, old: str, new: str, start: int | None = None) -> None:
        if new != old:
            start = self._offset() if start is None else start
            self._pieces += self._page[self._copied : start], new
            self._copied = start + len(old)
