"""What the published documents promise, a line each, so that a breaking change is a lost line.

At a release, `python -m tests.contracts.promises` adds the new promises to promises.txt.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from minutary_gateway.contracts import asyncapi, openapi

RELEASED = Path(__file__).with_name("promises.txt")
_PROSE = {"description", "title", "examples"}


def released() -> set[str]:
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


def promises(rest: dict, events: dict) -> set[str]:
    return {
        *(f"REST {line}" for line in _rest(rest)),
        *(f"EVENT {line}" for line in _events(events)),
    }


def _rest(document: dict) -> Iterator[str]:
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield f"{operation['operationId']} is {method.upper()} {path}"
            yield from (f"{operation['operationId']} {line}" for line in _operation(operation))
    for name, schema in document["components"]["schemas"].items():
        yield from _fields(name, schema)
        yield from (f"{name} always has {field}" for field in schema.get("required", ()))


def _operation(operation: dict) -> Iterator[str]:
    parameters, body = operation.get("parameters", ()), operation.get("requestBody", {})
    needed = [p["name"] for p in parameters if p.get("required")]
    yield f"needs only {sorted(needed + ['a body'] * body.get('required', False))}"
    yield from (f"takes {p['in']} {p['name']}: {_shape(p['schema'])}" for p in parameters)
    yield from (f"takes a body of {media_type}" for media_type in body.get("content", ()))
    for status, response in operation["responses"].items():
        if status.startswith("2"):
            for media_type, content in response.get("content", {}).items():
                yield f"answers {status} {media_type}: {_shape(content['schema'])}"
            yield from (f"answers {status} with {header}" for header in response.get("headers", ()))


def _events(document: dict) -> Iterator[str]:
    for channel in document["channels"].values():
        yield f"{channel['address']} exists"
        yield from (f"{channel['address']} carries {name}" for name in channel["messages"])
    for name, message in document["components"]["messages"].items():
        yield f"{name} is {message['name']} with the headers {message['headers']['required']}"
    # Old and new releases both write and read these, so what is required can move neither way.
    for name, schema in document["components"]["schemas"].items():
        yield from _fields(name, schema)
        yield f"{name} requires exactly {sorted(schema.get('required', ()))}"


def _fields(name: str, schema: dict) -> Iterator[str]:
    yield from (f"{name} may be {value}" for value in schema.get("enum", ()))
    for field, value in schema.get("properties", {}).items():
        yield f"{name}.{field}: {_shape(value)}"


def _shape(schema: dict) -> str:
    rest = {key: value for key, value in schema.items() if key not in _PROSE}
    if "anyOf" in rest:
        kind = " or ".join(map(_shape, rest.pop("anyOf")))
    else:
        kind = rest.pop("$ref", "").rpartition("/")[2] or rest.pop("type", "any")
    for container in ("items", "additionalProperties"):
        if isinstance(rest.get(container), dict):
            kind += f" of {_shape(rest.pop(container))}"
    limits = [f"{key}={json.dumps(value)}" for key, value in rest.items() if value is not None]
    return " ".join([kind, *sorted(limits)])


if __name__ == "__main__":
    kept = released() if RELEASED.exists() else set()
    lines = sorted(kept | promises(openapi(), asyncapi()))
    RELEASED.write_text("\n".join(lines) + "\n", encoding="utf-8")
