"""Replaces fields with their saved text, which Word shows and LibreOffice would recompute."""

import re
import shutil
import zipfile
from pathlib import Path

from lxml import etree

from minutary.errors import Refusal
from minutary.word.fields import NESTED, Field, find_fields, unlink
from minutary.word.kinds import ZIP_ERRORS
from minutary.word.namespaces import W
from minutary.word.parsing import as_utf8, parse

_CHANGING = {"PAGE", "PAGEREF", "NUMPAGES", "SECTION", "SECTIONPAGES", "STYLEREF", "DATE", "TIME"}
# LibreOffice keeps the text of these, and makes links or form fields of them.
_KEPT = {"HYPERLINK", "TOC", "FORMCHECKBOX", "FORMDROPDOWN"}
_STORY = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")


def is_recalculated(field: Field) -> bool:
    """Whether Word too recomputes the field whenever it lays out the pages."""
    if field.start.get(W + "fldLock") in ("1", "true", "on"):
        return False
    return field.keyword in _CHANGING or NESTED in field.code


def with_fields_as_text(word: Path, copy: Path) -> Path:
    """Writes and returns `copy`, with fields as text. Returns `word` if nothing would change."""
    try:
        with zipfile.ZipFile(word) as archive:
            stories = filter(_STORY.fullmatch, archive.namelist())
            changed = {name: xml for name in stories if (xml := _as_text(archive.read(name), name))}
            if not changed:
                return word
            with zipfile.ZipFile(copy, "w") as out:
                for name in archive.namelist():
                    if name in changed:
                        out.writestr(name, changed[name])
                        continue
                    with archive.open(name) as source, out.open(name, "w") as target:
                        shutil.copyfileobj(source, target)
    except (Refusal, *ZIP_ERRORS):  # Converting it, or checking the result, says what is wrong.
        return word
    return copy


def _as_text(story: bytes, name: str) -> bytes | None:
    if b"fldChar" not in story and b"fldSimple" not in story:
        return None
    root = parse(as_utf8(story, name), name)
    if not (fields := list(filter(_is_fixed, find_fields(root)))):
        return None
    unlink(root, fields)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def _is_fixed(field: Field) -> bool:
    has_result = len(field.start) > 0 if field.is_simple else field.separator is not None
    return has_result and field.keyword not in _KEPT and not is_recalculated(field)
