"""Adds fragments' styles to one output. Styles are matched by definition, never by id."""

import re
from collections.abc import Callable

from minutary.word.defaults import fold_defaults
from minutary.word.fragment import Fragment, Style
from minutary.word.markers import xml_text
from minutary.word.names import UniqueNames
from minutary.word.namespaces import W
from minutary.word.parsing import Namespaces
from minutary.word.placeholders import fill
from minutary.word.style_aliases import reserved_names
from minutary.word.stylesheet import Stylesheet
from minutary.word.tree import value

_CACHE_SIZE = 2000
_LONGEST_NAME = 200


class FrameStyles:
    """A frame's own styles, with caches that all its outputs share."""

    def __init__(self, styles: Stylesheet) -> None:
        self._styles = styles
        self._folded: dict[tuple[Style, bytes], bytes] = {}
        self._own: dict[tuple[str, str], tuple[str, str, bytes] | None] = {}
        self.ids = frozenset(each.lower() for each in styles.ids)
        self.names = frozenset(styles.by_name)
        self.reserved = reserved_names(self.names)

    def definition(self, style: Style, fragment: Fragment) -> bytes:
        if style.parent or style.kind == "character" or fragment.defaults == self._styles.defaults:
            return style.definition
        if (folded := self._folded.get((style, fragment.defaults))) is None:
            namespaces = Namespaces()
            namespaces.add(fragment.namespaces)
            namespaces.add(self._styles.namespaces)
            folded = fold_defaults(style, fragment.defaults, self._styles.defaults, namespaces)
            if len(self._folded) >= _CACHE_SIZE:
                self._folded.clear()
            self._folded[style, fragment.defaults] = folded
        return folded

    def same_named(self, style: Style) -> tuple[str, str, bytes] | None:
        """The id, the parent's id and the definition of the frame's style of the same name."""
        key = style.name.lower(), style.kind
        if key[0] not in self.names:
            return None
        if key not in self._own:
            own, found = self._styles.by_name[key[0]], None
            if own.get(W + "type", "paragraph") == style.kind and own.get(W + "styleId"):
                portable = self._styles.portable(own, style.kind)
                definition = portable.styles[portable.key].definition
                found = own.get(W + "styleId", ""), value(own, "basedOn") or "", definition
            self._own[key] = found
        return self._own[key]


class StyleTable:
    def __init__(self, frame: FrameStyles) -> None:
        self._frame = frame
        self._ids = UniqueNames(frame.ids, "{}-{}", _LONGEST_NAME)
        self._names = UniqueNames(frame.reserved, "{} ({})", _LONGEST_NAME)
        self._known: dict[tuple[str, str, str, bytes], tuple[str, str]] = {}
        self.added: list[bytes] = []

    @property
    def total(self) -> int:
        return len(self._frame.ids) + len(self.added)

    def add(
        self, style: Style, parent: str, fragment: Fragment, resolve: Callable[[bytes], bytes]
    ) -> tuple[str, str]:
        """Adds a style under this parent id, unless it is there. Returns its id and its name."""
        definition = self._frame.definition(style, fragment)
        if b"\0" in definition:
            # With the ids of its own fragment's lists in it, it equals no other fragment's style.
            definition = fill(definition, resolve)
        own = self._frame.same_named(style)
        if own and (fragment.borrows_styles or own[1:] == (parent, definition)):
            return own[0], style.name
        identity = style.kind, style.name, parent, definition
        if identity not in self._known:
            self._known[identity] = self._write(style, parent, definition)
        return self._known[identity]

    def _write(self, style: Style, parent: str, definition: bytes) -> tuple[str, str]:
        # After a comma come a style's aliases, which must be unique as well.
        name = self._names.claim(style.name.partition(",")[0].strip() or "Style")
        style_id = self._ids.claim(re.sub("[^A-Za-z0-9]", "", name.title()) or "Style")
        renamed = name != style.name
        custom = ' w:customStyle="1"' if style.custom or renamed else ""
        based_on = f'<w:basedOn w:val="{xml_text(parent)}"/>' if parent else ""
        start = (
            f'<w:style w:type="{style.kind}"{custom} w:styleId="{style_id}">'
            f'<w:name w:val="{xml_text(name)}"/>{based_on}'
        )
        listing = b"<w:semiHidden/>" if renamed else style.listing
        self.added.append(b"%s%s%s</w:style>" % (start.encode(), listing, definition))
        return style_id, name
