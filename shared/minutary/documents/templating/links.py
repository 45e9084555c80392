"""Fills the tags in hyperlinks' addresses.

An address is kept outside the story, in a relationship. It is moved into the story to be filled,
so that it sees a loop's variables, and each filled copy then gets a relationship of its own.
"""

import re
from urllib.parse import unquote

from minutary.documents.templating.places import ADDRESS_MARK
from minutary.documents.templating.tags import TAG
from minutary.word.cleaning import drop_reference, relationship_attributes
from minutary.word.fields import find_fields
from minutary.word.namespaces import URIS, W
from minutary.word.package import Relationship, Relationships
from minutary.word.tree import Element

_ENCODED_TAG = re.compile(r"%7b%7b.*?%7d%7d|%7b%(?:25)?.*?%(?:25)?%7d", re.IGNORECASE)


def tagged_addresses(relationships: Relationships) -> dict[str, str]:
    """The addresses that have tags, by relationship id."""
    links = {key: each for key, each in relationships.items() if each.kind == "hyperlink"}
    addresses = {key: _decoded(each.target) for key, each in links.items()}
    return {key: address for key, address in addresses.items() if TAG.search(address)}


def move_addresses_in(root: Element, addresses: dict[str, str]) -> None:
    for reference in relationship_attributes(root):
        if reference in addresses:
            reference.getparent().set(reference.attrname, ADDRESS_MARK + addresses[reference])
    for link in root.iter(W + "hyperlink"):
        if anchor := link.get(W + "anchor"):
            link.set(W + "anchor", _decoded(anchor))
    for field in find_fields(root):
        if field.keyword == "HYPERLINK" and (code := _decoded(field.code)) != field.code:
            field.code = code


def move_addresses_out(root: Element) -> Relationships:
    """The relationships that the filled story needs. An empty address leaves its text unlinked."""
    keys: dict[str, str] = {}
    for reference in relationship_attributes(root):
        if reference == ADDRESS_MARK:
            drop_reference(reference.getparent(), reference.attrname)
        elif reference.startswith(ADDRESS_MARK):
            address = reference.removeprefix(ADDRESS_MARK)
            key = keys.setdefault(address, f"rIdFilled{len(keys) + 1}")
            reference.getparent().set(reference.attrname, key)
    kind = f"{URIS['r']}/hyperlink"
    return {key: Relationship(kind, address, external=True) for address, key in keys.items()}


def _decoded(address: str) -> str:
    """Word saves the braces and the spaces of an address percent-encoded."""
    address = TAG.sub(lambda found: found[0].replace("%20", " "), address)
    return _ENCODED_TAG.sub(lambda found: unquote(found[0]), address)
