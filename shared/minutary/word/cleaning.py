"""Removes tracked changes, comments, editing data and outside content from a story."""

from lxml import etree

from minutary.word.fields import find_fields, unlink
from minutary.word.markers import SLOT
from minutary.word.namespaces import OFFICE, VML, W14, W15, XML_SPACE, R, W, tags
from minutary.word.notices import Notice, Notices
from minutary.word.package import Package, Relationship, Relationships
from minutary.word.revisions import accept_revisions
from minutary.word.tree import Element, ancestor, attribute_finder, child, remove, remove_all

_COMMENTS = tags("commentReference commentRangeStart commentRangeEnd annotationRef")
_EDITING_DATA = (
    # Who may edit, what the spelling checker thought, and where pages last broke.
    *tags("permStart permEnd proofErr lastRenderedPageBreak"),
    # These point into parts that stay behind. A bound control keeps the text that it shows.
    *tags("dataBinding placeholder divId customXmlPr smartTagPr citation bibliography"),
    W15 + "dataBinding",
    "{*}webVideoPr",
    SLOT,
)
_EDITING_ATTRIBUTES = (
    *tags("rsidR rsidRPr rsidRDefault rsidP rsidDel rsidTr rsidSect"),
    *tags("paraId textId", W14),
)
_VML_PICTURES = tags("imagedata fill stroke image", VML)
_VML_ADDRESSES = ("src", OFFICE + "href", OFFICE + "althref")
_MEANINGFUL_WITHOUT_TARGET = {"blip", "imagedata", "fill", "stroke", "hyperlink"}
_WHOLE_DRAWINGS = {"chart", "relIds", "contentPart"}

relationship_attributes = attribute_finder("r:*", "o:relid")


def clean(root: Element, package: Package, part: str, notices: Notices) -> None:
    if accept_revisions(root):
        notices.add(Notice.REVISIONS_ACCEPTED)
    if comments := list(root.iter(*_COMMENTS)):
        notices.add(Notice.COMMENTS_REMOVED)
        _remove_comments(comments)
    etree.strip_elements(root, *_EDITING_DATA, with_tail=False)
    etree.strip_tags(root, *tags("customXml smartTag"))
    etree.strip_attributes(root, *_EDITING_ATTRIBUTES)
    _keep_spaces(root)
    if loading := [each for each in find_fields(root) if each.loads_outside_content]:
        notices.add(Notice.OUTSIDE_CONTENT_REMOVED)
        unlink(root, loading)
    drop_outside_content(root, package, part, notices)


def _keep_spaces(root: Element) -> None:
    """Copies `xml:space` to each text: some programs set it only on the part's root."""
    if any(each.get(XML_SPACE) == "preserve" for each in (root, *root.iterancestors())):
        for text in root.iter(W + "t", W + "instrText"):
            text.set(XML_SPACE, text.get(XML_SPACE, "preserve"))


def _remove_comments(marks: list[Element]) -> None:
    runs = dict.fromkeys(mark.getparent() for mark in marks)
    remove_all(marks)
    for run in runs:
        if run is not None and run.tag == W + "r" and all(e.tag == W + "rPr" for e in run):
            remove(run)


def is_usable(relationship: Relationship, package: Package) -> bool:
    """A hyperlink waits for a click; any other outside target would load on opening."""
    if relationship.kind == "hyperlink":
        return True
    return not relationship.external and package.has(relationship.target)


def usable_relationships(package: Package, part: str) -> Relationships:
    found = package.relationships(part)
    return {key: each for key, each in found.items() if is_usable(each, package)}


def drop_outside_content(root: Element, package: Package, part: str, notices: Notices) -> None:
    """Remove each reference to a target that is outside the package, or nowhere."""
    known = package.relationships(part)
    for reference in relationship_attributes(root):
        target = known.get(reference)
        if reference and (target is None or not is_usable(target, package)):
            outside = target is not None and target.external
            element = reference.getparent()
            if element.tag not in tags("headerReference footerReference printerSettings"):
                notices.add(Notice.OUTSIDE_CONTENT_REMOVED if outside else Notice.CONTENT_MISSING)
            drop_reference(element, reference.attrname)
    for picture in root.iter(*_VML_PICTURES):
        addresses = [picture.attrib.pop(name, "") for name in _VML_ADDRESSES]
        if any(addresses) and not picture.get(R + "id"):
            notices.add(Notice.OUTSIDE_CONTENT_REMOVED)


def drop_reference(element: Element, attribute: str) -> None:
    name = etree.QName(element).localname
    if name in _MEANINGFUL_WITHOUT_TARGET:
        del element.attrib[attribute]
    elif name in _WHOLE_DRAWINGS and (drawing := ancestor(element, W + "drawing")) is not None:
        remove(drawing)
    elif (holder := element.getparent()) is not None:
        remove(element)
        if holder.tag == W + "tc" and child(holder, W + "p") is None:
            etree.SubElement(holder, W + "p")
