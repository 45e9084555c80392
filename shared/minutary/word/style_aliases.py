"""Lists the style names reserved by a template, Word or LibreOffice, with their aliases."""

from collections.abc import Set

# LibreOffice takes each of these for Word's style on the left, in its English or Russian version.
_ALIASES = {
    "normal": "standard, default, default style, default paragraph style, базовый, обычный",
    "body text": "text body, bodytext, основной текст",
    "body text indent": "text body indent, bodytextindent, основной текст с отступом",
    "body text first indent": "first line indent",
    "title": "заглавие",
    "subtitle": "подзаголовок",
    "signature": "подпись",
    "closing": "appendix",
    "salutation": "complimentary close",
    "caption": "название",
    "quote": "quotations, block quotation",
    "header": "верхний колонтитул",
    "footer": "нижний колонтитул",
    "footnote text": "footnote, сноска",
    "endnote text": "endnote, концевая сноска",
    "footnote reference": "footnote characters, footnote symbol, footnote anchor, символ сноски",
    "endnote reference": "endnote characters, endnote symbol, endnote anchor",
    "hyperlink": "internet link, интернет-ссылка",
    "followedhyperlink": "visited internet link",
    "strong": "strong emphasis",
    "page number": "pagenumber, номер страницы",
    "line number": "line numbering",
    "envelope address": "addressee",
    "envelope return": "sender",
    "annotation text": "marginalia",
    "table of figures": "figure index 1",
    "toc heading": "contents heading, tocheading",
    "list bullet": "list 1",
    "list number": "numbering 1",
    **{f"list bullet {n}": f"list {n}" for n in range(2, 6)},
    **{f"list number {n}": f"numbering {n}" for n in range(2, 6)},
    **{f"toc {n}": f"contents {n}, toc{n}, оглавление {n}" for n in range(1, 10)},
    **{f"heading {n}": f"заголовок {n}" for n in range(1, 10)},
}
# LibreOffice applies these unasked, or puts them under the template's own styles.
_APPLIED_UNASKED = (
    "heading, заголовок, index, index link, header and footer, header left, header right, "
    "footer left, footer right, table contents, table heading, frame contents, "
    "numbering symbols, bullet symbols, bullets, hyperlink, followedhyperlink"
)
# Word fixes the outline level of these, and a table of contents collects them.
_HEADINGS = {f"heading {n}" for n in range(1, 10)}


def reserved_names(own: Set[str]) -> frozenset[str]:
    """The names that no other style may have beside a template's `own`. All are in lower case."""
    reserved = {*own, *_APPLIED_UNASKED.split(", "), *_HEADINGS}
    for name, listed in _ALIASES.items():
        aliases = listed.split(", ")
        reserved.update(aliases if own.isdisjoint(aliases) else [name, *aliases])
    return frozenset(reserved)
