"""Asks the author of a form a question, and reads her answer when the form is sent again."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from minutary_gateway.console.editor.submission import Submission
from minutary_gateway.console.request_context import RequestContext
from minutary_gateway.operations.revisions import Terms


def is_confirmed(context: RequestContext) -> bool:
    return "confirmed" in context.request.query_params


def number_in_query(context: RequestContext, name: str) -> int | None:
    given = context.request.query_params.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 10 else None


def answered_terms(context: RequestContext, based_on: int | None) -> Terms:
    """The terms of a change, with her answer to a clash if she has given one."""
    concede = "concede" in context.request.query_params
    return Terms(based_on, overrule=number_in_query(context, "overrule"), concede=concede)


async def ask(
    context: RequestContext,
    template: str,
    sent: Submission,
    status: int = HTTPStatus.CONFLICT,
    **values: Any,
) -> Response:
    """A page that keeps the form. Its `again` gives the address that takes one more answer."""
    request = context.request

    def again(without: Sequence[str] = (), **answers: object) -> str:
        kept = {name: value for name, value in request.query_params.items() if name not in without}
        return f"{request.scope['path']}?{urlencode(kept | answers)}"

    return await context.render(template, status, again=again, sent=sent, **values)
