"""The least that any tool must do with a draft: unzip, parse, serialise and zip it once."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree


def repack(draft: bytes) -> bytes:
    packed = BytesIO()
    with ZipFile(BytesIO(draft)) as source, ZipFile(packed, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith((".xml", ".rels")):
                content = etree.tostring(etree.fromstring(content))
            target.writestr(name, content)
    return packed.getvalue()
