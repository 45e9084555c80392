"""Small meetings and Word files, and the documents that are made from them."""

import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from lxml import etree

from minutary.documents.brief import brief_for
from minutary.documents.extract import make_extract
from minutary.documents.prkk import cut_block
from minutary.documents.protocol import assemble_protocol
from minutary.documents.template_set import load_template_set, template_paths
from minutary.limits import Limits
from minutary.meeting import DirectoryFolder, Meeting, read_meeting

LIMITS = Limits()
EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = {
    "ru": [
        "Орлова Анна Сергеевна",
        "Белов Игорь Павлович",
        "Ким Олег Юрьевич",
        "Пак Ирина Олеговна",
        "Зуева Мария Ильинична",
    ],
    "en": ["Ann Orr", "Ian Bell", "Owen Kim", "Iris Park", "Mary Shaw"],
}
SHORT = {"f": "for", "a": "against", "0": "abstain", "r": "recused", "-": "absent"}


def votes(letters):
    """`ffa0`: members a to d voted for, for and against, and abstained."""
    return {member: SHORT[letter] for member, letter in zip("abcd", letters, strict=False)}


def question(letters="ffff", **keys):
    decided = {} if "sourceFileId" in keys else {"decision": "Approve the plan."}
    return {"title": "The plan", "votes": votes(letters)} | decided | keys


def meeting_of(*questions, language="ru", members=None, rules=None, **keys):
    """Four members, a to d, with a in the chair. `members` changes some of them, by id."""
    *names, secretary = NAMES[language]
    changes = {"a": {"role": "chair"}}
    people = [
        {"id": key, "name": name} | changes.get(key, {}) | (members or {}).get(key, {})
        for key, name in zip("abcd", names, strict=True)
    ]
    particulars = {
        "number": "14/2026",
        "date": "2026-04-18",
        "language": language,
        "organization": "АО «Пример»" if language == "ru" else "Example Ltd",
        "committee": {"name": "Правление" if language == "ru" else "Board", "rules": rules or {}},
        "members": people,
        "secretary": {"name": secretary},
        "questions": questions or [question()],
    }
    return Meeting.model_validate(particulars | keys)


def templates_of(language="ru", settings="", **templates):
    own = {f"default/{name}.docx": content for name, content in templates.items()}
    return load_template_set(
        "default", language, own | {"default/settings.yaml": settings.encode()}, None
    )


def word_file(*blocks, edit=None):
    """A text is a paragraph; `# ` makes it a heading and `* ` a numbered one. A list of texts is
    a paragraph cut into those runs, and a tuple of lists is a table. `[[` and `]]` alone begin
    and end the bookmark `decision`."""
    document = docx.Document()
    for block in blocks:
        _add(document, block)
    if edit:
        edit(document)
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _add(document, block):
    if block in ("[[", "]]"):
        tag = 'bookmarkStart w:name="decision"' if block == "[[" else "bookmarkEnd"
        document.element.body.sectPr.addprevious(parse_xml(f'<w:{tag} w:id="7" {nsdecls("w")}/>'))
    elif isinstance(block, tuple):
        table = document.add_table(len(block), max(map(len, block)))
        for row, texts in zip(table.rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=False):
                cell.text = text
    elif isinstance(block, list):
        paragraph = document.add_paragraph()
        for index, text in enumerate(block):
            paragraph.add_run(text).italic = bool(index % 2)
    else:
        style = {"# ": "Heading 2", "* ": "List Number"}.get(block[:2])
        document.add_paragraph(block[2:] if style else block, style)


def parts(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(entries):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, entry in entries.items():
            archive.writestr(name, entry)
    return content.getvalue()


def body(content):
    return etree.fromstring(parts(content)["word/document.xml"]).find(qn("w:body"))


def text_of(element):
    marks = {qn("w:tab"): "\t", qn("w:br"): "\n"}
    pieces = (child for run in element.iter(qn("w:r")) for child in run)
    return "".join(p.text or "" if p.tag == qn("w:t") else marks.get(p.tag, "") for p in pieces)


def lines(content):
    """The text of each paragraph that has any."""
    return [text for p in body(content).iter(qn("w:p")) if (text := text_of(p)).strip()]


@dataclass
class Made:
    protocol: bytes
    extracts: dict
    warnings: list

    def block(self, heading, until):
        """The protocol's lines below a question's heading, up to one that starts with `until`."""
        found = lines(self.protocol)
        below = found[found.index(heading) + 1 :]
        return below[: next(at for at, line in enumerate(below) if line.startswith(until))]


def generate(meeting, files=None, templates=None):
    files, templates = files or {}, templates or templates_of(meeting.language)
    meeting = meeting.with_default_rules(templates.settings.rules)
    extracts, warnings = {}, []
    with TemporaryDirectory() as scratch:
        blocks = [Path(scratch, str(at)) for at in range(len(meeting.questions))]
        for item, block in zip(meeting.questions, blocks, strict=True):
            make = cut_block if item.kind == "prkk" else make_extract
            made = make(brief_for(meeting, item, meeting.correction), templates, files, LIMITS)
            block.write_bytes(made.block)
            extracts[item.number] = made.extract
            warnings += made.warnings
        out = Path(scratch, "protocol.docx")
        warnings += assemble_protocol(meeting, templates, blocks, files, out, LIMITS)
        return Made(out.read_bytes(), extracts, warnings)


def generate_folder(path):
    folder = DirectoryFolder(path)
    reading = read_meeting(folder, LIMITS)
    assert reading.problems == []
    meeting, size = reading.meeting, LIMITS.max_word_bytes
    paths = template_paths(folder.names("templates"), meeting.committee.type, meeting.language)
    own = {path: folder.read(path, size) for path in paths}
    templates = load_template_set(meeting.committee.type, meeting.language, own, None)
    return generate(
        meeting, {name: folder.read(name, size) for name in meeting.file_ids}, templates
    )
