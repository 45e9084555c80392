"""Generates the OpenAPI 3.1 document."""

from fastapi.openapi.utils import get_openapi
from pydantic.alias_generators import to_camel

from minutary.meeting.rest_model import Meeting
from minutary.replies import ProblemDocument
from minutary_gateway.api.routes import API
from minutary_gateway.contracts.schemas import Json, schemas_of, without_field_titles

_DESCRIPTION = (
    "Upload a meeting, or name one in your agenda service; submit a task; download the protocol "
    "and its extracts. Errors are RFC 9457 problem documents. Later releases only add: ignore "
    "fields and codes that you don't know."
)
_BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "A JWT from the OpenID Connect provider, or a key from `minutary api-key`. "
    "A gateway with no sign-in configured needs neither, and listens only on loopback.",
}
# FastAPI declares its own 422 on every route; the gateway answers those cases with 400.
_FASTAPI_ERRORS = ("HTTPValidationError", "ValidationError")


def openapi() -> Json:
    routes = [route for router in API for route in router.routes]
    document = get_openapi(title="Minutary", version="2", description=_DESCRIPTION, routes=routes)
    for path in document["paths"].values():
        for operation in path.values():
            _tidy(operation)
    found = document["components"]["schemas"]
    own = {name: schema for name, schema in found.items() if name not in _FASTAPI_ERRORS}
    # The meeting's rules have a serializer of their own, which hides their fields from FastAPI.
    schemas = without_field_titles(own | schemas_of([ProblemDocument, Meeting]))
    _allow_local_times(schemas["Meeting"])
    components = {"securitySchemes": {"bearer": _BEARER}, "schemas": schemas}
    return document | {"security": [{"bearer": []}], "components": components}


def _tidy(operation: Json) -> None:
    operation["summary"] = operation["summary"].capitalize()
    operation["operationId"] = to_camel(operation["summary"].lower().replace(" ", "_"))
    operation["responses"] = {
        status: response
        for status, response in sorted(operation["responses"].items())
        if response["description"] != "Validation Error"
    }
    for parameter in operation.get("parameters", ()):
        parameter["schema"] = _without_null(parameter["schema"])


def _allow_local_times(meeting: Json) -> None:
    """JSON Schema's formats for times demand an offset, and a meeting's own times have none."""
    for field in meeting["properties"].values():
        for option in field.get("anyOf", ()):
            if option.get("format") in ("time", "date-time"):
                option["description"] = f"A local {option.pop('format')} in ISO 8601."


def _without_null(schema: Json) -> Json:
    """Removes null from a parameter's schema: in a URL, an optional parameter is left out."""
    value, *_ = schema.get("anyOf", [schema])
    return {key: found for key, found in value.items() if key not in ("title", "description")}
