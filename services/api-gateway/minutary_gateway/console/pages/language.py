"""The route that switches the console's language."""

from fastapi import Response

from minutary.meeting import Language
from minutary_gateway.console.cookies import YEAR
from minutary_gateway.console.request_context import LANGUAGE, CurrentRequest, local_path, redirect
from minutary_gateway.console.route_guards import public_router

router = public_router()


@router.get("/language/{language}")
async def choose_language(context: CurrentRequest, language: Language, back: str = "/") -> Response:
    response = redirect(local_path(back))
    context.cookies.set(response, LANGUAGE, language, YEAR)
    return response
