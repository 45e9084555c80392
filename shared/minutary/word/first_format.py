"""Stores a fragment as release 1.0.0 did, for its orchestrator to read during an upgrade."""

from typing import Any

from minutary.word.fragment import Fragment, ListPart, pack
from minutary.word.placeholders import Placeholder, placeholder, seal

_FIELDS = (
    *("body", "namespaces", "defaults", "theme", "borrows_styles", "styles"),
    *("links", "parts", "bookmarks", "shapes", "breaks"),
)


def in_first_format(fragment: Fragment) -> bytes:
    """One that refers to a note's number stays in today's: that release would print a wrong one."""
    return fragment.to_bytes() if _cites_a_note(fragment) else pack(_fields(fragment), version=1)


def _cites_a_note(fragment: Fragment) -> bool:
    stories = fragment.body, *(note.content for note in fragment.notes)
    kinds = {name[:1].decode() for xml in stories for name in xml.split(b"\0")[1::2]}
    return Placeholder.NOTE_NUMBER in kinds or any(map(_cites_a_note, fragment.inserts))


def _fields(fragment: Fragment) -> dict[str, Any]:
    shared = fragment.shared_lists
    unshared = (part for name in shared for part in _own_list(name, shared[name].levels))
    return {name: getattr(fragment, name) for name in _FIELDS} | {
        "list_ids": sorted({*fragment.list_ids, *map(int, shared)}),
        "lists": [*fragment.lists, *unshared],
        "notes": [(note.kind, note.content) for note in fragment.notes],
        "inserts": [_fields(each) for each in fragment.inserts],
    }


def _own_list(name: str, levels: bytes) -> tuple[ListPart, ListPart]:
    definition = placeholder(Placeholder.LIST_DEFINITION, f"shared{name}")
    signature = placeholder(Placeholder.LIST_SIGNATURE, f"shared{name}")
    start = f'<w:abstractNum w:abstractNumId="{definition}"><w:nsid w:val="{signature}"/>'
    list_id = placeholder(Placeholder.LIST, name)
    instance = f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{definition}"/></w:num>'
    return (
        ListPart("abstractNum", b"%s%s</w:abstractNum>" % (seal(start.encode()), levels)),
        ListPart("num", seal(instance.encode())),
    )
