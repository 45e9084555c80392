"""Rewrites a fragment's cross-references and fields so that they survive a merge."""

import re
from collections.abc import Callable, Mapping

from minutary.word.fields import NESTED, Field, find_fields, unlink
from minutary.word.identifiers import Identifiers
from minutary.word.namespaces import VAL, R, W, tags
from minutary.word.placeholders import Placeholder, placeholder
from minutary.word.tree import OFF, Element, child, remove_all

_TO_BOOKMARK = {"REF", "PAGEREF", "NOTEREF", "FTNREF", "GOTOBUTTON", "SET", "ASK"}
_TO_NOTE = {"NOTEREF", "FTNREF"}
_NOTE_NUMBER = re.compile(r"^(?:\d+|[ivxlcdm]+)\b", re.IGNORECASE)
_BOOKMARK_SWITCHES = {"HYPERLINK": "\\l", "TOC": "\\b", "INDEX": "\\b", "XE": "\\r", "TA": "\\r"}
_CALCULATED = {"IF", "COMPARE"}
# Updated in another document or on another day, these would say something else.
_ABOUT_THE_FILE = {"DATE", "TIME", "CREATEDATE", "PRINTDATE", "SAVEDATE", "EDITTIME", "REVNUM"}
_ABOUT_THE_FILE |= {"AUTHOR", "LASTSAVEDBY", "USERADDRESS", "USERINITIALS", "USERNAME"}
_ABOUT_THE_FILE |= {"TITLE", "SUBJECT", "KEYWORDS", "COMMENTS", "DOCPROPERTY", "DOCVARIABLE"}
_ABOUT_THE_FILE |= {"FILENAME", "FILESIZE", "TEMPLATE", "INFO", "NUMCHARS", "NUMWORDS"}
_ABOUT_THE_FILE |= {"INDEX", "TOA", "TOC"}
# The list of sources is custom XML, which stays behind.
_TO_SOURCES = {"BIBLIOGRAPHY", "CITATION"}
_NAME = re.compile(r'"[^"]*"|\\.|[^\W\d]\w*')


class References:
    """Call after `Identifiers` has seen every story, since a note may refer to the body."""

    def __init__(
        self, ids: Identifiers, style_name: Callable[[str], str | None], notes: Mapping[str, int]
    ) -> None:
        self._notes = notes
        self._ids = ids
        self._style_name = style_name
        self._sequences: set[str] = set()

    def capture(self, root: Element) -> None:
        for link in root.iter(W + "hyperlink"):
            if not link.get(R + "id") and (anchor := self._ids.anchor(link.get(W + "anchor", ""))):
                link.set(W + "anchor", anchor)
        unlink(root, [each for each in find_fields(root) if not self._capture_field(each)])

    def _capture_field(self, field: Field) -> bool:
        """Returns False if the field's target is gone, so that an update would print an error."""
        keyword, words = field.keyword, field.words
        argument = next((word for word in words[1:] if not word[0].startswith("\\")), None)
        self._capture_form_name(field)
        if keyword in _ABOUT_THE_FILE:
            field.lock()
        if keyword in _TO_BOOKMARK and argument and NESTED not in argument[0]:
            if keyword in _TO_NOTE:
                self._capture_note_number(field, argument[0].strip('"'))
            self._rename(field, argument)
            return keyword in ("SET", "ASK") or self._ids.defines(argument[0].strip('"'))
        if keyword in _BOOKMARK_SWITCHES:
            self._capture_switch(field, _BOOKMARK_SWITCHES[keyword])
        elif keyword == "STYLEREF" and argument:
            return self._capture_style(field, argument)
        elif keyword == "SEQ" and argument:
            self._capture_sequence(field, argument)
        elif keyword in _CALCULATED or keyword.startswith("="):
            field.code = _NAME.sub(self._operand, field.code)
        elif self._ids.defines(keyword) and all(word[0][0] == "\\" for word in words[1:2]):
            self._capture_bare_name(field)
        return keyword not in _TO_SOURCES

    def _capture_note_number(self, field: Field, bookmark: str) -> None:
        """No reader updates this field unasked, so its saved result must be the new number."""
        texts = field.result
        if not texts or (note := self._notes.get(bookmark.lower())) is None:
            return
        shown, number = (
            "".join(each.text or "" for each in texts),
            placeholder(Placeholder.NOTE_NUMBER, note),
        )
        says_where = any(word[0].lower() == "\\p" for word in field.words)
        texts[0].text = _NOTE_NUMBER.sub(number, shown) if says_where else number
        remove_all(texts[1:])

    def _capture_bare_name(self, field: Field) -> None:
        """A bookmark's name alone is short for REF, unless a field has that name."""
        if field.keyword not in _ABOUT_THE_FILE | {"PAGE", "NUMPAGES", "SECTION"}:
            self._rename(field, field.words[0])

    def _capture_form_name(self, field: Field) -> None:
        name = child(child(field.start, W + "ffData"), W + "name")
        # The schema allows a form field's name half the length of a bookmark's.
        if name is not None and self._ids.defines(old := name.get(VAL, "")) and len(old) <= 14:
            name.set(VAL, self._ids.bookmark(old))

    def _capture_switch(self, field: Field, switch: str) -> None:
        words = field.words
        at = next((at for at, word in enumerate(words[:-1]) if word[0].lower() == switch), None)
        if at is None or NESTED in words[at + 1][0]:
            return
        to_another_file = switch == "\\l" and words[1][0].strip('"')[:1] not in ("", "\\")
        if not to_another_file and self._ids.anchor(words[at + 1][0].strip('"')):
            self._rename(field, words[at + 1])

    def _capture_style(self, field: Field, argument: re.Match[str]) -> bool:
        name = argument[0].strip('"')
        new = self._style_name(f"heading {name}" if name.isdigit() else name)
        if new is not None:
            _replace(field, argument, f'"{new}"')
        return new is not None

    def _capture_sequence(self, field: Field, name: re.Match[str]) -> None:
        """The first caption of each kind starts its count, or it would go on from another draft."""
        switches = {word[0].lower() for word in field.words}
        if name[0].lower() not in self._sequences and "\\c" not in switches:
            self._sequences.add(name[0].lower())
            if "\\r" not in switches and NESTED not in name[0]:
                _replace(field, name, f"{name[0]} \\r {_shown_number(field)}")

    def _operand(self, word: re.Match[str]) -> str:
        return self._ids.bookmark(word[0]) if self._ids.defines(word[0]) else word[0]

    def _rename(self, field: Field, word: re.Match[str]) -> None:
        new = self._ids.bookmark(word[0].strip('"'))
        _replace(field, word, f'"{new}"' if word[0].startswith('"') else new)


def has_number(note_reference: Element) -> bool:
    return note_reference.get(W + "customMarkFollows", "0") in OFF


def marked_notes(body: Element) -> dict[str, int]:
    """Which of the body's notes is the first inside each bookmark, by its name in lower case."""
    marked: dict[str, int] = {}
    waiting: dict[str | None, str] = {}
    notes = 0
    for each in body.iter(*tags("bookmarkStart bookmarkEnd footnoteReference endnoteReference")):
        if each.tag == W + "bookmarkStart":
            waiting[each.get(W + "id")] = each.get(W + "name", "").lower()
        elif each.tag == W + "bookmarkEnd":
            waiting.pop(each.get(W + "id"), None)
        else:
            for name in waiting.values() if has_number(each) else ():
                marked.setdefault(name, notes)
            waiting.clear()
            notes += 1
    return marked


def _replace(field: Field, word: re.Match[str], new: str) -> None:
    field.code = word.string[: word.start()] + new + word.string[word.end() :]


def _shown_number(field: Field) -> str:
    """A trimmed draft's first caption may not be its number 1."""
    shown = "".join(each.text or "" for each in field.result)
    return shown if shown.isascii() and shown.isdigit() else "1"
