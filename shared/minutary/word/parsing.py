"""Parses XML safely, gives it fixed prefixes, and serialises it to fit under any root."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree

from minutary.limits import MB
from minutary.locales.messages import message
from minutary.runtime.caching import sized_cache
from minutary.word.markers import xml_text
from minutary.word.namespaces import MC, URIS, prefix_of
from minutary.word.notices import damaged, unreadable
from minutary.word.tree import Element

_PARSER = etree.XMLParser(
    resolve_entities=False,
    load_dtd=False,
    no_network=True,
    remove_comments=True,
    remove_pis=True,
    collect_ids=False,
    encoding="utf-8",
)
_WIDE = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_DECLARATION = re.compile(rb"""<\?xml\s(?:[^>]*?encoding\s*=\s*["']([\w-]+))?[^>]*>""")
_LEGACY = re.compile(r"(?:windows|cp|iso|koi|gb|shift|euc|big|us|ascii|latin)[\w-]*")
_IGNORABLE = MC + "Ignorable"
_ROOT_TAG = re.compile(rb"<[^?!][^<>]*?(?=/?>)")
_DOCTYPE = re.compile(rb"<!(?:DOCTYPE|ENTITY)")
_USED_PREFIX = re.compile(rb'</?([A-Za-z]\w{0,15}):\w|\s([A-Za-z]\w{0,15}):\w{1,64}="')
_IGNORABLE_TEXT = re.compile(rb' mc:Ignorable="([^"]*)"')


def as_utf8(data: bytes, name: str) -> bytes:
    """Converts XML to UTF-8: in another encoding, tags would escape the checks on bytes."""
    if encoding := _WIDE.get(data[:2]):
        data = data.decode(encoding, "replace").encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if declaration := _DECLARATION.match(data):
        data, named = data[declaration.end() :], (declaration[1] or b"utf").decode().lower()
        # .NET declares UTF-16 for text that it then saves as UTF-8.
        if not encoding and named not in ("utf", "utf-8", "utf8", "utf-16"):
            try:
                data = data.decode(named if _LEGACY.fullmatch(named) else "?").encode()
            except (LookupError, ValueError):
                raise damaged(
                    message(
                        "word.part_encoding",
                        "{name} is not in the encoding that it names",
                        name=name,
                    )
                ) from None
    return data


def parse(data: bytes, name: str = "XML") -> Element:
    try:
        root = _parse_declaring_prefixes(data)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise unreadable(
                message(
                    "word.xml_too_deep", "its content is nested too deeply (in {name})", name=name
                )
            ) from None
        if not _DOCTYPE.search(data):
            raise damaged(
                message("word.xml_syntax", "{name}: {error}", name=name, error=error.msg)
            ) from None
    else:
        if root.getroottree().docinfo.internalDTD is None:
            return root
    raise unreadable(
        message(
            "word.xml_entities",
            "it declares XML entities or a DTD (in {name}), which Word never does",
            name=name,
        )
    )


def _parse_declaring_prefixes(data: bytes) -> Element:
    """Programs that paste XML together forget to declare its prefixes."""
    try:
        return etree.fromstring(data, _PARSER)
    except etree.XMLSyntaxError as error:
        if "Namespace prefix" not in error.msg or not (root := _ROOT_TAG.search(data)):
            raise
    used = {(element or attribute).decode() for element, attribute in _USED_PREFIX.findall(data)}
    missing = {p: URIS[p] for p in used & URIS.keys() if f"xmlns:{p}=".encode() not in root[0]}
    declared = _declarations(sorted(missing.items()))
    return etree.fromstring(data[: root.end()] + declared + data[root.end() :], _PARSER)


def with_our_prefixes(root: Element) -> Element:
    """Returns the content under a root that declares its namespaces with the fixed prefixes."""
    declared = root.nsmap
    choices = list(root.iter(MC + "Choice"))
    named = root.get(_IGNORABLE, "").split()
    if (
        _are_ours(declared)
        and all(prefix in declared for prefix in named)
        and all(p in each.nsmap for each in choices for p in each.get("Requires", "").split())
    ):
        return root
    uris = [*declared.values()]
    for choice in choices:
        uris += _replace_prefixes(choice, "Requires")
    if named:
        uris += _replace_prefixes(root, _IGNORABLE)
    return _moved(root, uris)


def _are_ours(declared: dict[str | None, str]) -> bool:
    return all(prefix == prefix_of(uri) for prefix, uri in declared.items())


def _replace_prefixes(element: Element, attribute: str) -> list[str]:
    declared = URIS | element.nsmap
    uris = [declared.get(p, f"urn:undeclared:{p}") for p in element.get(attribute, "").split()]
    element.set(attribute, " ".join(map(prefix_of, uris)))
    return uris


def _moved(old: Element, uris: Iterable[str]) -> Element:
    new = etree.Element(old.tag, dict(old.attrib), {prefix_of(uri): uri for uri in uris if uri})
    new.text = old.text
    new.extend(list(old))
    return new


def serialise(element: Element) -> bytes:
    return etree.tostring(element, encoding="utf-8", with_tail=False)


def _declarations(namespaces: Iterable[tuple[str, str]]) -> bytes:
    return "".join(f' xmlns:{prefix}="{xml_text(uri)}"' for prefix, uri in namespaces).encode()


@dataclass
class Namespaces:
    """The namespaces that a root must declare to hold some pieces of XML."""

    uris: dict[str, str] = field(default_factory=lambda: {"w": URIS["w"]})
    ignorable: dict[str, str] = field(default_factory=dict)

    def add_root(self, root: Element) -> None:
        declared = {prefix: uri for prefix, uri in root.nsmap.items() if prefix}
        self.uris |= declared
        self.ignorable |= {prefix: declared[prefix] for prefix in root.get(_IGNORABLE, "").split()}

    def add(self, other: "Namespaces") -> None:
        self.uris |= other.uris
        self.ignorable |= other.ignorable

    def content(self, element: Element) -> bytes:
        """Serialises what is between an element's tags, and records its namespaces here."""
        declared = element.nsmap
        if not declared.items() <= self.uris.items():
            if not _are_ours(declared):
                element = with_our_prefixes(element)
            self.uris |= {prefix: uri for prefix, uri in element.nsmap.items() if prefix}
        xml = serialise(element)
        return xml[xml.index(b">") + 1 : xml.rindex(b"<")]

    def element(self, tag: str, content: bytes) -> Element:
        """Parses what `content` returned, inside a tag such as `w:body`."""
        start = f"<{tag}".encode() + _declarations(self.uris.items())
        return parse(b"%s>%s</%s>" % (start, content, tag.encode()))

    def declared_in(self, xml: bytes) -> bytes:
        """Adds these namespaces to the root tag of `xml`, which is the start of a part."""
        root = _ROOT_TAG.search(xml)
        assert root is not None
        tag = _declaring(root[0], tuple(self.uris.items()), tuple(self.ignorable))
        return xml[: root.start()] + tag + xml[root.end() :]


@sized_cache(MB, 64, lambda *arguments: len(repr(arguments)))
def _declaring(tag: bytes, uris: tuple[tuple[str, str], ...], ignorable: tuple[str, ...]) -> bytes:
    wanted = dict(uris)
    if ignorable:
        already = b"".join(_IGNORABLE_TEXT.findall(tag)).decode().split()
        prefixes = " ".join(dict.fromkeys([*already, *ignorable]))
        tag = _IGNORABLE_TEXT.sub(b"", tag) + f' mc:Ignorable="{prefixes}"'.encode()
        wanted["mc"] = URIS["mc"]
    present = set(re.findall(r"xmlns:(\w+)=", tag.decode()))
    return tag + _declarations(item for item in wanted.items() if item[0] not in present)
