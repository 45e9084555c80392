"""Text from bytes, in whatever encoding an editor or a spreadsheet saved it."""

import codecs
import re

from minutary.errors import ErrorCode, Problems
from minutary.meeting.faults import problem_in

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 64 * 1024


def decode(content: bytes, file: str) -> str:
    """The text, with \\n for every line break."""
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _not_text(file, line) from None
    if "\0" in (text := text.rstrip("\0\x1a")):
        raise _not_text(file, None)
    return re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "")


def legacy_encoding(content: bytes, western: str) -> str:
    """Russian words are runs of high bytes; in Western text such bytes stand among Latin ones."""
    sample = b" ".join(re.findall(rb"[A-Za-z]?[\x80-\xff]+[A-Za-z]?", content)[:2000])
    in_runs = len(re.findall(rb"[\x80-\xff]{3}", sample))
    among_latin = len(re.findall(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][A-Za-z]", sample))
    if in_runs * 2 < among_latin:
        return western
    return max(("cp1251", "cp866", "koi8-r"), key=lambda name: _russian_score(sample, name))


def _russian_score(sample: bytes, encoding: str) -> int:
    text = sample.decode(encoding, "replace")
    return len(re.findall("[оеаинтсрвл]", text)) - 3 * len(re.findall("[^ -~А-яЁё№«»–—]", text))


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:_SAMPLE].rstrip(b"\0")
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 50, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = content.decode(errors="replace")
    if not (broken := text.count("\ufffd")):
        return "utf-8"
    # UTF-8 with a few stray bytes is damaged; read as a code page, all of it would be garbled.
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    mostly_sound = sound >= broken or broken == content.count("\ufffd".encode())
    return "utf-8" if mostly_sound else legacy_encoding(content, "cp1252")


def _not_text(file: str, line: int | None) -> Problems:
    text = "this is not plain text in one encoding. Save the file as UTF-8 text."
    return Problems([problem_in(file, line, text, ErrorCode.SOURCE_UNREADABLE)])
