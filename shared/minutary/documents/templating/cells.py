"""Implements the tags that span, merge and shade table cells."""

from minutary.documents.templating.tags import Tag, token, write_before
from minutary.word.namespaces import W
from minutary.word.tree import Element, integer

# In the order that the schema demands.
CELL_PROPERTIES = ("cnfStyle", "tcW", "gridSpan", "hMerge", "vMerge", "tcBorders", "shd")


def shape_cell(tag: Tag, tags: list[Tag]) -> None:
    """docxtpl's colspan, cellbg, and the vertical and horizontal merges of a loop's cells."""

    def add(kind: str, code: str) -> str:
        tags.append(Tag(kind, "", code, False, False, tag.near, tag.text, tag.place))
        return token(len(tags) - 1)

    cell, keyword = tag.holder("tc"), tag.keyword
    argument = tag.code.removeprefix(keyword)
    tag.kind = "#"
    if keyword == "colspan":
        _cell_property(cell, "gridSpan", val=add("{", f"({argument})|as_span"))
    elif keyword == "cellbg":
        _cell_property(cell, "shd", val="clear", fill=add("{", f"({argument})|as_colour"))
    elif keyword == "vm":
        _cell_property(cell, "vMerge", val=add("{", "'restart' if loop.first else 'continue'"))
        for run in tag.holder("p").iterfind(W + "r"):
            _enclose(run, add("%", "if loop.first"), add("%", "endif"))
    else:
        span = cell.find(f"{W}tcPr/{W}gridSpan")
        columns = 1 if span is None else integer(span.get(W + "val"), 1)
        _cell_property(cell, "gridSpan", val=add("{", f"{columns} * loop.length"))
        _enclose(cell, add("%", "if loop.first"), add("%", "endif"))


def _cell_property(cell: Element, name: str, **values: str) -> None:
    properties = cell.find(W + "tcPr")
    if properties is None:
        cell.insert(0, properties := cell.makeelement(W + "tcPr"))
    for old in properties.findall(W + name):
        properties.remove(old)
    earlier = {W + other for other in CELL_PROPERTIES[: CELL_PROPERTIES.index(name)]}
    new = cell.makeelement(W + name, {W + key: value for key, value in values.items()})
    properties.insert(sum(child.tag in earlier for child in properties), new)


def _enclose(element: Element, before: str, after: str) -> None:
    write_before(element, before)
    element.tail = after + (element.tail or "")
