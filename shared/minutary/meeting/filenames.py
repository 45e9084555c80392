"""Makes file names safe on every system, and keeps paths inside a meeting's folder."""

import re
import unicodedata

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import message

_UNSAFE = re.compile(r"[^\w .()+,§№-]|^[ .]|[ .]$")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_ROOT_DRIVE_OR_URL = re.compile(r"/|~/|[a-z]:|[a-z][a-z0-9+.-]*:/", re.IGNORECASE)
_MAX_STEM_BYTES = 200
_CONTROL = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ud800-\udfff]")
# Between double quotes, the \n of drafts\new.docx is read as a line break, and so on.
_SWALLOWED = str.maketrans(
    {
        control: f"/{letter}"
        for control, letter in zip(
            "\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029", "0abtnvfreNLP", strict=True
        )
    }
)


def file_name(number: str) -> str:
    """The stem of a question's file in extracts/."""
    composed = unicodedata.normalize("NFC", number)
    stem = _UNSAFE.sub("_", composed.encode()[:_MAX_STEM_BYTES].decode(errors="ignore"))
    return f"_{stem}" if not stem or _WINDOWS_DEVICE.match(stem) else stem


def typed_path(typed: str) -> str:
    """Normalises a path that a person typed, or pasted from Windows' "Copy as path"."""
    return inner_path(typed.rstrip().translate(_SWALLOWED).strip(' \xa0"\u202a'))


def store_key(sent: str) -> str:
    """Returns a file store's key unchanged. Refuses one with a control character."""
    if _CONTROL.search(sent):
        text = message(
            "path.key_has_control_character",
            "{key} is not a file's key: it has a control character in it.",
            key=repr(sent),
        )
        raise Refusal(ErrorCode.CONTRACT_MISMATCH, text)
    return sent


def inner_path(typed: str) -> str:
    """Normalises a path inside a meeting's folder. Refuses one that leads out of it."""
    path = unicodedata.normalize("NFC", typed).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if _CONTROL.search(path):
        text = message(
            "path.name_has_control_character",
            "{path} is not a file's name: it has a control character in it.",
            path=repr(typed),
        )
        raise Refusal(ErrorCode.SOURCE_NOT_FOUND, text)
    if _ROOT_DRIVE_OR_URL.match(path) or ".." in parts or not parts:
        raise Refusal(
            ErrorCode.SOURCE_NOT_FOUND,
            message(
                "path.outside_folder",
                '"{path}" is not inside the meeting\'s folder. Put the file there and give its '
                "path from that folder, such as drafts/loan.docx.",
                path=typed,
            ),
        )
    return "/".join(parts)
