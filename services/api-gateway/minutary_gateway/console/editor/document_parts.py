"""Finds the parts of a meeting's document, which may be unfinished."""

from collections.abc import Iterator
from typing import Any

from minutary.locales.messages import plural
from minutary.meeting.plain_data import Document
from minutary_gateway.rejection import not_found


def entries(holder: Document, key: str) -> list[Document]:
    """The entries of a list, each of which may be changed in place."""
    listed = holder.get(key)
    listed = listed if isinstance(listed, list) else []
    return [entry if isinstance(entry, dict) else {} for entry in listed]


def part(holder: Document, key: str) -> Document:
    """The keys under `key`, or none where an unfinished meeting has something else."""
    return value if isinstance(value := holder.get(key), dict) else {}


def question_at(document: Document, position: int) -> Document:
    require_position(document, position)
    question: Document = document["questions"][position - 1]
    return question


def require_position(document: Document, *positions: int) -> None:
    total = len(document["questions"])
    if outside := [position for position in positions if not 0 < position <= total]:
        raise not_found(
            plural(
                "api.position_not_found",
                "This meeting has {count} question, not {position}.",
                "This meeting has {count} questions, not {position}.",
                total,
                position=outside[0],
            )
        )


def member_names(document: Document) -> dict[str, str]:
    members = entries(document, "members")
    return {member_id(member): str(member.get("name", member_id(member))) for member in members}


def named_files(value: Any) -> Iterator[str]:
    """Yields a file's id for each field that names it."""
    if isinstance(value, list):
        for item in value:
            yield from named_files(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, str) and key.endswith(("fileId", "FileId")):
                yield item
            elif key != "votes":
                yield from named_files(item)


def member_id(member: Document) -> str:
    """A member with no id goes by name."""
    return str(member.get("id", member.get("name", "")))
