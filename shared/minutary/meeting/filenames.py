"""File names that are safe on Linux, macOS and Windows, and paths that stay inside a meeting."""

import re
import unicodedata

from minutary.errors import ErrorCode, Refusal

_UNSAFE = re.compile(r"[^\w .()+,§№-]|^[ .]|[ .]$")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_ROOT_DRIVE_OR_URL = re.compile(r"/|~/|[a-z]:|[a-z][a-z0-9+.-]*:/", re.IGNORECASE)
_MAX_STEM_BYTES = 200


def file_name(number: str) -> str:
    """The stem of a question's file in extracts/."""
    composed = unicodedata.normalize("NFC", number)
    stem = _UNSAFE.sub("_", composed.encode()[:_MAX_STEM_BYTES].decode(errors="ignore"))
    return f"_{stem}" if not stem or _WINDOWS_DEVICE.match(stem) else stem


def inner_path(typed: str) -> str:
    """The one spelling of a path inside a meeting's folder. Refuses any that leads out of it."""
    path = unicodedata.normalize("NFC", typed).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if re.search(r"[\x00-\x1f\x85\u2028\u2029]", path):
        raise Refusal(
            ErrorCode.SOURCE_NOT_FOUND,
            f"{typed!r} is not a file's name. Between double quotes a backslash starts a special "
            "character: write the path with / instead.",
        )
    if _ROOT_DRIVE_OR_URL.match(path) or ".." in parts or not parts:
        raise Refusal(
            ErrorCode.SOURCE_NOT_FOUND,
            f'"{typed}" is not inside the meeting\'s folder. Put the file there and give its '
            "path from that folder, such as drafts/loan.docx.",
        )
    return "/".join(parts)
