"""Parses YAML from its events, with no guessed types or objects, and bounded depth and size."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from minutary.errors import Problems
from minutary.locales.messages import followed_by, message
from minutary.meeting.field_errors import MAX_FIELD_ERRORS, FieldPath, problem_in, quoted
from minutary.meeting.readers.parsed_file import (
    MAX_DEPTH,
    ParsedFile,
    Unquoted,
    repeated_key,
    too_deep,
    too_large,
    unreadable,
)

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NOTHING = frozenset({"", "~", "null", "Null", "NULL"})
_NUMBER_SIGN = re.compile(r" #(?:\S| \d)")
_WEIGHT_OF_A_VALUE = 8
_ADVICE = {
    "escape|hexdecimal": message(
        "yaml.backslash", "Between double quotes a backslash is special: write paths with /."
    ),
    "tab character": message("yaml.tabs", "Indent with spaces, not tabs."),
    "mapping values": message(
        "yaml.colon_in_text",
        "Check the indentation. If the text has a colon in it, put the whole text between "
        "'single quotes'.",
    ),
    "expected ':'": message("yaml.colon_missing", "Each key needs a colon and a space after it."),
    "quoted scalar": message("yaml.quote_open", "A quotation mark is not closed."),
    "flow": message(
        "yaml.bracket_open",
        "Close each bracket. If the text has a comma or a bracket in it, put the whole text "
        "between 'single quotes'.",
    ),
    "": message(
        "yaml.indentation",
        "Check the indentation. If the text starts with a quotation mark or a sign, put the "
        "whole text between 'single quotes'.",
    ),
}


def parse_yaml(text: str, file: str, max_size: int, max_items: Mapping[str, int]) -> ParsedFile:
    # Text pasted from Word or a web page brings no-break spaces and its own line breaks.
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0-]*\xa0", lambda found: found[0].replace("\xa0", " "), text)
        text = re.sub(r"(?m)^( *(?:- +)?\w+:)\xa0", r"\1 ", text)
    text = re.sub(r"[\x01-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", text)
    builder = _ValueBuilder(text, file, max_size, max_items)
    try:
        builder.source.data = builder.document()
    except _ListTooLong as cut:
        builder.source.data = cut.data
    except yaml.MarkedYAMLError as error:
        raise _explained(error, text, file) from None
    return builder.source


class _ListTooLong(Exception):
    """A list is over its limit, and the rest of the file need not be read to say so."""

    def __init__(self, data: dict[str | int, list[Any]]) -> None:
        self.data = data


class _ValueBuilder:
    def __init__(self, text: str, file: str, max_size: int, max_items: Mapping[str, int]) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.lines: dict[FieldPath, int] = {}
        self.source = ParsedFile(file, None, lambda: self.lines)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size, self.max_size, self.max_items = 0, max_size, max_items

    def document(self) -> Any:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (more := self.value(event, ())) is not None:
                if data is not None:
                    raise self.refusal(
                        event,
                        message(
                            "yaml.second_document",
                            'a second document starts here. Remove the "---".',
                        ),
                    )
                data = more
        return data

    def value(self, event: Any, place: FieldPath) -> Any:
        kind, size_before = type(event), self.size
        if kind is yaml.AliasEvent:
            return self.alias(event)
        if (event.tag and not event.tag.startswith("tag:yaml.org,2002:")) or "python" in (
            event.tag or ""
        ):
            raise self.refusal(
                event,
                message(
                    "yaml.tag",
                    "a value can't start with a bare \"!\": put the whole text between 'single "
                    "quotes'.",
                ),
            )
        if len(place) > MAX_DEPTH:
            raise too_large(self.source.file, _line(event), too_deep())
        self.size += _WEIGHT_OF_A_VALUE
        # A value takes far more memory than text: a file of nothing but commas must not exhaust it.
        if self.size > self.max_size * 3 // 2:
            raise too_large(
                self.source.file,
                _line(event),
                message("value.too_many_in_file", "the file has too many values."),
            )
        value: Any
        if kind is yaml.ScalarEvent:
            value = self.scalar(event)
        else:
            value = self.mapping(place) if kind is yaml.MappingStartEvent else self.sequence(place)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size_before
        return value

    def scalar(self, event: Any) -> str | None:
        text: str = event.value
        self.size += len(text)
        if event.style or event.tag == "tag:yaml.org,2002:str":
            return text
        end = event.end_mark.index
        if _NUMBER_SIGN.match(self.text, end):
            advice = message(
                "yaml.cut_by_comment",
                'what follows " #" after {text} is a comment. To print it, put the whole '
                "text between 'single quotes'.",
                text=quoted(text),
            )
            warning = problem_in(self.source.file, _line(event), advice, "TEXT_CUT_BY_COMMENT")
            self.source.warnings.append(warning)
        return None if text in _NOTHING else Unquoted(text)

    def sequence(self, place: FieldPath) -> list[Any]:
        items: list[Any] = []
        limit = self.max_items.get(str(place[0])) if len(place) == 1 else None
        while type(event := next(self.events)) is not yaml.SequenceEndEvent:
            inner = (*place, len(items))
            if len(items) < MAX_FIELD_ERRORS or type(event) is not yaml.ScalarEvent:
                self.lines[inner] = _line(event)
            items.append(self.value(event, inner))
            if limit and len(items) > limit:
                raise _ListTooLong({place[0]: items})
        return items

    def mapping(self, place: FieldPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merges = False
        while type(event := next(self.events)) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise self.refusal(
                    event,
                    message(
                        "yaml.key_not_text",
                        "a key must be text. If this is a value, put the whole text between "
                        "'single quotes'.",
                    ),
                )
            key, line = event.value, _line(event)
            inner = (*place, key)
            if key in own and len(self.source.problems) < MAX_FIELD_ERRORS:
                repeat = repeated_key(self.source.file, key, line, self.lines[inner])
                self.source.problems.append(repeat)
            merges = merges or (key == "<<" and not event.style)
            if event.anchor:
                self.anchors[event.anchor] = key, len(key)
            self.size += len(key)
            self.lines[inner] = line
            own[key] = self.value(next(self.events), inner)
        return self.merged(own, event) if merges else own

    def merged(self, own: dict[str, Any], event: Any) -> dict[str, Any]:
        given = own.pop("<<")
        bases = given if isinstance(given, list) else [given]
        if not all(isinstance(base, dict) for base in bases):
            raise self.refusal(
                event,
                message(
                    "yaml.merge_invalid",
                    '"<<" above must be followed by a *reference to a set of keys.',
                ),
            )
        return {key: value for base in [*reversed(bases), own] for key, value in base.items()}

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            name = quoted(f"*{event.anchor}")
            raise self.refusal(
                event,
                message(
                    "yaml.reference_unknown",
                    "{name} refers to nothing above. If it is text, put the whole text between "
                    "'single quotes'.",
                    name=name,
                ),
            )
        value, size = self.anchors[event.anchor]
        self.size += size
        if self.size > self.max_size:
            text = message(
                "yaml.references_too_large",
                "with its *references written out, the file is over the size limit.",
            )
            raise too_large(self.source.file, _line(event), text)
        return value

    def refusal(self, event: Any, text: str) -> Problems:
        return unreadable(self.source.file, _line(event), text)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _explained(error: yaml.MarkedYAMLError, text: str, file: str) -> Problems:
    said = f"{error.context} {error.problem}"
    if "depth" in said:
        return too_large(file, None, too_deep())
    # What was left open is noticed only further down; the error is where it was opened.
    left_open = re.search("quoted scalar|simple key|flow [sm]", said) and "escape" not in said
    mark = (left_open and error.context_mark) or error.problem_mark
    line = min(mark.line, text.rstrip().count("\n")) + 1 if mark else 1
    typed = text.split("\n", line)[line - 1]
    if re.match(r" *\t", typed):
        said = "tab character"
    advice = next(advice for sign, advice in _ADVICE.items() if re.search(sign, said))
    return unreadable(
        file,
        line,
        followed_by(
            message("yaml.unreadable", "{text} can't be read as YAML.", text=quoted(typed)), advice
        ),
    )
