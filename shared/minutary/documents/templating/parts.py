"""Finds a template's chart, diagram and list XML, and overlays edited parts on its zip."""

from collections.abc import Iterator, Mapping

from minutary.limits import Limits
from minutary.word import BODY
from minutary.word.archive import relationship_xml
from minutary.word.namespaces import OOXML
from minutary.word.package import Package, Relationships, relationships_name
from minutary.word.source import NOTE_KINDS, WordFile
from minutary.word.template import part_name

_WITH_TEXT = {"chart", "chartEx", "chartUserShapes", "diagramData", "diagramDrawing", "numbering"}


class EditedPackage(Package):
    """A package that reads some of its parts from `changes`."""

    def __init__(self, data: bytes, limits: Limits, changes: Mapping[str, bytes]) -> None:
        self._changes = {name.lower(): content for name, content in changes.items()}
        super().__init__(data, limits)

    def read(self, name: str, size: int | None = None) -> bytes:
        return self._changes.get(name.lower()) or super().read(name, size)

    def read_common(self, name: str) -> bytes:
        return self.read_xml(name) if name.lower() in self._changes else super().read_common(name)


def part_of(story: str, word: WordFile) -> str:
    """The part that one of a frame's stories was read from."""
    notes = {part_name(f"{kind}s"): word.part(f"{kind}s") for kind in NOTE_KINDS}
    return word.package.main if story == BODY else notes.get(story) or story


def parts_with_text(package: Package, owner: str, depth: int = 2) -> Iterator[str]:
    """The charts, diagrams and lists that a part uses."""
    for each in package.relationships(owner).values():
        if each.kind in _WITH_TEXT and not each.external and package.has(each.target):
            yield each.target
            if depth > 1:
                yield from parts_with_text(package, each.target, depth - 1)


def relationships_part(owner: str, relationships: Relationships) -> dict[str, bytes]:
    """A change that gives a part these relationships."""
    start = f'<Relationships xmlns="{OOXML}package/2006/relationships">'.encode()
    entries = (relationship_xml(owner, key, each) for key, each in relationships.items())
    return {relationships_name(owner): b"".join((start, *entries, b"</Relationships>"))}
