"""`python -m minutary_cli.settings_page > docs/reference/settings.md` lists every setting."""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from minutary.limits import MB
from minutary.runtime.settings import Settings
from minutary.serialization.field_docs import field_docstrings

# In the page's order. A test holds this to the modules that declare settings.
MODULES = (
    "minutary_cli.wiring.services",
    "minutary.store.settings",
    "minutary.messaging.kafka.settings",
    "minutary.files.settings",
    "minutary.files.s3_settings",
    "minutary.files.ecm_settings",
    "minutary.agendas.settings",
    "minutary_gateway.access.settings",
    "minutary_gateway.console.settings",
    "minutary_orchestrator.settings",
    "minutary.runtime.deadline_settings",
    "minutary_janitor.settings",
    "minutary.workers.pool",
    "minutary.documents.settings",
    "minutary.pdf.settings",
    "minutary.signing.settings",
    "minutary.limits",
    "minutary.telemetry.settings",
)

_OPENING = """\
# Settings

Each is an environment variable, read at start-up. An empty one counts as not set. Add `_FILE` to a
name to read its value from a file. Traces take the standard
[`OTEL_*` variables](../observability.md#sending-traces).

This page is generated: `python -m minutary_cli.settings_page > docs/reference/settings.md`.
"""


def settings_page() -> str:
    return "\n".join([_OPENING, *(_section(kind) for kind in _settings_classes())])


def _settings_classes() -> Iterator[type[Settings]]:
    for name in MODULES:
        for kind in vars(import_module(name)).values():
            if isinstance(kind, type) and issubclass(kind, Settings) and kind.__module__ == name:
                yield kind


def _section(kind: type[Settings]) -> str:
    inherited = {
        name for base in kind.__bases__ if issubclass(base, Settings) for name in base.model_fields
    }
    texts = field_docstrings(kind)
    rows = [
        f"| `{kind.variable(name)}` | {_default(name, field)} "
        f"| {_meaning(field, texts.get(name, ''))} |\n"
        for name, field in kind.model_fields.items()
        if name not in inherited
    ]
    return f"## {kind.__doc__}\n\n| Variable | Default | Meaning |\n|---|---|---|\n{''.join(rows)}"


def _default(name: str, field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory or field.default is None:
        return ""
    if name.endswith("_bytes"):
        return f"`{field.default}` ({field.default / MB:g} MB)"
    return f"`{json.dumps(field.default) if isinstance(field.default, bool) else field.default}`"


def _meaning(field: FieldInfo, docstring: str) -> str:
    text = " ".join((field.description or docstring).split()).replace("|", r"\|")
    if choices := list(_choices(field.annotation)):
        return f"{text} One of {', '.join(f'`{each}`' for each in choices)}."
    return text


def _choices(annotation: object) -> Iterator[object]:
    for argument in get_args(annotation):
        yield from [argument] if get_origin(annotation) is Literal else _choices(argument)


if __name__ == "__main__":
    print(settings_page(), end="")
