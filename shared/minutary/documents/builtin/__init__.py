"""The built-in templates. They are kept as text, to be read in git, and packed on demand.

A line of a source is one of:

    Style: text         a paragraph; `Style+:` stays with the next one; **bold**; → is a tab
    {%p ... %}          a paragraph that holds only a tag
    table Style 30 70   starts a table; the numbers are its columns' shares of the page
    | A: one | B: two   a row, unsplit unless it has `{{p `; `!` for the first bar: a header
    | {%tr ... %}       a row that holds only a tag
    include name        the lines of another source
    include name motion the same, with `motion.` in its tags in place of `question.`

[[Text]] is a phrase of the language's catalogue, and `VALUES` fills its placeholders. One that
the catalogue lacks becomes a tag that refuses any meeting that would print it.
"""

import hashlib
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import groupby
from pathlib import Path

from minutary.locales import BUILT_IN, CATALOGUE
from minutary.meeting.readers.language_catalogue import (
    PAPER_SIZES,
    PLACEHOLDER,
    Catalogue,
    blank_catalogue,
    load_catalogue,
)

SOURCES = Path(__file__).parent
PAPERS = ("notice", "ballot")
TEXT_WIDTH = 9638  # twentieths of a point: 170 mm. Filling fits it to the page
TABLE_STYLES = ("Particulars", "Ruled")
SIGNATURE_STOPS = (4047, 6842)  # as in the style Signature
WHOLE_WIDTH = 5000  # fiftieths of a per cent
# SHA-256 of the block.docx that `init` wrote in earlier releases, in each language.
RELEASED_BLOCKS = {
    "2a786fbfe9ba266f0ee1cca59c7bcf2a736fe2036d8852b599690ea6664ad6d7",
    "fd79b706ede6e2cf42fb5e7400150d8b2517d0ca6911f928a44fd00276e4ca70",
}
TWIPS_PER_MM = 1440 / 25.4
VALUES = {
    "number": "{{ meeting.number }}",
    "corrected": "{{ correction.date }}",
    "reason": "{{ correction.reason|sentence }}",
    "chair": "{{ question.chair.listed|sentence }}",
    "speaker": "{{ question.speaker|sentence }}",
    "recused": "{{ question.votes.recused|sentence }}",
    "vote": "{{ tally.label }}",
    "count": "{{ tally.count }}"
    "{% if tally.named and not meeting.long_roll %} ({{ tally.named }}){% endif %}",
    "mover": "{{ question.moved_by|sentence }}",
    "seconder": "{{ question.seconded_by|sentence }}",
    "election": "{{ question.election.text|sentence }}",
    "nominees": "{{ question.nominees|sentence }}",
    "away": "{{ question.away|sentence }}",
    "item": "{{ question.number }}",
    "arrived": "{{ question.arrived|sentence }}",
    "left": "{{ question.left|sentence }}",
    "attending": "{{ meeting.members|length - meeting.absent|length }}",
    "listed": "{{ meeting.members|length }}",
    "member": "{{ dissent.member.listed }}",
    "owner": "{{ action.owner|sentence }}",
    "due": "{{ action.due|sentence }}",
}
# No phrase may hold a control character, so none can pass for these marks.
BOLD, TAB, NEXT_CELL = "\x01", "\t", "\x02"
PARTS = {
    "[Content_Types].xml": "content-types.xml",
    "_rels/.rels": "package.rels",
    "word/document.xml": "document.xml",
    "word/_rels/document.xml.rels": "document.rels",
    "word/styles.xml": "styles.xml",
    "word/settings.xml": "settings.xml",
    "word/header1.xml": "header.xml",
}


@lru_cache(maxsize=64)
def builtin_template(name: str, language: str, catalogue: bytes | None = None) -> bytes:
    """The source with this name as a .docx, the same bytes on every machine."""
    words = load_catalogue(language, catalogue)
    width, height = PAPER_SIZES[words.setting("paper size")]
    left, right = (round(float(mm) * TWIPS_PER_MM) for mm in words.setting("margins").split())
    values = {"width": width, "height": height, "left": left, "right": right} | {
        "locale": words.setting("proofing language"),
        "body": "".join(_blocks(_lines(name, words))),
    }
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for part, source in PARTS.items():
            xml = re.sub(r"(?<=>)\s+(?=[<$])|\n(?=<)", "", _read(f"package/{source}"))
            entry = zipfile.ZipInfo(part)
            entry.create_system = 0
            archive.writestr(entry, re.sub(r"\$(\w+)\s*", lambda found: str(values[found[1]]), xml))
    return packed.getvalue()


def is_builtin_block(content: bytes, language: str, catalogue: bytes | None) -> bool:
    """Whether a block.docx is unedited, whichever release it was copied from."""
    return (
        content == builtin_template("block", language, catalogue)
        or hashlib.sha256(content).hexdigest() in RELEASED_BLOCKS
    )


def starter_files(language: str, catalogue: bytes | None = None) -> dict[str, bytes]:
    """A small meeting's folder, by path, with the templates and settings ready to edit.

    A language that has no catalogue yet gets one to translate, in place of the templates.
    """
    example = "ru" if language == "ru" else "en"
    meeting = _read(f"{example}/meeting.yaml")
    meeting = meeting.replace(f"language: {example}", f"language: {language}")
    folder = f"templates/default/{language}"
    files = {
        "meeting.yaml": meeting.encode(),
        "drafts/budget.docx": builtin_template(f"{example}/draft", example),
        "templates/default/settings.yaml": _read("settings.yaml").encode(),
    }
    if catalogue or language not in BUILT_IN:
        files[f"{folder}/{CATALOGUE}"] = catalogue or blank_catalogue(language)
    if catalogue or language in BUILT_IN:
        for name in ("protocol", "extract", "block", *PAPERS):
            files[f"{folder}/{name}.docx"] = builtin_template(name, language, catalogue)
    return files


def _read(path: str) -> str:
    return (SOURCES / path).read_text(encoding="utf-8")


def _lines(name: str, words: Catalogue, subject: str = "question") -> Iterator[str]:
    def about_subject(tag: re.Match[str]) -> str:
        return tag[0].replace("question.", f"{subject}.")

    for line in _read(f"{name}.txt").splitlines():
        if line.startswith("include "):
            _, included, *other = line.split()
            yield from _lines(included, words, *other or [subject])
        elif line:
            yield re.sub(r"\{[{%].*?[}%]\}", about_subject, _translated(line, words))


def _translated(line: str, words: Catalogue) -> str:
    """The line with its marks, and with its phrases in the catalogue's language."""

    def replacement(found: re.Match[str]) -> str:
        if not (key := found[1]):
            return {"**": BOLD, "→": TAB, " | ": NEXT_CELL}[found[0]]
        if key not in words.entries:
            return f'{{{{ "{key}"|untranslated }}}}'
        phrase = words.phrase(key).replace("**", BOLD) if "**" in key else words.phrase(key)
        return PLACEHOLDER.sub(lambda name: VALUES[name[1]], phrase)

    return re.sub(r"\[\[(.+?)\]\]|\*\*|→| \| ", replacement, line)


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    for in_table, group in groupby(lines, lambda line: line.startswith(("table ", "| ", "! "))):
        if in_table:
            yield _table(*group)
        else:
            yield from map(_paragraph, group)


def _paragraph(line: str) -> str:
    style, _, text = ("TemplateTag", "", line) if line.startswith("{") else line.partition(":")
    keep = "<w:keepNext/>" if style.endswith("+") else ""
    runs = (
        _run(part, bold=i % 2 == 1) for i, part in enumerate(text.strip(" ").split(BOLD)) if part
    )
    return f'<w:p><w:pPr><w:pStyle w:val="{style.rstrip("+")}"/>{keep}</w:pPr>{"".join(runs)}</w:p>'


def _run(text: str, bold: bool) -> str:
    pieces = (f'<w:t xml:space="preserve">{escape(part, False)}</w:t>' for part in text.split(TAB))
    return f"<w:r>{'<w:rPr><w:b/></w:rPr>' if bold else ''}{'<w:tab/>'.join(pieces)}</w:r>"


def _table(opening: str, *rows: str) -> str:
    _, style, *shares = opening.split()
    widths = [WHOLE_WIDTH * int(share) // 100 for share in shares]
    grid = "".join(f'<w:gridCol w:w="{TEXT_WIDTH * width // WHOLE_WIDTH}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{sum(widths)}" w:type="pct"/>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
        f"{''.join(_row(row, widths) for row in rows)}</w:tbl>"
    )


def _row(line: str, widths: list[int]) -> str:
    texts = line[2:].split(NEXT_CELL)
    spans = [(width, "") for width in widths]
    if len(texts) == 1:
        spans = [(sum(widths), f'<w:gridSpan w:val="{len(widths)}"/>')]
    cells = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="pct"/>{span}</w:tcPr>{_paragraph(text)}</w:tc>'
        for text, (width, span) in zip(texts, spans, strict=True)
    )
    # A list of a thousand members, or a long action item, must be free to run over pages.
    whole = "" if "{{p " in line else "<w:cantSplit/>"
    header = "<w:tblHeader/>" if line.startswith("!") else ""
    return f"<w:tr><w:trPr>{whole}{header}</w:trPr>{cells}</w:tr>"
