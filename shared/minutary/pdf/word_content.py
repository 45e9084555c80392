"""Reads the text, charts and equations that Word shows of a file, which its PDF must have."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from minutary.limits import Limits
from minutary.pdf.fields import is_recalculated
from minutary.word.fields import find_fields
from minutary.word.namespaces import MC, URIS, VAL, A, M, R, W, tags
from minutary.word.package import Package
from minutary.word.tree import Element, ancestor, is_on

C, DGM = (f"{{{URIS[prefix]}}}" for prefix in ("c", "dgm"))
_UNSEEN = tags("del moveFrom pPr rPr")
_SEPARATORS = tags("tab ptab br cr sym noBreakHyphen")
_NOTES = {W + "footnoteReference": "footnotes", W + "endnoteReference": "endnotes"}
# A letter in one of these fonts is a picture, which LibreOffice prints from a font of its own.
_SYMBOL_FONTS = ("Symbol", "Wingdings", "Webdings", "Marlett", "MT Extra")


@dataclass
class WordContent:
    paragraphs: list[str] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)
    """The text of each."""
    charts: int = 0
    embedded_pages: int = 0
    """Web pages and the like (altChunk), which only Word shows."""


def read_word(content: bytes, limits: Limits) -> WordContent:
    expected = WordContent()
    _Reader(Package(content, limits), expected).read()
    return expected


class _Reader:
    def __init__(self, package: Package, expected: WordContent) -> None:
        self._package, self._expected = package, expected
        self._part = package.main
        self._computed: set[Element] = set()
        self._cited: set[tuple[str, str | None]] = set()
        styles = package.related(package.main, "styles")
        found = package.parse(styles).iter(W + "style") if styles else ()
        self._styles = {each.get(W + "styleId"): each for each in found}

    def read(self) -> None:
        package = self._package
        document = self._open(package.main)
        self._walk(document)
        for kind in _NOTES.values():
            if name := package.related(package.main, kind):
                for note in self._open(name):
                    if (kind, note.get(W + "id")) in self._cited:
                        self._walk(note)
        for name in self._first_page_headers(document):
            # What is in a page's margins has no tags in a PDF, so its objects can't be counted.
            margin = _Reader(package, WordContent(self._expected.paragraphs))
            margin._walk(margin._open(name))

    def _open(self, name: str) -> Element:
        self._part, root = name, self._package.parse_story(name)
        for each in find_fields(root):
            if is_recalculated(each):
                self._computed.update(_result(each.start, each.end))
        return root

    def _first_page_headers(self, document: Element) -> Iterator[str]:
        """Which of the other headers and footers print depends on where the pages break."""
        if (section := next(document.iter(W + "sectPr"), None)) is not None:
            shown = "first" if is_on(section.find(W + "titlePg")) else "default"
            for reference in section.iter(*tags("headerReference footerReference")):
                name = self._target(self._package.main, reference.get(R + "id"))
                if name and reference.get(W + "type") == shown:
                    yield name

    def _walk(self, parent: Element, line: list[str] | None = None, hidden: bool = False) -> None:
        """`line` gathers the text of the paragraph that is being read, whose style may hide it."""
        line = [] if line is None else line
        for element in parent:
            tag = element.tag
            if tag == W + "t":
                line.append(element.text or "")
            elif tag == W + "r":
                if element in self._computed or self._is_unreadable(element, hidden):
                    line.append(" ")
                else:
                    self._walk(element, line)
            elif tag == W + "p":
                self._paragraph(element)
            elif tag in _SEPARATORS:
                line.append(" ")
            elif tag in _NOTES:
                self._cited.add((_NOTES[tag], element.get(W + "id")))
            elif tag == MC + "AlternateContent":
                self._walk(_alternative(element), line, hidden)
            elif tag == M + "oMath":
                line.append(" ")
                self._equation(element)
            elif tag in (C + "chart", DGM + "relIds", W + "altChunk"):
                self._object(element)
            elif tag not in _UNSEEN and not _is_merged_cell(element):
                self._walk(element, line, hidden)

    def _paragraph(self, paragraph: Element) -> None:
        line: list[str] = []
        self._walk(paragraph, line, self._hides(paragraph.find(f"{W}pPr/{W}pStyle")))
        if text := "".join(line).strip():
            self._expected.paragraphs.append(text)

    def _equation(self, equation: Element) -> None:
        kept = (each for each in equation.iter(M + "t") if ancestor(each, *_UNSEEN) is None)
        texts = (each.text or "" for each in kept)
        if text := " ".join(texts).strip():
            self._expected.equations.append(text)

    def _object(self, element: Element) -> None:
        name = self._target(self._part, element.get(R + "id") or element.get(R + "dm"))
        if name is None:
            return
        if element.tag == C + "chart":
            self._expected.charts += 1
            self._drawn_text(self._package.parse(name).find(f"{C}chart/{C}title"))
        elif element.tag == DGM + "relIds":
            self._drawn_text(self._package.parse(name))
        elif self._package.read(name, 2) == b"PK":
            inner = Package(self._package.read(name), self._package.limits, self._package)
            _Reader(inner, self._expected).read()
        else:
            self._expected.embedded_pages += 1

    def _drawn_text(self, root: Element | None) -> None:
        for paragraph in () if root is None else root.iter(A + "p"):
            pieces = paragraph.iter(A + "t", A + "br")
            if text := "".join(each.text or " " for each in pieces).strip():
                self._expected.paragraphs.append(text)

    def _target(self, part: str, key: str | None) -> str | None:
        link = self._package.relationships(part).get(key or "")
        return (
            link.target if link and not link.external and self._package.has(link.target) else None
        )

    def _is_unreadable(self, run: Element, hidden: bool) -> bool:
        """Whether the run is hidden, or set in symbols."""
        if (properties := run.find(W + "rPr")) is None:
            return hidden
        fonts = properties.find(W + "rFonts")
        if fonts is not None and fonts.get(W + "ascii", "").startswith(_SYMBOL_FONTS):
            return True
        if (own := properties.find(W + "vanish")) is not None:
            return is_on(own)
        return hidden or self._hides(properties.find(W + "rStyle"))

    def _hides(self, reference: Element | None) -> bool:
        """Whether the style that an element names, or one that it is based on, is hidden text."""
        seen = set()
        while reference is not None and reference not in seen:
            seen.add(reference)
            if (style := self._styles.get(reference.get(VAL))) is None:
                break
            if (own := style.find(f"{W}rPr/{W}vanish")) is not None:
                return is_on(own)
            reference = style.find(W + "basedOn")
        return False


def _is_merged_cell(element: Element) -> bool:
    """Whether it is merged into the cell above or to its left, which hides its text."""
    merges = element.iterfind(f"{W}tcPr/*") if element.tag == W + "tc" else ()
    return any(m.tag in tags("vMerge hMerge") and m.get(VAL) != "restart" for m in merges)


def _alternative(content: Element) -> Element:
    """Newer kinds of chart, ink and models come with a picture, which is what a PDF shows."""
    for each in content:
        if each.tag == MC + "Fallback" or each.get("Requires") in ("wps", "wpg", "wpc"):
            return each
    return content


def _result(start: Element, end: Element | None) -> Iterator[Element]:
    """The runs of a field. Those that are computed stay within a paragraph."""
    if end is None:
        yield from start.iter(W + "r")
        return
    inside = False
    for paragraph in start.iterancestors(W + "p"):
        for each in paragraph.iter(W + "fldChar", W + "t"):
            inside = each is start or (inside and each is not end)
            if inside and (run := each.getparent()) is not None:
                yield run
        return
