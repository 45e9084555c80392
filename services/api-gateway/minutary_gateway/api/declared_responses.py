"""The errors and headers that routes declare in the OpenAPI document."""

from typing import Any

from minutary_gateway.api.problems import MEDIA_TYPE

_MEANINGS = {
    400: "A parameter is malformed.",
    401: "The bearer token is missing or not valid.",
    403: "The caller has no right to this.",
    404: "There is no such thing.",
    409: "The present state doesn't allow it.",
    412: "`If-Match` doesn't name the latest revision.",
    413: "The upload is over a limit, which `detail` names.",
    415: "The body is not a zip archive, and is not declared as JSON.",
    422: "The request is well formed, but its content can't be used.",
    429: "The caller has too many unfinished tasks.",
    501: "This gateway lacks what it takes: LibreOffice for a PDF, or a seal.",
    502: "The file store or LibreOffice refused.",
    503: "The database, the file store or the sign-in provider is down.",
    504: "LibreOffice took too long.",
    507: "The storage is full.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
ON_EVERY_ROUTE = (400, 401, 403, 503)


def errors(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: _declared(status) for status in sorted({*statuses, *ON_EVERY_ROUTE})}


def _declared(status: int) -> dict[str, Any]:
    schema = {"$ref": "#/components/schemas/ProblemDocument"}
    declared = {"description": _MEANINGS[status], "content": {MEDIA_TYPE: {"schema": schema}}}
    return declared | ({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {})


def location(of: str) -> dict[str, Any]:
    header = {"description": of, "required": True, "schema": {"type": "string"}}
    return {"headers": {"Location": header}}
