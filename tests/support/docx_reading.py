"""A Word file as its reader sees it, worked out without the engine."""

import posixpath
import re
from collections import Counter

from lxml import etree

from tests.support.docx_writing import NAMESPACES, unzipped

BODY = "word/document.xml"
_SHOWN = "[not(ancestor::mc:Fallback)]"


def find(element, path, **variables):
    return element.xpath(path, namespaces=NAMESPACES, **variables)


def text_of(element):
    return "".join(find(element, f".//w:t{_SHOWN}/text() | .//m:t/text()"))


class Document:
    def __init__(self, content):
        self.content = content
        self.parts = unzipped(content)
        self.body = find(self.xml(BODY), "w:body")[0]
        self.styles, self.numbering = self.related("styles"), self.related("numbering")

    def xml(self, name):
        return etree.fromstring(self.parts[name])

    def links(self, owner=BODY):
        """Relationship id: (kind, a part's name or an address, whether it is outside)."""
        folder, base = posixpath.split(owner)
        name = posixpath.join(folder, "_rels", f"{base}.rels")
        found = {}
        for each in self.xml(name) if name in self.parts else ():
            target, outside = each.get("Target"), each.get("TargetMode") == "External"
            if not outside and not target.startswith("#"):
                target = posixpath.normpath(posixpath.join("/", folder, target))[1:]
            found[each.get("Id")] = each.get("Type").rpartition("/")[2], target, outside
        return found

    def related(self, kind, owner=BODY):
        names = [target for each, target, _ in self.links(owner).values() if each == kind]
        return self.xml(names[0]) if names else etree.Element("absent")

    def targets(self, path, owner=BODY):
        """What the relationship ids at an XPath in a part point to."""
        return [self.links(owner)[key][1] for key in find(self.xml(owner), path)]

    def files(self, path, owner=BODY):
        return [self.parts[name] for name in self.targets(path, owner)]

    def find(self, path, **variables):
        return find(self.body, path, **variables)

    def holds(self, secret):
        """Whether any part has these bytes or this text, in a file inside it or not."""
        secret = secret.encode() if isinstance(secret, str) else secret
        return _holds(self.parts, secret)

    @property
    def lines(self):
        """Each paragraph that has text, after its list number."""
        counts, restarted, lines = {}, set(), []
        for paragraph in self.find(f".//w:p{_SHOWN}"):
            label = self._label(paragraph, counts, restarted)
            texts = find(paragraph, ".//w:t[text()]")
            if text := "".join(t.text for t in texts if paragraph in find(t, "ancestor::w:p[1]")):
                lines.append(f"{label} {text}" if label else text)
        return lines

    def notes(self, kind="footnote"):
        """The text of the note at each mark."""
        notes, marks = self.related(f"{kind}s"), self.find(f".//w:{kind}Reference/@w:id")
        return [text_of(find(notes, "*[@w:id=$key]", key=key)[0]) for key in marks]

    @property
    def field_codes(self):
        pieces = self.find(".//w:instrText | .//w:fldChar | .//w:fldSimple/@w:instr")
        texts = (f"|{each}|" if isinstance(each, str) else each.text or "|" for each in pieces)
        return [code.strip() for code in "".join(texts).split("|") if code.strip()]

    def bookmarked(self, name):
        """The text of the run at which a bookmark starts."""
        (start,) = self.find(".//w:bookmarkStart[@w:name=$name]", name=name)
        return find(start, "string(following::w:t)")

    def run_property(self, text, name, attribute="val"):
        (run,) = self.find(f".//w:r[w:t=$text]{_SHOWN}", text=text)
        layers = self._inherited(find(run, "ancestor::w:p[1]")[0], "rPr")
        for style in self._chain(find(run, "string(w:rPr/w:rStyle/@w:val)"), "character"):
            layers += find(style, "w:rPr")
        return _winner(layers + find(run, "w:rPr"), name, attribute)

    def paragraph_property(self, text, name, attribute="val"):
        (paragraph,) = self.find(f".//w:p[w:r/w:t=$text]{_SHOWN}", text=text)
        return _winner(self._paragraph_layers(paragraph), name, attribute)

    def table_style(self, text):
        """The style of the table around a text, after its ancestors."""
        path = "string(.//w:t[.=$text]/ancestor::w:tbl[1]/w:tblPr/w:tblStyle/@w:val)"
        return self._chain(self.find(path, text=text), "table")

    def section(self, text):
        return self.find(
            "(.//w:p[w:r/w:t=$text]/w:pPr/w:sectPr | .//w:t[.=$text]/following::w:sectPr)",
            text=text,
        )[0]

    def _chain(self, key, kind):
        found = find(self.styles, "w:style[@w:styleId=$key]", key=key)
        found = found or find(self.styles, "w:style[@w:type=$kind][@w:default='1']", kind=kind)
        parent = found and find(found[0], "string(w:basedOn/@w:val)")
        return (self._chain(parent, "") if parent else []) + found[:1]

    def _inherited(self, paragraph, group):
        styles = self._chain(find(paragraph, "string(w:pPr/w:pStyle/@w:val)"), "paragraph")
        for table in find(paragraph, "ancestor::w:tbl[1]"):
            styles = self._chain(find(table, "string(w:tblPr/w:tblStyle/@w:val)"), "table") + styles
        defaults = find(self.styles, f"w:docDefaults/*/w:{group}")
        return defaults + [layer for style in styles for layer in find(style, f"w:{group}")]

    def _paragraph_layers(self, paragraph):
        return self._inherited(paragraph, "pPr") + find(paragraph, "w:pPr")

    def _definition(self, list_id):
        path = "w:abstractNum[@w:abstractNumId=../w:num[@w:numId=$key]/w:abstractNumId/@w:val]"
        for definition in find(self.numbering, path, key=list_id):
            for style in self._chain(find(definition, "string(w:numStyleLink/@w:val)"), ""):
                return self._definition(find(style, "string(.//w:numId/@w:val)"))
            return definition
        return None

    def _label(self, paragraph, counts, restarted):
        layers = self._paragraph_layers(paragraph)
        list_id, depth = _winner(layers, "numPr/w:numId"), int(_winner(layers, "numPr/w:ilvl") or 0)
        if (definition := self._definition(list_id or "0")) is None:
            return ""
        starts = [int(each) for each in find(definition, "w:lvl/w:start/@w:val")]
        shown = counts.get(definition, [])[: depth + 1]
        if len(shown) > depth:
            shown[depth] += 1
        shown += starts[len(shown) : depth + 1]
        for level in range(depth + 1):
            path = "w:num[@w:numId=$key]/w:lvlOverride[@w:ilvl=$level]/w:startOverride/@w:val"
            restart = find(self.numbering, path, key=list_id, level=level)
            begins = level == depth or level >= len(counts.get(definition, []))
            if restart and begins and (list_id, level) not in restarted:
                restarted.add((list_id, level))
                shown[level] = int(restart[0])
        counts[definition] = shown
        pattern = find(definition, "string(w:lvl[@w:ilvl=$depth]/w:lvlText/@w:val)", depth=depth)
        return re.sub(r"%(\d)", lambda found: str(shown[int(found[1]) - 1]), pattern)

    @property
    def faults(self):
        """Ids that come twice, and references that lead nowhere."""
        roots = {name: self.xml(name) for name in self.parts if name.endswith(".xml")}

        def everywhere(path):
            return [each for root in roots.values() for each in find(root, path)]

        faults = [
            f"{path} {key} comes twice"
            for path in _UNIQUE
            for key, times in Counter(map(str.lower, everywhere(path))).items()
            if times > 1
        ]
        for path, defined in _REFERENCES.items():
            lost = {key.removeprefix("#") for key in everywhere(path)} - {*everywhere(defined)}
            faults += [f"{path} {key} leads nowhere" for key in lost]
        for name, root in roots.items():
            lost = {*find(root, "//@r:*")} - {*self.links(name), ""}
            faults += [f"{key} in {name} leads nowhere" for key in lost]
            for each in find(root, "//@mc:Ignorable | //mc:Choice/@Requires"):
                lost = {*each.split()} - {*each.getparent().nsmap}
                faults += [f"{prefix} in {name} is not declared" for prefix in lost]
        targets = {
            to for n in ("", *self.parts) for _, to, out in self.links(n).values() if not out
        }
        typed = {each[1:] for each in find(roots["[Content_Types].xml"], "//@PartName")}
        present = {name for name in self.parts if not name.endswith((".rels", "].xml"))}
        strays = {name for name in (targets ^ present) | (typed ^ present) if name[0] != "#"}
        return faults + [f"{name} is missing, unused or of no type" for name in strays]


_UNIQUE = (
    "//wp:docPr/@id",
    "//v:*/@id | //v:*/@o:spid",
    "//o:OLEObject/@ObjectID",
    "//o:signatureline/@id",
    "//w:control/@w:name",
    "//w:bookmarkStart/@w:id",
    f"//w:bookmarkStart{_SHOWN}/@w:name",
    "//@w14:paraId",
    "//w:sdtPr/w:id/@w:val",
    "//w:style/@w:styleId",
    "//w:style/w:name/@w:val",
    "//w:nsid/@w:val",
    "//w:num/@w:numId",
    "//w:abstractNum/@w:abstractNumId",
    "//w:numPicBullet/@w:numPicBulletId",
    "/w:footnotes/*/@w:id",
    "/w:endnotes/*/@w:id",
)
_REFERENCES = {
    "(//w:pStyle | //w:rStyle | //w:tblStyle | //w:basedOn)/@w:val": "//w:style/@w:styleId",
    "//w:numId/@w:val[. != 0]": "//w:num/@w:numId",
    "//w:abstractNumId/@w:val": "//w:abstractNum/@w:abstractNumId",
    "//w:lvlPicBulletId/@w:val": "//w:numPicBullet/@w:numPicBulletId",
    "//w:footnoteReference/@w:id": "/w:footnotes/*/@w:id",
    "/w:footnotes/*[not(@w:type)]/@w:id": "//w:footnoteReference/@w:id",
    "//w:endnoteReference/@w:id": "/w:endnotes/*/@w:id",
    "//w:bookmarkEnd/@w:id": "//w:bookmarkStart/@w:id",
    "//w:bookmarkStart/@w:id": "//w:bookmarkEnd/@w:id",
    "//v:shape/@type | //o:OLEObject/@ShapeID": "//v:*/@id",
}


def _winner(layers, name, attribute="val"):
    """A switch that is on without a value gives "1"."""
    for layer in reversed(layers):
        for each in find(layer, f"w:{name}"):
            found = find(each, f"@w:{attribute}") or ["1"] * (not each.attrib)
            if found:
                return found[0]
    return None


def _holds(parts, secret):
    return any(
        secret in data or (data.startswith(b"PK\x03\x04") and _holds(unzipped(data), secret))
        for data in parts.values()
    )
