"""Generates the JSON Schemas of models, for both documents."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

Json = dict[str, Any]

REFERENCE = "#/components/schemas/{model}"


def schemas_of(models: Iterable[type[BaseModel]]) -> dict[str, Json]:
    _, found = models_json_schema([(m, "validation") for m in models], ref_template=REFERENCE)
    return without_field_titles(found["$defs"])


def without_field_titles(schemas: dict[str, Json]) -> dict[str, Json]:
    """Removes pydantic's field titles, since code generators make a class of each."""
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
    return dict(sorted(schemas.items()))
