"""Serves the OpenAPI and AsyncAPI documents, with no sign-in."""

from functools import cache

from fastapi import APIRouter, Response

from minutary_gateway.contracts import text_of

router = APIRouter(include_in_schema=False)
_text_of = cache(text_of)


@router.get("/openapi.json")
def openapi() -> Response:
    return Response(_text_of("openapi.json"), media_type="application/json")


@router.get("/asyncapi.json")
def asyncapi() -> Response:
    return Response(_text_of("asyncapi.json"), media_type="application/json")
