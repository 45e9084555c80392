"""Reads a file's styles: resolves formatting, and copies styles for use in another file."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from minutary.limits import MB
from minutary.locales.messages import message
from minutary.runtime.caching import sized_cache
from minutary.word.fragment import Style
from minutary.word.namespaces import URIS, VAL, W, tags
from minutary.word.notices import unreadable
from minutary.word.package import parse_part
from minutary.word.parsing import Namespaces, with_our_prefixes
from minutary.word.placeholders import Placeholder, placeholder, seal
from minutary.word.revisions import accept_revisions
from minutary.word.theme import Theme
from minutary.word.tree import (
    OFF,
    Element,
    ancestor,
    child,
    ensure,
    first,
    integer,
    is_on,
    last,
    last_value,
    remove_all,
    value,
)

EMPTY = f'<w:styles xmlns:w="{URIS["w"]}"></w:styles>'.encode()
LONGEST_CHAIN = 100
_PROPERTIES = {
    "paragraph": tags("pPr rPr"),
    "character": tags("rPr"),
    "table": tags("pPr rPr tblPr trPr tcPr tblStylePr"),
}
_DEFAULT_NAMES = {
    "paragraph": "Normal",
    "character": "Default Paragraph Font",
    "table": "Normal Table",
}
_LISTING = tags("uiPriority semiHidden unhideWhenUsed qFormat")
_HEADING = re.compile(r"heading ([1-9])", re.IGNORECASE)
_REFERENCES = tags("pStyle rStyle tblStyle sectPr divId")
_P, _PPR, _NUMPR = tags("p pPr numPr")
_MOST_FORMATS = 2000


class ParagraphFormat(NamedTuple):
    """What a paragraph's own properties, its style and the defaults come to."""

    heading: int | None
    centered: bool
    list_id: int
    """0 outside a list."""
    depth: int
    style_id: str | None
    """As the paragraph names it."""
    names_list: bool
    """Whether the paragraph names its list itself, and not through its style."""


Formats = Mapping[Element, ParagraphFormat]


class PortableStyle(NamedTuple):
    """A style, its ancestors, and the lists that they name."""

    key: str
    styles: dict[str, Style]
    lists: tuple[int, ...]
    hides: bool
    namespaces: Namespaces


class Stylesheet:
    """Shared between drafts that have the same styles, so nothing changes its tree."""

    def __init__(self, data: bytes, theme: Theme) -> None:
        self.theme, self.size = theme, len(data) + theme.size
        self._root = with_our_prefixes(parse_part(_without_latent_styles(data), "styles.xml"))
        self.namespaces = Namespaces()
        self.namespaces.add_root(self._root)
        styles = list(self._root.iterchildren(W + "style"))
        self._by_id = {each.get(W + "styleId") or value(each, "name"): each for each in styles}
        self._default = {
            style.get(W + "type", "paragraph"): style
            for style in styles
            if style.get(W + "default", "0") not in OFF
        }
        self._chains: dict[Element | None, list[Element]] = {}
        self._inherited: dict[tuple[Element | None, str], list[Element]] = {}
        self._unwritten = self._root.makeelement(W + "style")
        self._derived: dict[tuple[str, Element, str, tuple[str, ...]], PortableStyle] = {}
        self._from_table: dict[Element | None, tuple[str, ...]] = {}
        self._formats: dict[tuple[object, ...], ParagraphFormat] = {}
        self._can_hide = first(self._root, W + "vanish") is not None
        self._defaults = self._read_defaults()
        self.defaults = self.namespaces.content(deepcopy(self._defaults))

    def find(self, style_id: str | None, kind: str) -> Element | None:
        """Word gives the default style to whatever names none, or one that isn't there."""
        found = self._by_id.get(style_id) if style_id is not None else None
        return self._default.get(kind) if found is None else found

    def named(self, name: str) -> Element | None:
        return self.by_name.get(name.lower())

    @cached_property
    def by_name(self) -> dict[str, Element]:
        styles = self._root.iterchildren(W + "style")
        return {name.lower(): style for style in styles if (name := value(style, "name"))}

    @property
    def ids(self) -> list[str]:
        return [style_id for style_id in self._by_id if style_id]

    def chain(self, style: Element | None) -> list[Element]:
        """A style and its ancestors, the root first."""
        if style not in self._chains:
            chain: list[Element] = []
            link = style
            while link is not None and link not in chain:
                if len(chain) == LONGEST_CHAIN:
                    raise unreadable(
                        message("word.styles_too_deep", "its styles are nested too deeply")
                    )
                chain.append(link)
                link = self._by_id.get(value(link, "basedOn") or "")
            self._chains[style] = chain[::-1]
        return self._chains[style]

    def paragraph_layers(self, paragraph: Element, name: str = "pPr") -> list[Element]:
        """The `pPr`s or `rPr`s that apply to a paragraph's text, the weakest first."""
        own = child(paragraph, W + "pPr")
        inherited = self.style_layers(value(own, "pStyle"), name)
        return [*inherited, own] if own is not None and name == "pPr" else [*inherited]

    def style_layers(self, style_id: str | None, name: str = "pPr") -> Sequence[Element]:
        """The `pPr`s or `rPr`s of the defaults and of a paragraph style, the weakest first."""
        key = self.find(style_id, "paragraph"), name
        if key not in self._inherited:
            layers = (child(each, W + name) for each in (self._defaults, *self.chain(key[0])))
            self._inherited[key] = [each for each in layers if each is not None]
        return self._inherited[key]

    def run_layers(
        self, runs: Iterable[Element], paragraph: Element
    ) -> Iterator[tuple[Element, list[Element]]]:
        """Each run of a paragraph, and the `rPr`s that apply to it, the weakest first."""
        inherited = self.paragraph_layers(paragraph, "rPr")
        for run in runs:
            own = child(run, W + "rPr")
            chain = self.chain(self.find(value(own, "rStyle"), "character"))
            layers = [*(child(each, W + "rPr") for each in chain), own]
            yield run, inherited + [each for each in layers if each is not None]

    def is_hidden(self, run: Element) -> bool:
        if not self._can_hide and first(run, W + "vanish") is None:
            return False
        paragraph = ancestor(run, W + "p")
        layered = () if paragraph is None else self.run_layers([run], paragraph)
        return any(is_on(last(layers, "vanish")) for _, layers in layered)

    def heading_level(self, paragraph: Element) -> int | None:
        if (level := last(self.paragraph_layers(paragraph), "outlineLvl")) is not None:
            return number + 1 if (number := integer(level.get(VAL))) < 9 else None
        style = self.find(value(child(paragraph, W + "pPr"), "pStyle"), "paragraph")
        heading = _HEADING.fullmatch(value(style, "name") or "")
        return int(heading[1]) if heading else None

    def formats(self, root: Element, earlier: Formats | None = None) -> Formats:
        """The format of each paragraph, in order. Those that say the same are resolved once.

        `earlier` is a result that still holds for each paragraph in it.
        """
        said: dict[Element, tuple[object, ...]] = dict.fromkeys(root.iter(_P), ())
        if earlier and said.keys() <= earlier.keys():
            return {paragraph: earlier[paragraph] for paragraph in said}
        for each in root.iter(*tags("pStyle outlineLvl jc numId ilvl")):
            if (paragraph := _paragraph_with(each)) is not None and paragraph in said:
                said[paragraph] += each.tag, each.get(VAL)
        if len(self._formats) > _MOST_FORMATS:
            self._formats = {}
        known = self._formats
        return {
            paragraph: known.get(key) or known.setdefault(key, self._format(paragraph))
            for paragraph, key in said.items()
        }

    def _format(self, paragraph: Element) -> ParagraphFormat:
        own, layers = child(paragraph, _PPR), self.paragraph_layers(paragraph)
        lists = list_layers(layers)
        return ParagraphFormat(
            heading=self.heading_level(paragraph),
            centered=last_value(layers, "jc") == "center",
            list_id=integer(last_value(lists, "numId")),
            depth=integer(last_value(lists, "ilvl")),
            style_id=value(own, "pStyle"),
            names_list=own is not None and bool(last_value(list_layers([own]), "numId")),
        )

    def resolved(self, properties: Element) -> Element:
        copy = deepcopy(properties)
        accept_revisions(copy)
        self.theme.resolve(copy)
        return copy

    def _read_defaults(self) -> Element:
        holder = self._root.makeelement(W + "style", nsmap={"w": URIS["w"]})
        for name in ("pPr", "rPr"):
            found = self._root.find(f"{W}docDefaults/{W}{name}Default/{W}{name}")
            if found is not None:
                holder.append(self.resolved(found))
        remove_all(holder.iter(W + "numPr", *_REFERENCES))
        return _without_blanks(holder)

    @cached_property
    def styles_all_runs(self) -> bool:
        """Whether the default character style, which is nearly always empty, sets anything."""
        properties = child(self._default.get("character"), W + "rPr")
        return properties is not None and len(properties) > 0

    def from_table(self, style: Element | None) -> tuple[str, ...]:
        """The properties of text that a table style sets, in any of the table's regions."""
        if style not in self._from_table:
            found = {
                f"{etree.QName(properties).localname}/{etree.QName(each).localname}"
                for link in self.chain(style)
                for properties in link.iter(W + "pPr", W + "rPr")
                for each in properties
            }
            self._from_table[style] = tuple(sorted(found))
        return self._from_table[style]

    def portable(
        self, style: Element | None, kind: str, from_table: tuple[str, ...] = ()
    ) -> PortableStyle:
        """Copies a style and its ancestors. None is the default style of a file that has none."""
        portable = PortableStyle("", {}, (), False, Namespaces())
        for link in self.chain(style) or [self._unwritten]:
            key = portable.key, link, kind, from_table
            if key not in self._derived:
                self._derived[key] = self._derive(portable, link, kind, from_table)
            portable = self._derived[key]
        return portable

    def _derive(
        self, base: PortableStyle, link: Element, kind: str, table: tuple[str, ...]
    ) -> PortableStyle:
        name = value(link, "name") or link.get(W + "styleId") or _DEFAULT_NAMES[kind]
        holder = self._pick(link, _PROPERTIES[kind])
        remove_all(holder.iter(*_REFERENCES))
        remove_all(e for e in holder.iter(W + "framePr") if e.get(W + "vAnchor") != "text")
        if kind == "paragraph" and (heading := _HEADING.fullmatch(name)):
            # Word knows a heading by its name, which may have to change.
            level = ensure(holder, "pPr", "outlineLvl")
            level.set(VAL, level.get(VAL) or str(int(heading[1]) - 1))
        lists = []
        for each in holder.iter(W + "numId"):
            if number := integer(each.get(VAL)):
                lists.append(number)
                each.set(VAL, placeholder(Placeholder.LIST, number))
        hidden = child(child(holder, W + "rPr"), W + "vanish")
        # Noted apart from the stylesheet's, so that one draft leaves no trace on the next.
        namespaces = Namespaces(dict(base.namespaces.uris))
        style = Style(
            kind=kind,
            name=name,
            parent=base.key,
            definition=seal(namespaces.content(holder)),
            from_table=() if base.key else table,
            listing=b"".join(self._listing(link)),
            custom=link.get(W + "customStyle", "0") not in OFF,
        )
        key = hashlib.blake2b(repr(style).encode(), digest_size=8).hexdigest()
        hides = base.hides if hidden is None else is_on(hidden)
        return PortableStyle(
            key, base.styles | {key: style}, (*base.lists, *lists), hides, namespaces
        )

    def _pick(self, style: Element, names: tuple[str, ...]) -> Element:
        holder = self.resolved(style)
        holder[:] = [
            each
            for name in names
            for each in holder.iterchildren(name)
            if len(each) or each.tag == W + "tblStylePr"
        ]
        return _without_blanks(holder)

    @staticmethod
    def _listing(style: Element) -> list[bytes]:
        priority = integer(value(style, "uiPriority"), -1)
        switches = [tag[len(W) :] for tag in _LISTING[1:] if is_on(child(style, tag))]
        ranked = [b'<w:uiPriority w:val="%d"/>' % priority] if 0 <= priority <= 99 else []
        return ranked + [f"<w:{name}/>".encode() for name in switches]


@sized_cache(8 * MB, 16, lambda data, theme: len(data) + theme.size)
def cached_stylesheet(data: bytes, theme: Theme) -> Stylesheet:
    return Stylesheet(data, theme)


def list_layers(layers: Iterable[Element]) -> list[Element]:
    """Returns the `numPr` of each layer of paragraph properties that has one."""
    return [each for layer in layers for each in layer.iterchildren(W + "numPr")]


def _paragraph_with(setting: Element) -> Element | None:
    """The owner of the `pPr` that has this setting. Of several `pPr`s only the first counts."""
    holder = setting.getparent()
    if holder is not None and holder.tag == _NUMPR:
        holder = holder.getparent()
    owner = None if holder is None else holder.getparent()
    return owner if child(owner, _PPR) is holder else None


def _without_latent_styles(data: bytes) -> bytes:
    """They are most of a typical styles part, and change nothing that a reader sees."""
    start, end = data.find(b"<w:latentStyles"), data.find(b"</w:latentStyles>")
    return data[:start] + data[end + len(b"</w:latentStyles>") :] if 0 < start < end else data


def _without_blanks(holder: Element) -> Element:
    for each in holder.iter():
        each.text = each.tail = None
    return holder
