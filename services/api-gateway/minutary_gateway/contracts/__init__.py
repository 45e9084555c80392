"""The OpenAPI and AsyncAPI documents, generated from the routes and the events."""

import json

from minutary_gateway.contracts.asyncapi import asyncapi
from minutary_gateway.contracts.openapi import openapi

DOCUMENTS = {"openapi.json": openapi, "asyncapi.json": asyncapi}


def text_of(name: str) -> str:
    return json.dumps(DOCUMENTS[name](), indent=2, ensure_ascii=False) + "\n"
