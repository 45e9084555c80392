"""Copies into a fragment the styles and lists that it uses, and no others."""

from copy import deepcopy

from lxml.etree import SubElement

from minutary.word.fragment import Fragment, ListPart
from minutary.word.namespaces import VAL, W
from minutary.word.numbering import LIST_IDENTITY
from minutary.word.placeholders import MARK, Placeholder, placeholder
from minutary.word.source import WordFile
from minutary.word.tree import (
    Element,
    child,
    ensure,
    ensure_first,
    integer,
    remove,
    remove_all,
    value,
)

_PPR, _PSTYLE = W + "pPr", W + "pStyle"
FromTable = tuple[str, ...]


class StyleCapture:
    def __init__(self, fragment: Fragment, source: WordFile) -> None:
        self._fragment = fragment
        self._source = source
        self._styles = source.styles
        self._placeholders: dict[tuple[str | None, str, FromTable], str] = {}
        self._keys: dict[Element | None, str] = {}
        self._lists: dict[int, None] = {}
        self.hides_text = False

    def capture(self, root: Element) -> None:
        """Name a style on every paragraph and table: the frame's default styles are not theirs."""
        in_tables = self._capture_tables(root)
        done = {self._name_style(each, in_tables.get(each, ())) for each in root.iter(W + "p")}
        # Programs that build XML by hand give a paragraph its properties or its style twice.
        for named in root.iter(_PSTYLE, W + "tblStyle"):
            if named not in done and not named.get(VAL, "").startswith(MARK):
                kind = "paragraph" if named.tag == _PSTYLE else "table"
                named.set(VAL, self._use(named.get(VAL), kind))
        if self._styles.styles_all_runs:
            for run in root.iter(W + "r"):
                ensure(run, "rPr", "rStyle")
        for each in list(root.iter(W + "rStyle", W + "numId")):
            if each.tag == W + "rStyle":
                each.set(VAL, self._use(each.get(VAL), "character"))
            elif list_id := integer(each.get(VAL)):
                self._lists[list_id] = None
                each.set(VAL, placeholder(Placeholder.LIST, list_id))

    def style_name(self, name: str) -> str | None:
        """A placeholder for the name of a style in use."""
        style = self._styles.named(name)
        key = None if style is None else self._keys.get(style)
        return key and placeholder(Placeholder.STYLE_NAME, key)

    @property
    def list_ids(self) -> list[int]:
        return list(self._lists)

    def lists(self) -> list[tuple[ListPart, Element]]:
        """Copies of the lists in use but not shared: each one's start tag, and its element."""
        if not self._lists:
            return []
        numbering = self._source.numbering
        self._fragment.namespaces.add_root(numbering.root)
        definitions: dict[Element, int] = {}
        found = []
        for list_id in self._lists:
            definition = numbering.definition(list_id)
            if definition is not None and str(list_id) not in self._fragment.shared_lists:
                self._fragment.list_ids.append(list_id)
                number = definitions.setdefault(definition, len(definitions))
                found.append(self._copy_list(numbering.lists[list_id], list_id, number))
        found += [self._copy_definition(each, number) for each, number in definitions.items()]
        bullets: dict[int, None] = {}
        for _, copy in found:
            bullets |= dict.fromkeys(self._capture_levels(copy))
        for number in bullets:
            start = _start("numPicBullet", "numPicBulletId", Placeholder.PICTURE_BULLET, number)
            found.append((start, deepcopy(numbering.bullets[number])))
        return found

    def _name_style(self, paragraph: Element, from_table: FromTable) -> Element:
        """Returns the paragraph's `pStyle`."""
        if (properties := child(paragraph, _PPR)) is None:
            named = SubElement(properties := SubElement(paragraph, _PPR), _PSTYLE)
            paragraph.insert(0, properties)
            old = None
        else:
            old = (named := ensure_first(properties, _PSTYLE)).get(VAL)
        named.set(VAL, self._use(old, "paragraph", from_table))
        return named

    def _capture_tables(self, root: Element) -> dict[Element, FromTable]:
        in_tables: dict[Element, FromTable] = {}
        for holder in root.iter(W + "tbl", W + "txbxContent"):
            from_table: FromTable = ()
            if holder.tag == W + "tbl":
                named = ensure_first(ensure_first(holder, W + "tblPr"), W + "tblStyle")
                from_table = self._styles.from_table(self._styles.find(named.get(VAL), "table"))
                named.set(VAL, self._use(named.get(VAL), "table", from_table))
            if from_table or in_tables:
                in_tables |= dict.fromkeys(holder.iter(W + "p"), from_table)
        return in_tables

    def _use(self, style_id: str | None, kind: str, from_table: FromTable = ()) -> str:
        if (found := self._placeholders.get((style_id, kind, from_table))) is None:
            style = self._styles.find(style_id, kind)
            portable = self._styles.portable(style, kind, from_table)
            self._fragment.styles |= portable.styles
            self._fragment.namespaces.add(portable.namespaces)
            self._lists |= dict.fromkeys(portable.lists)
            self.hides_text |= portable.hides
            for link, key in zip(self._styles.chain(style), portable.styles, strict=False):
                if not from_table or link not in self._keys:
                    self._keys[link] = key
            found = placeholder(Placeholder.STYLE, portable.key)
            self._placeholders[style_id, kind, from_table] = found
        return found

    def _copy_list(self, own: Element, list_id: int, definition: int) -> tuple[ListPart, Element]:
        copy = deepcopy(own)
        for named in copy.iterchildren(W + "abstractNumId"):
            named.set(VAL, placeholder(Placeholder.LIST_DEFINITION, definition))
        return _start("num", "numId", Placeholder.LIST, list_id), copy

    def _copy_definition(self, definition: Element, number: int) -> tuple[ListPart, Element]:
        copy = deepcopy(definition)
        remove_all(copy.iterchildren(*LIST_IDENTITY))
        copy.insert(
            0, copy.makeelement(W + "nsid", {VAL: placeholder(Placeholder.LIST_SIGNATURE, number)})
        )
        return _start("abstractNum", "abstractNumId", Placeholder.LIST_DEFINITION, number), copy

    def _capture_levels(self, copy: Element) -> list[int]:
        """Returns the picture bullets that the levels use."""
        bullets = []
        for each in list(copy.iter(_PSTYLE, W + "rStyle", W + "lvlPicBulletId", W + "numPr")):
            old = each.get(VAL)
            if each.tag == W + "rStyle":
                each.set(VAL, self._use(old, "character"))
            elif each.tag == _PSTYLE and (key := self._key_of_linked(old)):
                each.set(VAL, placeholder(Placeholder.STYLE, key))
            elif (
                each.tag == W + "lvlPicBulletId" and integer(old) in self._source.numbering.bullets
            ):
                bullets.append(integer(old))
                each.set(VAL, placeholder(Placeholder.PICTURE_BULLET, integer(old)))
            else:
                remove(each)
        return bullets

    def _key_of_linked(self, style_id: str | None) -> str | None:
        """Only a style that names a list is the fragment's alone, and may be linked to."""
        style = self._styles.find(style_id, "none")
        chain = self._styles.chain(style)
        numbered = any(value(child(child(e, _PPR), W + "numPr"), "numId") for e in chain)
        return self._keys.get(style) if numbered else None


def _start(tag: str, attribute: str, kind: Placeholder, number: int) -> ListPart:
    return ListPart(tag, f'<w:{tag} w:{attribute}="{placeholder(kind, number)}">'.encode())
