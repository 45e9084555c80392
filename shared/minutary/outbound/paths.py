"""Validates and applies the URL templates and JMESPath expressions of a configuration."""

import re
from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import quote

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from pydantic import AfterValidator

from minutary.locales.messages import message

_PLACEHOLDER = re.compile(r"\{(\+?)([^{}]*)\}")


def placeholders(template: str) -> set[str]:
    return {name for _, name in _PLACEHOLDER.findall(template)}


def url_path(*allowed: str, required: str | None = None) -> AfterValidator:
    def check(template: str) -> str:
        if re.match(r"\w+://", template):
            raise ValueError("give only the part that follows the service's base URL")
        if unknown := placeholders(template) - set(allowed):
            known = ", ".join(f"{{{name}}}" for name in allowed)
            raise ValueError(f"{{{min(unknown)}}} is unknown here; there is only {known}")
        if required and required not in placeholders(template):
            raise ValueError(f"it must contain {{{required}}}")
        return template

    return AfterValidator(check)


def expand(template: str, **values: str) -> str:
    """Fills a URL template. `{name}` escapes slashes and `{+name}` keeps them.

    Raises `ValueError` for a value that is empty or has a `.` or `..` segment.
    """

    def escaped(match: re.Match[str]) -> str:
        value = values[match[2]]
        if not value.strip("/") or {".", ".."} & set(re.split(r"[/\\]", value)):
            raise ValueError(f"not a {match[2]}")
        return quote(value, safe="/" if match[1] else "")

    return _PLACEHOLDER.sub(escaped, template)


def _is_jmespath(path: str) -> str:
    try:
        tree = jmespath.compile(path).parsed
    except JMESPathError:
        advice = 'put a name with dashes or non-Latin letters in double quotes: data."reg-no"'
        raise ValueError(f"{path} is not a JMESPath expression; {advice}") from None
    if unknown := set(_functions(tree)) - Functions.FUNCTION_TABLE.keys():
        raise ValueError(f"JMESPath has no function {min(unknown)}")
    return path


def _functions(node: Any) -> Iterator[str]:
    """The functions that an expression calls. jmespath checks them only on evaluation."""
    if isinstance(node, dict):
        if node["type"] == "function_expression":
            yield node["value"]
        for child in node["children"]:
            yield from _functions(child)


JsonPath = Annotated[str, AfterValidator(_is_jmespath)]


def find(path: str, document: Any) -> Any:
    """Returns the value at `path`, or None. Raises `ValueError` if a function gets a wrong type."""
    try:
        return jmespath.search(path, document)
    except (JMESPathError, TypeError):
        text = message(
            "mapping.wrong_types", "`{path}` doesn't fit the types in the reply.", path=path
        )
        raise ValueError(text) from None
