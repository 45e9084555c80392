"""What the engine has to say about a file. Each message is a clause to follow the file's name."""

from enum import Enum

from minutary.errors import ErrorCode, Problem, Refusal


class Notice(Enum):
    REVISIONS_ACCEPTED = "its tracked changes were accepted"
    COMMENTS_REMOVED = "its comments were removed"
    HIDDEN_TEXT = "it has hidden text, which stays hidden but travels with the document"
    MACROS_REMOVED = "its macros were not carried over"
    OUTSIDE_CONTENT_REMOVED = (
        "it loads content from other files or sites; only what was saved in it is shown"
    )
    CONTENT_MISSING = "a picture, an object or a note that it refers to is missing from it"
    EMBEDDED_DOCUMENT = (
        "it holds a web page or another document that only Word shows, so a PDF may lack it; "
        "open the file in Word and save it again"
    )


Notices = set[Notice]


def as_problems(notices: Notices) -> list[Problem]:
    return [Problem(code=each.name, message=each.value) for each in Notice if each in notices]


def unreadable(reason: str) -> Refusal:
    return Refusal(ErrorCode.SOURCE_UNREADABLE, reason)


def damaged(detail: str) -> Refusal:
    return unreadable(f"it is damaged ({detail}); open it in Word and save it again")


def too_large(reason: str, setting: str) -> Refusal:
    return Refusal(ErrorCode.LIMIT_EXCEEDED, f"{reason} (the setting is {setting})")
