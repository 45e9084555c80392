"""Warnings and refusals about a Word file. Each message is a clause to follow the file's name."""

from enum import Enum

from minutary.errors import ErrorCode, Refusal
from minutary.locales.messages import Message, followed_by, message


class Notice(Enum):
    """A warning: its name is the code, and its value the message."""

    REVISIONS_ACCEPTED = message("word.revisions_accepted", "its tracked changes were accepted")
    COMMENTS_REMOVED = message("word.comments_removed", "its comments were removed")
    HIDDEN_TEXT = message(
        "word.hidden_text", "it has hidden text, which stays hidden but travels with the document"
    )
    MACROS_REMOVED = message("word.macros_removed", "its macros were not carried over")
    OUTSIDE_CONTENT_REMOVED = message(
        "word.outside_content_removed",
        "it loads content from other files or sites; only what was saved in it is shown",
    )
    CONTENT_MISSING = message(
        "word.content_missing",
        "a picture, an object or a note that it refers to is missing from it",
    )
    EMBEDDED_DOCUMENT = message(
        "word.embedded_document",
        "it holds a web page or another document that only Word shows, so a PDF may lack it; "
        "open the file in Word and save it again",
    )


Notices = set[Notice]


def unreadable(reason: Message) -> Refusal:
    return Refusal(ErrorCode.SOURCE_UNREADABLE, reason)


def damaged(detail: Message) -> Refusal:
    return unreadable(
        message(
            "word.damaged",
            "it is damaged ({detail}); open it in Word and save it again",
            detail=detail,
        )
    )


def too_large(reason: Message, setting: str) -> Refusal:
    hint = message("word.limit_setting", "(the setting is {setting})", setting=setting)
    return Refusal(ErrorCode.LIMIT_EXCEEDED, followed_by(reason, hint))


def first_words(text: str, length: int = 60) -> str:
    """Shortens a text to one line that a message can quote."""
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[:length].rstrip()}…"
