"""Builds the OpenAPI contract of an agenda service. Run it as a module to print it."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import models_json_schema

from minutary.agendas.votes import CastVote
from minutary.meeting import Meeting
from minutary.meeting.schema import meeting_schema
from minutary.meeting.weights import Total

Json = dict[str, Any]

_ABOUT = """
    Minutary reads the agenda, then its questions, then their votes. It ignores unknown keys, and
    takes null for a key that is left out. A file id is a key in the file store. A service of
    another shape needs no change: a mapping file describes it.
"""
_PARAMETERS = {
    "agendaId": ("path", {"type": "string", "format": "uuid"}, "The id that the task was given."),
    "X-Requested-By": ("header", {"type": "string"}, "Who asked, percent-encoded as UTF-8."),
    "traceparent": ("header", {"type": "string"}, "W3C trace context."),
    "limit": ("query", {"type": "integer", "minimum": 1}, "The most entries wanted on a page."),
    "cursor": ("query", {"type": "string"}, "The last page's `nextCursor`; none for the first."),
}
_PAGING_PARAMETERS = ("limit", "cursor")
_WAIT = {"Retry-After": {"description": "Seconds, or a date.", "schema": {"type": "string"}}}
_ERRORS = {
    "401": {"description": "The token is refused. Client credentials are exchanged once more."},
    "403": {"description": "The requester may not read this agenda. The task is FORBIDDEN."},
    "404": {"description": "There is no such agenda. An empty list is an empty page, never this."},
    "429": {"description": "Not now. Minutary tries again.", "headers": _WAIT},
    "5XX": {"description": "Not now. Minutary tries again.", "headers": _WAIT},
}
_CLOCK = {"type": "string", "pattern": r"^\d\d:\d\d(:\d\d)?$"}
_DECIMAL = TypeAdapter(Total).json_schema()
_BEARER = {"type": "http", "scheme": "bearer", "description": "Static, or from client credentials."}


def contract() -> Json:
    agenda = "/agendas/{agendaId}"
    parameters = {
        name: {"name": name, "in": where, "required": where == "path"}
        | {"description": about, "schema": schema}
        for name, (where, schema, about) in _PARAMETERS.items()
    }
    about = " ".join(_ABOUT.split())
    return {
        "openapi": "3.1.0",
        "info": {"title": "An agenda service for Minutary", "version": "1", "description": about},
        "security": [{"bearer": []}],
        "paths": {
            agenda: _get_operation("readAgenda", "The meeting, without its questions", "Agenda"),
            f"{agenda}/questions": _get_operation(
                "listQuestions", "The questions, in order", "QuestionPage"
            ),
            f"{agenda}/votes": _get_operation(
                "listVotes", "The votes on all questions", "VotePage"
            ),
        },
        "components": {
            "securitySchemes": {"bearer": _BEARER},
            "parameters": parameters,
            "schemas": dict(sorted(_schemas().items())),
        },
    }


def _get_operation(name: str, summary: str, reply: str) -> Json:
    taken = [p for p in _PARAMETERS if reply.endswith("Page") or p not in _PAGING_PARAMETERS]
    found = {"description": summary, "content": {"application/json": {"schema": _ref(reply)}}}
    operation = {
        "operationId": name,
        "summary": summary,
        "parameters": [{"$ref": f"#/components/parameters/{parameter}"} for parameter in taken],
        "responses": {"200": found} | _ERRORS,
    }
    return {"get": operation}


def _schemas() -> Json:
    _, generated = models_json_schema(
        [(Meeting, "validation"), (CastVote, "validation")],
        ref_template="#/components/schemas/{model}",
    )
    schemas: Json = generated["$defs"]
    _add_descriptions(schemas)
    _admit_numbers(schemas)
    agenda = schemas.pop("Meeting") | {"title": "Agenda", "description": "A committee's meeting."}
    agenda["required"] = [key for key in agenda["required"] if key not in ("questions", "members")]
    agenda["anyOf"] = [{"required": ["members"]}, {"required": ["represented"]}]
    del agenda["properties"]["questions"], schemas["Question"]["properties"]["votes"]
    agenda["properties"]["id"]["description"] = "If given, the id that was asked for."
    # JSON Schema's `time` demands an offset, and this is the time on the wall.
    for key in ("time", "endTime"):
        agenda["properties"][key]["anyOf"][0] = _CLOCK
    del agenda["properties"]["language"]["default"]
    pages = {"QuestionPage": _page("Question"), "VotePage": _page("CastVote")}
    return schemas | {"Agenda": agenda} | pages


def _add_descriptions(schemas: Json) -> None:
    """Copies each field's description from the meeting file's schema."""
    file_schema = meeting_schema()
    for name, described in (file_schema["definitions"] | {"Meeting": file_schema}).items():
        for key, field in schemas.get(name, {}).get("properties", {}).items():
            field.pop("title", None)
            field["description"] = described["properties"][key]["description"]


def _admit_numbers(schema: Any) -> None:
    """Lets each decimal be a number too. Minutary itself writes them as text."""
    if isinstance(schema, dict):
        if all(schema.get(key) == value for key, value in _DECIMAL.items()):
            schema["type"] = ["string", "number"]
        schema = list(schema.values())
    for inner in schema if isinstance(schema, list) else ():
        _admit_numbers(inner)


def _page(entry: str) -> Json:
    cursor = {"type": ["string", "null"], "description": "Null or left out on the last page."}
    total = {"type": ["integer", "null"], "description": "Entries on all pages. It is checked."}
    return {
        "type": "object",
        "required": ["items"],
        "properties": {
            "items": {"type": "array", "items": _ref(entry)},
            "nextCursor": cursor,
            "total": total,
        },
    }


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


if __name__ == "__main__":
    print(json.dumps(contract(), indent=2, ensure_ascii=False))
