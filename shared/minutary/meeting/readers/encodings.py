"""Decodes a text file. One that is not UTF-8 is identified by chardet."""

import re
from collections.abc import Mapping

from minutary.errors import ErrorCode, Problem, Problems
from minutary.locales.messages import message
from minutary.meeting.field_errors import problem_in, quoted

# A few accented letters fit several code pages about equally well; the commoner one then wins.
_CODE_PAGES = {"cp1252": 1.1, "cp1251": 1, "cp866": 1, "koi8-r": 1, "cp1250": 0.65}
_WIDE = dict.fromkeys(["utf-16", "utf-16-le", "utf-16-be", "utf-32"], 1)
_CERTAIN = 0.2
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")


def decode(content: bytes, file: str) -> tuple[str, list[Problem]]:
    """The text, with \\n for every line break, and a warning if its encoding is in doubt."""
    encoding, confidence = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _not_text(file, line) from None
    if "\0" in (text := text.rstrip("\0\x1a")):
        raise _not_text(file, None)
    text = re.sub(r"\r+\n|\r", "\n", text).replace("\ufeff", "")
    doubtful = encoding in _CODE_PAGES and confidence < _CERTAIN
    return text, _encoding_warning(text, file, encoding) if doubtful else []


def detect(sample: bytes, weights: Mapping[str, float]) -> tuple[str, float]:
    """The likeliest of the encodings in `weights`, and chardet's confidence in it."""
    import chardet

    first = next(iter(weights))
    found = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=weights,
        no_match_encoding=first,
        empty_input_encoding=first,
    )
    scores = [(each["encoding"], each["confidence"]) for each in found if each["encoding"]]
    return max(scores, key=lambda score: score[1] * weights.get(score[0], 1), default=(first, 0))


def _encoding(content: bytes) -> tuple[str, float]:
    if b"\0" in content.rstrip(b"\0") or content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return detect(content, _WIDE)
    as_utf8 = content.decode(errors="ignore")
    stray_bytes = len(content) - len(as_utf8.encode())
    # UTF-8 with a few stray bytes is damaged; read as a code page, all of it would be garbled.
    if stray_bytes <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8", 1
    # Keys and numbers say nothing of the encoding, and would outweigh the few lines that do.
    lines = (line for line in content.translate(None, _CONTROLS).splitlines() if not line.isascii())
    return detect(b"\n".join(lines), _CODE_PAGES)


def _encoding_warning(decoded: str, file: str, encoding: str) -> list[Problem]:
    for number, line in enumerate(decoded.split("\n"), 1):
        if words := [word for word in line.split() if not word.isascii()]:
            text = message(
                "encoding.uncertain",
                "the file is not UTF-8, and was read as {encoding}, which gives {sample}. "
                "If that is wrong, save the file as UTF-8 text.",
                encoding=encoding,
                sample=quoted(" ".join(words)),
            )
            return [problem_in(file, number, text, "ENCODING_UNCERTAIN")]
    return []


def _not_text(file: str, line: int | None) -> Problems:
    text = message(
        "encoding.not_text", "this is not plain text in one encoding. Save the file as UTF-8 text."
    )
    return Problems([problem_in(file, line, text, ErrorCode.SOURCE_UNREADABLE)])
