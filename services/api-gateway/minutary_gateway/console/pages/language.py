"""Choosing the console's language."""

from fastapi import Response

from minutary.meeting import Language
from minutary_gateway.console.cookies import YEAR
from minutary_gateway.console.door import for_anyone
from minutary_gateway.console.visit import LANGUAGE, ThisVisit, own_path, redirect

router = for_anyone()


@router.get("/language/{language}")
async def choose_language(visit: ThisVisit, language: Language, back: str = "/") -> Response:
    response = redirect(own_path(back))
    visit.cookies.set(response, LANGUAGE, language, YEAR)
    return response
