"""Parses a YAML or JSON file that a person typed."""

import re
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel

from minutary.errors import ErrorCode, Problems
from minutary.limits import MB
from minutary.locales.messages import message
from minutary.meeting.field_errors import problem_in
from minutary.meeting.readers.encodings import decode
from minutary.meeting.readers.json_parser import parse_json
from minutary.meeting.readers.parsed_file import ParsedFile
from minutary.meeting.readers.validation import Validator

M = TypeVar("M", bound=BaseModel)


def read_yaml(
    content: bytes, file: str, model: type[M], code: ErrorCode = ErrorCode.TEMPLATE_ERROR
) -> M:
    """Reads a settings file into `model`, as a meeting file is read. Unknown keys are errors.

    Raises `Problems` with `code`, each naming the file, the line and the key.
    """
    try:
        source = parse(content, file, MB, {})
    except Problems as refusal:
        raise Problems([p.model_copy(update={"code": code}) for p in refusal.problems]) from None
    if not isinstance(source.data, dict | None):
        raise Problems(
            [
                problem_in(
                    file,
                    1,
                    message("yaml.keys_expected", 'lines such as "key: value" are expected.'),
                    code,
                )
            ]
        )
    validator = Validator()
    result = validator.validate(model, source.data or {})
    problems = [problem.model_copy(update={"code": code}) for problem in source.problems] + [
        problem_in(file, source.line(error.place), error.problem().message, code)
        for error in validator.errors
    ]
    if problems or result is None:
        raise Problems(problems)
    return result


def parse(content: bytes, file: str, max_size: int, max_items: Mapping[str, int]) -> ParsedFile:
    """Decodes and parses YAML or JSON. Raises `Problems` if it can't be parsed at all.

    Parsing may stop once a list under a top-level key has more than its `max_items`.
    """
    text, warnings = decode(content, file)
    # Text copied from a wiki or a chat comes inside a Markdown fence.
    if text.startswith("```"):
        text = re.sub(r"\A```\w*|\n```\s*\Z", "", text)
    if file.lower().endswith(".json") or re.match(r'\s*\{\s*"', text):
        source = parse_json(text, file, max_size)
    else:
        from minutary.meeting.readers.yaml_parser import parse_yaml

        source = parse_yaml(text, file, max_size, max_items)
    source.warnings += warnings
    return source
