"""Choosing the console's language."""

from fastapi import Response

from minutary.meeting import Language
from minutary_gateway.console.cookies import YEAR
from minutary_gateway.console.request_context import LANGUAGE, CurrentRequest, own_path, redirect
from minutary_gateway.console.route_guards import for_anyone

router = for_anyone()


@router.get("/language/{language}")
async def choose_language(visit: CurrentRequest, language: Language, back: str = "/") -> Response:
    response = redirect(own_path(back))
    visit.cookies.set(response, LANGUAGE, language, YEAR)
    return response
